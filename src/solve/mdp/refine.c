#include "solve/mdp/refine.h"

#include "solve/mdp/cycles.h"
#include "solve/mdp/ladders.h"
#include "solve/mdp/needs.h"
#include "solve/mdp/options.h"

#include <math.h>

/* Relative differences below this are rounding. */
static const double NOISE = 1e-13;
/* Going strictly best first would change course all the time. So an option is kept until it is this
 * far behind its rival, and a state that is asked again and again gives more than it is asked. */
static const double LEAD = 0.04, EXTRA_FOR_EACH_VISIT = 0.0005;
enum { GATE_STEPS_UNDER_HORIZON = 200000, MAX_IDLE_ROUNDS = 64 };

/* What is asked of a state: bounds within tolerance, or else a lower bound of cutoff. */
typedef struct {
    int state;
    double tolerance, cutoff;
} Task;

typedef struct {
    Task task;
    bool on_cycle;
    int first, count; /* its options, or the exits of its cycle */
    int option;       /* the one whose children are being asked, or WSC_NONE */
    int next;         /* child or exit */
    double gap;       /* before this round of asking */
    int idle_rounds;
} Frame;

typedef struct {
    int state;
    double chance, tolerance;
    WscBounds bounds;
} Child;

/* A call's cost, and the bounds of its first few children weighted by their chances. */
typedef struct {
    WscBounds bounds;
    double chance;
    int child_count;
} Sum;

typedef struct {
    WscSearch *search;
    GArray *frames, *exits;
    WscKey *key, *next; /* key is that of the top frame */
    Child *children;
    Sum leaving, all; /* of the option in hand; the children that leave the scene come first */
} Refiner;

static WscOption *option_at(const Refiner *refiner, int index) {
    return &g_array_index(refiner->search->options, WscOption, index);
}

static WscBounds bounds_of(const Refiner *refiner, int state) {
    return wsc_state_at(refiner->search, state)->bounds;
}

static bool is_within(WscBounds bounds, double tolerance) {
    return wsc_gap(bounds) <= tolerance + NOISE * bounds.upper;
}

static bool is_done(const Refiner *refiner, Task task) {
    const WscState *state = wsc_state_at(refiner->search, task.state);
    return state->fixed || state->bounds.lower >= task.cutoff ||
           is_within(state->bounds, task.tolerance);
}

/* Adds the children of the steps that leave the scene, or of those that stay in it. A call that may
 * leave the state as it is gets repeated until it does not: that step is left out of the sum. */
static void add_children(Refiner *refiner, const WscOffer *offer, bool staying, Sum *sum) {
    WscSearch *search = refiner->search;
    const WscAction *action = wsc_offer_action(search->graph, offer);
    const double *chances = wsc_offer_chances(search, offer);
    for (int e = 0; e < action->effect_count; e++) {
        bool stays = search->graph->targets[offer->first_target + e] == refiner->key->scene;
        if (chances[e] <= 0 || stays != staying ||
            (stays && wsc_is_free(action, e) && refiner->key->calls_left == WSC_UNLIMITED))
            continue;
        Child *child = &refiner->children[sum->child_count++];
        wsc_ladder_step(search, refiner->key, offer, e, refiner->next);
        child->bounds = wsc_search_look(search, refiner->next, &child->state);
        child->chance = chances[e];
        sum->bounds.lower += chances[e] * child->bounds.lower;
        sum->bounds.upper += chances[e] * child->bounds.upper;
        sum->chance += chances[e];
    }
}

/* Lists an option's children, and takes what their bounds tell. The steps that leave the scene give
 * a lower bound by themselves, as in options.c. Returns the option's bounds. */
static WscBounds weigh(Refiner *refiner, const Frame *frame, int index) {
    WscSearch *search = refiner->search;
    const WscOffer *offer = option_at(refiner, index)->offer;
    double cost = search->costs[offer->situation];
    refiner->leaving = (Sum){{cost, cost}, 0, 0};
    add_children(refiner, offer, false, &refiner->leaving);
    refiner->all = refiner->leaving;
    add_children(refiner, offer, true, &refiner->all);

    Sum all = refiner->all, leaving = refiner->leaving;
    WscBounds total = {all.bounds.lower / all.chance, all.bounds.upper / all.chance};
    double lower = MAX(total.lower, leaving.bounds.lower / leaving.chance);
    option_at(refiner, index)->lower = MAX(option_at(refiner, index)->lower, lower);
    WscState *state = wsc_state_at(search, frame->task.state);
    if (total.upper < state->bounds.upper * (1 - NOISE)) {
        state->bounds = (WscBounds){MIN(state->bounds.lower, total.upper), total.upper};
        state->choice = (int)(offer - search->graph->offers);
    }
    return total;
}

/* Raises the state's lower bound to that of its most promising option, and returns that one. rival
 * gets the least bound of the options other than the given one. */
static int back_up(const Refiner *refiner, const Frame *frame, int given, double *rival) {
    WscBounds *bounds = &wsc_state_at(refiner->search, frame->task.state)->bounds;
    int best = WSC_NONE;
    double least = *rival = bounds->upper;
    for (int i = frame->first; i < frame->first + frame->count; i++) {
        double lower = option_at(refiner, i)->lower;
        if (i != given)
            *rival = MIN(*rival, lower);
        if (lower < least) {
            least = lower;
            best = i;
        }
    }
    bounds->lower = MAX(bounds->lower, least);
    return best;
}

/* Shares a tolerance out so that the children's, weighted by their chances, add up to it. Unlikely
 * children get more, and what some do not need goes to the others. */
static void share_tolerance(const Refiner *refiner, double tolerance) {
    Child *children = refiner->children, *end = children + refiner->all.child_count;
    tolerance *= refiner->all.chance;
    for (Child *child = children; child < end; child++)
        child->tolerance = child->state == WSC_NONE ? INFINITY : 0;
    for (int pass = 0; pass < 2; pass++) {
        double left = tolerance, weights = 0;
        for (const Child *child = children; child < end; child++) {
            if (is_within(child->bounds, child->tolerance))
                left -= child->chance * wsc_gap(child->bounds);
            else
                weights += sqrt(child->chance);
        }
        for (Child *child = children; child < end; child++)
            if (!is_within(child->bounds, child->tolerance))
                child->tolerance = MAX(left, tolerance / 8) / (weights * sqrt(child->chance));
    }
}

/* The next child in this round that can help to raise the option's lower bound to wanted. Each is
 * asked for its part of what is still missing. Those in later scenes are the smaller problems, so
 * they are asked first, and for all of it. */
static bool ask_child(const Refiner *refiner, Frame *frame, double wanted, Task *task) {
    share_tolerance(refiner, frame->task.tolerance);
    const Child *children = refiner->children;
    while (frame->next < refiner->all.child_count &&
           is_within(children[frame->next].bounds, children[frame->next].tolerance))
        frame->next++;
    if (frame->next == refiner->all.child_count)
        return false;
    double shortfall = wanted * refiner->all.chance - refiner->all.bounds.lower;
    int end = refiner->all.child_count;
    if (frame->next < refiner->leaving.child_count) {
        shortfall =
            MIN(shortfall, wanted * refiner->leaving.chance - refiner->leaving.bounds.lower);
        end = refiner->leaving.child_count;
    }
    double open_gaps = 0;
    for (int c = frame->next; c < end; c++)
        if (!is_within(children[c].bounds, children[c].tolerance))
            open_gaps += children[c].chance * wsc_gap(children[c].bounds);
    const Child *child = &children[frame->next++];
    double part = MAX(shortfall, 0) * wsc_gap(child->bounds) / open_gaps;
    *task = (Task){child->state, child->tolerance,
                   child->bounds.lower + part + NOISE * child->bounds.upper};
    return true;
}

/* What margins are measured against: the gap, unless that is vast for want of a good plan. */
static double scale_of(WscBounds bounds) {
    return MIN(bounds.lower, 4 * wsc_gap(bounds));
}

/* Works on the top frame until it needs a child refined, which it gives. False once it is done. */
static bool advance(Refiner *refiner, Frame *frame, Task *task) {
    double rival = 0;
    for (int best = frame->option == WSC_NONE ? back_up(refiner, frame, WSC_NONE, &rival)
                                              : frame->option;
         ;) {
        int index = best;
        bool resumed = frame->option != WSC_NONE;
        if (!resumed && (index == WSC_NONE || is_done(refiner, frame->task)))
            return false;
        WscBounds total = weigh(refiner, frame, index);
        best = back_up(refiner, frame, index, &rival);
        if (is_done(refiner, frame->task) || !wsc_budget_spend(refiner->search->budget, 1))
            return false;
        frame->option = WSC_NONE;
        WscBounds bounds = bounds_of(refiner, frame->task.state);
        double wanted = MIN(frame->task.cutoff, bounds.upper - frame->task.tolerance);
        wanted = MIN(wanted, rival + LEAD * scale_of(bounds));
        if (best != index && (!resumed || option_at(refiner, index)->lower >= wanted))
            continue;
        if (!resumed) {
            frame->next = 0;
            frame->gap = wsc_gap(total);
        }
        if (ask_child(refiner, frame, wanted, task)) {
            frame->option = index;
            return true;
        }
        if (wsc_gap(total) >= frame->gap && best == index)
            return false; /* a whole round has changed nothing */
    }
}

/* Each round asks all exits to shrink their gaps as much as this state's has to shrink. */
static bool advance_cycle(Refiner *refiner, Frame *frame, Task *task) {
    for (;;) {
        while (frame->next < frame->count && wsc_budget_spend(refiner->search->budget, 0)) {
            int exit = g_array_index(refiner->exits, int, frame->first + frame->next++);
            double tolerance = frame->task.tolerance;
            tolerance *= 0.8 * MAX(1, wsc_gap(bounds_of(refiner, exit)) / frame->gap);
            *task = (Task){exit, tolerance, INFINITY};
            if (!is_done(refiner, *task))
                return true;
        }
        g_array_set_size(refiner->exits, frame->first);
        wsc_cycle_settle(refiner->search, frame->task.state, refiner->exits);
        double gap = wsc_gap(bounds_of(refiner, frame->task.state));
        int count = (int)refiner->exits->len - frame->first;
        bool any_open = false;
        for (int i = frame->first; i < frame->first + count; i++)
            any_open |= !is_done(refiner, (Task){g_array_index(refiner->exits, int, i),
                                                 frame->task.tolerance, INFINITY});
        frame->idle_rounds += gap >= frame->gap;
        if (is_done(refiner, frame->task) || !any_open || frame->idle_rounds > MAX_IDLE_ROUNDS ||
            !wsc_budget_spend(refiner->search->budget, 1))
            return false;
        frame->gap = gap;
        frame->count = count;
        frame->next = 0;
    }
}

static void push(Refiner *refiner, Task task) {
    WscSearch *search = refiner->search;
    if (is_done(refiner, task))
        return;
    wsc_state_key(search, task.state, refiner->key);
    Frame frame = {task, wsc_is_on_cycle(search, refiner->key), (int)refiner->exits->len,
                   .option = WSC_NONE, .gap = INFINITY};
    if (!frame.on_cycle) {
        if (!wsc_state_at(search, task.state)->visits)
            wsc_options_list(search, task.state, refiner->key, refiner->next);
        WscState *state = wsc_state_at(search, task.state);
        frame.task.cutoff += EXTRA_FOR_EACH_VISIT * state->visits * scale_of(state->bounds);
        state->visits += state->visits < G_MAXUINT16;
        frame.first = state->first_option;
        frame.count = state->option_count;
    }
    g_array_append_val(refiner->frames, frame);
}

void wsc_refine(WscSearch *search, int state, double tolerance) {
    const WscActions *actions = search->graph->actions;
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(Frame));
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(int));
    g_autofree WscKey *key = wsc_key_new(search);
    g_autofree WscKey *next = wsc_key_new(search);
    g_autofree Child *children = g_new(Child, actions->most_effects);
    Refiner refiner = {search, frames, exits, key, next, .children = children};
    push(&refiner, (Task){state, tolerance, INFINITY});
    while (frames->len) {
        Frame *frame = &g_array_index(frames, Frame, frames->len - 1);
        wsc_state_key(search, frame->task.state, key);
        Task task;
        if (frame->on_cycle ? advance_cycle(&refiner, frame, &task)
                            : advance(&refiner, frame, &task)) {
            push(&refiner, task);
            continue;
        }
        if (frame->on_cycle)
            g_array_set_size(exits, frame->first);
        g_array_set_size(frames, frames->len - 1);
    }
}

static WscBounds refine_key(WscSearch *search, WscKey *key, double tolerance) {
    int state = WSC_NONE;
    WscBounds bounds = wsc_search_look(search, key, &state);
    if (state == WSC_NONE)
        return bounds;
    if (!is_within(bounds, tolerance) && wsc_budget_spend(search->budget, 1))
        wsc_refine(search, state, tolerance);
    return wsc_state_at(search, state)->bounds;
}

/* A ladder cannot be refined, so the gates that follow it must be the more exact. Under a horizon
 * the gates only serve for lower bounds, and get little of the budget. */
WscBounds wsc_refine_root(WscSearch *search, double tolerance) {
    const WscComponents *components = &search->survey->likely;
    WscBudget *budget = search->budget;
    size_t work_limit = budget->work_limit;
    if (search->root->calls_left != WSC_UNLIMITED)
        budget->work_limit =
            budget->work + MIN(GATE_STEPS_UNDER_HORIZON, wsc_budget_left(budget) / 4);
    g_autofree WscKey *key = wsc_key_new(search);
    for (int c = 0; c < components->count; c++) {
        if (!search->reachable[components->nodes[components->first[c]]])
            continue;
        wsc_needs_take_gates(search->needs, c);
        for (int i = components->first[c]; i < components->first[c + 1]; i++) {
            int scene = components->nodes[i];
            if (search->survey->of[scene].ladder)
                wsc_ladder_sort(search, scene);
            if (!search->survey->of[scene].gate)
                continue;
            wsc_key_reset(search, key, scene, WSC_UNLIMITED);
            search->gates[scene] =
                refine_key(search, key, tolerance * (1 + (double)c / components->count) / 4);
        }
    }
    budget->work_limit = work_limit;
    return refine_key(search, search->root, tolerance);
}

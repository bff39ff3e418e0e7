#include "solve/mdp/refine.h"

#include "solve/mdp/cycles.h"
#include "solve/mdp/ladders.h"
#include "solve/mdp/needs.h"

#include <math.h>

/* Relative differences below this are rounding. */
static const double NOISE = 1e-13;
enum { GATE_STEPS_UNDER_HORIZON = 200000, MAX_IDLE_ROUNDS = 64 };

/* What is asked of a state: bounds within tolerance, or else a lower bound of cutoff. */
typedef struct {
    int state;
    double tolerance, cutoff;
} Task;

typedef struct {
    const WscOffer *offer;
    double lower; /* of the state's value, if this offer is the best */
} Option;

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

typedef struct {
    WscSearch *search;
    GArray *frames, *options, *exits;
    WscKey *key, *next; /* key is that of the top frame */
    Child *children;
    int child_count;
    int *option_of_kin; /* for each offer of the scene */
} Refiner;

static Option *option_at(const Refiner *refiner, int index) {
    return &g_array_index(refiner->options, Option, index);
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

/* Having fewer calls never helps. So if this offer is the best, the state's value V is at least
 * cost + (chance of staying) * V + the values of its steps with nothing used up. Solved for V, that
 * dismisses dear offers without making their children. */
static double first_bound(Refiner *refiner, const WscOffer *offer, int *known, double *value) {
    WscSearch *search = refiner->search;
    const double *chances = wsc_offer_chances(search, offer);
    double total = search->costs[offer->situation], leaving = 0;
    for (int e = 0; e < wsc_offer_action(search->graph, offer)->effect_count; e++) {
        int target = search->graph->targets[offer->first_target + e], state = WSC_NONE;
        if (chances[e] <= 0 || target == refiner->key->scene)
            continue;
        if (target != *known) {
            wsc_key_step(search, refiner->key, NULL, 0, *known = target, refiner->next);
            *value = wsc_search_look(search, refiner->next, &state).lower;
        }
        total += chances[e] * *value;
        leaving += chances[e];
    }
    return leaving > 0 ? total / leaving : INFINITY;
}

/* Siblings have one target, so the least first bound marks the one to keep (siblings.c). */
static void list_options(Refiner *refiner, Frame *frame) {
    WscSearch *search = refiner->search;
    const WscKey *key = refiner->key;
    const WscScene *scene = &search->graph->scenes[key->scene];
    int known = WSC_NONE;
    double value = 0, upper = bounds_of(refiner, frame->task.state).upper;
    g_array_set_size(refiner->options, frame->first + scene->offer_count);
    for (int i = 0; i < scene->offer_count; i++) {
        const WscOffer *offer = &search->graph->offers[scene->first_offer + i];
        refiner->option_of_kin[i] = WSC_NONE;
        if (!wsc_key_calls(search, key, offer->service))
            continue;
        Option option = {offer, first_bound(refiner, offer, &known, &value)};
        if (option.lower >= upper)
            continue;
        int kin = search->survey->kin[scene->first_offer + i] - scene->first_offer;
        int *place = &refiner->option_of_kin[key->calls_left == WSC_UNLIMITED ? kin : i];
        if (*place == WSC_NONE)
            *option_at(refiner, *place = frame->first + frame->count++) = option;
        else if (option.lower < option_at(refiner, *place)->lower)
            *option_at(refiner, *place) = option;
    }
    g_array_set_size(refiner->options, frame->first + frame->count);
    search->budget->work += 1 + scene->offer_count / 8;
}

/* Lists an option's children, and takes what their bounds tell. A call that may leave the state as
 * it is gets repeated until it does not, which is a division. Returns the option's bounds. */
static WscBounds weigh(Refiner *refiner, const Frame *frame, Option *option) {
    WscSearch *search = refiner->search;
    const WscOffer *offer = option->offer;
    const WscAction *action = wsc_offer_action(search->graph, offer);
    const double *chances = wsc_offer_chances(search, offer);
    WscBounds total = {search->costs[offer->situation], search->costs[offer->situation]};
    double leaving = 0;
    refiner->child_count = 0;
    for (int e = 0; e < action->effect_count; e++) {
        bool stays = search->graph->targets[offer->first_target + e] == refiner->key->scene;
        if (chances[e] <= 0 ||
            (stays && wsc_is_free(action, e) && refiner->key->calls_left == WSC_UNLIMITED))
            continue;
        Child *child = &refiner->children[refiner->child_count++];
        wsc_ladder_step(search, refiner->key, offer, e, refiner->next);
        child->bounds = wsc_search_look(search, refiner->next, &child->state);
        child->chance = chances[e];
        total.lower += chances[e] * child->bounds.lower;
        total.upper += chances[e] * child->bounds.upper;
        leaving += chances[e];
    }
    for (int c = 0; c < refiner->child_count; c++)
        refiner->children[c].chance /= leaving;
    total = (WscBounds){total.lower / leaving, total.upper / leaving};
    option->lower = MAX(option->lower, total.lower);
    WscState *state = wsc_state_at(search, frame->task.state);
    if (total.upper < state->bounds.upper * (1 - NOISE)) {
        state->bounds = (WscBounds){MIN(state->bounds.lower, total.upper), total.upper};
        state->choice = (int)(offer - search->graph->offers);
    }
    return total;
}

/* Raises the state's lower bound to that of its most promising option, and returns that one. */
static int back_up(const Refiner *refiner, const Frame *frame) {
    WscBounds *bounds = &wsc_state_at(refiner->search, frame->task.state)->bounds;
    int best = WSC_NONE;
    double least = bounds->upper;
    for (int i = frame->first; i < frame->first + frame->count; i++)
        if (option_at(refiner, i)->lower < least)
            least = option_at(refiner, best = i)->lower;
    bounds->lower = MAX(bounds->lower, least);
    return best;
}

/* Shares a tolerance out so that the children's, weighted by their chances, add up to it. Unlikely
 * children get more, and what some do not need goes to the others. */
static void share_tolerance(const Refiner *refiner, double tolerance) {
    Child *children = refiner->children, *end = children + refiner->child_count;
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

/* The next child in this round that can help to raise the option's lower bound by shortfall. Each
 * is asked for its part of what is still missing. */
static bool ask_child(const Refiner *refiner, Frame *frame, double shortfall, Task *task) {
    share_tolerance(refiner, frame->task.tolerance);
    const Child *chosen = NULL;
    double open_gaps = 0;
    for (int c = refiner->child_count; c-- > frame->next;) {
        const Child *child = &refiner->children[c];
        if (is_within(child->bounds, child->tolerance))
            continue;
        open_gaps += child->chance * wsc_gap(child->bounds);
        chosen = child;
    }
    if (!chosen)
        return false;
    frame->next = (int)(chosen - refiner->children) + 1;
    double part = shortfall * wsc_gap(chosen->bounds) / open_gaps;
    *task =
        (Task){chosen->state, chosen->tolerance,
               chosen->bounds.lower + part + chosen->tolerance / 2 + NOISE * chosen->bounds.upper};
    return true;
}

/* Works on the top frame until it needs a child refined, which it gives. False once it is done. */
static bool advance(Refiner *refiner, Frame *frame, Task *task) {
    for (;;) {
        bool resumed = frame->option != WSC_NONE;
        int index = resumed ? frame->option : back_up(refiner, frame);
        if (!resumed && (index == WSC_NONE || is_done(refiner, frame->task)))
            return false;
        WscBounds total = weigh(refiner, frame, option_at(refiner, index));
        int best = back_up(refiner, frame);
        if (is_done(refiner, frame->task) || !wsc_budget_spend(refiner->search->budget, 1))
            return false;
        frame->option = WSC_NONE;
        double wanted = fmin(frame->task.cutoff,
                             bounds_of(refiner, frame->task.state).upper - frame->task.tolerance);
        if (resumed ? option_at(refiner, index)->lower >= wanted : best != index)
            continue;
        if (!resumed) {
            frame->next = 0;
            frame->gap = wsc_gap(total);
        }
        if (ask_child(refiner, frame, wanted - total.lower, task)) {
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
    Frame frame = {task, wsc_is_on_cycle(search, refiner->key), .option = WSC_NONE,
                   .gap = INFINITY};
    frame.first = (int)(frame.on_cycle ? refiner->exits : refiner->options)->len;
    if (!frame.on_cycle)
        list_options(refiner, &frame);
    g_array_append_val(refiner->frames, frame);
}

void wsc_refine(WscSearch *search, int state, double tolerance) {
    const WscActions *actions = search->graph->actions;
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(Frame));
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(Option));
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(int));
    g_autofree WscKey *key = wsc_key_new(search);
    g_autofree WscKey *next = wsc_key_new(search);
    g_autofree Child *children = g_new(Child, actions->most_effects);
    g_autofree int *option_of_kin = g_new(int, actions->model->scenario->service_count);
    Refiner refiner = {search, frames, options, exits, key, next, children, 0, option_of_kin};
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
        g_array_set_size(frame->on_cycle ? exits : options, frame->first);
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

#include "solve/mdp/extract.h"

#include "solve/mdp/cycles.h"
#include "solve/mdp/ladders.h"
#include "solve/mdp/queue.h"
#include "solve/mdp/refine.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NODES = 1 << 21,
    MAX_UNLIKELY_NODES = 1 << 15,
    MAX_PARTIAL_NODES = 1 << 12,
    MIN_PARTIAL_RUNGS = 64,
    MIN_REPEATS = 10000,
    STEPS_PER_SCENE_OF_CYCLE = 100,
};

static const double NEAR_ENOUGH = 1e-6, NEVER = 1e-30;

/* A node in the queue. Past an in_doubt, more usage counts, which may set the run further back. */
typedef struct {
    int32_t marker; /* where a key has its scene */
    WscQueuePlace place;
    int rank_in_doubt;
} QueueKey;

enum { IN_QUEUE = -1 };

typedef struct {
    WscSearch *search;
    WscExtraction how;
    WscPlan *plan;
    WscInterner *keys;    /* of WscKey and QueueKey */
    GArray *nodes;        /* for each of them */
    GArray *likely, *all; /* keys in the order in which they are expanded */
    int endings[WSC_IN_DOUBT + 1];
    int *effect_nodes;
    WscKey *key, *next;
    int node_limit;
    bool cut;
} Builder;

static int ending_node(Builder *builder, WscEnding ending) {
    if (!builder->endings[ending])
        builder->endings[ending] = wsc_plan_add_ending(builder->plan, ending) + 1;
    return builder->endings[ending] - 1;
}

static WscEnding ending_in(const Builder *builder, int scene) {
    const WscScene *at = &builder->search->graph->scenes[scene];
    return at->unexplored && builder->how.partial ? WSC_GOING_ON : at->ending;
}

static int node_for(Builder *builder, const void *key, size_t size, bool likely) {
    int number = wsc_intern(builder->keys, key, size);
    if (number == (int)builder->nodes->len) {
        int node = wsc_plan_add_ending(builder->plan, WSC_GOING_ON);
        g_array_append_val(builder->nodes, node);
        g_array_append_val(builder->all, number);
    }
    if (likely)
        g_array_append_val(builder->likely, number);
    return g_array_index(builder->nodes, int, number);
}

static int state_node(Builder *builder, const WscKey *key, bool likely) {
    const WscScene *scene = &builder->search->graph->scenes[key->scene];
    if (key->calls_left == 0)
        return ending_node(builder, scene->ending);
    if (!scene->offer_count)
        return ending_node(builder, ending_in(builder, key->scene));
    return node_for(builder, key, wsc_key_size(builder->search, key), likely);
}

static int node_after(Builder *builder, const WscOffer *offer, int effect) {
    const WscSearch *search = builder->search;
    if (search->graph->targets[offer->first_target + effect] == WSC_STRANDED)
        return ending_node(builder, WSC_IN_DOUBT);
    wsc_ladder_step(search, builder->key, offer, effect, builder->next);
    return state_node(builder, builder->next, wsc_offer_chances(search, offer)[effect] > 0);
}

/* Makes node a call whose effects lead to builder->effect_nodes. */
static void write_call(const Builder *builder, int node, const WscOffer *offer) {
    const WscAction *action = wsc_offer_action(builder->search->graph, offer);
    wsc_plan_open_call(builder->plan, node, offer->service);
    for (int o = 0; o < wsc_plan_degree(builder->plan, node); o++)
        wsc_plan_link(builder->plan, node, o, builder->effect_nodes[action->effect_of[o]]);
}

/* A partial plan leaves the node open unless stopping is proved best, so that the run looks again.
 */
static void write_stop(const Builder *builder, int node, int scene, bool proved) {
    if (!builder->how.partial || node == 0 || (proved && builder->search->graph->whole))
        builder->plan->nodes[node].ending = builder->search->graph->scenes[scene].ending;
}

static void follow_queue(Builder *builder, int node, QueueKey from) {
    const WscSearch *search = builder->search;
    const WscOffer *offer = wsc_queue_advance(search->queue, &from.place);
    if (!offer) {
        write_stop(builder, node, from.place.scene, false);
        return;
    }
    const WscAction *action = wsc_offer_action(search->graph, offer);
    for (int e = 0; e < action->effect_count; e++) {
        if (search->graph->targets[offer->first_target + e] == WSC_STRANDED) {
            builder->effect_nodes[e] = ending_node(builder, WSC_IN_DOUBT);
            continue;
        }
        QueueKey to = {IN_QUEUE, wsc_queue_after(search->queue, from.place, offer, e),
                       from.rank_in_doubt};
        if (action->effects[e].doubted)
            to.place.rank = MAX(to.place.rank, to.rank_in_doubt);
        if (to.rank_in_doubt <= to.place.rank)
            to.rank_in_doubt = 0;
        builder->effect_nodes[e] = node_for(builder, &to, sizeof to, true);
    }
    write_call(builder, node, offer);
}

/* builder->next is builder->key, trimmed. */
static void join_queue(Builder *builder, int node) {
    const WscQueue *queue = builder->search->queue;
    follow_queue(builder, node,
                 (QueueKey){IN_QUEUE, wsc_queue_place(queue, builder->next),
                            wsc_queue_place(queue, builder->key).rank});
}

/* Whether a complete plan should leave a rung after so many calls, although it has more. */
static bool has_had_enough(Builder *builder, const WscRung *rung, int made) {
    if (made < MIN_REPEATS)
        return false;
    builder->cut |= builder->plan->node_count > MAX_NODES;
    return builder->cut || pow(rung->again, made) < NEVER;
}

/* Writes the calls of one rung from node on. They all fall through to next_rung. */
static void write_rung(Builder *builder, int node, const WscRung *rung, int next_rung) {
    const WscSearch *search = builder->search;
    const WscOffer *offer = rung->offer;
    const WscAction *action = wsc_offer_action(search->graph, offer);
    for (int made = 1; made <= MIN_PARTIAL_RUNGS || !builder->how.partial; made++) {
        int calls = wsc_key_calls(search, builder->key, offer->service);
        int again = node, failure = WSC_NONE;
        bool is_last = calls == 1 || has_had_enough(builder, rung, made);
        for (int e = 0; e < action->effect_count; e++) {
            if (search->graph->targets[offer->first_target + e] != builder->key->scene) {
                builder->effect_nodes[e] = node_after(builder, offer, e);
            } else if (action->effects[e].uses_up || is_last) {
                builder->effect_nodes[e] = next_rung;
            } else {
                if (failure == WSC_NONE && calls != WSC_UNLIMITED)
                    again = wsc_plan_add_ending(builder->plan, WSC_GOING_ON);
                builder->effect_nodes[failure = e] = again;
            }
        }
        write_call(builder, node, offer);
        if (again == node)
            break;
        wsc_key_step(search, builder->key, offer, failure, builder->key->scene, builder->key);
        node = again;
    }
    wsc_key_use_up(search, builder->key, offer->service);
}

static void climb_ladder(Builder *builder, int node) {
    int count = 0, written = 0;
    const WscRung *rungs = wsc_ladder_rungs(builder->search, builder->key->scene, &count);
    for (int r = 0; r < count; r++) {
        if (!wsc_key_calls(builder->search, builder->key, rungs[r].offer->service))
            continue;
        if (builder->how.partial && written++ >= MIN_PARTIAL_RUNGS &&
            builder->plan->node_count > MAX_PARTIAL_NODES / 8)
            return;
        int next_rung = wsc_plan_add_ending(builder->plan, WSC_GOING_ON);
        write_rung(builder, node, &rungs[r], next_rung);
        node = next_rung;
    }
    write_stop(builder, node, builder->key->scene, true);
}

static bool is_rough(const Builder *builder, int state) {
    WscBounds bounds = wsc_state_at(builder->search, state)->bounds;
    return wsc_gap(bounds) > builder->how.roughness * bounds.upper;
}

/* One hard state must not take the budget of all others. */
static void polish(const Builder *builder, int state) {
    WscSearch *search = builder->search;
    WscBudget *budget = search->budget;
    bool has_choice = wsc_state_at(search, state)->choice != WSC_JOIN_QUEUE;
    if ((has_choice && !is_rough(builder, state)) || !wsc_budget_spend(budget, 0))
        return;
    if (wsc_is_on_cycle(search, builder->key) &&
        (size_t)wsc_component_size(&search->survey->loops, builder->key->scene) *
                STEPS_PER_SCENE_OF_CYCLE >
            builder->how.steps)
        return;
    size_t work_limit = budget->work_limit;
    budget->work_limit = MIN(work_limit, budget->work + builder->how.steps / 4);
    double lower = wsc_state_at(search, state)->bounds.lower;
    wsc_refine(search, state,
               has_choice || is_rough(builder, state) ? builder->how.roughness * lower : 0);
    budget->work_limit = work_limit;
}

/* Choices on a cycle hold only together, so none can be improved once one is in the plan. */
static void fix_cycle(const Builder *builder, int state) {
    int count = 0;
    g_autofree int *states = wsc_cycle_states(builder->search, state, &count);
    for (int i = 0; i < count; i++)
        polish(builder, states[i]);
    for (int i = 0; i < count; i++)
        wsc_state_at(builder->search, states[i])->fixed = true;
}

static void follow_state(Builder *builder, int node) {
    WscSearch *search = builder->search;
    int state = WSC_NONE;
    memcpy(builder->next, builder->key, wsc_key_size(search, builder->key));
    wsc_search_look(search, builder->next, &state);
    polish(builder, state);
    if (builder->how.partial && node != 0 && is_rough(builder, state))
        return;
    if (!wsc_state_at(search, state)->fixed && wsc_state_at(search, state)->choice >= 0 &&
        wsc_is_on_cycle(search, builder->key))
        fix_cycle(builder, state);
    wsc_state_at(search, state)->fixed = true;

    int choice = wsc_state_at(search, state)->choice;
    bool too_many = builder->plan->node_count > builder->node_limit;
    builder->cut |= too_many && builder->node_limit == MAX_NODES;
    if (choice == WSC_STOP) {
        WscBounds bounds = wsc_state_at(search, state)->bounds;
        write_stop(builder, node, builder->key->scene,
                   wsc_gap(bounds) <= NEAR_ENOUGH * bounds.upper);
    } else if (choice == WSC_JOIN_QUEUE || too_many) {
        join_queue(builder, node);
    } else {
        const WscOffer *offer = &search->graph->offers[choice];
        for (int e = 0; e < wsc_offer_action(search->graph, offer)->effect_count; e++)
            builder->effect_nodes[e] = node_after(builder, offer, e);
        write_call(builder, node, offer);
    }
}

static void expand(Builder *builder, int number) {
    int node = g_array_index(builder->nodes, int, number);
    if (!wsc_plan_is_open(builder->plan, node) ||
        (builder->how.partial && builder->plan->node_count > MAX_PARTIAL_NODES))
        return;
    const WscKey *key = wsc_interner_key(builder->keys, number);
    builder->search->budget->work++;
    if (key->scene == IN_QUEUE) {
        QueueKey place;
        memcpy(&place, key, sizeof place);
        follow_queue(builder, node, place);
        return;
    }
    memcpy(builder->key, key, wsc_key_size(builder->search, key));
    if (wsc_is_ladder(builder->search, builder->key))
        climb_ladder(builder, node);
    else
        follow_state(builder, node);
}

static void expand_all(Builder *builder, const GArray *waiting) {
    wsc_budget_allow(builder->search->budget, builder->how.steps, builder->how.seconds);
    for (guint i = 0; i < waiting->len; i++)
        expand(builder, g_array_index(waiting, int, i));
}

WscPlan *wsc_extract_plan(WscSearch *search, WscExtraction how, bool *cut) {
    g_autoptr(WscPlan) plan = wsc_plan_new(search->graph->actions->model->scenario);
    g_autoptr(WscInterner) keys = wsc_interner_new();
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) likely = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(int));
    g_autofree int *effect_nodes = g_new0(int, search->graph->actions->most_effects + 1);
    g_autofree WscKey *key = wsc_key_new(search);
    g_autofree WscKey *next = wsc_key_new(search);
    Builder builder = {search, how,          plan, keys, nodes,     likely, all,
                       {0},    effect_nodes, key,  next, MAX_NODES, false};
    int start = state_node(&builder, search->root, true);
    expand_all(&builder, likely);
    *cut = builder.cut;
    builder.node_limit = 2 * plan->node_count + MAX_UNLIKELY_NODES;
    expand_all(&builder, all);
    search->budget->work += plan->node_count;
    return wsc_plan_merged(plan, start);
}

#include "solve/mdp/states.h"

#include "solve/mdp/ladders.h"
#include "solve/mdp/needs.h"
#include "solve/mdp/queue.h"
#include "solve/mdp/ranks.h"
#include "solve/mdp/reorder.h"
#include "solve/mdp/table.h"

#include <string.h>

/* A searched choice is preferred to an equally good queue, whose unlikely branches are poorer. */
static const double QUEUE_HANDICAP = 1e-9, ROUNDING = 1e-14;
static const double GAIN_WORTH_A_RESTART = 0.005;

enum { STEPS_PER_OFFER = 500 }; /* that the relaxed problem may take, whatever the phase */

WscSearch *wsc_search_new(const WscSurvey *survey) {
    const WscModel *model = survey->graph->actions->model;
    WscSearch *search = g_new0(WscSearch, 1);
    search->survey = survey;
    search->graph = survey->graph;
    search->root = wsc_key_new(search);
    search->allowance = g_new(int, model->scenario->service_count + 1);
    search->costs = g_new(double, model->situation_count + 1);
    search->chances = g_new(double, model->stated->outcome_count + 1);
    search->reachable = g_new(bool, survey->graph->count);
    search->gates = g_new0(WscBounds, survey->graph->count);
    search->relaxed = g_new(double, survey->graph->count);
    search->keys = wsc_interner_new();
    search->states = g_array_new(false, false, sizeof(WscState));
    search->options = g_array_new(false, false, sizeof(WscOption));
    search->ladders = wsc_ladders_new(search);
    search->needs = wsc_needs_new(search);
    return search;
}

void wsc_search_free(WscSearch *search) {
    if (!search)
        return;
    wsc_ladders_free(search->ladders);
    wsc_needs_free(search->needs);
    wsc_queue_free(search->queue);
    wsc_interner_free(search->keys);
    g_array_unref(search->states);
    g_array_unref(search->options);
    g_free(search->root);
    g_free(search->allowance);
    g_free(search->costs);
    g_free(search->chances);
    g_free(search->reachable);
    g_free(search->gates);
    g_free(search->relaxed);
    g_free(search);
}

static void take_odds(WscSearch *search, const WscOdds *odds) {
    const WscActions *actions = search->graph->actions;
    const WscModel *model = actions->model;
    memset(search->chances, 0, odds->outcome_count * sizeof *search->chances);
    for (int i = 0; i < model->situation_count; i++) {
        int service = model->situations[i].service, first = model->situations[i].first_outcome;
        search->costs[i] = wsc_call_price(model, odds, i);
        for (int o = 0; o < model->scenario->services[service].outcome_count; o++) {
            double chance = wsc_outcome_chance(model, odds, i, o);
            search->chances[first + actions->of[service].effect_of[o]] += chance;
            search->costs[i] += chance * odds->outcome_cost[first + o];
        }
    }
}

static void mark_reachable(WscSearch *search, int root) {
    const WscScenes *graph = search->graph;
    g_autofree int *found = g_new(int, graph->count);
    memset(search->reachable, 0, graph->count * sizeof(bool));
    search->reachable[found[0] = root] = true;
    for (int done = 0, count = 1; done < count; done++) {
        WSC_FOR_OFFERS(offer, graph, found[done]) {
            for (int e = 0; e < wsc_offer_action(graph, offer)->effect_count; e++) {
                int target = graph->targets[offer->first_target + e];
                if (target != WSC_STRANDED && !search->reachable[target])
                    search->reachable[found[count++] = target] = true;
            }
        }
    }
}

static void forget_states(WscSearch *search) {
    wsc_interner_clear(search->keys);
    g_array_set_size(search->states, 0);
    g_array_set_size(search->options, 0);
    g_clear_pointer(&search->queue, wsc_queue_free);
}

void wsc_search_begin(WscSearch *search, const WscOdds *odds, const WscPosition *from, int scene) {
    const WscActions *actions = search->graph->actions;
    forget_states(search);
    search->has_estimates = false;
    take_odds(search, odds);
    mark_reachable(search, scene);

    /* A horizon that the services' own limits keep out of reach is no horizon. */
    gint64 most_calls = 0;
    for (int s = 0; s < actions->model->scenario->service_count; s++) {
        search->allowance[s] = wsc_actions_allowance(actions, from, s);
        most_calls +=
            search->allowance[s] == WSC_UNLIMITED ? G_MAXUINT : (guint)search->allowance[s];
    }
    wsc_key_reset(search, search->root, scene,
                  from->calls_left < most_calls ? from->calls_left : WSC_UNLIMITED);
    search->budget->work += 10 + actions->model->situation_count + search->graph->offer_count / 2;
}

bool wsc_search_requeue(WscSearch *search) {
    if (!search->queue)
        return false;
    g_autofree int *ranks = wsc_rank_services(search);
    if (!wsc_reorder(search, ranks))
        return false;
    WscQueue *queue = wsc_queue_new(search, ranks);
    double to_beat = (1 - GAIN_WORTH_A_RESTART) * wsc_queue_value(search->queue, search->root);
    if (wsc_queue_value(queue, search->root) >= to_beat || !wsc_budget_spend(search->budget, 0)) {
        wsc_queue_free(queue);
        return false;
    }
    forget_states(search);
    search->queue = queue;
    return true;
}

WscKey *wsc_key_new(const WscSearch *search) {
    return g_malloc(sizeof(WscKey) + search->survey->widest_window * sizeof(uint64_t));
}

void wsc_key_reset(const WscSearch *search, WscKey *key, int scene, int calls_left) {
    key->scene = scene;
    key->calls_left = calls_left;
    memset(key->usage, 0, wsc_key_size(search, key) - sizeof *key);
}

void wsc_key_use_up(const WscSearch *search, WscKey *key, int service) {
    const WscSceneFacts *facts = &search->survey->of[key->scene];
    WscBitField usage = search->graph->actions->of[service].usage;
    int word = usage.word - facts->first_word;
    if (word >= 0 && word < facts->word_count)
        key->usage[word] |= usage.ones << usage.shift & facts->tracked[word];
}

void wsc_key_step(const WscSearch *search, const WscKey *from, const WscOffer *offer, int effect,
                  int scene, WscKey *to) {
    const WscSceneFacts *before = &search->survey->of[from->scene];
    const WscSceneFacts *after = &search->survey->of[scene];
    const WscAction *action = offer ? wsc_offer_action(search->graph, offer) : NULL;
    int calls = offer ? wsc_key_calls(search, from, offer->service) : WSC_UNLIMITED;
    for (int w = 0; w < after->word_count; w++) {
        int old = w + after->first_word - before->first_word;
        uint64_t word = old >= 0 && old < before->word_count ? from->usage[old] : 0;
        if (calls > 1 && action->usage.word == w + after->first_word)
            word += (uint64_t)1 << action->usage.shift;
        to->usage[w] = word & after->tracked[w];
    }
    to->scene = scene;
    to->calls_left = from->calls_left - (from->calls_left > 0);
    if (offer && (calls == 1 || action->effects[effect].uses_up))
        wsc_key_use_up(search, to, offer->service);
}

void wsc_key_trim(const WscSearch *search, WscKey *key) {
    const WscSceneFacts *facts = &search->survey->of[key->scene];
    for (int w = 0; w < facts->word_count; w++)
        key->usage[w] &= facts->live[w];
}

void wsc_state_key(const WscSearch *search, int number, WscKey *key) {
    const WscKey *stored = wsc_interner_key(search->keys, number);
    memcpy(key, stored, wsc_key_size(search, stored));
}

static bool anything_wears(const WscSearch *search) {
    const WscActions *actions = search->graph->actions;
    for (int i = 0; i < actions->model->situation_count; i++) {
        const WscSituation *situation = &actions->model->situations[i];
        const WscAction *action = &actions->of[situation->service];
        for (int e = 0; e < action->effect_count; e++)
            if (search->chances[situation->first_outcome + e] > 0 && !wsc_is_free(action, e))
                return true;
    }
    return search->root->calls_left != WSC_UNLIMITED;
}

/* With every call unlimited, and no horizon, the scenes are the states. No plan is lost by that. */
static void relax(WscSearch *search) {
    const WscScenes *graph = search->graph;
    if (search->survey->loops.count < graph->count && !anything_wears(search)) {
        /* That is the very problem, whose cycles would be solved twice. */
        memset(search->relaxed, 0, graph->count * sizeof *search->relaxed);
        return;
    }
    const int *order = search->survey->likely.nodes;
    g_autofree int *places = g_new(int, graph->count);
    for (int i = 0; i < graph->count; i++)
        places[order[i]] = i;
    g_autoptr(WscTable) table = wsc_table_new();
    for (int i = 0; i < graph->count; i++) {
        wsc_table_add_state(table, wsc_scene_price(search, order[i]));
        WSC_FOR_OFFERS(offer, graph, order[i]) {
            if (!search->reachable[order[i]] || !search->allowance[offer->service])
                continue;
            const double *chances = wsc_offer_chances(search, offer);
            wsc_table_add_action(table, 0, search->costs[offer->situation]);
            for (int e = 0; e < wsc_offer_action(graph, offer)->effect_count; e++)
                if (chances[e] > 0)
                    wsc_table_add_step(table, places[graph->targets[offer->first_target + e]],
                                       chances[e]);
        }
    }
    g_autofree double *values = g_new(double, graph->count);
    g_autofree int *names = g_new(int, graph->count);
    WscBudget *budget = search->budget;
    size_t work_limit = budget->work_limit;
    budget->work_limit = budget->work + STEPS_PER_OFFER * (size_t)(graph->offer_count + 1000);
    bool solved = wsc_table_solve(table, budget, values, names);
    budget->work_limit = work_limit;
    for (int scene = 0; scene < graph->count; scene++)
        search->relaxed[scene] = solved ? values[places[scene]] : 0;
}

static double estimate_of(WscSearch *search, const WscKey *key) {
    double bound = search->survey->of[key->scene].ladder ? wsc_ladder_bounds(search, key).lower
                                                         : wsc_needs_bound(search->needs, key);
    return MAX(bound, search->relaxed[key->scene]);
}

WscState wsc_search_fallback(const WscSearch *search, const WscKey *key) {
    double price = wsc_scene_price(search, key->scene);
    double queued = wsc_queue_value(search->queue, key);
    queued += QUEUE_HANDICAP * queued + ROUNDING * price;
    return (WscState){.bounds = {0, MIN(queued, price)},
                      .choice = queued < price ? WSC_JOIN_QUEUE : WSC_STOP};
}

static WscState new_state(WscSearch *search, const WscKey *key) {
    if (!search->has_estimates) {
        search->has_estimates = true;
        relax(search);
        g_autofree int *ranks = wsc_rank_services(search);
        search->queue = wsc_queue_new(search, ranks);
        wsc_needs_begin(search->needs);
    }
    WscState state = wsc_search_fallback(search, key);
    double estimate = estimate_of(search, key);
    state.bounds.lower = MIN(estimate, state.bounds.upper);

    WscBudget *budget = search->budget;
    budget->work += 2;
    budget->progress.states = search->graph->count + search->states->len;
    if (search->states->len % 1024 == 0) {
        /* The table of keys takes half as much again while it grows. */
        size_t bytes = wsc_interner_bytes(search->keys) * 3 / 2 +
                       search->states->len * sizeof state +
                       search->options->len * sizeof(WscOption);
        budget->full =
            search->states->len && bytes + wsc_scenes_bytes(search->graph) > budget->memory_limit;
    }
    return state;
}

WscBounds wsc_search_look(WscSearch *search, WscKey *key, int *state) {
    *state = WSC_NONE;
    if (key->calls_left == 0 || !search->graph->scenes[key->scene].offer_count) {
        double price = wsc_scene_price(search, key->scene);
        return (WscBounds){price, price};
    }
    search->budget->work++;
    wsc_key_trim(search, key);
    if (wsc_is_ladder(search, key))
        return wsc_ladder_bounds(search, key);
    *state = wsc_intern(search->keys, key, wsc_key_size(search, key));
    if (*state == (int)search->states->len) {
        WscState made = new_state(search, key);
        g_array_append_val(search->states, made);
    }
    return wsc_state_at(search, *state)->bounds;
}

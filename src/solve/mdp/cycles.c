#include "solve/mdp/cycles.h"

#include "solve/mdp/table.h"

typedef struct {
    WscSearch *search;
    const int *scenes;
    int size;
    int *states; /* for each of them */
    WscKey *key, *next;
    bool exits_exact;
} Cycle;

static Cycle cycle_of(WscSearch *search, int state) {
    const WscComponents *loops = &search->survey->loops;
    Cycle cycle = {.search = search, .key = wsc_key_new(search), .next = wsc_key_new(search)};
    wsc_state_key(search, state, cycle.key);
    cycle.scenes = loops->nodes + loops->first[loops->of[cycle.key->scene]];
    cycle.size = wsc_component_size(loops, cycle.key->scene);
    cycle.states = g_new0(int, cycle.size);
    cycle.exits_exact = true;
    for (int i = 0; i < cycle.size; i++) {
        cycle.key->scene = cycle.scenes[i];
        wsc_search_look(search, cycle.key, &cycle.states[i]);
    }
    return cycle;
}

static void clear_cycle(Cycle *cycle) {
    g_free(cycle->states);
    g_free(cycle->key);
    g_free(cycle->next);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cycle, clear_cycle)

/* The member that an effect leads to from the scene in cycle->key. Else WSC_NONE, with the key of
 * the exit in cycle->next. */
static int member_after(const Cycle *cycle, const WscOffer *offer, int effect) {
    const WscSearch *search = cycle->search;
    const WscComponents *loops = &search->survey->loops;
    const WscAction *action = wsc_offer_action(search->graph, offer);
    int target = search->graph->targets[offer->first_target + effect];
    if (wsc_is_free(action, effect) && loops->of[target] == loops->of[cycle->key->scene])
        return loops->place[target];
    wsc_key_step(search, cycle->key, offer, effect, target, cycle->next);
    return WSC_NONE;
}

static void add_offer(Cycle *cycle, WscTable *table, const WscOffer *offer, bool upper) {
    WscSearch *search = cycle->search;
    const double *chances = wsc_offer_chances(search, offer);
    wsc_table_add_action(table, (int)(offer - search->graph->offers),
                         search->costs[offer->situation]);
    for (int e = 0; e < wsc_offer_action(search->graph, offer)->effect_count; e++) {
        if (chances[e] <= 0)
            continue;
        int member = member_after(cycle, offer, e), state = WSC_NONE;
        if (member != WSC_NONE) {
            wsc_table_add_step(table, member, chances[e]);
            continue;
        }
        WscBounds bounds = wsc_search_look(search, cycle->next, &state);
        cycle->exits_exact &= bounds.lower == bounds.upper;
        wsc_table_add_exit(table, upper ? bounds.upper : bounds.lower, chances[e]);
    }
}

/* Joining the queue is one more way out. It never beats the optimum, so both bounds may use it. */
static bool solve_cycle(Cycle *cycle, bool upper, double *values, int *names) {
    WscSearch *search = cycle->search;
    g_autoptr(WscTable) table = wsc_table_new();
    for (int i = 0; i < cycle->size; i++) {
        cycle->key->scene = cycle->scenes[i];
        wsc_table_add_state(table, wsc_search_fallback(search, cycle->key).bounds.upper);
        WSC_FOR_OFFERS(offer, search->graph, cycle->scenes[i]) {
            if (wsc_key_calls(search, cycle->key, offer->service))
                add_offer(cycle, table, offer, upper);
        }
    }
    return wsc_table_solve(table, search->budget, values, names);
}

static void collect_exits(const Cycle *cycle, int entry, const int *names, GArray *exits) {
    WscSearch *search = cycle->search;
    g_autofree bool *seen = g_new0(bool, cycle->size);
    g_autofree int *found = g_new(int, cycle->size);
    seen[found[0] = entry] = true;
    for (int done = 0, count = 1; done < count; done++) {
        if (names[found[done]] == WSC_NONE)
            continue;
        const WscOffer *offer = &search->graph->offers[names[found[done]]];
        cycle->key->scene = cycle->scenes[found[done]];
        for (int e = 0; e < wsc_offer_action(search->graph, offer)->effect_count; e++) {
            if (wsc_offer_chances(search, offer)[e] <= 0)
                continue;
            int member = member_after(cycle, offer, e), state = WSC_NONE;
            if (member == WSC_NONE)
                wsc_search_look(search, cycle->next, &state);
            else if (!seen[member])
                seen[found[count++] = member] = true;
            if (state != WSC_NONE)
                g_array_append_val(exits, state);
        }
    }
}

/* Choices from two policies could close a cycle that neither has, so they change all together. */
static void adopt_policy(const Cycle *cycle, const double *values, const int *names) {
    for (int i = 0; i < cycle->size; i++) {
        cycle->key->scene = cycle->scenes[i];
        WscState *state = wsc_state_at(cycle->search, cycle->states[i]);
        state->choice =
            names[i] == WSC_NONE ? wsc_search_fallback(cycle->search, cycle->key).choice : names[i];
        state->bounds = (WscBounds){MIN(state->bounds.lower, values[i]), values[i]};
    }
}

static bool improves_all(const Cycle *cycle, const double *values) {
    for (int i = 0; i < cycle->size; i++)
        if (values[i] > wsc_state_at(cycle->search, cycle->states[i])->bounds.upper)
            return false;
    return true;
}

void wsc_cycle_settle(WscSearch *search, int state, GArray *exits) {
    g_auto(Cycle) cycle = cycle_of(search, state);
    const WscKey *entry_key = wsc_interner_key(search->keys, state);
    int entry = search->survey->loops.place[entry_key->scene];
    g_autofree double *values = g_new(double, cycle.size);
    g_autofree int *names = g_new(int, cycle.size);
    bool best = solve_cycle(&cycle, false, values, names);
    for (int i = 0; best && i < cycle.size; i++) {
        WscBounds *bounds = &wsc_state_at(search, cycle.states[i])->bounds;
        bounds->lower = CLAMP(values[i], bounds->lower, bounds->upper);
    }
    if (!cycle.exits_exact) {
        collect_exits(&cycle, entry, names, exits);
        best = solve_cycle(&cycle, true, values, names);
    }
    if (best || improves_all(&cycle, values))
        adopt_policy(&cycle, values, names);
}

int *wsc_cycle_states(WscSearch *search, int state, int *count) {
    g_auto(Cycle) cycle = cycle_of(search, state);
    *count = cycle.size;
    return g_steal_pointer(&cycle.states);
}

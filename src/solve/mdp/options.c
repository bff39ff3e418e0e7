#include "solve/mdp/options.h"

#include "solve/mdp/twins.h"

typedef struct {
    const WscOffer *offer;
    WscTwin twin;
} Candidate;

static WscTwin figures_of(const WscSearch *search, const WscKey *key, const WscOffer *offer,
                          int calls) {
    const WscAction *action = wsc_offer_action(search->graph, offer);
    const double *chances = wsc_offer_chances(search, offer);
    WscTwin twin = {search->costs[offer->situation], 0, 0, true};
    bool ends_early = false;
    double misses = 0;
    for (int e = 0; e < action->effect_count; e++) {
        if (chances[e] <= 0)
            continue;
        bool leaves = search->graph->targets[offer->first_target + e] != key->scene;
        bool uses_up = action->effects[e].uses_up;
        *(leaves ? &twin.success : uses_up ? &twin.failure : &misses) += chances[e];
        twin.once &=
            uses_up || (!leaves && calls == WSC_UNLIMITED && key->calls_left == WSC_UNLIMITED);
        ends_early |= uses_up;
    }
    /* So many calls that nothing cuts short are as many services of one call each. */
    if (calls == 1 || (calls != WSC_UNLIMITED && !ends_early)) {
        twin.once = true;
        twin.failure += misses;
    }
    return twin;
}

/* Adds the option unless a twin suffices, and drops the twins for which it does. Returns the new
 * count. */
static int add_among_twins(const WscSearch *search, bool has_horizon, Candidate option,
                           Candidate *options, int count) {
    const WscKin *kin = search->survey->kin;
    const WscOffer *offers = search->graph->offers;
    WscKin own = kin[kin[option.offer - offers].first];
    for (int i = count; own.has_twins && i-- > 0;) {
        if (kin[options[i].offer - offers].first != own.first)
            continue;
        if (wsc_twin_suffices(own, has_horizon, &options[i].twin, &option.twin))
            return count;
        if (wsc_twin_suffices(own, has_horizon, &option.twin, &options[i].twin))
            options[i] = options[--count];
    }
    options[count] = option;
    return count + 1;
}

/* The last target that was looked up, as neighbouring offers often share it. */
typedef struct {
    int scene;
    double lower;
} Memo;

/* Having fewer calls never helps. So if this offer is the best, the state's value V is at least
 * cost + (chance of staying) * V + the values of its steps with nothing used up. Solved for V, that
 * dismisses dear offers without making their children. */
static double first_bound(WscSearch *search, const WscKey *key, const Candidate *option, Memo *memo,
                          WscKey *scratch) {
    const WscOffer *offer = option->offer;
    const double *chances = wsc_offer_chances(search, offer);
    double total = option->twin.cost;
    for (int e = 0; e < wsc_offer_action(search->graph, offer)->effect_count; e++) {
        int target = search->graph->targets[offer->first_target + e], state = WSC_NONE;
        if (chances[e] <= 0 || target == key->scene)
            continue;
        if (target != memo->scene) {
            wsc_key_step(search, key, NULL, 0, target, scratch);
            *memo = (Memo){target, wsc_search_look(search, scratch, &state).lower};
        }
        total += chances[e] * memo->lower;
    }
    return total / option->twin.success;
}

void wsc_options_list(WscSearch *search, int state, const WscKey *key, WscKey *scratch) {
    int offer_count = search->graph->scenes[key->scene].offer_count, count = 0;
    g_autofree Candidate *listed = g_new(Candidate, offer_count);
    WSC_FOR_OFFERS(offer, search->graph, key->scene) {
        int calls = wsc_key_calls(search, key, offer->service);
        if (!calls)
            continue;
        Candidate option = {offer, figures_of(search, key, offer, calls)};
        if (option.twin.success > 0)
            count =
                add_among_twins(search, key->calls_left != WSC_UNLIMITED, option, listed, count);
    }
    int first = (int)search->options->len;
    Memo memo = {WSC_NONE, 0};
    for (int i = 0; i < count; i++) {
        WscOption option = {first_bound(search, key, &listed[i], &memo, scratch), listed[i].offer};
        if (option.lower < wsc_state_at(search, state)->bounds.upper)
            g_array_append_val(search->options, option);
    }
    wsc_state_at(search, state)->first_option = first;
    wsc_state_at(search, state)->option_count = (int)search->options->len - first;
    search->budget->work += 1 + offer_count / 8;
}

#include "solve/mdp/survey.h"

#include "solve/mdp/twins.h"

typedef enum { ALL_STEPS, LIKELY_STEPS, FREE_STEPS } Steps;

/* The distinct scenes that each scene leads to. */
typedef struct {
    int *first, *targets;
} Successors;

static void clear_successors(Successors *successors) {
    g_free(successors->first);
    g_free(successors->targets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Successors, clear_successors)

static bool is_step(const WscAction *action, int effect, Steps steps) {
    if (steps == FREE_STEPS && !wsc_is_free(action, effect))
        return false;
    return steps == ALL_STEPS || !action->effects[effect].doubted;
}

static Successors successors_by(const WscScenes *graph, Steps steps, WscComponents *components) {
    Successors found = {g_new0(int, graph->count + 1), g_new(int, graph->target_count + 1)};
    g_autofree int *last_source = g_new0(int, graph->count); /* + 1 */
    int count = 0;
    for (int scene = 0; scene < graph->count; scene++) {
        last_source[scene] = scene + 1;
        WSC_FOR_OFFERS(offer, graph, scene) {
            const WscAction *action = wsc_offer_action(graph, offer);
            for (int e = 0; e < action->effect_count; e++) {
                int target = graph->targets[offer->first_target + e];
                if (target == WSC_STRANDED || last_source[target] == scene + 1 ||
                    !is_step(action, e, steps))
                    continue;
                last_source[target] = scene + 1;
                found.targets[count++] = target;
            }
        }
        found.first[scene + 1] = count;
    }
    *components = wsc_graph_components((WscGraph){graph->count, found.first, found.targets});
    return found;
}

/* A service's usage matters only between two scenes that offer it, and so only between the first
 * and the last component that do. In a long composition that keeps each window to one stage. */
static void place_windows(WscSurvey *survey) {
    const WscScenes *graph = survey->graph;
    int words = graph->actions->usage_words;
    g_autofree int *highest = g_new0(int, words + 1); /* + 1 */
    g_autofree int *lowest = g_new0(int, words + 1);
    for (int i = 0; i < graph->count; i++) {
        int scene = survey->whole.nodes[i], place = survey->whole.of[scene];
        WSC_FOR_OFFERS(offer, graph, scene) {
            int word = wsc_offer_action(graph, offer)->usage.word;
            if (!highest[word])
                lowest[word] = place;
            highest[word] = place + 1;
            survey->first_place[offer->service] = place;
        }
    }
    for (int word = 0; word < words; word++) {
        for (int i = survey->whole.first[lowest[word]]; i < survey->whole.first[highest[word]];
             i++) {
            WscSceneFacts *facts = &survey->of[survey->whole.nodes[i]];
            if (!graph->scenes[survey->whole.nodes[i]].offer_count)
                continue;
            if (!facts->word_count)
                facts->first_word = word;
            facts->word_count = word + 1 - facts->first_word;
            survey->widest_window = MAX(survey->widest_window, facts->word_count);
        }
    }
}

/* Masks for each scene, over its window. */
static uint64_t **new_masks(const WscSurvey *survey, WscArena *arena) {
    uint64_t **masks = wsc_arena_new0(arena, uint64_t *, survey->graph->count);
    for (int scene = 0; scene < survey->graph->count; scene++)
        masks[scene] = wsc_arena_new0(arena, uint64_t, survey->of[scene].word_count);
    return masks;
}

static void unite(const WscSurvey *survey, uint64_t **masks, int to, int from) {
    const WscSceneFacts *a = &survey->of[to], *b = &survey->of[from];
    int end = MIN(a->first_word + a->word_count, b->first_word + b->word_count);
    for (int word = MAX(a->first_word, b->first_word); word < end; word++)
        masks[to][word - a->first_word] |= masks[from][word - b->first_word];
}

static void add_offers(const WscSurvey *survey, uint64_t *mask, int scene, bool only_wearing) {
    WSC_FOR_OFFERS(offer, survey->graph, scene) {
        const WscAction *action = wsc_offer_action(survey->graph, offer);
        if (action->wears || !only_wearing)
            mask[action->usage.word - survey->of[scene].first_word] |= action->usage.ones
                                                                       << action->usage.shift;
    }
}

static void share_in_component(const WscSurvey *survey, uint64_t **masks,
                               const WscComponents *components, int component) {
    int first = components->first[component], end = components->first[component + 1];
    for (int i = first + 1; i < end; i++)
        unite(survey, masks, components->nodes[first], components->nodes[i]);
    for (int i = first + 1; i < end; i++)
        unite(survey, masks, components->nodes[i], components->nodes[first]);
}

static uint64_t **offered_later(const WscSurvey *survey, Successors next,
                                const WscComponents *components, WscArena *arena) {
    uint64_t **masks = new_masks(survey, arena);
    for (int c = 0; c < components->count; c++) {
        for (int i = components->first[c]; i < components->first[c + 1]; i++) {
            int scene = components->nodes[i];
            add_offers(survey, masks[scene], scene, false);
            for (int e = next.first[scene]; e < next.first[scene + 1]; e++)
                unite(survey, masks, scene, next.targets[e]);
        }
        share_in_component(survey, masks, components, c);
    }
    return masks;
}

static uint64_t **offered_so_far(const WscSurvey *survey, Successors next) {
    const WscComponents *components = &survey->whole;
    uint64_t **masks = new_masks(survey, survey->arena);
    for (int c = components->count; c-- > 0;) {
        for (int i = components->first[c]; i < components->first[c + 1]; i++)
            add_offers(survey, masks[components->nodes[i]], components->nodes[i], true);
        share_in_component(survey, masks, components, c);
        for (int i = components->first[c]; i < components->first[c + 1]; i++) {
            int scene = components->nodes[i];
            for (int e = next.first[scene]; e < next.first[scene + 1]; e++)
                unite(survey, masks, next.targets[e], scene);
        }
    }
    return masks;
}

static void find_masks(WscSurvey *survey, Successors all, Successors likely) {
    g_autoptr(WscArena) scratch = wsc_arena_new();
    uint64_t **later = offered_later(survey, all, &survey->whole, scratch);
    uint64_t **live = offered_later(survey, likely, &survey->likely, survey->arena);
    uint64_t **tracked = offered_so_far(survey, all);
    for (int scene = 0; scene < survey->graph->count; scene++) {
        WscSceneFacts *facts = &survey->of[scene];
        facts->live = live[scene];
        facts->tracked = tracked[scene];
        for (int w = 0; w < facts->word_count; w++)
            facts->tracked[w] &= later[scene][w];
    }
}

bool wsc_survey_is_live(const WscSurvey *survey, int scene, int service) {
    const WscSceneFacts *facts = &survey->of[scene];
    WscBitField usage = survey->graph->actions->of[service].usage;
    usage.word -= facts->first_word;
    return usage.word >= 0 && usage.word < facts->word_count &&
           wsc_bit_field_get(usage, facts->live);
}

static bool is_clean(const WscSurvey *survey, int scene, int target) {
    const WscSceneFacts *from = &survey->of[scene], *to = &survey->of[target];
    int end = MIN(from->first_word + from->word_count, to->first_word + to->word_count);
    for (int word = MAX(from->first_word, to->first_word); word < end; word++)
        if (from->tracked[word - from->first_word] & to->live[word - to->first_word])
            return false;
    return survey->likely.of[scene] != survey->likely.of[target];
}

static void find_clean_steps(WscSurvey *survey, int scene) {
    const WscScenes *graph = survey->graph;
    bool all_clean = true;
    WSC_FOR_OFFERS(offer, graph, scene) {
        const WscAction *action = wsc_offer_action(graph, offer);
        for (int e = 0; e < action->effect_count; e++) {
            int target = graph->targets[offer->first_target + e];
            if (action->effects[e].doubted || target == scene)
                continue;
            bool clean = survey->clean[offer->first_target + e] = is_clean(survey, scene, target);
            survey->of[target].gate |= clean;
            all_clean &= clean;
        }
    }
    survey->of[scene].ladder = all_clean;
}

static void find_hope(WscSurvey *survey, Successors next) {
    const WscComponents *components = &survey->likely;
    for (int c = 0; c < components->count; c++) {
        bool hopeful = false;
        for (int i = components->first[c]; i < components->first[c + 1]; i++) {
            int scene = components->nodes[i];
            const WscScene *at = &survey->graph->scenes[scene];
            hopeful |= at->unexplored || (at->ending != WSC_GAVE_UP && at->price == 0);
            for (int e = next.first[scene]; e < next.first[scene + 1]; e++)
                hopeful |= survey->of[next.targets[e]].hopeful;
        }
        for (int i = components->first[c]; i < components->first[c + 1]; i++)
            survey->of[components->nodes[i]].hopeful = hopeful;
    }
}

WscSurvey *wsc_survey_new(const WscScenes *graph) {
    WscArena *arena = wsc_arena_new();
    WscSurvey *survey = wsc_arena_new0(arena, WscSurvey, 1);
    survey->arena = arena;
    survey->graph = graph;
    survey->of = wsc_arena_new0(arena, WscSceneFacts, graph->count);
    survey->first_place =
        wsc_arena_new0(arena, int, graph->actions->model->scenario->service_count);
    survey->clean = wsc_arena_new0(arena, bool, graph->target_count);
    survey->kin = wsc_arena_new0(arena, WscKin, graph->offer_count);

    g_auto(Successors) all = successors_by(graph, ALL_STEPS, &survey->whole);
    g_auto(Successors) likely = successors_by(graph, LIKELY_STEPS, &survey->likely);
    Successors free_steps = successors_by(graph, FREE_STEPS, &survey->loops);
    clear_successors(&free_steps);
    place_windows(survey);
    find_masks(survey, all, likely);
    find_hope(survey, likely);
    for (int scene = 0; scene < graph->count; scene++)
        find_clean_steps(survey, scene);
    wsc_twins_find(survey, (WscGraph){graph->count, likely.first, likely.targets});
    return survey;
}

void wsc_survey_free(WscSurvey *survey) {
    if (!survey)
        return;
    wsc_components_clear(&survey->whole);
    wsc_components_clear(&survey->likely);
    wsc_components_clear(&survey->loops);
    wsc_arena_free(survey->arena);
}

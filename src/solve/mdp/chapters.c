#include "solve/mdp/chapters.h"

#include <string.h>

enum { MAX_WORK = 1 << 25, MAX_PASSES = 16 };

/* Visits each step with a chance that leaves a scene. */
typedef void StepVisitor(WscChapters *chapters, const WscSurvey *survey, int scene,
                         const WscOffer *offer, int effect, void *data);

static void visit_steps(WscChapters *chapters, const WscSurvey *survey, StepVisitor *visit,
                        void *data) {
    const WscScenes *graph = survey->graph;
    for (int i = 0; i < graph->count; i++) {
        int scene = survey->likely.nodes[i];
        WSC_FOR_OFFERS(offer, graph, scene) {
            const WscAction *action = wsc_offer_action(graph, offer);
            for (int e = 0; e < action->effect_count; e++)
                if (!action->effects[e].doubted && graph->targets[offer->first_target + e] != scene)
                    visit(chapters, survey, scene, offer, e, data);
        }
    }
}

static void join(WscChapters *chapters, const WscSurvey *survey, int scene, const WscOffer *offer,
                 int effect, G_GNUC_UNUSED void *data) {
    int target = survey->graph->targets[offer->first_target + effect];
    if (!survey->clean[offer->first_target + effect])
        chapters->of[wsc_leader_of(chapters->of, scene)] = wsc_leader_of(chapters->of, target);
}

static int distance_of(const WscScenes *graph, int digit, int scene, int target) {
    return wsc_digits_distance(graph->actions->digits, digit, wsc_interner_key(graph->keys, scene),
                               wsc_interner_key(graph->keys, target));
}

static void note_movers(WscChapters *chapters, const WscSurvey *survey, int scene,
                        const WscOffer *offer, int effect, void *known) {
    const WscScenes *graph = survey->graph;
    const WscOutcome *outcome = wsc_offer_action(graph, offer)->effects[effect].outcome;
    for (int i = 0; i < outcome->set_count; i++) {
        int digit = wsc_digits_target(graph->actions->digits, &outcome->sets[i]);
        if (digit == WSC_NONE)
            continue;
        WscMover mover = {chapters->of[scene], offer->service, digit, 0};
        guint number = wsc_intern(known, &mover, sizeof mover);
        if (number == chapters->movers->len)
            g_array_append_val(chapters->movers, mover);
        int *reach = &g_array_index(chapters->movers, WscMover, number).reach;
        int distance =
            distance_of(graph, digit, scene, graph->targets[offer->first_target + effect]);
        *reach = MAX(*reach, distance);
    }
}

static int by_chapter_and_service(const void *left, const void *right) {
    const WscMover *a = left, *b = right;
    return a->chapter != b->chapter ? a->chapter - b->chapter : a->service - b->service;
}

/* One step of Bellman and Ford, for all digits at once. Being forgotten is no move. */
static void shorten(WscChapters *chapters, const WscSurvey *survey, int scene,
                    const WscOffer *offer, int effect, void *changed) {
    const WscScenes *graph = survey->graph;
    int count = graph->actions->digits->count,
        target = graph->targets[offer->first_target + effect];
    const WscOutcome *outcome = wsc_offer_action(graph, offer)->effects[effect].outcome;
    bool exits = wsc_is_exit(survey, offer->first_target + effect);
    for (int d = 0; d < count; d++) {
        uint8_t *need = &chapters->needs[(size_t)scene * count + d];
        int rest = exits ? 0 : chapters->needs[(size_t)target * count + d];
        if (rest < *need && wsc_digits_moved_by(graph->actions->digits, d, outcome))
            rest += distance_of(graph, d, scene, target);
        if (rest >= *need)
            continue;
        *need = rest;
        *(bool *)changed = true;
    }
}

WscChapters *wsc_chapters_new(const WscSurvey *survey) {
    const WscScenes *graph = survey->graph;
    size_t digits = graph->actions->digits->count;
    if (digits * graph->target_count > MAX_WORK)
        return NULL;
    WscChapters *chapters = g_new(WscChapters, 1);
    *chapters = (WscChapters){g_new(int, graph->count), g_array_new(false, false, sizeof(WscMover)),
                              g_new0(int, graph->count + 1), g_malloc(graph->count * digits + 1)};
    for (int scene = 0; scene < graph->count; scene++)
        chapters->of[scene] = scene;
    visit_steps(chapters, survey, join, NULL);
    for (int scene = 0; scene < graph->count; scene++)
        chapters->of[scene] = wsc_leader_of(chapters->of, scene);

    g_autoptr(WscInterner) known = wsc_interner_new();
    visit_steps(chapters, survey, note_movers, known);
    g_array_sort(chapters->movers, by_chapter_and_service);
    for (guint i = 0; i < chapters->movers->len; i++)
        chapters->first_mover[g_array_index(chapters->movers, WscMover, i).chapter + 1]++;
    for (int chapter = 0; chapter < graph->count; chapter++)
        chapters->first_mover[chapter + 1] += chapters->first_mover[chapter];

    memset(chapters->needs, WSC_MAX_NEED, graph->count * digits);
    bool changed = true;
    for (int pass = 0; changed && pass < MAX_PASSES; pass++) {
        changed = false;
        visit_steps(chapters, survey, shorten, &changed);
        changed &= survey->likely.count < graph->count;
    }
    if (changed)
        g_clear_pointer(&chapters, wsc_chapters_free);
    return chapters;
}

void wsc_chapters_free(WscChapters *chapters) {
    if (!chapters)
        return;
    g_free(chapters->of);
    g_array_unref(chapters->movers);
    g_free(chapters->first_mover);
    g_free(chapters->needs);
    g_free(chapters);
}

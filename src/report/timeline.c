#include "report/timeline.h"

#include <math.h>
#include <string.h>

enum { MOST_SERVICES = 40, MOST_MOMENTS = 160 };

typedef struct {
    int service;
    double calls;
} Use;

typedef struct {
    WscTimeline *timeline;
    WscLearner learner;
    const WscModel *model;
    GArray *uses;
    int64_t calls, stride;
    double at;
} Replay;

static void take_moment(Replay *replay) {
    WscMoment moment = {(double)replay->calls, replay->at,
                        g_array_new(false, false, sizeof(WscFigure))};
    for (size_t i = 0; i < replay->uses->len; i++) {
        g_autoptr(GArray) figures =
            wsc_service_figures(replay->timeline->replay, replay->learner, replay->model,
                                g_array_index(replay->uses, Use, i).service, "");
        g_array_append_vals(moment.figures, figures->data, figures->len);
    }
    g_array_append_val(replay->timeline->moments, moment);
}

/* The log's length is unknown, so when there are too many moments every other one goes. */
static void take_lesson(const WscLesson *lesson, void *data) {
    Replay *replay = data;
    GArray *moments = replay->timeline->moments;
    wsc_experience_learn(replay->timeline->replay, lesson, NULL);
    if (lesson->kind != WSC_LESSON_CALL)
        return;
    replay->at = lesson->at;
    if (replay->calls == 0)
        g_array_index(moments, WscMoment, 0).at = lesson->at;
    if (++replay->calls % replay->stride != 0)
        return;
    take_moment(replay);
    if (moments->len > MOST_MOMENTS) {
        for (guint i = 1; i < moments->len; i++)
            g_array_remove_index(moments, i);
        replay->stride *= 2;
    }
}

static bool take_lessons(void *replay, const char *lessons, WscDiags *diags) {
    return wsc_lessons_read(lessons, strlen(lessons), take_lesson, replay, diags);
}

static int compare_calls(const void *a, const void *b) {
    double first = ((const Use *)a)->calls, second = ((const Use *)b)->calls;
    return (first < second) - (first > second);
}

static void clear_moment(void *moment) {
    g_array_unref(((WscMoment *)moment)->figures);
}

WscTimeline *wsc_timeline_read(WscStore *store, const WscExperience *present, WscLearner learner,
                               const WscModel *model, WscDiags *diags) {
    const WscScenario *scenario = model->scenario;
    g_autoptr(GArray) uses = g_array_new(false, false, sizeof(Use));
    for (int service = 0; service < scenario->service_count; service++) {
        Use use = {service, wsc_service_calls(present, scenario->services[service].name)};
        if (use.calls > 0)
            g_array_append_val(uses, use);
    }
    g_array_sort(uses, compare_calls);

    g_autoptr(WscTimeline) timeline = g_new0(WscTimeline, 1);
    timeline->services_left_out = MAX(0, (int)uses->len - MOST_SERVICES);
    g_array_set_size(uses, uses->len - timeline->services_left_out);
    timeline->replay = wsc_experience_new(scenario);
    timeline->moments = g_array_new(false, false, sizeof(WscMoment));
    g_array_set_clear_func(timeline->moments, clear_moment);

    Replay replay = {timeline, learner, model, uses, .stride = 1, .at = NAN};
    take_moment(&replay);
    if (!wsc_store_history(store, take_lessons, &replay, diags))
        return NULL;
    take_moment(&replay);
    for (size_t i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);
        timeline->pruned |=
            wsc_service_calls(timeline->replay, scenario->services[use->service].name) < use->calls;
    }
    return g_steal_pointer(&timeline);
}

void wsc_timeline_free(WscTimeline *timeline) {
    g_array_unref(timeline->moments);
    wsc_experience_free(timeline->replay);
    g_free(timeline);
}

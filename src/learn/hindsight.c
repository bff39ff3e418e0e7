#include "learn/hindsight.h"

#include "learn/teach.h"
#include "model/belief.h"

#include <string.h>

/* Smaller shares are not worth a line of the log. */
static const double least_share = 1e-4;

double *wsc_run_hindsight(const WscPastRun *run, const int32_t *truth) {
    const WscScenario *scenario = run->model->scenario;
    size_t width = (size_t)scenario->variable_count;
    g_autofree int32_t *states = g_new0(int32_t, width * ((size_t)run->step_count + 1));
    g_autofree WscPastCall *calls = g_new(WscPastCall, run->step_count);
    for (int i = 0; i < run->step_count; i++) {
        const WscStep *step = &run->steps[i];
        int32_t *before = states + width * (size_t)i;
        calls[i] = (WscPastCall){before, step->service, step->outcome};
        memcpy(before + width, before, width * sizeof *before);
        wsc_model_apply(run->model, &scenario->services[step->service].outcomes[step->outcome],
                        before, before + width);
    }
    return wsc_belief_hindsight(run->model, run->odds, calls, run->step_count, truth);
}

/* Visits a lesson like pattern for each share of a call. Returns the number of calls with any. */
static int share_out(const WscPastRun *run, const int32_t *truth, const WscLearnable *learnable,
                     const WscLesson *pattern, WscLessonVisitor *visit, void *data) {
    const WscModel *model = run->model;
    g_autofree double *shares = wsc_run_hindsight(run, truth);
    const double *share = shares;
    int taught = 0;
    for (const WscStep *step = run->steps; step < run->steps + run->step_count; step++) {
        g_autofree const char **answers =
            g_new(const char *, model->scenario->services[step->service].group_count);
        bool teaches = false;
        for (int s = model->first_situation[step->service];
             s < model->first_situation[step->service + 1]; s++, share++) {
            WscLesson lesson = wsc_call_lesson(model, run->contexts, s, step->outcome, answers);
            lesson.kind = pattern->kind;
            lesson.run = pattern->run;
            lesson.amount = *share;
            lesson.odds_key =
                learnable[s].odds && lesson.outcome ? model->situations[s].odds_key : NULL;
            lesson.availability_key =
                learnable[s].availability ? model->situations[s].availability_key : NULL;
            if (*share >= least_share && (lesson.odds_key || lesson.availability_key)) {
                visit(&lesson, data);
                teaches = true;
            }
        }
        taught += teaches;
    }
    return taught;
}

typedef struct {
    WscExperience *experience;
    GString *log;
} Pupil;

static void learn(const WscLesson *lesson, void *data) {
    Pupil *pupil = data;
    wsc_experience_learn(pupil->experience, lesson, pupil->log);
}

void wsc_learn_by_inference(WscExperience *experience, const WscPastRun *run,
                            const WscLearnable *learnable, GString *log) {
    share_out(run, NULL, learnable, &(WscLesson){.kind = WSC_LESSON_INFERRED}, learn,
              &(Pupil){experience, log});
}

static void append(const WscLesson *lesson, void *log) {
    wsc_lesson_append(log, lesson);
}

int wsc_truth_lessons(const WscPastRun *run, const char *id, const int32_t *truth, GString *log) {
    const WscModel *model = run->model;
    g_autofree bool *told = g_new(bool, model->scenario->variable_count);
    for (int v = 0; v < model->scenario->variable_count; v++)
        told[v] = truth[v] != WSC_NONE;
    WscSought sought = {.variables = told};
    g_autofree WscLearnable *learnable = g_new0(WscLearnable, model->situation_count);
    for (int s = 0; s < model->situation_count; s++) {
        const WscService *service = &model->scenario->services[model->situations[s].service];
        learnable[s] =
            (WscLearnable){wsc_odds_are_hidden(model, s) && wsc_odds_read(service, sought),
                           wsc_availability_is_hidden(model, s) &&
                               wsc_amount_reads(&service->availability, sought)};
    }
    return share_out(run, truth, learnable, &(WscLesson){.kind = WSC_LESSON_TOLD, .run = id},
                     append, log);
}

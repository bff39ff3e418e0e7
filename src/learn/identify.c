#include "learn/identify.h"

#include "learn/estimate.h"
#include "learn/teach.h"
#include "model/truth.h"

#include <math.h>
#include <string.h>

enum { FEWEST_RUNS = 256, RUNS_FOR_A_FIGURE = 8, LONGEST_RUN = 100, MOST_FIGURES = 400 };
/* Of a figure's information, the share that the other figures must leave unexplained. */
static const double least_own_information = 1e-3;

/* One degree of freedom: chance moved to an answer from another of its distribution. */
typedef struct {
    int situation; /* the first with this distribution */
    int aspect;
    int answer, other;
    double chance, other_chance;
} Figure;

static bool shares_distribution(const WscModel *model, int one, int other, int aspect) {
    const WscSituation *a = &model->situations[one], *b = &model->situations[other];
    return a->service == b->service &&
           (aspect == WSC_AVAILABILITY ? strcmp(a->availability_key, b->availability_key)
                                       : strcmp(a->odds_key, b->odds_key)) == 0;
}

/* WSC_NONE if the outcome is no answer of that distribution. */
static int answer_of(const WscService *service, int outcome, int aspect) {
    bool answered = outcome < service->declared_count;
    if (aspect == WSC_AVAILABILITY)
        return answered ? 0 : 1;
    return answered ? wsc_outcome_answer(service, outcome, aspect) : WSC_NONE;
}

/* An answer that cannot come stays so, and is no figure. */
static void add_figures(GArray *figures, const WscModel *model, const WscOdds *odds, int situation,
                        int aspect) {
    const WscSituation *keys = &model->situations[situation];
    for (int s = model->first_situation[keys->service]; s < situation; s++) {
        if (shares_distribution(model, s, situation, aspect))
            return;
    }
    const WscService *service = &model->scenario->services[keys->service];
    int size = aspect == WSC_AVAILABILITY ? 2 : service->groups[aspect].answer_count;
    g_autofree double *chances = g_new(double, size);
    wsc_odds_distribution(model, odds, situation, aspect, chances);
    int other = WSC_NONE;
    for (int answer = 0; answer < size; answer++) {
        if (chances[answer] > 0 && other != WSC_NONE) {
            Figure figure = {situation, aspect, answer, other, chances[answer], chances[other]};
            g_array_append_val(figures, figure);
        } else if (chances[answer] > 0) {
            other = answer;
        }
    }
}

static GArray *find_figures(const WscModel *model, const WscOdds *odds) {
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    for (int s = 0; s < model->situation_count; s++) {
        const WscService *service = &model->scenario->services[model->situations[s].service];
        for (int group = 0; group < service->group_count && wsc_odds_are_hidden(model, s); group++)
            add_figures(figures, model, odds, s, group);
        if (wsc_availability_is_hidden(model, s))
            add_figures(figures, model, odds, s, WSC_AVAILABILITY);
    }
    return figures;
}

static int play(const WscModel *model, const WscOdds *odds, const WscPlan *plan, WscRandom *random,
                WscStep *steps) {
    g_autofree int32_t *values = g_new(int32_t, model->scenario->variable_count);
    wsc_truth_start(model, values, random);
    int count = 0;
    for (int node = 0; plan->nodes[node].service != WSC_NONE && count < LONGEST_RUN;) {
        int service = plan->nodes[node].service;
        int outcome =
            wsc_truth_outcome(model, odds, wsc_model_situation(model, service, values), random);
        wsc_truth_apply(model, values, service, outcome, random);
        steps[count++] = (WscStep){.service = service, .outcome = outcome};
        node = wsc_plan_next(plan, node, outcome);
    }
    return count;
}

/* The gradient of a run's log-likelihood is that of the complete data, averaged by hindsight. */
static void score_run(const WscPastRun *run, const GArray *figures, double *score) {
    const WscModel *model = run->model;
    g_autofree double *shares = wsc_run_hindsight(run, NULL);
    const double *share = shares;
    memset(score, 0, figures->len * sizeof *score);
    for (const WscStep *step = run->steps; step < run->steps + run->step_count; step++) {
        const WscService *service = &model->scenario->services[step->service];
        for (int s = model->first_situation[step->service];
             s < model->first_situation[step->service + 1]; s++, share++) {
            for (guint f = 0; f < figures->len; f++) {
                const Figure *figure = &g_array_index(figures, Figure, f);
                if (!shares_distribution(model, figure->situation, s, figure->aspect))
                    continue;
                int answer = answer_of(service, step->outcome, figure->aspect);
                score[f] += *share * ((answer == figure->answer) / figure->chance -
                                      (answer == figure->other) / figure->other_chance);
            }
        }
    }
}

static double *fisher_information(const WscModel *model, const WscOdds *odds, const WscPlan *plan,
                                  const GArray *figures) {
    size_t size = figures->len;
    double *information = g_new0(double, size *size);
    g_autofree double *score = g_new(double, size);
    WscRandom random = wsc_random_seeded(1);
    WscStep steps[LONGEST_RUN];
    for (size_t n = 0; n < FEWEST_RUNS + RUNS_FOR_A_FIGURE * size; n++) {
        WscPastRun run = {model, NULL, odds, steps, play(model, odds, plan, &random, steps)};
        score_run(&run, figures, score);
        for (size_t i = 0; i < size; i++) {
            for (size_t j = 0; j < size && score[i] != 0; j++)
                information[i * size + j] += score[i] * score[j];
        }
    }
    return information;
}

/* Gauss-Jordan elimination in place, for a positive definite matrix. */
static void invert(double *matrix, size_t size) {
    for (size_t k = 0; k < size; k++) {
        double *pivot_row = matrix + k * size;
        double pivot = pivot_row[k];
        pivot_row[k] = 1;
        for (size_t j = 0; j < size; j++)
            pivot_row[j] /= pivot;
        for (size_t i = 0; i < size; i++) {
            double *row = matrix + i * size;
            double factor = row[k];
            if (i == k || factor == 0)
                continue;
            row[k] = 0;
            for (size_t j = 0; j < size; j++)
                row[j] -= factor * pivot_row[j];
        }
    }
}

static void mark(WscLearnable *learnable, const WscModel *model, const Figure *figure, bool value) {
    for (int s = figure->situation; s < model->situation_count; s++) {
        if (shares_distribution(model, figure->situation, s, figure->aspect))
            *(figure->aspect == WSC_AVAILABILITY ? &learnable[s].availability
                                                 : &learnable[s].odds) = value;
    }
}

WscLearnable *wsc_identify(const WscModel *model, const WscOdds *odds, const WscPlan *plan) {
    WscLearnable *learnable = g_new0(WscLearnable, model->situation_count);
    g_autoptr(GArray) figures = find_figures(model, odds);
    size_t size = figures->len;
    if (size == 0 || size > MOST_FIGURES)
        return learnable;
    g_autofree double *matrix = fisher_information(model, odds, plan, figures);
    g_autofree double *information = g_new(double, size);
    for (size_t i = 0; i < size; i++) {
        information[i] = matrix[i * size + i];
        matrix[i * size + i] += 1e-9 * (1 + information[i]);
        mark(learnable, model, &g_array_index(figures, Figure, i), true);
    }
    invert(matrix, size);
    for (size_t i = 0; i < size; i++) {
        double own = 1 / matrix[i * size + i];
        if (own <= least_own_information * (1 + information[i]))
            mark(learnable, model, &g_array_index(figures, Figure, i), false);
    }
    return learnable;
}

bool wsc_has_hidden_odds(const WscModel *model) {
    for (int s = 0; s < model->situation_count; s++) {
        if (model->situations[s].reads_hidden)
            return true;
    }
    return false;
}

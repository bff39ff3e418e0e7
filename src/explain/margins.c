/* Moves one figure at a time until the first choice changes, as in Figure 5 of Doshi et al.: in a
 * few widening strides, then by halving the stride in which it did. */
#include "explain/inquiry.h"
#include "learn/estimate.h"

#include <math.h>
#include <string.h>

static const double STRIDES[] = {1. / 64, 1. / 16, 1. / 4, 1. / 2, 1};

/* A figure holds in all situations of its service that share it with the one named here. */
typedef struct {
    WscInquiry *inquiry;
    WscOdds *odds; /* a copy, in which it moves */
    WscMargin margin;
    int situation, group, answer;
} Dial;

static bool shares_figure(const Dial *dial, int other) {
    const WscSituation *situations = dial->inquiry->question->model->situations;
    const WscSituation *a = &situations[dial->situation], *b = &situations[other];
    const double *costs = dial->inquiry->question->odds->cost;
    if (dial->margin.kind == WSC_MARGIN_COST)
        return costs[dial->situation] == costs[other];
    return strcmp(a->context_key, b->context_key) == 0 &&
           (dial->margin.kind == WSC_MARGIN_CHANCE
                ? strcmp(a->odds_key, b->odds_key) == 0
                : strcmp(a->availability_key, b->availability_key) == 0);
}

static const WscService *service_of(const Dial *dial) {
    return &dial->inquiry->scenario->services[dial->margin.service];
}

/* The chance of each answer of a group, as learned. The caller frees them. */
static double *group_chances(const Dial *dial, int situation, int group) {
    const WscQuestion *question = dial->inquiry->question;
    double *chances = g_new(double, service_of(dial)->groups[group].answer_count);
    wsc_odds_distribution(question->model, question->odds, situation, group, chances);
    return chances;
}

/* The group's other answers keep their proportions. */
static void set_chance(const Dial *dial, int situation, double value) {
    const WscService *service = service_of(dial);
    double *p = dial->odds->p + dial->inquiry->question->model->situations[situation].first_outcome;
    for (int outcome = 0; outcome < service->declared_count; outcome++)
        p[outcome] = 1;
    for (int group = 0; group < service->group_count; group++) {
        g_autofree double *chances = group_chances(dial, situation, group);
        if (group == dial->group) {
            int count = service->groups[group].answer_count;
            double rest = 1 - chances[dial->answer];
            for (int answer = 0; answer < count; answer++)
                chances[answer] =
                    (1 - value) * (rest > 1e-12 ? chances[answer] / rest : 1. / (count - 1));
            chances[dial->answer] = value;
        }
        for (int outcome = 0; outcome < service->declared_count; outcome++)
            p[outcome] *= chances[wsc_outcome_answer(service, outcome, group)];
    }
}

static bool choice_at(const Dial *dial, double value, int *first) {
    const int *situations = dial->inquiry->question->model->first_situation + dial->margin.service;
    for (int situation = situations[0]; situation < situations[1]; situation++) {
        if (!shares_figure(dial, situation))
            continue;
        if (dial->margin.kind == WSC_MARGIN_CHANCE)
            set_chance(dial, situation, value);
        else if (dial->margin.kind == WSC_MARGIN_AVAILABILITY)
            dial->odds->availability[situation] = value;
        else
            dial->odds->cost[situation] = value;
    }
    WscVerdict verdict = {0};
    bool planned = wsc_inquiry_plan(dial->inquiry, dial->odds, NULL, &verdict);
    *first = verdict.first;
    return planned;
}

/* False if the allowance ran out. */
static bool find_switch(const Dial *dial, double limit, WscSwitch *found) {
    int chosen = dial->inquiry->plan->nodes[0].service, first = chosen;
    double value = dial->margin.value, holds = value, fails = value;
    *found = (WscSwitch){NAN, WSC_NONE};
    for (size_t i = 0; i < G_N_ELEMENTS(STRIDES) && first == chosen && limit != value; i++) {
        holds = fails;
        fails = value + STRIDES[i] * (limit - value);
        if (!choice_at(dial, fails, &first))
            return false;
    }
    if (first == chosen)
        return true;
    /* With hidden state, plans are only so near the optimum. */
    double precision = dial->inquiry->question->model->hidden ? 1e-3 : 1e-7;
    found->service = first;
    while (fabs(fails - holds) > precision * (fabs(value) + fabs(fails - value))) {
        double middle = (holds + fails) / 2;
        if (middle == holds || middle == fails || fabs(middle - value) < 1e-12)
            break;
        if (!choice_at(dial, middle, &first))
            return false;
        *(first == chosen ? &holds : &fails) = middle;
        found->service = first == chosen ? found->service : first;
    }
    /* A change at the very end of the range is a tie there. */
    if (fabs(limit - fails) > 10 * precision * fabs(limit - value))
        found->at = (holds + fails) / 2;
    return true;
}

static bool turn(Dial *dial, double top) {
    WscInquiry *inquiry = dial->inquiry;
    int first = inquiry->question->model->first_situation[dial->margin.service];
    for (int earlier = first; earlier < dial->situation; earlier++)
        if (shares_figure(dial, earlier))
            return true;
    WscMargin *margin = &dial->margin;
    bool whole = find_switch(dial, 0, &margin->below) && find_switch(dial, top, &margin->above);
    wsc_odds_assign(dial->odds, inquiry->question->odds);
    if (whole && !(isnan(margin->below.at) && isnan(margin->above.at)))
        g_array_append_val(inquiry->explanation->margins, *margin);
    return whole;
}

static bool turn_chances(Dial dial) {
    const WscService *service = service_of(&dial);
    for (dial.group = 0; dial.group < service->group_count; dial.group++) {
        const WscGroup *group = &service->groups[dial.group];
        g_autofree double *chances = group_chances(&dial, dial.situation, dial.group);
        /* Of two answers, the second only mirrors the first. */
        int count = group->answer_count > 2 ? group->answer_count : group->answer_count - 1;
        for (dial.answer = 0; dial.answer < count; dial.answer++) {
            dial.margin.answer = group->answers[dial.answer].name;
            dial.margin.value = chances[dial.answer];
            if (!turn(&dial, 1))
                return false;
        }
    }
    return true;
}

static bool turn_figures(Dial dial, double dearest) {
    const WscQuestion *question = dial.inquiry->question;
    const WscSituation *situation = &question->model->situations[dial.situation];
    int service = situation->service;
    dial.margin = (WscMargin){WSC_MARGIN_CHANCE, service, .condition = situation->odds_key};
    if (!turn_chances(dial))
        return false;
    dial.margin = (WscMargin){WSC_MARGIN_AVAILABILITY, service, NULL, situation->availability_key,
                              .value = question->odds->availability[dial.situation]};
    if (service_of(&dial)->error != WSC_NONE && !turn(&dial, 1))
        return false;
    dial.margin = (WscMargin){WSC_MARGIN_COST, service, NULL, "",
                              .value = question->odds->cost[dial.situation]};
    return turn(&dial, dial.margin.value + dearest);
}

void wsc_explain_margins(WscInquiry *inquiry) {
    const WscModel *model = inquiry->question->model;
    WscExplanation *explanation = inquiry->explanation;
    explanation->margins = g_array_new(false, false, sizeof(WscMargin));
    g_autoptr(WscOdds) odds = wsc_odds_copy(inquiry->question->odds);
    g_autoptr(WscPosition) start = wsc_position_new(model);
    double dearest = 2 * wsc_position_stop_cost(start);
    int count = inquiry->scenario->service_count;
    for (int i = 0; i < count; i++) {
        const int *situations = model->first_situation + inquiry->services[i];
        for (int situation = situations[0]; situation < situations[1]; situation++) {
            if (!turn_figures((Dial){inquiry, odds, .situation = situation}, dearest)) {
                explanation->unexamined_services = count - i;
                return;
            }
        }
    }
}

const char *wsc_margin_kind_name(WscMarginKind kind) {
    static const char *const names[] = {"outcome", "availability", "cost"};
    return names[kind];
}

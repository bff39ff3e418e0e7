#include "model/figures.h"

#include "base/text.h"
#include "model/condition.h"

#include <math.h>

static const double SUM_SLACK = 0.02 + 1e-9;
/* Chances that are typed to sum to 1 may miss it by this much as doubles. */
static const double SUM_ROUNDING = 1e-15;

typedef struct {
    const WscModel *model;
    const int32_t *values;
    WscDiags *diags;
    bool failed;
} Reading;

/* " where a == x and b == y": the part of the state that is known. */
static char *state_text(const Reading *reading) {
    const WscScenario *scenario = reading->model->scenario;
    GString *text = g_string_new(NULL);
    for (int v = 0; v < scenario->variable_count; v++) {
        if (reading->values[v] == WSC_UNKNOWN)
            continue;
        g_autoptr(json_object) value =
            wsc_variable_json(&scenario->variables[v], reading->values[v]);
        g_string_append_printf(text, " %s %s == %s", text->len ? "and" : "where",
                               scenario->variables[v].name, wsc_json_plain_text(value));
    }
    return g_string_free(text, false);
}

G_GNUC_PRINTF(4, 5)
static void fault(Reading *reading, WscPlace place, const char *hint, const char *format, ...) {
    reading->failed = true;
    if (!reading->diags)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *state = state_text(reading);
    wsc_error(reading->diags, place, "%s%s", message, state);
    wsc_hint(reading->diags, "%s", hint);
}

/* A stated amount from 0 to most; 0 after a fault. */
static double read_amount(Reading *reading, const WscAmount *amount, const char *what,
                          double most) {
    if (!amount->case_count)
        return 0;
    const WscCase *chosen = wsc_amount_case(reading->model, amount, reading->values);
    double number = chosen ? wsc_case_number(reading->model, chosen) : 0;
    if (number >= 0 && number <= most && chosen)
        return number;
    if (!chosen)
        fault(reading, amount->place, "add a last case, else: AMOUNT", "no case of %s holds", what);
    else if (isnan(number))
        fault(reading, amount->place, "give each input that it reads a number",
              "%s is not a number for these inputs", what);
    else
        fault(reading, amount->place,
              most == 1 ? "a chance lies between 0 and 1, or 0% and 100%"
                        : "costs are never negative: put a reward into give_up instead",
              "%s comes to %s", what, wsc_rounded(number).text);
    return 0;
}

static void read_chances(Reading *reading, const WscService *service, const WscGroup *group,
                         double *chances) {
    double sum = 0;
    int unstated = 0;
    for (int a = 0; a < group->answer_count; a++) {
        sum += chances[a] = read_amount(reading, &group->answers[a].p, "p", 1);
        unstated += !group->answers[a].p.case_count;
    }
    if (reading->failed)
        return;
    if (sum > 1 + SUM_SLACK || (!unstated && sum < 1 - SUM_SLACK)) {
        fault(reading, group->answers[0].place,
              "make them sum to 1, or leave one p out so that it takes the rest",
              "the chances of the outcomes of '%s' sum to %s", service->name,
              wsc_rounded(sum).text);
        return;
    }
    bool has_rest = unstated && sum < 1 - SUM_ROUNDING;
    for (int a = 0; a < group->answer_count; a++) {
        if (!has_rest)
            chances[a] /= sum;
        else if (!group->answers[a].p.case_count)
            chances[a] = (1 - sum) / unstated;
    }
}

bool wsc_figures_read(const WscModel *model, const WscService *service, const int32_t *values,
                      WscFigures *figures, WscDiags *diags) {
    Reading reading = {model, values, diags, false};
    figures->cost = read_amount(&reading, &service->cost, "cost", DBL_MAX);
    figures->availability = service->availability.case_count
                                ? read_amount(&reading, &service->availability, "availability", 1)
                                : 1;
    for (int o = 0; o < service->outcome_count; o++) {
        const WscOutcome *outcome = &service->outcomes[o];
        figures->p[o] = o < service->declared_count;
        figures->outcome_cost[o] = 0;
        for (int a = 0; a < outcome->answer_count; a++)
            figures->outcome_cost[o] +=
                read_amount(&reading, &outcome->answers[a]->cost, "cost", DBL_MAX);
    }
    for (int g = 0; g < service->group_count; g++) {
        const WscGroup *group = &service->groups[g];
        g_autofree double *chances = g_new(double, group->answer_count);
        read_chances(&reading, service, group, chances);
        for (int o = 0; o < service->declared_count; o++)
            figures->p[o] *= chances[service->outcomes[o].answers[g] - group->answers];
    }
    return !reading.failed;
}

bool wsc_figures_check_give_up(const WscModel *model, const int32_t *values, WscDiags *diags) {
    Reading reading = {model, values, diags, false};
    read_amount(&reading, &model->scenario->give_up, "give_up", DBL_MAX);
    return !reading.failed;
}

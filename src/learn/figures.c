#include "learn/figures.h"

#include "learn/estimate.h"

#include <math.h>
#include <string.h>

static const double z95 = 1.96;

typedef struct {
    WscReading learned, stated;
    const WscModel *model;
    const char *context;
    GArray *figures;
} Survey;

static const char *condition_of(const WscSituation *situation, int aspect) {
    return aspect == WSC_AVAILABILITY ? situation->availability_key : situation->odds_key;
}

static bool repeats_earlier(const WscModel *model, int situation, int aspect) {
    const WscSituation *own = &model->situations[situation];
    for (int s = model->first_situation[own->service]; s < situation; s++) {
        if (strcmp(condition_of(&model->situations[s], aspect), condition_of(own, aspect)) == 0)
            return true;
    }
    return false;
}

/* Wilson's interval, which stays between 0 and 1 and is not empty at either. */
static void bound_chance(WscFigure *figure) {
    double p = figure->value, n = figure->experience, square = z95 * z95;
    double centre = (p * n + square / 2) / (n + square);
    double radius = z95 * sqrt(fmax(0, p * (1 - p)) * n + square / 4) / (n + square);
    figure->low = p > 0 ? fmax(0, centre - radius) : 0;
    figure->high = p < 1 ? fmin(1, centre + radius) : 1;
}

static void add_chances(const Survey *survey, int situation, int aspect) {
    const WscModel *model = survey->model;
    if (repeats_earlier(model, situation, aspect))
        return;
    int service = model->situations[situation].service;
    const WscGroup *group =
        aspect == WSC_AVAILABILITY ? NULL : &model->scenario->services[service].groups[aspect];
    int size = group ? group->answer_count : 2;
    g_autofree double *learned = g_new(double, size);
    g_autofree double *stated = g_new(double, size);
    double total =
        wsc_estimate_weights(&survey->learned, model, situation, aspect, survey->context, learned);
    double worth = wsc_estimate_weights(&survey->stated, model, situation, aspect, "", stated);
    for (int i = 0; i < (group ? size : 1); i++) {
        WscFigure figure = {.kind = group ? WSC_FIGURE_CHANCE : WSC_FIGURE_AVAILABILITY,
                            .service = service,
                            .situation = situation,
                            .name = group ? group->answers[i].name : NULL,
                            .condition = condition_of(&model->situations[situation], aspect),
                            .context = survey->context,
                            .stated = stated[i] / worth,
                            .value = learned[i] / total,
                            .low = 1,
                            .high = 1,
                            .experience = total};
        if (size > 1)
            bound_chance(&figure);
        g_array_append_val(survey->figures, figure);
    }
}

static void add_mean(const Survey *survey, int service, int outcome) {
    const WscModel *model = survey->model;
    int situation = model->first_situation[service];
    WscMoments learned =
        wsc_estimate_mean(&survey->learned, model, situation, outcome, survey->context);
    double radius = z95 * learned.mean * wsc_relative_error(learned);
    WscFigure figure = {
        .kind = outcome == WSC_NONE ? WSC_FIGURE_LATENCY : WSC_FIGURE_BILLED,
        .service = service,
        .situation = situation,
        .name =
            outcome == WSC_NONE ? NULL : model->scenario->services[service].outcomes[outcome].name,
        .condition = "",
        .context = survey->context,
        .stated = wsc_estimate_mean(&survey->stated, model, situation, outcome, "").mean,
        .value = learned.mean,
        .low = fmax(0, learned.mean - radius),
        .high = learned.mean + radius,
        .experience = learned.count};
    g_array_append_val(survey->figures, figure);
}

GArray *wsc_service_figures(const WscExperience *experience, WscLearner learner,
                            const WscModel *model, int service, const char *context) {
    Survey survey = {{experience, learner, NULL, 0},
                     {experience, WSC_LEARN_OFF, NULL, 0},
                     model,
                     context,
                     g_array_new(FALSE, FALSE, sizeof(WscFigure))};
    const WscService *declared = &model->scenario->services[service];
    int first = model->first_situation[service], last = model->first_situation[service + 1];
    for (int situation = first; situation < last; situation++) {
        for (int group = 0; group < declared->group_count; group++)
            add_chances(&survey, situation, group);
    }
    for (int situation = first; situation < last; situation++)
        add_chances(&survey, situation, WSC_AVAILABILITY);
    add_mean(&survey, service, WSC_NONE);
    for (int outcome = 0; outcome < declared->declared_count; outcome++) {
        if (wsc_outcome_is_billed(&declared->outcomes[outcome]))
            add_mean(&survey, service, outcome);
    }
    return survey.figures;
}

GArray *wsc_figures(const WscExperience *experience, WscLearner learner, const WscModel *model) {
    GArray *figures = g_array_new(FALSE, FALSE, sizeof(WscFigure));
    for (int service = 0; service < model->scenario->service_count; service++) {
        g_autoptr(GArray) own = wsc_service_figures(experience, learner, model, service, "");
        g_array_append_vals(figures, own->data, own->len);
    }
    return figures;
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

GPtrArray *wsc_service_contexts(const WscExperience *experience, const char *service) {
    GPtrArray *contexts = g_ptr_array_new();
    const WscRecord *record = wsc_experience_record(experience, service);
    if (!record)
        return contexts;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, record->entries);
    for (WscEntry *entry = NULL; g_hash_table_iter_next(&iterator, (void **)&entry, NULL);) {
        if (*entry->topic.context && g_hash_table_add(seen, (char *)entry->topic.context))
            g_ptr_array_add(contexts, (char *)entry->topic.context);
    }
    g_ptr_array_sort(contexts, compare_texts);
    return contexts;
}

double wsc_service_calls(const WscExperience *experience, const char *service) {
    const WscRecord *record = wsc_experience_record(experience, service);
    return record ? record->calls : 0;
}

bool wsc_service_is_down(const WscExperience *experience, const char *service) {
    const WscRecord *record = wsc_experience_record(experience, service);
    return record && record->breaker.down;
}

const char *wsc_figure_kind_name(WscFigureKind kind) {
    static const char *const names[] = {"outcome", "availability", "latency", "billed"};
    return names[kind];
}

WscNumberText wsc_figure_text(WscFigureKind kind, double value) {
    if (kind == WSC_FIGURE_CHANCE || kind == WSC_FIGURE_AVAILABILITY)
        return wsc_percent(value);
    WscNumberText number;
    g_snprintf(number.text, sizeof number.text, value < 1000 ? "%.3g%s" : "%.0f%s", value,
               kind == WSC_FIGURE_LATENCY ? "s" : "");
    return number;
}

char *wsc_figure_label(const WscFigure *figure) {
    GString *label = g_string_new(NULL);
    if (*figure->context)
        g_string_append_printf(label, "[%s] ", figure->context);
    if (figure->kind == WSC_FIGURE_BILLED)
        g_string_append(label, "billed for ");
    g_string_append(label, figure->name ? figure->name : wsc_figure_kind_name(figure->kind));
    if (*figure->condition)
        g_string_append_printf(label, " (%s)", figure->condition);
    return g_string_free(label, FALSE);
}

bool wsc_figure_is_telling(const WscFigure *figure) {
    bool trivial = figure->value == 0 || (figure->value == 1 && figure->kind != WSC_FIGURE_LATENCY);
    return figure->kind == WSC_FIGURE_BILLED || !trivial || figure->value != figure->stated;
}

bool wsc_figure_is_surprising(const WscFigure *figure) {
    return figure->stated < figure->low || figure->stated > figure->high;
}

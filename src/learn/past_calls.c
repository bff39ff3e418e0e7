#include "learn/past_calls.h"

#include "base/text.h"
#include "learn/row_fields.h"
#include "learn/teach.h"

#include <math.h>

static const WscColumn own_columns[] = {
    {"service", true, false}, {"outcome", true, false}, {"latency", false, true},
    {"billed", false, true},  {"at", false, false},
};

/* Beyond the year 5000 in seconds, so it is most likely milliseconds. */
static const double latest_time = 1e11;

typedef struct {
    double at;
    size_t start, length; /* in the text of dated lessons */
} Dated;

typedef struct {
    WscAdvisor *advisor;
    const WscScenario *scenario;
    GArray *columns;
    guint first_input_column;
    int32_t *values;
    bool *unknown; /* for each variable: the row does not give it */
    GString *log, *dated_text;
    GArray *dated;
    size_t count;
} Reader;

static bool read_time(const WscRow *row, double *at, WscDiags *diags) {
    const char *text = wsc_row_text(row, "at");
    if (!text || (wsc_parse_number(text, at) && *at >= 0 && *at < latest_time))
        return true;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autofree char *midnight = g_strconcat(text, "T00:00:00", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, utc);
    if (!time)
        time = g_date_time_new_from_iso8601(midnight, utc);
    if (!time) {
        wsc_error(diags, row->place, "at '%s' is not a time", text);
        return wsc_hint(diags, "write 2024-05-17T09:30:00Z, or seconds since 1970");
    }
    *at = (double)g_date_time_to_unix(time) + g_date_time_get_microsecond(time) / 1e6;
    return true;
}

static bool read_state(Reader *reader, const WscRow *row, WscDiags *diags) {
    for (int v = 0; v < reader->scenario->variable_count; v++) {
        const WscVariable *variable = &reader->scenario->variables[v];
        g_autofree char *full_name = g_strconcat("state.", variable->name, NULL);
        const char *text = wsc_row_text(row, full_name);
        bool shadowed = wsc_column_named((WscColumns){own_columns, G_N_ELEMENTS(own_columns)},
                                         variable->name) != WSC_NO_COLUMN;
        if (!text && !shadowed)
            text = wsc_row_text(row, variable->name);
        reader->unknown[v] = !text;
        reader->values[v] = text ? wsc_find_value(variable, text, row->place, diags) : 0;
        if (reader->values[v] == WSC_NONE)
            return false;
    }
    return true;
}

/* A call counts only in the distributions that the row shows it to belong to. */
static void settle_keys(const Reader *reader, const WscRow *row, const WscService *service,
                        const WscSituation *situation, WscLesson *lesson, WscDiags *diags) {
    WscSought unknown = {.variables = reader->unknown};
    bool odds_known = !wsc_odds_read(service, unknown);
    bool availability_known = !wsc_amount_reads(&service->availability, unknown);
    lesson->odds_key = odds_known && lesson->outcome ? situation->odds_key : NULL;
    lesson->availability_key = availability_known ? situation->availability_key : NULL;
    if (!odds_known || !availability_known) {
        wsc_warn(diags, (WscPlace){row->place.file, 0, 0},
                 "the %s of '%s' cannot be learned from rows that lack a variable of the cases",
                 odds_known ? "availability" : "odds", service->name);
        wsc_hint(diags, "add a column with its value before the call");
    }
    for (int k = 0; k < service->learn_key_count; k++) {
        int variable = service->learn_by[k].variable;
        if (variable != WSC_NONE && reader->unknown[variable])
            lesson->context = "";
    }
}

static void keep_lesson(Reader *reader, WscLesson *lesson) {
    reader->count++;
    if (isnan(lesson->at)) {
        wsc_lesson_append(reader->log, lesson);
        return;
    }
    lesson->opens_run = true;
    Dated dated = {lesson->at, reader->dated_text->len, 0};
    wsc_lesson_append(reader->dated_text, lesson);
    dated.length = reader->dated_text->len - dated.start;
    g_array_append_val(reader->dated, dated);
}

static WscProblem *problem_of(const Reader *reader, const WscRow *row, WscDiags *diags) {
    g_autoptr(json_object) given =
        wsc_row_inputs(row, reader->scenario, reader->columns, reader->first_input_column);
    g_autoptr(json_object) inputs =
        wsc_inputs_for_odds(reader->scenario, given,
                            row->is_text ? WSC_INPUTS_TEXT : WSC_INPUTS_TYPED, row->place, diags);
    return inputs ? wsc_advisor_problem(reader->advisor, inputs, diags) : NULL;
}

static bool read_call(const WscRow *row, void *data, WscDiags *diags) {
    Reader *reader = data;
    const char *service_name = wsc_row_text(row, "service");
    const char *outcome_name = wsc_row_text(row, "outcome");
    if (!service_name || !outcome_name)
        return wsc_error(diags, row->place, "the call has no %s",
                         service_name ? "outcome" : "service");
    int number = wsc_find_service(reader->scenario, service_name, row->place, diags);
    if (number == WSC_NONE)
        return false;
    const WscService *service = &reader->scenario->services[number];
    int outcome = wsc_find_outcome(service, outcome_name, row->place, diags);
    if (outcome == WSC_NONE || !read_state(reader, row, diags))
        return false;
    g_autoptr(WscProblem) problem = problem_of(reader, row, diags);
    if (!problem)
        return false;

    int situation = wsc_model_situation(problem->model, number, reader->values);
    g_autofree const char **answers = g_new(const char *, service->group_count);
    WscLesson lesson =
        wsc_call_lesson(problem->model, problem->contexts, situation, outcome, answers);
    settle_keys(reader, row, service, &problem->model->situations[situation], &lesson, diags);
    if (!wsc_row_seconds(row, "latency", &lesson.latency, diags) ||
        !wsc_row_amount(row, "billed", &lesson.billed, diags) || !read_time(row, &lesson.at, diags))
        return false;
    keep_lesson(reader, &lesson);
    return true;
}

static int by_time(const void *left, const void *right) {
    const Dated *a = left, *b = right;
    return (a->at > b->at) - (a->at < b->at);
}

bool wsc_past_calls_read(WscAdvisor *advisor, const WscScenario *scenario, const char *path,
                         GString *log, size_t *count, WscDiags *diags) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(WscColumn));
    g_array_append_vals(columns, own_columns, G_N_ELEMENTS(own_columns));
    for (int v = 0; v < scenario->variable_count; v++) {
        g_autofree char *full_name = g_strconcat("state.", scenario->variables[v].name, NULL);
        wsc_add_column(columns, scenario, (WscColumn){.name = scenario->variables[v].name});
        wsc_add_column(columns, scenario, (WscColumn){.name = full_name});
    }
    guint first_input_column = columns->len;
    wsc_add_input_columns(columns, scenario);

    g_autofree int32_t *values = g_new(int32_t, scenario->variable_count);
    g_autofree bool *unknown = g_new(bool, scenario->variable_count);
    g_autoptr(GString) dated_text = g_string_new(NULL);
    g_autoptr(GArray) dated = g_array_new(FALSE, FALSE, sizeof(Dated));
    Reader reader = {advisor,    scenario, columns, first_input_column, values, unknown, log,
                     dated_text, dated,    0};
    if (!wsc_visit_rows(path, columns, read_call, &reader, diags))
        return false;
    g_array_sort(dated, by_time);
    for (guint i = 0; i < dated->len; i++) {
        const Dated *lesson = &g_array_index(dated, Dated, i);
        g_string_append_len(log, dated_text->str + lesson->start, (gssize)lesson->length);
    }
    *count = reader.count;
    return true;
}

#include "run/intake.h"

#include "run/identity.h"
#include "scenario/inputs.h"

#include <string.h>

enum { DIGEST_DIGITS = 20, COUNTED_DIGITS = 15 };

struct WscIntake {
    const WscScenario *scenario;
    json_object *common;
    char *name;
    WscColumn *columns;
    WscRows *rows;
    GHashTable *seen; /* how many rows without an id have had each digest */
    GChecksum *checksum;
    WscDiags *faults;

    char *id, *problem;
    json_object *inputs;
};

static char *batch_name(const char *path) {
    if (strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/"))
        return g_strdup("stdin");
    g_autofree char *file = g_path_get_basename(path);
    return g_utf8_make_valid(file, -1);
}

WscIntake *wsc_intake_open(const WscScenario *scenario, const char *path, json_object *common,
                           const char *name, WscDiags *diags) {
    WscIntake *intake = g_new0(WscIntake, 1);
    intake->scenario = scenario;
    intake->common = common;
    intake->name = name ? g_strdup(name) : batch_name(path);
    intake->seen = g_hash_table_new(NULL, NULL);
    intake->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    intake->faults = wsc_diags_new();

    int count = 0;
    intake->columns = g_new0(WscColumn, scenario->input_count + 1);
    for (; count < scenario->input_count; count++) {
        const WscInput *input = &scenario->inputs[count];
        intake->columns[count] = (WscColumn){
            .name = input->name,
            .required = input->required && !json_object_object_get(common, input->name),
            .numeric = input->type == WSC_INTEGER || input->type == WSC_NUMBER,
        };
    }
    if (wsc_scenario_input(scenario, "id") == WSC_NONE)
        intake->columns[count++].name = "id";
    intake->rows = wsc_rows_open(path, intake->columns, count, diags);
    if (!intake->rows)
        g_clear_pointer(&intake, wsc_intake_close);
    return intake;
}

static void clear_entry(WscIntake *intake) {
    g_clear_pointer(&intake->id, g_free);
    g_clear_pointer(&intake->problem, g_free);
    g_clear_pointer(&intake->inputs, wsc_json_release);
}

void wsc_intake_close(WscIntake *intake) {
    clear_entry(intake);
    wsc_rows_close(intake->rows);
    g_hash_table_unref(intake->seen);
    g_checksum_free(intake->checksum);
    wsc_diags_free(intake->faults);
    g_free(intake->columns);
    g_free(intake->name);
    g_free(intake);
}

const WscRows *wsc_intake_rows(const WscIntake *intake) {
    return intake->rows;
}

static void digest_text(GChecksum *checksum, const char *text, size_t length) {
    g_checksum_update(checksum, (const guchar *)text, (gssize)length);
    g_checksum_update(checksum, (const guchar *)"", 1);
}

/* A spreadsheet that is opened and saved again writes 19.90 as 19.9. */
static void digest_value(GChecksum *checksum, json_object *value) {
    const char *text = wsc_json_text(value);
    size_t length = strlen(text);
    if (wsc_json_is_number(value) && strchr(text, '.') && !strpbrk(text, "eE")) {
        while (text[length - 1] == '0')
            length--;
        length -= text[length - 1] == '.';
    }
    digest_text(checksum, text, length);
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* From what the row says and not from where it stands, so that rows can be added, removed and put
 * right, and the scenario's inputs reordered or given other defaults. Equal rows are counted. */
static char *derive_id(WscIntake *intake, json_object *given) {
    const WscScenario *scenario = intake->scenario;
    g_autofree const char **names = g_new(const char *, scenario->input_count + 1);
    size_t count = 0;
    for (int i = 0; i < scenario->input_count; i++)
        if (!scenario->inputs[i].secret && json_object_object_get(given, scenario->inputs[i].name))
            names[count++] = scenario->inputs[i].name;
    qsort(names, count, sizeof *names, by_text);
    g_checksum_reset(intake->checksum);
    for (size_t i = 0; i < count; i++) {
        digest_text(intake->checksum, names[i], strlen(names[i]));
        digest_value(intake->checksum, json_object_object_get(intake->inputs, names[i]));
    }
    const char *digest = g_checksum_get_string(intake->checksum);

    void *key =
        GSIZE_TO_POINTER(g_ascii_strtoull(digest + strlen(digest) - COUNTED_DIGITS, NULL, 16));
    unsigned occurrence = GPOINTER_TO_UINT(g_hash_table_lookup(intake->seen, key)) + 1;
    g_hash_table_insert(intake->seen, key, GUINT_TO_POINTER(occurrence));
    return g_strdup_printf("%s-%.*s-%u", intake->name, DIGEST_DIGITS, digest, occurrence);
}

static void add_common_inputs(WscIntake *intake, const WscRow *row) {
    json_object_object_foreach(intake->common, name, value) {
        if (!value || json_object_object_get(row->fields, name))
            continue;
        const WscInput *input =
            &intake->scenario->inputs[wsc_scenario_input(intake->scenario, name)];
        bool as_text = row->is_text && input->type != WSC_STRING;
        json_object_object_add(row->fields, name,
                               as_text ? json_object_new_string(wsc_json_text(value))
                                       : json_object_get(value));
    }
}

static bool take_row(WscIntake *intake, const WscRow *row, WscDiags *faults) {
    const WscScenario *scenario = intake->scenario;
    if (!wsc_take_id_field(scenario, row->fields, &intake->id, faults))
        return false;
    add_common_inputs(intake, row);
    intake->inputs =
        wsc_inputs_resolve(scenario, row->fields, row->is_text ? WSC_INPUTS_TEXT : WSC_INPUTS_TYPED,
                           row->place, faults);
    if (!intake->inputs)
        return false;
    g_autofree char *given = g_steal_pointer(&intake->id);
    if (!given && !scenario->id)
        given = derive_id(intake, row->fields);
    return wsc_choose_id(scenario, given, intake->inputs, &intake->id, row->place, faults);
}

WscRowsStatus wsc_intake_next(WscIntake *intake, bool may_block, WscBatchRow *entry,
                              WscDiags *diags) {
    clear_entry(intake);
    WscRow row;
    WscRowsStatus status = wsc_rows_next(intake->rows, may_block, &row, diags);
    if (status != WSC_ROWS_ROW)
        return status;
    wsc_diags_clear(intake->faults);
    if (row.fault)
        intake->problem = g_strdup(row.fault);
    else if (!take_row(intake, &row, intake->faults))
        intake->problem = wsc_diags_summary(intake->faults);
    *entry = (WscBatchRow){row.place.line, intake->id, intake->problem ? NULL : intake->inputs,
                           intake->problem};
    return status;
}

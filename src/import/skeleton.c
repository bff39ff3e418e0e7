#include "import/skeleton.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME = 80, LONGEST_PROSE = 90, LONGEST_REMARK = 300, GIVE_UP_FOR_EACH_STEP = 100 };

struct WscSkeleton {
    WscArena *arena;
    GString *inputs, *services, *sample_options;
    GHashTable *input_types;    /* a name to its type + 1 */
    GHashTable *service_counts; /* a name to the number of times that it was wanted */
    int step;                   /* of the service being written, from 1; 0 if it is only listed */
};

const char *wsc_skeleton_format(WscSkeleton *skeleton, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return wsc_arena_adopt(skeleton->arena, text, g_free);
}

static const char *keep(WscSkeleton *skeleton, GString *text) {
    return wsc_arena_adopt(skeleton->arena, g_string_free(text, false), g_free);
}

/* YAML ends lines at more characters than \n, and refuses some others. */
static bool is_safe(gunichar c) {
    return c == ' ' || (g_unichar_isgraph(c) && !g_unichar_isspace(c));
}

const char *wsc_skeleton_quote(WscSkeleton *skeleton, const char *text) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-";
    if (g_ascii_isalpha(*text) && !text[strspn(text, plain)] && !wsc_is_keyword(text))
        return wsc_arena_text(skeleton->arena, text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *quoted = g_string_new("\"");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '"' || c == '\\')
            g_string_append_c(quoted, '\\');
        if (is_safe(c))
            g_string_append_unichar(quoted, c);
        else
            g_string_append_printf(quoted, "\\U%08x", c);
    }
    return keep(skeleton, g_string_append_c(quoted, '"'));
}

const char *wsc_skeleton_literal(WscSkeleton *skeleton, const char *text) {
    GString *literal = g_string_new(text);
    g_string_replace(literal, "${", "$${", 0);
    return keep(skeleton, literal);
}

const char *wsc_skeleton_identifier(WscSkeleton *skeleton, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *name = g_string_new(NULL);
    gunichar before = 0;
    for (const char *at = valid; *at && name->len < LONGEST_NAME; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        /* A word starts at the I of petId, and at the S of HTTPStatus but not of URLs. */
        bool starts_word = !g_unichar_isalnum(before) ||
                           (g_ascii_isupper(*at) &&
                            (!g_unichar_isupper(before) || (g_ascii_islower(at[1]) && at[2])));
        before = c;
        if (!g_unichar_isalnum(c))
            continue;
        if (name->len > 0 && starts_word)
            g_string_append_c(name, '_');
        g_string_append_unichar(name, g_unichar_tolower(c));
    }
    if (!wsc_is_identifier(name->str))
        g_string_prepend(name, name->len ? "n" : "unnamed");
    return keep(skeleton, name);
}

/* The start of a text, on one line. */
static void append_remark(GString *out, const char *text, int longest) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    valid[strcspn(valid, "\r\n")] = '\0';
    g_string_append(out, "# ");
    const char *at = g_strchomp(valid);
    for (int count = 0; *at && count < longest; count++) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(out, is_safe(c) ? c : ' ');
        at = g_utf8_next_char(at);
    }
    g_string_append(out, *at ? "...\n" : "\n");
}

static void append_prose(GString *out, const char *text) {
    append_remark(out, text + strspn(text, " \t\r\n"), LONGEST_PROSE);
}

static void indent(WscSkeleton *skeleton, int depth) {
    g_string_append_printf(skeleton->services, "%*s", 2 * (depth + 2), "");
}

void wsc_skeleton_line(WscSkeleton *skeleton, int depth, const char *format, ...) {
    indent(skeleton, depth);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(skeleton->services, format, arguments);
    va_end(arguments);
    g_string_append_c(skeleton->services, '\n');
}

void wsc_skeleton_remark(WscSkeleton *skeleton, int depth, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    indent(skeleton, depth);
    append_remark(skeleton->services, text, LONGEST_REMARK);
}

void wsc_skeleton_success(WscSkeleton *skeleton, int depth) {
    if (skeleton->step > 0)
        wsc_skeleton_line(skeleton, depth, "set: {step: %d}", skeleton->step);
}

/* The default as YAML, if it is a scalar of the input's type; else NULL. */
static const char *default_text(WscSkeleton *skeleton, WscInputType type, json_object *value) {
    if (type == WSC_STRING && json_object_is_type(value, json_type_string))
        return wsc_skeleton_quote(skeleton, json_object_get_string(value));
    bool fits = (type == WSC_BOOLEAN && json_object_is_type(value, json_type_boolean)) ||
                (type == WSC_INTEGER && json_object_is_type(value, json_type_int)) ||
                (type == WSC_NUMBER && wsc_json_is_number(value));
    return fits ? wsc_json_text(value) : NULL;
}

static void declare_input(WscSkeleton *skeleton, const char *name, WscInputType type,
                          json_object *default_value, const char *description) {
    static const char *const samples[] = {
        [WSC_STRING] = "abc",   [WSC_INTEGER] = "1", [WSC_NUMBER] = "1",
        [WSC_BOOLEAN] = "true", [WSC_JSON] = "{}",
    };
    bool is_secret = strstr(name, "password") || strstr(name, "secret");
    const char *value = default_text(skeleton, type, default_value);
    if (!value && skeleton->step == 0)
        value = "null";
    g_string_append_printf(skeleton->inputs, "  %s: {type: %s%s%s%s}", name,
                           wsc_input_type_names[type], value ? ", default: " : "",
                           value ? value : "", is_secret ? ", secret: true" : "");
    if (description && *description)
        append_prose(g_string_append_c(skeleton->inputs, ' '), description);
    else
        g_string_append_c(skeleton->inputs, '\n');
    if (!value)
        g_string_append_printf(skeleton->sample_options, " -i %s=%s", name, samples[type]);
}

const char *wsc_skeleton_input(WscSkeleton *skeleton, const char *name, WscInputType type,
                               json_object *default_value, const char *description) {
    name = wsc_skeleton_identifier(skeleton, name);
    int known = 0;
    while ((known = GPOINTER_TO_INT(g_hash_table_lookup(skeleton->input_types, name))) &&
           known != (int)type + 1)
        name = wsc_skeleton_format(skeleton, "%s_%s", name, wsc_input_type_names[type]);
    if (!known) {
        g_hash_table_insert(skeleton->input_types, (char *)name, GINT_TO_POINTER(type + 1));
        declare_input(skeleton, name, type, default_value, description);
    }
    return wsc_skeleton_format(skeleton, "${input.%s}", name);
}

const char *wsc_skeleton_env(WscSkeleton *skeleton, const char *name, const char *suffix) {
    g_autofree char *upper = g_ascii_strup(wsc_skeleton_identifier(skeleton, name), -1);
    return wsc_skeleton_format(skeleton, "${env.%s%s}", upper, suffix);
}

static void write_service(WscSkeleton *skeleton, const WscApi *api, const WscOperation *operation) {
    const char *base = wsc_skeleton_identifier(skeleton, operation->id);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(skeleton->service_counts, base)) + 1;
    g_hash_table_insert(skeleton->service_counts, (char *)base, GINT_TO_POINTER(count));
    g_string_append_c(skeleton->services, '\n');
    if (operation->summary && *operation->summary)
        append_prose(g_string_append(skeleton->services, "  "), operation->summary);
    /* No identifier holds a hyphen, so a numbered name is always new. */
    wsc_skeleton_line(skeleton, -1, "%s:",
                      count > 1 ? wsc_skeleton_format(skeleton, "%s-%d", base, count) : base);
    if (skeleton->step > 0)
        wsc_skeleton_line(skeleton, 0, "when: step == %d", skeleton->step - 1);
    api->write(skeleton, operation, api->source);
}

static const WscOperation *find_operation(WscSkeleton *skeleton, const GArray *operations,
                                          const char *wanted, WscDiags *diags) {
    g_autofree const char **names = g_new(const char *, operations->len);
    for (guint i = 0; i < operations->len; i++)
        if (strcmp(g_array_index(operations, WscOperation, i).id, wanted) == 0)
            return &g_array_index(operations, WscOperation, i);
    for (guint i = 0; i < operations->len; i++) {
        names[i] = wsc_skeleton_identifier(skeleton, g_array_index(operations, WscOperation, i).id);
        if (strcmp(names[i], wanted) == 0)
            return &g_array_index(operations, WscOperation, i);
    }
    wsc_error(diags, WSC_NOWHERE, "the document has no operation '%s'", wanted);
    wsc_hint_spelling(diags, wanted, names, operations->len);
    return NULL;
}

static int write_chosen(WscSkeleton *skeleton, const WscApi *api, const char *const *wanted,
                        WscDiags *diags) {
    for (; *wanted; wanted++) {
        const WscOperation *operation = find_operation(skeleton, api->operations, *wanted, diags);
        if (!operation)
            return 0;
        skeleton->step++;
        write_service(skeleton, api, operation);
    }
    return skeleton->step;
}

/* A draft that is run as it is should change nothing, if the API has a way to do so. */
static int write_all(WscSkeleton *skeleton, const WscApi *api) {
    const WscOperation *operations = (const WscOperation *)api->operations->data;
    guint first = 0;
    while (first < api->operations->len && !operations[first].is_harmless)
        first++;
    first %= api->operations->len;
    skeleton->step = 1;
    write_service(skeleton, api, &operations[first]);
    skeleton->step = 0;
    if (api->operations->len > 1)
        g_string_append(skeleton->services,
                        "\n  # The services below set no variable yet, so no plan calls them. Give "
                        "those that you need\n  # a `when` and a `set`, and delete the rest.\n");
    for (guint i = 0; i < api->operations->len; i++)
        if (i != first)
            write_service(skeleton, api, &operations[i]);
    return 1;
}

static void assemble(WscSkeleton *skeleton, const char *title, int steps, GString *out) {
    append_prose(out, title);
    g_string_append_printf(
        out,
        "#\n"
        "# A first draft: the goal, the costs and the chances are placeholders. To try it without\n"
        "# calling the real services:\n"
        "#\n"
        "#   wscrun FILE --mock%s\n"
        "name: %s\n",
        skeleton->sample_options->str, wsc_skeleton_identifier(skeleton, title));
    if (skeleton->inputs->len > 0)
        g_string_append_printf(out, "inputs:\n%s", skeleton->inputs->str);
    g_string_append_printf(out,
                           "variables:\n"
                           "  step: 0..%d # how many steps have succeeded\n"
                           "goal: step == %d\n"
                           "give_up: %d # the price of ending without the goal\n"
                           "defaults:\n"
                           "  cost: 1 # paid for each call\n"
                           "services:%s",
                           steps, steps, GIVE_UP_FOR_EACH_STEP * steps, skeleton->services->str);
}

bool wsc_skeleton_scenario(const WscApi *api, const WscImport *import, GString *out,
                           WscDiags *diags) {
    if (api->operations->len == 0)
        return wsc_error(diags, (WscPlace){import->path, 0, 0},
                         "the document describes no operation to call");
    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(GString) inputs = g_string_new(NULL);
    g_autoptr(GString) services = g_string_new(NULL);
    g_autoptr(GString) sample_options = g_string_new(NULL);
    g_autoptr(GHashTable) input_types = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) service_counts = g_hash_table_new(g_str_hash, g_str_equal);
    WscSkeleton skeleton = {arena,       inputs,         services, sample_options,
                            input_types, service_counts, 0};
    int steps = *import->operations ? write_chosen(&skeleton, api, import->operations, diags)
                                    : write_all(&skeleton, api);
    g_autofree char *file = g_path_get_basename(import->path);
    if (steps > 0)
        assemble(&skeleton, api->title && *api->title ? api->title : file, steps, out);
    return steps > 0;
}

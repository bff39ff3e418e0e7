#include "base/diag.h"

#include "base/text.h"

#include <string.h>

enum { LISTED_CANDIDATES = 8 };

struct WscDiags {
    GArray *kept;
    GHashTable *sources; /* file name to GBytes */
    size_t errors;
    WscSeverity worst;
    bool last_was_kept;
};

static void clear_diag(void *element) {
    WscDiag *diag = element;
    g_free((char *)diag->place.file);
    g_free(diag->message);
    g_free(diag->hint);
}

WscDiags *wsc_diags_new(void) {
    WscDiags *diags = g_new0(WscDiags, 1);
    diags->kept = g_array_new(false, false, sizeof(WscDiag));
    g_array_set_clear_func(diags->kept, clear_diag);
    return diags;
}

void wsc_diags_free(WscDiags *diags) {
    if (!diags)
        return;
    g_array_unref(diags->kept);
    if (diags->sources)
        g_hash_table_unref(diags->sources);
    g_free(diags);
}

static bool is_repeat(const WscDiags *diags, WscPlace place, const char *message) {
    for (size_t i = 0; i < diags->kept->len; i++) {
        const WscDiag *old = wsc_diags_at(diags, i);
        if (old->place.line == place.line && old->place.column == place.column &&
            g_strcmp0(old->place.file, place.file) == 0 && strcmp(old->message, message) == 0)
            return true;
    }
    return false;
}

bool wsc_report(WscDiags *diags, WscSeverity severity, WscPlace place, const char *format, ...) {
    /* A flood of warnings must not hide the first error. */
    bool has_room = diags->kept->len < WSC_MAX_DIAGS || severity > diags->worst;
    diags->errors += severity >= WSC_ERROR;
    diags->worst = MAX(diags->worst, severity);
    diags->last_was_kept = false;
    if (!has_room)
        return false;

    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (is_repeat(diags, place, message)) {
        g_free(message);
        return false;
    }
    place.file = g_strdup(place.file);
    WscDiag diag = {severity, place, message, NULL};
    g_array_append_val(diags->kept, diag);
    diags->last_was_kept = true;
    return false;
}

bool wsc_hint(WscDiags *diags, const char *format, ...) {
    if (!diags->last_was_kept)
        return false;
    WscDiag *diag = &g_array_index(diags->kept, WscDiag, diags->kept->len - 1);
    va_list arguments;
    va_start(arguments, format);
    g_free(diag->hint);
    diag->hint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

bool wsc_hint_spelling(WscDiags *diags, const char *word, const char *const *candidates,
                       size_t count) {
    if (!diags->last_was_kept || count == 0)
        return false;
    const char *nearest = wsc_nearest_word(word, candidates, count);
    if (nearest)
        return wsc_hint(diags, "did you mean '%s'?", nearest);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, (size_t)LISTED_CANDIDATES); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", candidates[i]);
    return wsc_hint(diags, "choose from: %s%s", list->str,
                    count > LISTED_CANDIDATES ? ", ..." : "");
}

bool wsc_hint_named(WscDiags *diags, const char *word, const void *items, size_t count,
                    size_t size) {
    if (!diags->last_was_kept)
        return false;
    g_autofree const char **names = g_new(const char *, count);
    for (size_t i = 0; i < count; i++)
        memcpy(&names[i], (const char *)items + i * size, sizeof *names);
    return wsc_hint_spelling(diags, word, names, count);
}

size_t wsc_diags_count(const WscDiags *diags) {
    return diags->kept->len;
}

const WscDiag *wsc_diags_at(const WscDiags *diags, size_t index) {
    return &g_array_index(diags->kept, WscDiag, index);
}

size_t wsc_diags_errors(const WscDiags *diags) {
    return diags->errors;
}

WscSeverity wsc_diags_worst(const WscDiags *diags) {
    return diags->worst;
}

void wsc_diags_clear(WscDiags *diags) {
    g_array_set_size(diags->kept, 0);
    diags->errors = 0;
    diags->worst = WSC_NOTE;
    diags->last_was_kept = false;
}

static int compare_places(const void *a, const void *b, void *data G_GNUC_UNUSED) {
    WscPlace left = ((const WscDiag *)a)->place;
    WscPlace right = ((const WscDiag *)b)->place;
    int by_file = g_strcmp0(left.file, right.file);
    if (by_file != 0)
        return by_file;
    return left.line != right.line ? left.line - right.line : left.column - right.column;
}

void wsc_diags_sort(WscDiags *diags, size_t first) {
    if (first < diags->kept->len)
        g_qsort_with_data(&g_array_index(diags->kept, WscDiag, first),
                          (int)(diags->kept->len - first), sizeof(WscDiag), compare_places, NULL);
    diags->last_was_kept = false;
}

char *wsc_diags_summary(const WscDiags *diags) {
    GString *summary = g_string_new(NULL);
    for (size_t i = 0; i < diags->kept->len; i++) {
        const WscDiag *diag = wsc_diags_at(diags, i);
        if (diag->severity < WSC_ERROR)
            continue;
        g_string_append_printf(summary, "%s%s", summary->len ? "; " : "", diag->message);
        if (diag->hint)
            g_string_append_printf(summary, " (%s)", diag->hint);
    }
    return g_string_free(summary, false);
}

void wsc_diags_add_source(WscDiags *diags, const char *file, GBytes *text) {
    if (!diags->sources)
        diags->sources =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_hash_table_insert(diags->sources, g_strdup(file), g_bytes_ref(text));
}

char *wsc_diags_source_line(const WscDiags *diags, WscPlace place) {
    GBytes *source =
        diags->sources && place.file ? g_hash_table_lookup(diags->sources, place.file) : NULL;
    if (!source || place.line < 1)
        return NULL;
    size_t length = 0;
    const char *text = g_bytes_get_data(source, &length);
    size_t start = 0;
    for (int line = 1; line < place.line; start++) {
        if (start >= length)
            return NULL;
        line += wsc_ends_line(text, length, start);
    }
    size_t end = start;
    while (end < length && text[end] != '\n' && text[end] != '\r')
        end++;
    return end > start ? g_utf8_make_valid(text + start, (gssize)(end - start)) : NULL;
}

#include "base/columns.h"

#include "base/text.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

/* Shorter names, such as id, are a slip away from too many others. */
enum { SHORTEST_MISSPELT_NAME = 3 };

static char *bare_name(const char *name) {
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    GString *bare = g_string_new(NULL);
    for (const char *at = composed; at && *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || g_unichar_ismark(c))
            g_string_append_unichar(bare, g_unichar_tolower(c));
    }
    return g_string_free(bare, false);
}

int wsc_column_named(WscColumns columns, const char *name) {
    for (int i = 0; i < columns.count; i++)
        if (strcmp(columns.items[i].name, name) == 0)
            return i;
    g_autofree char *bare = bare_name(name);
    for (int i = 0; *bare && i < columns.count; i++) {
        g_autofree char *wanted = bare_name(columns.items[i].name);
        if (strcmp(wanted, bare) == 0)
            return i;
    }
    return WSC_NO_COLUMN;
}

const char *wsc_column_meant(WscColumns columns, const char *name, json_object *present) {
    g_autoptr(GPtrArray) absent = g_ptr_array_new();
    for (int i = 0; i < columns.count; i++) {
        const char *wanted = columns.items[i].name;
        if (strlen(wanted) >= SHORTEST_MISSPELT_NAME &&
            !json_object_object_get_ex(present, wanted, NULL))
            g_ptr_array_add(absent, (char *)wanted);
    }
    return wsc_nearest_word(name, (const char *const *)absent->pdata, absent->len);
}

bool wsc_column_settle_number(char *cell, bool decimal_commas_likely) {
    char *digits = cell + (*cell == '-');
    size_t whole = strspn(digits, DIGITS);
    char *mark = digits + whole;
    if (!whole || (*mark != ',' && *mark != '.'))
        return true;
    size_t fraction = strspn(mark + 1, DIGITS);
    if (!fraction || mark[1 + fraction])
        return true;
    if (whole <= 3 && *digits != '0' && fraction == 3 && (*mark == ',' || decimal_commas_likely))
        return false;
    *mark = '.';
    return true;
}

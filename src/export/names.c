#include "export/names.h"

enum { LONGEST_STEM = 48 };

struct WscNames {
    GStringChunk *texts;
    GHashTable *uses; /* a name in lowercase, to the last suffix given to it */
};

WscNames *wsc_names_new(void) {
    WscNames *names = g_new(WscNames, 1);
    *names = (WscNames){g_string_chunk_new(1024),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return names;
}

void wsc_names_free(WscNames *names) {
    if (!names)
        return;
    g_string_chunk_free(names->texts);
    g_hash_table_unref(names->uses);
    g_free(names);
}

static GString *stem_of(const char *text) {
    g_autofree char *ascii = g_str_to_ascii(text, "C");
    GString *stem = g_string_new(NULL);
    for (const char *at = ascii; *at && stem->len < LONGEST_STEM; at++) {
        if (g_ascii_isalnum(*at))
            g_string_append_c(stem, *at);
        else if (stem->len > 0 && stem->str[stem->len - 1] != '_')
            g_string_append_c(stem, '_');
    }
    if (stem->len > 0 && stem->str[stem->len - 1] == '_')
        g_string_truncate(stem, stem->len - 1);
    if (!g_ascii_isalpha(stem->str[0]))
        g_string_prepend_c(stem, 'n');
    return stem;
}

/* NULL if the name was free, and is now taken; else the count of its uses. */
static int *claim(WscNames *names, const char *name) {
    g_autofree char *key = g_ascii_strdown(name, -1);
    int *uses = g_hash_table_lookup(names->uses, key);
    if (!uses)
        g_hash_table_insert(names->uses, g_steal_pointer(&key), g_memdup2(&(int){1}, sizeof(int)));
    return uses;
}

const char *wsc_names_add(WscNames *names, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(GString) name = stem_of(text);
    size_t stem_length = name->len;
    int *uses = claim(names, name->str);
    if (uses) {
        do {
            g_string_append_printf(g_string_truncate(name, stem_length), "_%d", ++*uses);
        } while (claim(names, name->str));
    }
    return g_string_chunk_insert(names->texts, name->str);
}

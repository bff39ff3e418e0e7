/* Walks a regular expression, and writes the least that each part of it takes. */
#include "run/mock/sample.h"

#include <string.h>

enum { LONGEST_SAMPLE = 4096 };

static const char *append_alternative(const char *at, GString *out, WscRandom *random);

static const char *after_class(const char *at) {
    at += 1 + (at[1] == '^');
    for (at += *at == ']'; *at && *at != ']'; at++) {
        const char *named_end = g_str_has_prefix(at, "[:") ? strstr(at, ":]") : NULL;
        at = named_end ? named_end + 1 : at + (*at == '\\' && at[1]);
    }
    return at + (*at == ']');
}

static const char *after_character(const char *at) {
    if (*at == '[')
        return after_class(at);
    if (*at != '\\' || !at[1])
        return g_utf8_next_char(at);
    if (strchr("pPx", at[1]) && at[2] == '{' && strchr(at, '}'))
        return strchr(at, '}') + 1;
    return at[1] == 'x' ? at + strnlen(at, 4) : g_utf8_next_char(at + 1);
}

/* Tries the characters of the atom itself, after a few plain ones. */
static void append_character(const char *atom, size_t length, GString *out) {
    g_autofree char *pattern = g_strndup(atom, length);
    if (!strchr("[\\.", *atom)) {
        g_string_append(out, pattern);
        return;
    }
    g_autofree char *candidates = g_strconcat("a1A -_\n\t\r", pattern, NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, G_REGEX_MATCH_NOTEMPTY, NULL);
    for (const char *at = candidates; regex && *at; at = g_utf8_next_char(at)) {
        gssize width = g_utf8_next_char(at) - at;
        if (g_regex_match_full(regex, at, width, 0, 0, NULL, NULL)) {
            g_string_append_len(out, at, width);
            return;
        }
    }
}

static const char *append_group(const char *at, GString *out, WscRandom *random) {
    size_t start = out->len;
    bool is_negative = g_str_has_prefix(at, "(?!") || g_str_has_prefix(at, "(?<!");
    at++;
    if (*at == '?') {
        at += strcspn(at, ":=!>)");
        at += *at && *at != ')';
    }
    at = append_alternative(at, out, random);
    if (is_negative)
        g_string_truncate(out, start);
    return at + (*at == ')');
}

/* Repeats what was written from start on as often as a quantifier at `at` demands. */
static const char *repeat(const char *at, GString *out, size_t start) {
    guint64 times = 1;
    if (*at == '{' && g_ascii_isdigit(at[1]) && strchr(at, '}')) {
        times = g_ascii_strtoull(at + 1, NULL, 10);
        at = strchr(at, '}');
    } else if (*at == '*' || *at == '?') {
        times = 0;
    } else if (*at != '+') {
        return at;
    }
    g_autofree char *once = g_strdup(out->str + start);
    for (g_string_truncate(out, start); times > 0 && out->len < LONGEST_SAMPLE; times--)
        g_string_append(out, once);
    return at + 1 + (at[1] == '?' || at[1] == '+');
}

static const char *append_sequence(const char *at, GString *out, WscRandom *random) {
    while (*at && *at != '|' && *at != ')') {
        size_t start = out->len;
        const char *end = *at == '(' ? append_group(at, out, random) : after_character(at);
        if (!strchr("(^$", *at))
            append_character(at, end - at, out);
        at = repeat(end, out, start);
    }
    return at;
}

static const char *append_alternative(const char *at, GString *out, WscRandom *random) {
    size_t start = out->len;
    at = append_sequence(at, out, random);
    for (size_t seen = 2; *at == '|'; seen++) {
        size_t end = out->len;
        at = append_sequence(at + 1, out, random);
        if (random && wsc_random_below(random, seen) == 0)
            g_string_erase(out, (gssize)start, (gssize)(end - start));
        else
            g_string_truncate(out, end);
    }
    return at;
}

char *wsc_sample_text(const char *pattern, WscRandom *random) {
    GString *text = g_string_new(NULL);
    append_alternative(pattern, text, random);
    return g_string_free(text, false);
}

#include "run/call/escapes.h"

#include "base/json.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    char character;
    const char *entity;
} ENTITIES[] = {{'&', "&amp;"},   {'<', "&lt;"},   {'>', "&gt;"},   {'"', "&quot;"},
                {'\'', "&apos;"}, {'\r', "&#13;"}, {'\n', "&#10;"}, {'\t', "&#9;"}};

static const char *entity_for(char character) {
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITIES); i++)
        if (ENTITIES[i].character == character)
            return ENTITIES[i].entity;
    return NULL;
}

void wsc_append_escaped(GString *out, const char *text, size_t length, WscEscapeStyle style) {
    if (style == WSC_FOR_JSON) {
        g_autoptr(json_object) string = json_object_new_string_len(text, (int)length);
        const char *quoted = wsc_json_text(string);
        g_string_append_len(out, quoted + 1, (gssize)strlen(quoted) - 2);
        return;
    }
    for (const char *at = text; at < text + length; at++) {
        if (style == WSC_FOR_URL && !g_ascii_isalnum(*at) && (!*at || !strchr("-._~", *at)))
            g_string_append_printf(out, "%%%02X", (unsigned char)*at);
        else if (style == WSC_FOR_XML && entity_for(*at))
            g_string_append(out, entity_for(*at));
        else
            g_string_append_c(out, *at);
    }
}

/* -1 unless text starts with that many hexadecimal digits. */
static int hexadecimal(const char *text, int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        value = value * 16 + g_ascii_xdigit_value(text[i]);
    }
    return value;
}

/* Each of the next three returns what follows an escape of the wanted character, or NULL. */

static const char *after_percent(const char *at, unsigned char wanted) {
    for (at++; hexadecimal(at, 2) != wanted; at += 2)
        if (hexadecimal(at, 2) != '%') /* escaped twice */
            return NULL;
    return at + 2;
}

static const char *after_backslash(const char *at, gunichar wanted) {
    enum { MOST_BACKSLASHES = 7 }; /* JSON within JSON within JSON */
    if (wanted == '\\' && at[1] == '\\')
        return at + 2;
    for (int i = 0; i < MOST_BACKSLASHES && *at == '\\'; i++)
        at++;
    static const char letters[] = "nrt\"'/", meanings[] = "\n\r\t\"'/";
    const char *letter = *at ? strchr(letters, *at) : NULL;
    if (letter)
        return (gunichar)meanings[letter - letters] == wanted ? at + 1 : NULL;
    int unit = *at == 'u' ? hexadecimal(at + 1, 4) : -1;
    if (wanted > 0xffff && unit == (int)(0xd7c0 + (wanted >> 10)) && at[5] == '\\')
        return after_backslash(at + 5, 0xdc00 + (wanted & 0x3ff));
    return unit >= 0 && (gunichar)unit == wanted ? at + 5 : NULL;
}

static const char *after_entity(const char *at, gunichar wanted) {
    if (at[1] != '#') {
        const char *entity = wanted < 0x80 ? entity_for((char)wanted) : NULL;
        return entity && strncmp(at, entity, strlen(entity)) == 0 ? at + strlen(entity) : NULL;
    }
    char *end = NULL;
    bool is_hexadecimal = g_ascii_tolower(at[2]) == 'x';
    unsigned long code = strtoul(at + 2 + is_hexadecimal, &end, is_hexadecimal ? 16 : 10);
    return code == wanted && *end == ';' ? end + 1 : NULL;
}

/* Moves both on past one escaped character. */
static bool skip_escape(const char **text, const char **plain) {
    const char *after = NULL;
    gunichar wanted = g_utf8_get_char_validated(*plain, -1);
    size_t width = 1;
    if (**text == '%') {
        after = after_percent(*text, (unsigned char)**plain);
    } else if ((**text == '+' && **plain == ' ') || (**text == ' ' && **plain == '+')) {
        after = *text + 1;
    } else if ((**text == '\\' || **text == '&') && g_unichar_validate(wanted)) {
        after = **text == '&' ? after_entity(*text, wanted) : after_backslash(*text, wanted);
        width = g_utf8_next_char(*plain) - *plain;
    }
    if (after) {
        *text = after;
        *plain += width;
    }
    return after != NULL;
}

static const char *after_spelling(const char *text, const char *plain) {
    while (*plain) {
        const char *next_text = text, *next_plain = plain;
        bool is_escape = skip_escape(&next_text, &next_plain);
        if (*text != *plain) {
            if (!is_escape)
                return NULL;
            text = next_text;
            plain = next_plain;
            continue;
        }
        /* A % may start %25 or %2525, or stand for itself. */
        const char *end = is_escape ? after_spelling(next_text, next_plain) : NULL;
        if (!end && strncmp(text, "%2525", 5) == 0)
            end = after_spelling(text + 5, next_plain);
        if (end)
            return end;
        text++;
        plain++;
    }
    return text;
}

size_t wsc_spelling_length(const char *text, const char *plain) {
    const char *end = after_spelling(text, plain);
    return end ? (size_t)(end - text) : 0;
}

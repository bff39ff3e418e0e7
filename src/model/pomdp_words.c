#include "model/pomdp_words.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

WscWords wsc_words_open(GBytes *source, const char *path, WscDiags *diags) {
    size_t length = 0;
    const char *text = g_bytes_get_data(source, &length);
    if (length == 0)
        text = "";
    WscWords words = {
        .source = source, .path = path, .text = text, .end = text + length, .diags = diags};
    words.rest = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
    wsc_words_advance(&words);
    return words;
}

static bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

void wsc_words_advance(WscWords *words) {
    const char *at = words->rest;
    while (is_blank(*at) || *at == '#')
        at += *at == '#' ? strcspn(at, "\r\n") : 1;
    words->at = at;
    size_t length = 0;
    if (*at == ':')
        words->word[length++] = *at++;
    else
        for (; at < words->end && !is_blank(*at) && *at != ':' && *at != '#'; at++)
            if (length < WSC_MAX_WORD)
                words->word[length++] = *at ? *at : '?';
    words->word[length] = '\0';
    words->rest = at;
}

bool wsc_words_take(WscWords *words, const char *word) {
    if (words->word[0] != word[0] || strcmp(words->word, word) != 0)
        return false;
    wsc_words_advance(words);
    return true;
}

bool wsc_words_at_statement(const WscWords *words) {
    WscWords ahead = *words;
    wsc_words_advance(&ahead);
    if (strcmp(words->word, "start") == 0 && !wsc_words_take(&ahead, "include"))
        wsc_words_take(&ahead, "exclude");
    return !words->word[0] || ahead.word[0] == ':';
}

bool wsc_words_error(const WscWords *words, const char *at, const char *format, ...) {
    WscPlace place = {words->path, 0, 0};
    if (at) {
        const char *line = words->text;
        place.line = 1;
        for (const char *c = words->text; c < at; c++)
            if (wsc_ends_line(words->text, words->end - words->text, c - words->text)) {
                place.line++;
                line = c + 1;
            }
        place.column = 1 + (int)g_utf8_strlen(line, at - line);
        wsc_diags_add_source(words->diags, words->path, words->source);
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return wsc_error(words->diags, place, "%s", message);
}

bool wsc_words_expected(const WscWords *words, const char *what) {
    if (!words->word[0])
        return wsc_words_error(words, words->at, "expected %s, but the file ends", what);
    g_autofree char *found = g_utf8_make_valid(words->word, -1);
    return wsc_words_error(words, words->at, "expected %s, not '%s'", what, found);
}

bool wsc_words_number(WscWords *words, double *number) {
    if (words->rest - words->at > WSC_MAX_WORD ||
        !wsc_parse_number(words->word + (words->word[0] == '+'), number))
        return wsc_words_expected(words, "a number");
    wsc_words_advance(words);
    return true;
}

bool wsc_words_chance(WscWords *words, double *chance) {
    const char *at = words->at;
    if (!wsc_words_number(words, chance))
        return false;
    return (*chance >= 0 && *chance <= 1 + 1e-6) ||
           wsc_words_error(words, at, "%s is not between 0 and 1", wsc_number(*chance).text);
}

WscMembers wsc_members_new(const char *noun, int most) {
    return (WscMembers){noun, most, 0, g_ptr_array_new_with_free_func(g_free),
                        g_hash_table_new(g_str_hash, g_str_equal)};
}

void wsc_members_clear(WscMembers *names) {
    g_hash_table_unref(names->numbers);
    g_ptr_array_unref(names->names);
}

/* -1 unless the word is all digits. Numbers past every limit come out as one that is too. */
static int whole_number(const char *word) {
    int number = 0;
    const char *c = word;
    for (; *c >= '0' && *c <= '9'; c++)
        number = MIN(number * 10 + (*c - '0'), 100000000);
    return *c || c == word ? -1 : number;
}

static bool declare_name(WscWords *words, WscMembers *names) {
    if (strchr(":*", words->word[0]) || whole_number(words->word) >= 0)
        return wsc_words_expected(words, "a name");
    if (words->rest - words->at > WSC_MAX_WORD)
        return wsc_words_error(words, words->at, "a name may have at most %d bytes", WSC_MAX_WORD);
    if (g_hash_table_contains(names->numbers, words->word))
        return wsc_words_error(words, words->at, "the %s '%s' is declared twice", names->noun,
                               words->word);
    char *name = g_strdup(words->word);
    g_ptr_array_add(names->names, name);
    g_hash_table_insert(names->numbers, name, GINT_TO_POINTER(++names->count));
    wsc_words_advance(words);
    return true;
}

bool wsc_words_declare(WscWords *words, WscMembers *names) {
    const char *at = words->at;
    if (whole_number(words->word) >= 0) {
        names->count = whole_number(words->word);
        wsc_words_advance(words);
    } else {
        while (!wsc_words_at_statement(words) && names->count <= names->most)
            if (!declare_name(words, names))
                return false;
    }
    return (names->count > 0 && names->count <= names->most) ||
           wsc_words_error(words, at, "a file must have from 1 to %d %ss", names->most,
                           names->noun);
}

bool wsc_words_member(WscWords *words, const WscMembers *names, int *number) {
    *number = WSC_ANY;
    if (wsc_words_take(words, "*"))
        return true;
    *number = whole_number(words->word);
    if (*number >= names->count)
        return wsc_words_error(words, words->at, "there is no %s %s: they are numbered 0 to %d",
                               names->noun, words->word, names->count - 1);
    if (*number < 0)
        *number = GPOINTER_TO_INT(g_hash_table_lookup(names->numbers, words->word)) - 1;
    if (*number < 0) {
        g_autofree char *what = g_strdup_printf("one of the %ss, or *", names->noun);
        wsc_words_expected(words, what);
        return names->names->len > 0 &&
               wsc_hint_spelling(words->diags, words->word,
                                 (const char *const *)names->names->pdata, names->names->len);
    }
    wsc_words_advance(words);
    return true;
}

char *wsc_members_text(const WscMembers *names, int number) {
    return names->names->len > 0 ? g_strdup(names->names->pdata[number])
                                 : g_strdup_printf("%d", number);
}

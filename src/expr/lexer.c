#include "expr/lexer.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

const char *wsc_skip_word(const char *text) {
    for (;;) {
        if (g_ascii_isalnum(*text) || *text == '_') {
            text++;
            continue;
        }
        if (!(*text & 0x80))
            return text;
        gunichar c = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(c) || !(g_unichar_isalnum(c) || g_unichar_ismark(c)))
            return text;
        text = g_utf8_next_char(text);
    }
}

const char *wsc_closing_quote(const char *opening) {
    const char *at = opening + 1;
    while (*at && *at != *opening)
        at += *at == '\\' && at[1] ? 2 : 1;
    return at;
}

static void advance(WscLexer *lexer, const char *to) {
    for (; lexer->at < to; lexer->at++)
        lexer->place.column += lexer->place.column && (*lexer->at & 0xc0) != 0x80;
}

static const char *skip_number(const char *at) {
    at += strspn(at, DIGITS);
    if (*at == '.' && g_ascii_isdigit(at[1]))
        at += 1 + strspn(at + 1, DIGITS);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (g_ascii_isdigit(*exponent))
            at = exponent + strspn(exponent, DIGITS);
    }
    return at + (*at == '%');
}

static void report_stray(const WscLexer *lexer) {
    static const struct {
        const char *typed, *hint;
    } slips[] = {
        {"===", "type == to compare"},
        {"!==", "type != to compare"},
        {"=", "type == to compare"},
        {"&&", "type and"},
        {"||", "type or"},
        {"!", "type not"},
        {"${", "an expression names its values directly: input.x, not ${input.x}"},
        {"$", "paths start at body: body.items[0].id"},
        {"“", "type a straight quote: \""},
        {"”", "type a straight quote: \""},
        {"‘", "type a straight quote: '"},
        {"’", "type a straight quote: '"},
        {"\u00a0", "this is a non-breaking space: type a plain one"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        if (g_str_has_prefix(lexer->at, slips[i].typed)) {
            wsc_error(lexer->diags, lexer->place, "unexpected '%s'", slips[i].typed);
            wsc_hint(lexer->diags, "%s", slips[i].hint);
            return;
        }
    }
    int length = (int)strnlen(lexer->at, g_utf8_next_char(lexer->at) - lexer->at);
    wsc_error(lexer->diags, lexer->place, "unexpected '%.*s'", length, lexer->at);
    wsc_hint(lexer->diags, "put text in quotes");
}

static size_t sign_length(const char *at) {
    if (strchr("=!<>", at[0]) && at[1] == '=')
        return at[2] == '=' ? 0 : 2;
    if (at[0] == '?' && at[1] == '?')
        return 2;
    return strchr("<>+-*/()[],.", at[0]) ? 1 : 0;
}

static WscTokenKind scan(const WscLexer *lexer, const char **end) {
    const char *at = *end = lexer->at;
    if (!*at)
        return WSC_TOKEN_END;
    if (*at == '"' || *at == '\'') {
        *end = wsc_closing_quote(at);
        if (**end) {
            ++*end;
            return WSC_TOKEN_QUOTED;
        }
        wsc_error(lexer->diags, lexer->place, "this quote is never closed");
        return WSC_TOKEN_BAD;
    }
    const char *word_end = wsc_skip_word(at);
    bool starts_number = g_ascii_isdigit(at[*at == '.']);
    /* A word such as 3ds may be a variable's value. */
    if (starts_number && skip_number(at) >= word_end) {
        *end = skip_number(at);
        return WSC_TOKEN_NUMBER;
    }
    if (word_end > at) {
        *end = word_end;
        return WSC_TOKEN_WORD;
    }
    *end = at + sign_length(at);
    if (*end > at)
        return WSC_TOKEN_SIGN;
    report_stray(lexer);
    return WSC_TOKEN_BAD;
}

WscToken wsc_lexer_next(WscLexer *lexer) {
    advance(lexer, lexer->at + strspn(lexer->at, " \t\r\n"));
    const char *end = NULL;
    WscTokenKind kind = scan(lexer, &end);
    WscToken token = {kind, lexer->at, end - lexer->at, lexer->place};
    advance(lexer, end);
    return token;
}

/* Any other backslash stays, so that a pattern such as "\d+" needs no doubling. */
char *wsc_token_unquoted(WscToken token, WscArena *arena) {
    static const char escapes[] = "\\\"'nrt";
    static const char meanings[] = "\\\"'\n\r\t";
    char *text = wsc_arena_alloc(arena, token.length, 1);
    char *out = text;
    for (const char *at = token.start + 1; at < token.start + token.length - 1; at++) {
        const char *escape = *at == '\\' ? strchr(escapes, at[1]) : NULL;
        *out++ = escape ? meanings[escape - escapes] : *at;
        at += escape != NULL;
    }
    return text;
}

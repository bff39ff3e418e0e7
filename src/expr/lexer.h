/* Cuts an expression's text into tokens, one at a time. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"

typedef enum {
    WSC_TOKEN_END,
    WSC_TOKEN_BAD, /* already reported */
    WSC_TOKEN_WORD,
    WSC_TOKEN_NUMBER,
    WSC_TOKEN_QUOTED,
    WSC_TOKEN_SIGN,
} WscTokenKind;

typedef struct {
    WscTokenKind kind;
    const char *start;
    size_t length;
    WscPlace place;
} WscToken;

typedef struct {
    const char *at;
    WscPlace place;
    WscDiags *diags;
} WscLexer;

WscToken wsc_lexer_next(WscLexer *lexer);

/* What a quoted token stands for. */
char *wsc_token_unquoted(WscToken token, WscArena *arena);

/* The closing quote of the quoted text that starts here, or the end of the text. */
const char *wsc_closing_quote(const char *opening);
/* Past the letters, digits and underscores that start here. */
const char *wsc_skip_word(const char *text);

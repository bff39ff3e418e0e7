/* The words of a .pomdp file, and the names that it declares. */
#pragma once

#include "base/diag.h"

enum { WSC_ANY = -1, WSC_MAX_WORD = 255 };

typedef struct {
    GBytes *source;
    const char *path, *text, *end;
    WscDiags *diags;
    const char *at; /* where word starts */
    const char *rest;
    char word[WSC_MAX_WORD + 1]; /* a colon is a word; empty at the end */
} WscWords;

/* The states, the actions or the observations. */
typedef struct {
    const char *noun;
    int most, count;
    GPtrArray *names;    /* empty if the file only counts them */
    GHashTable *numbers; /* name to number + 1 */
} WscMembers;

WscWords wsc_words_open(GBytes *source, const char *path, WscDiags *diags);
void wsc_words_advance(WscWords *words);
/* Moves past the word if it is this one. */
bool wsc_words_take(WscWords *words, const char *word);
/* Whether the word starts the next statement, or the file has ended. */
bool wsc_words_at_statement(const WscWords *words);

/* Reports an error at a spot in the text, and returns false. */
bool wsc_words_error(const WscWords *words, const char *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool wsc_words_expected(const WscWords *words, const char *what);

bool wsc_words_number(WscWords *words, double *number);
bool wsc_words_chance(WscWords *words, double *chance);

WscMembers wsc_members_new(const char *noun, int most);
void wsc_members_clear(WscMembers *names);
/* Reads a count or a list of names. */
bool wsc_words_declare(WscWords *words, WscMembers *names);
/* Reads a name, a number or *, which gives WSC_ANY. */
bool wsc_words_member(WscWords *words, const WscMembers *names, int *number);
/* The caller frees it. */
char *wsc_members_text(const WscMembers *names, int number);

/* Diagnostics. Library code collects them; only the command line prints them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Lines and columns count from 1, columns in characters; 0 or NULL means unknown. */
typedef struct {
    const char *file;
    int line;
    int column;
} WscPlace;

#define WSC_NOWHERE ((WscPlace){NULL, 0, 0})

typedef enum {
    WSC_NOTE,
    WSC_WARNING,
    WSC_ERROR,   /* bad usage, scenario or input */
    WSC_FAILURE, /* the store or the system failed */
} WscSeverity;

typedef struct {
    WscSeverity severity;
    WscPlace place;
    char *message; /* lowercase, no final period */
    char *hint;    /* what to type instead, or NULL */
} WscDiag;

typedef struct WscDiags WscDiags;

WscDiags *wsc_diags_new(void);
void wsc_diags_free(WscDiags *diags);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscDiags, wsc_diags_free)

/* Returns false, so that a failing function can return the call. A repeat is dropped. */
bool wsc_report(WscDiags *diags, WscSeverity severity, WscPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define wsc_note(diags, place, ...) wsc_report(diags, WSC_NOTE, place, __VA_ARGS__)
#define wsc_warn(diags, place, ...) wsc_report(diags, WSC_WARNING, place, __VA_ARGS__)
#define wsc_error(diags, place, ...) wsc_report(diags, WSC_ERROR, place, __VA_ARGS__)
#define wsc_fail(diags, ...) wsc_report(diags, WSC_FAILURE, WSC_NOWHERE, __VA_ARGS__)

/* Adds a remedy to the diagnostic just reported. Returns false. */
bool wsc_hint(WscDiags *diags, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Hints at the candidate nearest to a misspelt word, or else lists the first few. Returns false. */
bool wsc_hint_spelling(WscDiags *diags, const char *word, const char *const *candidates,
                       size_t count);

/* The same among an array of structures whose first member is their name. */
bool wsc_hint_named(WscDiags *diags, const char *word, const void *items, size_t count,
                    size_t size);
#define wsc_hint_among(diags, word, items, count)                                                  \
    wsc_hint_named(diags, word, items, count, sizeof *(items))

/* The first WSC_MAX_DIAGS are kept; errors and failures are all counted. */
enum { WSC_MAX_DIAGS = 50 };
size_t wsc_diags_count(const WscDiags *diags);
const WscDiag *wsc_diags_at(const WscDiags *diags, size_t index);
size_t wsc_diags_errors(const WscDiags *diags);
WscSeverity wsc_diags_worst(const WscDiags *diags);
void wsc_diags_clear(WscDiags *diags);
/* Puts those from number `first` on in the order of their places. */
void wsc_diags_sort(WscDiags *diags, size_t first);

/* The errors on one line, for a result or an HTTP reply. The caller frees it. */
char *wsc_diags_summary(const WscDiags *diags);

/* Keeps a file's text, so that diagnostics can show the offending line. */
void wsc_diags_add_source(WscDiags *diags, const char *file, GBytes *text);
/* The line at place, or NULL. The caller frees it. */
char *wsc_diags_source_line(const WscDiags *diags, WscPlace place);

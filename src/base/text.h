/* Small conversions between text and values. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Text of a number, returned by value: wsc_number(x).text lasts until the end of the statement. */
typedef struct {
    char text[32];
} WscNumberText;

/* The shortest text that reads back as the same double. */
WscNumberText wsc_number(double value);
/* For people: six significant digits. */
WscNumberText wsc_rounded(double value);
/* For people: four, but no digit before the point is lost. Not for negative values. */
WscNumberText wsc_approximate(double value);
/* For people: 0.305 is "30.5%". Only 0 and 1 give "0%" and "100%". */
WscNumberText wsc_percent(double share);
/* Seconds since 1970 in local time: 2027-01-04 20:59:22. Empty for NAN. */
WscNumberText wsc_date(double seconds);

/* A whole text as a finite decimal number: 7, -0.5, .5, 1e3. */
bool wsc_parse_number(const char *text, double *value);
/* 250ms, 2s, 5m, 1h or 3d. A number without a unit is refused, unless it is 0. */
bool wsc_parse_duration(const char *text, double *seconds);

/* The candidate within a few typing slips of word, or NULL. */
const char *wsc_nearest_word(const char *word, const char *const *candidates, size_t count);

/* Text that a terminal only shows: control characters become \n, \x1b and so on. */
char *wsc_printable(const char *text);
/* How many columns of a terminal the printable form takes. */
int wsc_text_columns(const char *text);

/* Whether text[at] is the last byte of a line end: LF, CR LF or a lone CR. */
static inline bool wsc_ends_line(const char *text, size_t length, size_t at) {
    return text[at] == '\n' || (text[at] == '\r' && (at + 1 == length || text[at + 1] != '\n'));
}

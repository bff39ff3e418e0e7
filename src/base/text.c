#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_COMPARED_WORD = 64 };

/* Counts, prices and times are whole millionths, and need none of printf's slow search. */
static bool write_millionths(double value, char *text) {
    enum { DECIMALS = 6, MILLION = 1000000 };
    double size = fabs(value);
    if (!(size >= 1e-4 && size < 4e9))
        return false;
    long long rest = llround(size * MILLION);
    if ((double)rest / MILLION != size)
        return false;
    int decimals = DECIMALS;
    for (; decimals && rest % 10 == 0; decimals--)
        rest /= 10;
    char backwards[sizeof(WscNumberText)];
    int length = 0;
    for (; rest || length <= decimals; rest /= 10)
        backwards[length++] = (char)('0' + rest % 10);
    if (value < 0)
        *text++ = '-';
    while (length) {
        if (length == decimals)
            *text++ = '.';
        *text++ = backwards[--length];
    }
    *text = '\0';
    return true;
}

WscNumberText wsc_number(double value) {
    WscNumberText number;
    if (write_millionths(value, number.text))
        return number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

WscNumberText wsc_rounded(double value) {
    WscNumberText number;
    bool is_long_integer = fabs(value) >= 1e5 && fabs(value) < 1e15;
    snprintf(number.text, sizeof number.text, is_long_integer ? "%.0f" : "%.6g", value);
    return number;
}

/* Returns what follows the number, or NULL. strtod alone would also take hex, inf and nan. */
static const char *scan_number(const char *text, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    bool is_decimal = end > text && strspn(text, "0123456789+-.eE") >= (size_t)(end - text);
    return is_decimal && isfinite(*value) ? end : NULL;
}

WscNumberText wsc_approximate(double value) {
    double unit = value > 0 ? pow(10, MIN(0, floor(log10(value)) - 3)) : 1;
    return wsc_rounded(round(value / unit) * unit);
}

WscNumberText wsc_percent(double share) {
    static const double rounding = 1e-12;
    if (share > 0 && share < 0.00005)
        return (WscNumberText){"<0.01%"};
    if (share > 0.99995 && share < 1 - rounding)
        return (WscNumberText){">99.99%"};
    WscNumberText shown;
    double parts = share < 0.01 || share > 0.99 ? 100 : 10;
    g_ascii_formatd(shown.text, sizeof shown.text - 1, "%g", round(share * 100 * parts) / parts);
    g_strlcat(shown.text, "%", sizeof shown.text);
    return shown;
}

WscNumberText wsc_date(double seconds) {
    WscNumberText shown = {""};
    struct tm parts;
    if (!isnan(seconds) && localtime_r(&(time_t){(time_t)seconds}, &parts))
        strftime(shown.text, sizeof shown.text, "%Y-%m-%d %H:%M:%S", &parts);
    return shown;
}

bool wsc_parse_number(const char *text, double *value) {
    const char *rest = scan_number(text, value);
    return rest && !*rest;
}

bool wsc_parse_duration(const char *text, double *seconds) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}, {"d", 86400e3}};
    const char *unit = scan_number(text, seconds);
    if (!unit || *seconds < 0)
        return false;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(unit, units[i].name) == 0) {
            *seconds = *seconds * units[i].milliseconds / 1e3;
            return isfinite(*seconds);
        }
    }
    return !*unit && *seconds == 0;
}

/* Insertions, deletions, replacements and swaps of neighbours; case is ignored. */
static size_t typing_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char distance[LONGEST_COMPARED_WORD + 1][LONGEST_COMPARED_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                distance[i][j] = i + j;
                continue;
            }
            int differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(distance[i - 1][j], distance[i][j - 1]) + 1;
            best = MIN(best, distance[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, distance[i - 2][j - 2] + 1);
            distance[i][j] = best;
        }
    }
    return distance[a_length][b_length];
}

const char *wsc_nearest_word(const char *word, const char *const *candidates, size_t count) {
    size_t length = strlen(word);
    size_t best_distance = length / 3 + 1 + (length < 3 && length > 1);
    const char *best = NULL;
    for (size_t i = 0; i < count && length <= LONGEST_COMPARED_WORD; i++) {
        size_t candidate_length = strlen(candidates[i]);
        if (candidate_length > LONGEST_COMPARED_WORD)
            continue;
        size_t distance = typing_distance(word, length, candidates[i], candidate_length);
        if (distance < best_distance) {
            best_distance = distance;
            best = candidates[i];
        }
    }
    return best;
}

char *wsc_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool turns_direction = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        if (c == '\n')
            g_string_append(shown, "\\n");
        else if (g_unichar_iscntrl(c))
            g_string_append_printf(shown, "\\x%02x", c);
        else if (turns_direction)
            g_string_append_printf(shown, "\\u%04x", c);
        else
            g_string_append_unichar(shown, c);
    }
    return g_string_free(shown, false);
}

int wsc_text_columns(const char *text) {
    g_autofree char *shown = wsc_printable(text);
    int width = 0;
    for (const char *at = shown; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

/* Standard error during runs: lines that stay and, on a terminal, a last one that is redrawn. */
#pragma once

#include "base/diag.h"

typedef struct {
    bool terminal, coloured;
    bool status_shown;
} CliConsole;

typedef enum { CLI_PLAIN, CLI_FAINT, CLI_BOLD, CLI_GOOD, CLI_POOR, CLI_BAD } CliStyle;

CliConsole cli_console(void);

/* Appends to a line, padded to width columns. Control characters are shown, not obeyed. */
void cli_console_add(const CliConsole *console, GString *line, CliStyle style, int width,
                     const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Each prints such a line and empties it. */
void cli_console_print(CliConsole *console, GString *line);
void cli_console_status(CliConsole *console, GString *line);
void cli_console_erase_status(CliConsole *console);

/* "wscrun: message" on a line of its own. */
void cli_console_say(CliConsole *console, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* 12 ms, 3.4 s, 5 min or 2.5 h. */
typedef struct {
    char text[32];
} CliSpan;

CliSpan cli_span(double seconds);

static inline const char *cli_plural(int64_t count) {
    return count == 1 ? "" : "s";
}

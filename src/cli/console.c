#include "cli/console.h"

#include "base/text.h"
#include "cli/print.h"

#include <errno.h>
#include <unistd.h>

CliConsole cli_console(void) {
    bool terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    const char *no_colour = g_getenv("NO_COLOR");
    return (CliConsole){.terminal = terminal, .coloured = terminal && !(no_colour && *no_colour)};
}

void cli_console_add(const CliConsole *console, GString *line, CliStyle style, int width,
                     const char *format, ...) {
    static const int codes[] = {
        [CLI_FAINT] = 2, [CLI_BOLD] = 1, [CLI_GOOD] = 32, [CLI_POOR] = 33, [CLI_BAD] = 31};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = wsc_printable(text);
    if (console->coloured && style != CLI_PLAIN)
        g_string_append_printf(line, "\033[%dm%s\033[0m", codes[style], shown);
    else
        g_string_append(line, shown);
    for (int column = wsc_text_columns(text); column < width; column++)
        g_string_append_c(line, ' ');
}

void cli_console_erase_status(CliConsole *console) {
    if (console->status_shown)
        fputs("\r\033[K", stderr);
    console->status_shown = false;
}

void cli_console_print(CliConsole *console, GString *line) {
    cli_console_erase_status(console);
    fprintf(stderr, "%s\n", g_strchomp(line->str));
    g_string_truncate(line, 0);
}

/* Wrapping is off meanwhile: a line that wrapped could not be erased. */
void cli_console_status(CliConsole *console, GString *line) {
    if (console->terminal)
        fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h", line->str);
    console->status_shown = console->terminal;
    g_string_truncate(line, 0);
}

void cli_console_say(CliConsole *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cli_console_erase_status(console);
    cli_print_line(stderr, "%s: %s", program_invocation_short_name, message);
}

CliSpan cli_span(double seconds) {
    CliSpan span;
    if (seconds < 0.9995)
        snprintf(span.text, sizeof span.text, "%.*f ms", seconds < 0.00995, 1000 * seconds);
    else if (seconds < 100)
        snprintf(span.text, sizeof span.text, "%.1f s", seconds);
    else if (seconds < 6000)
        snprintf(span.text, sizeof span.text, "%.0f min", seconds / 60);
    else
        snprintf(span.text, sizeof span.text, "%.1f h", seconds / 3600);
    return span;
}

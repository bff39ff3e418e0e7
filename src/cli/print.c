#include "cli/print.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"

#include <errno.h>
#include <string.h>

/* A longer line is cut to this many characters around the fault. */
enum { SHOWN_CHARACTERS = 120 };

void cli_print_line(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = wsc_printable(line);
    fprintf(stream, "%s\n", shown);
}

static void print_source_line(const WscDiags *diags, WscPlace place) {
    g_autofree char *line = wsc_diags_source_line(diags, place);
    if (!line)
        return;
    g_strdelimit(line, "\t", ' ');
    long length = g_utf8_strlen(line, -1);
    long fault = CLAMP(place.column - 1, 0, length);
    long start = CLAMP(fault - SHOWN_CHARACTERS / 2, 0, MAX(length - SHOWN_CHARACTERS, 0));
    long end = MIN(start + SHOWN_CHARACTERS, length);
    g_autofree char *shown = g_utf8_substring(line, start, end);
    g_autofree char *before = g_utf8_substring(line, start, fault);
    const char *cut = start ? "..." : "";
    cli_print_line(stderr, "%5d | %s%s%s", place.line, cut, shown, end < length ? "..." : "");
    if (place.column)
        cli_print_line(stderr, "      | %*s^", wsc_text_columns(before) + (int)strlen(cut), "");
}

static void print_diag(const WscDiags *diags, const WscDiag *diag) {
    static const char *const severities[] = {"note", "warning", "error", "error"};
    g_autoptr(GString) where =
        g_string_new(diag->place.file ? diag->place.file : program_invocation_short_name);
    if (diag->place.line)
        g_string_append_printf(where, ":%d", diag->place.line);
    if (diag->place.column)
        g_string_append_printf(where, ":%d", diag->place.column);
    cli_print_line(stderr, "%s: %s: %s", where->str, severities[diag->severity], diag->message);
    print_source_line(diags, diag->place);
    if (diag->hint)
        cli_print_line(stderr, "      = %s", diag->hint);
}

int cli_print_diags(WscDiags *diags) {
    for (size_t i = 0; i < wsc_diags_count(diags); i++)
        print_diag(diags, wsc_diags_at(diags, i));
    if (wsc_diags_count(diags) >= WSC_MAX_DIAGS)
        cli_print_line(stderr, "%s: note: later messages are left out",
                       program_invocation_short_name);
    WscSeverity worst = wsc_diags_worst(diags);
    wsc_diags_clear(diags);
    if (worst == WSC_FAILURE)
        return CLI_FAILED;
    return worst == WSC_ERROR ? CLI_BAD_INPUT : CLI_DONE;
}

bool cli_write_output(const char *path, const GString *text, WscDiags *diags) {
    if (path && strcmp(path, "-") != 0)
        return wsc_file_write(path, text->str, text->len, diags);
    fwrite(text->str, 1, text->len, stdout);
    return true;
}

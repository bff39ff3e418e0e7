#include "scenario/syntax.h"

#include "base/text.h"

#include <string.h>

static bool report_bad_bytes(const yaml_parser_t *parser, GBytes *bytes, const char *path,
                             WscDiags *diags) {
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    WscPlace place = {path, 1, 1};
    for (size_t at = 0; at < MIN(parser->problem_offset, length); at++) {
        place.column += (text[at] & 0xc0) != 0x80;
        if (wsc_ends_line(text, length, at))
            place = (WscPlace){path, place.line + 1, 1};
    }
    if (parser->encoding != YAML_UTF8_ENCODING)
        place = (WscPlace){path, 0, 0};
    if (strstr(parser->problem, "control") && parser->problem_value > 0) {
        wsc_error(diags, place, "the file holds the control character U+%04X",
                  (unsigned)parser->problem_value);
        return wsc_hint(diags, "delete it");
    }
    wsc_error(diags, place, "the file is not UTF-8 text");
    return wsc_hint(diags, "save it with the encoding UTF-8");
}

/* A slip shows in libyaml's words and in the text around the place where it stopped. */
typedef struct {
    const char *problem; /* a part of libyaml's message */
    const char *before;  /* patterns for the line up to that place, and from it on */
    const char *after;
    const char *message, *hint;
} Slip;

static const Slip SLIPS[] = {
    {"", "^\\s*$", "^\\s*\t", "YAML is indented with spaces, not tabs",
     "replace each tab with spaces"},
    {"", "^ *\t", "", "YAML is indented with spaces, not tabs", "replace each tab with spaces"},
    {"", "^\\s*\\x{a0}", "", "this line is indented with non-breaking spaces", "type plain spaces"},
    {"", "^$", "^(<{7}|={7}|>{7})", "this is a marker of a merge conflict", "resolve the conflict"},
    {"", "^$", "^```", "this is a Markdown code fence, not YAML", "delete the line"},
    {"", "[“”‘’]", "", "YAML does not take curly quotes as quotes", "type straight quotes: \""},
    {"find expected ':'", "", "", "this line has no ': ' after its key",
     "type key: value, with a space after the colon"},
    {"unexpected ':'", "", "", "within { } or [ ], a colon needs a space after it",
     "type the space, also before a comma or a closing bracket"},
    {"", "\\{\\{.*\\}\\}\\s*$", "^[/\\w]", "YAML reads {{...}} as a mapping in a mapping",
     "a template is written \"${input.name}\""},
    {"expected ','", "\\$$", "^\\{", "within { } or [ ], a value that holds ${ needs quotes",
     "type \"${...}\", with the whole value inside the quotes"},
    {"expected ','", "[^\\s\"'\\]}] *$", "^[\\[{]",
     "within { } or [ ], a value that holds a bracket needs quotes",
     "put the whole value in quotes: 'body.items[0].id'"},
    {"", ":\\s+(\"[^\"]*\"|'[^']*')\\s*$", "^[^\\s,}]",
     "a value that starts with a quote must end with it",
     "put the whole value in the other kind of quotes: '\"a\" == b'"},
    {"mapping values", ":\\s.*$", "", "a value that holds ': ' needs quotes",
     "put the whole value in quotes, or start a new line for each key"},
    {"mapping values", "", "", "a key cannot start here",
     "check this line's indentation, and that the key above ends in ': '"},
    {"unknown escape", "", "", "within double quotes, a backslash starts an escape",
     "use single quotes, or double the backslash"},
    {"cannot start any token", "", "", "a value cannot start with this character",
     "put the whole value in quotes"},
    {"alphabetic or numeric", "", "", "a value that starts with * or & needs quotes",
     "put the whole value in quotes"},
    {"expected key", "^\\s*$", "", "this line is not indented like the keys before it",
     "line it up with the keys that it belongs with"},
};

static const Slip *find_slip(const char *problem, const char *line, int column) {
    glong offset = MIN(column - 1, g_utf8_strlen(line, -1));
    const char *after = g_utf8_offset_to_pointer(line, offset);
    /* The patterns need only the nearest text, and a line may be the whole file. */
    const char *start = g_utf8_offset_to_pointer(line, MAX(offset - 500, 0));
    g_autofree char *before = g_strndup(start, after - start);
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++)
        if (strstr(problem, SLIPS[i].problem) &&
            g_regex_match_simple(SLIPS[i].before, before, 0, 0) &&
            g_regex_match_simple(SLIPS[i].after, after, 0, 0))
            return &SLIPS[i];
    return NULL;
}

/* After a colon, a non-breaking space joins a line to the next, where the error then shows. */
static bool report_hard_space(WscPlace place, WscDiags *diags) {
    for (int last = place.line--; place.line <= last; place.line++) {
        g_autofree char *line = wsc_diags_source_line(diags, place);
        const char *colon = line ? strstr(line, ":\u00a0") : NULL;
        if (!colon)
            continue;
        place.column = (int)g_utf8_pointer_to_offset(line, colon) + 2;
        wsc_error(diags, place, "this is a non-breaking space");
        wsc_hint(diags, "type a plain one");
        return true;
    }
    return false;
}

bool wsc_report_yaml_error(const yaml_parser_t *parser, GBytes *text, const char *path,
                           WscDiags *diags) {
    if (parser->error == YAML_MEMORY_ERROR)
        return wsc_fail(diags, "out of memory while reading %s", path);
    if (parser->error == YAML_READER_ERROR)
        return report_bad_bytes(parser, text, path, diags);

    WscPlace place = wsc_yaml_place(path, parser->problem_mark);
    WscPlace opening = wsc_yaml_place(path, parser->context_mark);
    const char *context = parser->context ? parser->context : "";
    if (strstr(context, "quoted scalar") && strstr(parser->problem, "unexpected"))
        return wsc_error(diags, opening, "this quote is never closed");
    if (strstr(context, "a flow ") && strstr(parser->problem, "','") && opening.line < place.line) {
        wsc_error(diags, opening, "this bracket is not closed, or a comma is missing by line %d",
                  place.line);
        return wsc_hint(diags, "close it, and put values that hold brackets or ${ in quotes");
    }
    if (strstr(context, "simple key"))
        place = opening;
    if (report_hard_space(place, diags))
        return false;
    g_autofree char *line = wsc_diags_source_line(diags, place);
    const Slip *slip = line ? find_slip(parser->problem, line, place.column) : NULL;
    if (!slip)
        return wsc_error(diags, place, "this is not valid YAML: %s", parser->problem);
    wsc_error(diags, place, "%s", slip->message);
    return wsc_hint(diags, "%s", slip->hint);
}

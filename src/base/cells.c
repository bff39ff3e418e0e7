#include "base/cells.h"

#include <csv.h>
#include <string.h>

static void take_cell(void *text, size_t length, void *cells) {
    g_ptr_array_add(cells, g_strndup(length ? text : "", length));
}

static WscCellsStatus parse(const char *text, size_t length, char separator, unsigned char options,
                            GPtrArray *cells) {
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)separator);
    g_ptr_array_set_size(cells, 0);
    WscCellsStatus status = WSC_CELLS_MALFORMED;
    if (csv_parse(&parser, text, length, take_cell, NULL, cells) == length) {
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
        status = csv_fini(&parser, take_cell, NULL, cells) == 0 ? WSC_CELLS_WHOLE : WSC_CELLS_OPEN;
    }
    csv_free(&parser);
    return status;
}

WscCellsStatus wsc_cells_parse(const char *text, size_t length, char separator, GPtrArray *cells) {
    WscCellsStatus status = parse(text, length, separator, CSV_STRICT, cells);
    if (status == WSC_CELLS_MALFORMED && !memchr(text, '\n', length) &&
        !memchr(text, '\r', length) && parse(text, length, separator, 0, cells) == WSC_CELLS_WHOLE)
        return WSC_CELLS_WHOLE;
    return status;
}

void wsc_cells_append_text(GString *record, const char *text) {
    char first = text[strspn(text, " ")];
    g_autofree char *guarded =
        first && strchr("=+-@\t\r\n", first) ? g_strconcat("'", text, NULL) : NULL;
    text = guarded ? guarded : text;
    size_t start = record->len;
    size_t size = csv_write(NULL, 0, text, strlen(text));
    g_string_set_size(record, start + size);
    csv_write(record->str + start, size, text, strlen(text));
    g_string_append_c(record, ',');
}

void wsc_cells_append_number(GString *record, const char *digits) {
    g_string_append(record, digits);
    g_string_append_c(record, ',');
}

void wsc_cells_end(GString *record) {
    record->str[record->len - 1] = '\n';
}

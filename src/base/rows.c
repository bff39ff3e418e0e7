#include "base/rows.h"

#include "base/cells.h"
#include "base/lines.h"

#include <math.h>
#include <string.h>

enum { MOST_TITLE_LINES = 20, MOST_IGNORED_NAMES = 20, MOST_LINES_IN_A_ROW = 1000 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const char SEPARATORS[] = ",;\t|";

typedef enum { UNDECIDED, JSON_LINES, CSV } Format;

struct WscRows {
    WscLines lines;
    WscColumns columns;
    Format format;
    GHashTable *ignored; /* names that have had their warning */

    char separator;
    GPtrArray *header, *cells;
    GArray *header_columns;
    size_t fewest_cells; /* up to the last wanted column */

    json_object *fields;
    char *fault;
};

WscRows *wsc_rows_open(const char *path, const WscColumn *columns, int column_count,
                       WscDiags *diags) {
    WscLines lines;
    if (!wsc_lines_open(&lines, path, WSC_MAX_ROW_BYTES, diags))
        return NULL;
    WscRows *rows = g_new0(WscRows, 1);
    rows->lines = lines;
    rows->columns = (WscColumns){columns, column_count};
    rows->ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    rows->header = g_ptr_array_new_with_free_func(g_free);
    rows->cells = g_ptr_array_new_with_free_func(g_free);
    rows->header_columns = g_array_new(false, false, sizeof(int));
    return rows;
}

void wsc_rows_close(WscRows *rows) {
    if (!rows)
        return;
    wsc_lines_close(&rows->lines);
    g_hash_table_unref(rows->ignored);
    g_ptr_array_unref(rows->header);
    g_ptr_array_unref(rows->cells);
    g_array_unref(rows->header_columns);
    json_object_put(rows->fields);
    g_free(rows->fault);
    g_free(rows);
}

int wsc_rows_descriptor(const WscRows *rows) {
    return rows->lines.descriptor;
}

double wsc_rows_progress(const WscRows *rows) {
    return rows->lines.size ? fmin((double)rows->lines.dropped / (double)rows->lines.size, 1) : NAN;
}

G_GNUC_PRINTF(2, 3) static void refuse_row(WscRows *rows, const char *format, ...) {
    if (rows->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    rows->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Files that were joined have a byte order mark on later lines too. */
static WscSpan trimmed(WscSpan span, const char *blanks) {
    size_t skip = g_str_has_prefix(span.text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    skip = MIN(skip + strspn(span.text + skip, blanks), span.length);
    span.text += skip;
    span.length -= skip;
    return span;
}

static void ignore_name(WscRows *rows, const char *name, WscPlace place, WscDiags *diags) {
    if (g_hash_table_size(rows->ignored) < MOST_IGNORED_NAMES &&
        g_hash_table_add(rows->ignored, g_strdup(name)))
        wsc_warn(diags, place, "the %s '%s' is not used", rows->format == CSV ? "column" : "field",
                 name);
}

/* Keeps the wanted members of given, under their columns' names. */
static void take_members(WscRows *rows, json_object *given, WscPlace place, WscDiags *diags) {
    rows->fields = json_object_new_object();
    json_object_object_foreach(given, name, value) {
        int column = wsc_column_named(rows->columns, name);
        const char *wanted = column == WSC_NO_COLUMN ? NULL : rows->columns.items[column].name;
        const char *meant = wanted ? NULL : wsc_column_meant(rows->columns, name, given);
        if (meant)
            refuse_row(rows, "'%s' is unknown: did you mean '%s'?", name, meant);
        else if (!wanted)
            ignore_name(rows, name, place, diags);
        else if (json_object_object_get_ex(rows->fields, wanted, NULL))
            refuse_row(rows, "'%s' is given twice", wanted);
        else
            json_object_object_add(rows->fields, wanted, json_object_get(value));
    }
}

static void take_json(WscRows *rows, WscSpan line, WscDiags *diags) {
    g_autoptr(json_object) given = NULL;
    WscJsonFault fault;
    if (!wsc_json_parse(line.text, line.length, &given, &fault))
        refuse_row(rows, "the line is not one whole JSON object: %s", fault.reason);
    else if (!json_object_is_type(given, json_type_object))
        refuse_row(rows, "the line is JSON, but not an object");
    else
        take_members(rows, given, rows->lines.place, diags);
}

static size_t filled_length(const GPtrArray *cells) {
    size_t length = cells->len;
    while (length && !*(const char *)cells->pdata[length - 1])
        length--;
    return length;
}

static bool is_total(const GPtrArray *cells) {
    size_t length = filled_length(cells);
    if (length < 2 || g_ascii_strcasecmp(cells->pdata[0], "total") != 0)
        return false;
    for (size_t i = 1; i < length; i++) {
        const char *cell = cells->pdata[i];
        if (cell[strspn(cell, "0123456789.,- ")])
            return false;
    }
    return true;
}

static bool repeats_header(const WscRows *rows) {
    bool same = rows->header->len > 1 && rows->cells->len == rows->header->len;
    for (size_t i = 0; same && i < rows->header->len; i++)
        same = strcmp(rows->cells->pdata[i], rows->header->pdata[i]) == 0;
    return same;
}

static void take_cells(WscRows *rows) {
    size_t filled = filled_length(rows->cells);
    size_t width = filled_length(rows->header);
    if (!filled || repeats_header(rows))
        return;
    if (filled > rows->header->len || rows->cells->len < rows->fewest_cells)
        refuse_row(rows, "the row has %u cell%s where the header has %zu%s", rows->cells->len,
                   rows->cells->len == 1 ? "" : "s", width,
                   filled > width ? ": put quotes around text that holds the separator" : "");
    if (is_total(rows->cells))
        refuse_row(rows, "the row is a total of the others: remove it");
    rows->fields = json_object_new_object();
    for (size_t i = 0; i < MIN(filled, width); i++) {
        int number = g_array_index(rows->header_columns, int, i);
        char *cell = rows->cells->pdata[i];
        if (number == WSC_NO_COLUMN || !*cell)
            continue;
        const WscColumn *column = &rows->columns.items[number];
        if (column->numeric && !wsc_column_settle_number(cell, rows->separator == ';'))
            refuse_row(rows,
                       "%s under '%s' may have a decimal mark or a thousands mark: "
                       "leave out a thousands mark, or add a 0 to the decimals",
                       cell, column->name);
        json_object_object_add(rows->fields, column->name, json_object_new_string(cell));
    }
}

/* A quote that is never closed spoils only the line that opens it. */
static WscLineStatus take_record(WscRows *rows, WscSpan *span) {
    WscSpan record = *span;
    WscCellsStatus cells = WSC_CELLS_OPEN;
    for (size_t parsed = 0; cells == WSC_CELLS_OPEN && record.count < MOST_LINES_IN_A_ROW;) {
        WscSpan text = trimmed(record, "");
        if (!parsed || memchr(record.text + parsed, '"', record.length - parsed))
            cells = wsc_cells_parse(text.text, text.length, rows->separator, rows->cells);
        parsed = record.length;
        WscLineStatus more =
            cells == WSC_CELLS_OPEN ? wsc_lines_extend(&rows->lines, &record) : WSC_LINE;
        if (more == WSC_LINES_STARVED)
            return more;
        if (more != WSC_LINE)
            break;
    }
    if (cells == WSC_CELLS_WHOLE) {
        *span = record;
        take_cells(rows);
    } else {
        refuse_row(rows, "a quote is not closed, or one inside quotes is not doubled");
    }
    return WSC_LINE;
}

/* Takes one row, or one blank line. */
static WscLineStatus take_row(WscRows *rows, WscDiags *diags) {
    WscSpan span = {0};
    WscLineStatus status = wsc_lines_extend(&rows->lines, &span);
    if (status == WSC_LINES_TOO_LONG) {
        refuse_row(rows, "the line is longer than the limit of %d MiB", WSC_MAX_ROW_BYTES >> 20);
        wsc_lines_skip(&rows->lines);
        return WSC_LINE;
    }
    if (status != WSC_LINE)
        return status;
    WscSpan text = trimmed(span, " \t");
    if (text.length && rows->format == JSON_LINES)
        take_json(rows, text, diags);
    else if (text.length && take_record(rows, &span) == WSC_LINES_STARVED)
        return WSC_LINES_STARVED;
    if (!g_utf8_validate_len(span.text, span.length, NULL)) {
        g_clear_pointer(&rows->fault, g_free);
        refuse_row(rows, "the row is not UTF-8 text: save the file as UTF-8");
    }
    wsc_lines_drop(&rows->lines, span);
    return WSC_LINE;
}

typedef struct {
    WscSpan line, through; /* the line, and all up to its end */
    char separator;
    int named, missing; /* wanted columns that it names, and required ones that it lacks */
} Header;

static const char *missing_column(const WscRows *rows, const GPtrArray *cells, int *count) {
    const char *first = NULL;
    *count = 0;
    for (int column = 0; column < rows->columns.count; column++) {
        bool found = !rows->columns.items[column].required;
        for (size_t i = 0; !found && i < cells->len; i++)
            found = wsc_column_named(rows->columns, cells->pdata[i]) == column;
        if (!found && (*count)++ == 0)
            first = rows->columns.items[column].name;
    }
    return first;
}

/* Keeps in best the reading that names the most columns. */
static void weigh_header(WscRows *rows, Header header, const char *separators, Header *best) {
    for (const char *separator = separators; *separator; separator++) {
        if (wsc_cells_parse(header.line.text, header.line.length, *separator, rows->cells) !=
            WSC_CELLS_WHOLE)
            continue;
        header.separator = *separator;
        header.named = 0;
        for (size_t i = 0; i < rows->cells->len; i++)
            header.named += wsc_column_named(rows->columns, rows->cells->pdata[i]) != WSC_NO_COLUMN;
        missing_column(rows, rows->cells, &header.missing);
        if (!best->separator || header.named > best->named)
            *best = header;
    }
}

static bool take_header(WscRows *rows, const Header *header, WscDiags *diags) {
    WscPlace place = {rows->lines.place.file, header->through.count, 0};
    rows->format = CSV;
    rows->separator = header->separator;
    wsc_cells_parse(header->line.text, header->line.length, header->separator, rows->header);
    g_autoptr(json_object) names = json_object_new_object();
    for (size_t i = 0; i < rows->header->len; i++) {
        const char *name = rows->header->pdata[i];
        int column = wsc_column_named(rows->columns, name);
        g_array_append_val(rows->header_columns, column);
        if (column != WSC_NO_COLUMN) {
            rows->fewest_cells = i + 1;
            name = rows->columns.items[column].name;
            if (json_object_object_get_ex(names, name, NULL))
                return wsc_error(diags, place, "the header has two columns '%s'", name);
        }
        if (*name)
            json_object_object_add(names, name, NULL);
    }
    /* A first line that names no column may be data, and data may be secret. */
    if (!header->named) {
        int count = 0;
        const char *missing = missing_column(rows, rows->header, &count);
        wsc_error(diags, place, "this is neither a JSON object nor a CSV header that names '%s'",
                  missing ? missing : rows->columns.items[0].name);
        return wsc_hint(diags, "a CSV file starts with a row of column names");
    }
    take_members(rows, names, place, diags);
    if (rows->fault)
        return wsc_error(diags, place, "the column %s", rows->fault);
    g_clear_pointer(&rows->fields, wsc_json_release);
    int count = 0;
    const char *missing = missing_column(rows, rows->header, &count);
    if (missing)
        return wsc_error(diags, place, "the header has no column '%s'", missing);
    wsc_lines_drop(&rows->lines, header->through);
    return true;
}

static bool refuse_other_formats(const WscRows *rows, WscSpan line, WscDiags *diags) {
    WscPlace place = rows->lines.place;
    if (memchr(line.text, '\0', line.length)) {
        wsc_error(diags, place, "the file is not UTF-8 text: it may be UTF-16 or a workbook");
        return wsc_hint(diags, "save it as CSV UTF-8");
    }
    if (*line.text == '[' &&
        (line.length == 1 || line.text[1 + strspn(line.text + 1, " ")] == '{')) {
        wsc_error(diags, place, "the file is a JSON list, not one object on each line");
        return wsc_hint(diags, "jq -c '.[]' makes it so");
    }
    return true;
}

/* Looks past titles and comments for a JSON object or a CSV header. The format is still
 * undecided afterwards if more must be read. */
static bool decide_format(WscRows *rows, WscLineStatus *status, WscDiags *diags) {
    char declared[2] = "";
    Header best = {0};
    WscSpan through = {0};
    for (int titles = 0; titles < MOST_TITLE_LINES && (!best.named || best.missing);) {
        size_t start = through.size;
        *status = wsc_lines_extend(&rows->lines, &through);
        if (*status == WSC_LINES_STARVED)
            return true;
        if (*status != WSC_LINE)
            break;
        WscSpan line = trimmed((WscSpan){through.text + start, through.length - start, 0, 1}, " ");
        if (!line.length)
            continue;
        if (titles++ == 0 && !refuse_other_formats(rows, line, diags))
            return false;
        if (*line.text == '{' && !best.named) {
            rows->format = JSON_LINES;
            return true;
        }
        if (line.length > 4 && g_ascii_strncasecmp(line.text, "sep=", 4) == 0)
            declared[0] = line.text[4];
        else if (*line.text != '#' || line.text[1] != ' ')
            weigh_header(rows, (Header){.line = line, .through = through},
                         *declared ? declared : SEPARATORS, &best);
    }
    const char *path = rows->lines.place.file;
    if (best.separator && !g_str_has_suffix(path, ".jsonl") && !g_str_has_suffix(path, ".ndjson"))
        return take_header(rows, &best, diags);
    rows->format = JSON_LINES;
    return true;
}

WscRowsStatus wsc_rows_next(WscRows *rows, bool may_block, WscRow *row, WscDiags *diags) {
    g_clear_pointer(&rows->fields, wsc_json_release);
    g_clear_pointer(&rows->fault, g_free);
    for (;;) {
        WscLineStatus status = WSC_LINE;
        if (rows->format == UNDECIDED && !decide_format(rows, &status, diags))
            return WSC_ROWS_BROKEN;
        WscPlace place = rows->lines.place;
        place.line += rows->lines.skipping;
        if (rows->format != UNDECIDED)
            status = take_row(rows, diags);
        if (rows->fields || rows->fault) {
            *row = (WscRow){place, rows->fault ? NULL : rows->fields, rows->format == CSV,
                            rows->fault};
            return WSC_ROWS_ROW;
        }
        if (status == WSC_LINES_ENDED)
            return WSC_ROWS_END;
        if (status != WSC_LINES_STARVED)
            continue;
        if (!wsc_lines_ready(&rows->lines, may_block))
            return WSC_ROWS_WAIT;
        if (!wsc_lines_read(&rows->lines, diags))
            return WSC_ROWS_BROKEN;
    }
}

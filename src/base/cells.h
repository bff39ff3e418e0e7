/* One CSV record, to cells and back. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { WSC_CELLS_WHOLE, WSC_CELLS_OPEN, WSC_CELLS_MALFORMED } WscCellsStatus;

/* Replaces cells, which frees its items, with those of the record in text. WSC_CELLS_OPEN: the
 * text ends inside quotes. A record on one line may have stray quotes, as in 5" nails. */
WscCellsStatus wsc_cells_parse(const char *text, size_t length, char separator, GPtrArray *cells);

/* Appends a cell and a comma. Text that a spreadsheet would run as a formula gets a leading
 * apostrophe. */
void wsc_cells_append_text(GString *record, const char *text);
void wsc_cells_append_number(GString *record, const char *digits);
/* Turns the last comma into a line end. */
void wsc_cells_end(GString *record);

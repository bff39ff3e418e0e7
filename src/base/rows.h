/* Rows from JSON Lines, or from CSV as spreadsheets save it, read one at a time. */
#pragma once

#include "base/columns.h"

enum { WSC_MAX_ROW_BYTES = 1 << 20 };

typedef struct {
    WscPlace place;
    json_object *fields; /* under the columns' own names; an empty CSV cell is left out */
    bool is_text;        /* from CSV: every value is a string */
    const char *fault;   /* why the row cannot be used, or NULL; fields is then NULL */
} WscRow;

typedef enum {
    WSC_ROWS_ROW,
    WSC_ROWS_WAIT, /* nothing until wsc_rows_descriptor is readable */
    WSC_ROWS_END,
    WSC_ROWS_BROKEN, /* reported: the file as a whole is of no use */
} WscRowsStatus;

typedef struct WscRows WscRows;

/* path may be "-". It and the columns are borrowed. NULL after an error. */
WscRows *wsc_rows_open(const char *path, const WscColumn *columns, int column_count,
                       WscDiags *diags);
void wsc_rows_close(WscRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscRows, wsc_rows_close)

/* What row points to lasts until the next call. Unless may_block, a slow pipe gives
 * WSC_ROWS_WAIT. Columns that are not asked for get one warning each. */
WscRowsStatus wsc_rows_next(WscRows *rows, bool may_block, WscRow *row, WscDiags *diags);

int wsc_rows_descriptor(const WscRows *rows);
/* The share of the file that has been handed out, or NAN for a pipe. */
double wsc_rows_progress(const WscRows *rows);

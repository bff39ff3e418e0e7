/* Fits the names and numbers that people write in tables to the columns that a reader wants. */
#pragma once

#include "base/diag.h"
#include "base/json.h"

typedef struct {
    const char *name;
    bool required; /* a CSV header must have it */
    bool numeric;  /* a CSV cell may have a decimal comma */
} WscColumn;

typedef struct {
    const WscColumn *items;
    int count;
} WscColumns;

enum { WSC_NO_COLUMN = -1 };

/* The column of that name; failing that, the one that differs only in case and punctuation. */
int wsc_column_named(WscColumns columns, const char *name);

/* The column that an unknown name is a slip for, among those that present lacks; or NULL. */
const char *wsc_column_meant(WscColumns columns, const char *name, json_object *present);

/* Gives a number's decimal comma as a point, in place. False if its one mark could as well
 * separate thousands: 1,234 anywhere, and 1.234 where commas may be decimal ones. */
bool wsc_column_settle_number(char *cell, bool decimal_commas_likely);

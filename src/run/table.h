/* Result lines as CSV: line, id, status, cost, steps, a column for each output, and error. */
#pragma once

#include "scenario/scenario.h"

typedef struct WscResultTable WscResultTable;

WscResultTable *wsc_result_table_new(const WscScenario *scenario);
void wsc_result_table_free(WscResultTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscResultTable, wsc_result_table_free)

/* Each appends one record. */
void wsc_result_table_header(const WscResultTable *table, GString *out);
void wsc_result_table_row(const WscResultTable *table, int line, const char *result, GString *out);

/* What tables of past calls and of recorded answers have in common: inputs, variables, outcomes and
 * measurements in the cells of a row. Each reader returns false or NULL after reporting an error.
 */
#pragma once

#include "base/rows.h"
#include "scenario/inputs.h"

/* Adds a column, unless one has that name. The scenario's arena keeps a copy of the name. */
void wsc_add_column(GArray *columns, const WscScenario *scenario, WscColumn column);
/* Adds each input as input.NAME and, where that name is free, as NAME. */
void wsc_add_input_columns(GArray *columns, const WscScenario *scenario);

typedef bool WscRowVisitor(const WscRow *row, void *data, WscDiags *diags);
/* Goes on after a bad row, so that several are reported. */
bool wsc_visit_rows(const char *path, const GArray *columns, WscRowVisitor *visit, void *data,
                    WscDiags *diags);

/* The text of a cell, or NULL if it is empty. */
const char *wsc_row_text(const WscRow *row, const char *column);
/* A new object of the inputs that the row gives. Columns before first_input_column are not those.
 */
json_object *wsc_row_inputs(const WscRow *row, const WscScenario *scenario, const GArray *columns,
                            guint first_input_column);

/* These leave *value as it is where the cell is empty. */
bool wsc_row_seconds(const WscRow *row, const char *column, double *value, WscDiags *diags);
bool wsc_row_amount(const WscRow *row, const char *column, double *value, WscDiags *diags);

/* By name, or WSC_NONE after an error that suggests the names there are. */
int wsc_find_service(const WscScenario *scenario, const char *name, WscPlace place,
                     WscDiags *diags);
int wsc_find_outcome(const WscService *service, const char *name, WscPlace place, WscDiags *diags);
int wsc_find_value(const WscVariable *variable, const char *text, WscPlace place, WscDiags *diags);

/* Resolves inputs for a model whose odds alone are wanted: any input that the odds do not read may
 * be missing, and one under learn_by that is not given stays so. Adds stand-ins to given. */
json_object *wsc_inputs_for_odds(const WscScenario *scenario, json_object *given,
                                 WscInputFlags flags, WscPlace place, WscDiags *diags);

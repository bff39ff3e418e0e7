/* The rows of a batch as runs: each gets its inputs checked and an id that it will have again
 * when the batch is read again. */
#pragma once

#include "base/rows.h"
#include "scenario/scenario.h"

typedef struct {
    int line;
    const char *id;      /* may be NULL beside a problem */
    json_object *inputs; /* resolved; NULL beside a problem */
    const char *problem;
} WscBatchRow;

typedef struct WscIntake WscIntake;

/* common holds typed inputs for the rows that lack them. name goes into the ids of rows without
 * one; NULL stands for the file's name. All are borrowed. NULL after errors. */
WscIntake *wsc_intake_open(const WscScenario *scenario, const char *path, json_object *common,
                           const char *name, WscDiags *diags);
void wsc_intake_close(WscIntake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscIntake, wsc_intake_close)

/* As wsc_rows_next. */
WscRowsStatus wsc_intake_next(WscIntake *intake, bool may_block, WscBatchRow *entry,
                              WscDiags *diags);
const WscRows *wsc_intake_rows(const WscIntake *intake);

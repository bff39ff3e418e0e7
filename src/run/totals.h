/* What one process has done so far: for summaries and metrics. */
#pragma once

#include "run/call.h"
#include "run/result.h"

typedef struct {
    int64_t calls, tries;
    int64_t *outcomes;
    double cost, seconds;
} WscServiceTotals;

typedef struct {
    const WscScenario *scenario;
    int64_t runs[WSC_STATUS_COUNT];
    int64_t recalled_runs[WSC_STATUS_COUNT], recalled; /* those of them that had ended before */
    int64_t calls;
    double cost; /* of the calls made here */
    WscServiceTotals *services;
} WscTotals;

WscTotals *wsc_totals_new(const WscScenario *scenario);
void wsc_totals_free(WscTotals *totals);

void wsc_totals_add_call(WscTotals *totals, const WscCallReport *report, double cost);
void wsc_totals_add_run(WscTotals *totals, const WscResult *result);
/* The runs that have a result. */
int64_t wsc_totals_ended(const WscTotals *totals);

/* A process's totals in the text format of Prometheus. */
#pragma once

#include "run/totals.h"

typedef struct {
    int running, waiting;
    int64_t turned_away;
} WscLoad;

GString *wsc_metrics(const WscTotals *totals, const WscLoad *load);

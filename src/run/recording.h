/* A table of recorded answers: a row for each run, with what each service said or would have. */
#pragma once

#include "scenario/scenario.h"

typedef struct {
    int outcome;            /* WSC_NONE where it was not recorded */
    double latency, billed; /* or NAN */
} WscRecordedAnswer;

typedef struct {
    json_object *inputs;        /* resolved */
    WscRecordedAnswer *answers; /* for each service */
    int32_t *hidden;            /* for each variable: its value at the start, or WSC_NONE */
} WscRecordedRun;

/* An array of WscRecordedRun, in the scenario's arena. given holds the texts of inputs for the rows
 * that lack them. NULL after errors. */
const GArray *wsc_recording_read(const WscScenario *scenario, const char *path, json_object *given,
                                 WscDiags *diags);

/* Feeds the rows of a batch to the engine, and hands their results on in the order of the rows. */
#pragma once

#include "run/engine.h"
#include "run/intake.h"

typedef struct {
    double budget; /* for the whole batch, recalled runs included; or INFINITY */
    /* As soon as a row proves invalid. */
    void (*refused)(void *data, int line, const char *problem);
    void (*result)(void *data, int line, const char *result);
    /* While this is true no row is started: wsc_batch_wake says when that may have changed. */
    bool (*congested)(void *data);
    /* No run is left, and none will be started. */
    void (*ended)(void *data);
    void *data;
} WscBatchSettings;

typedef struct {
    WscStatus worst;
    double cost;      /* recalled runs included */
    double share;     /* of the rows that have a result, as far as is known; NAN for a pipe */
    bool over_budget; /* it has rows that the budget did not let start */
    bool complete;    /* every row has a result */
} WscBatchState;

typedef struct WscBatch WscBatch;

/* The file's own faults go to diags, which like the engine and the intake are borrowed. */
WscBatch *wsc_batch_new(struct event_base *loop, WscEngine *engine, WscIntake *intake,
                        const WscBatchSettings *settings, WscDiags *diags);
/* Outside the loop. Hands on the results that still wait for those of earlier rows. */
void wsc_batch_free(WscBatch *batch);

void wsc_batch_wake(WscBatch *batch);
/* Reads no more rows, and stops the engine. */
void wsc_batch_stop(WscBatch *batch);
WscBatchState wsc_batch_state(const WscBatch *batch);

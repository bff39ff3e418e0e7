/* How a run ended, and the line of JSON that says so. */
#pragma once

#include "run/machine.h"
#include "run/secrets.h"
#include "store/record.h"

/* In the order of the exit statuses that they stand for. */
typedef enum {
    WSC_STATUS_GOAL,
    WSC_STATUS_GAVE_UP,
    WSC_STATUS_INVALID,
    WSC_STATUS_IN_DOUBT,
    WSC_STATUS_UNFINISHED, /* no ending: the run is left for its next driver */
    WSC_STATUS_COUNT,
} WscStatus;

const char *wsc_status_name(WscStatus status);
WscStatus wsc_status_of_ending(WscEnding ending);

typedef struct {
    const char *id; /* NULL for a row too broken to have one */
    WscStatus status;
    const char *line; /* without a line end; NULL for an unfinished run */
    double cost;
    const char *problem; /* why a run that was not recalled is invalid */
    bool recalled;       /* it had ended before, and this is what the store holds */
    bool conflict;       /* invalid because its id is taken */
    bool kept;           /* unfinished, as its steering asked, and all its calls are in the store */
} WscResult;

/* The result of a run that the store holds as ended. It borrows from the record. */
WscResult wsc_result_recalled(const WscRunRecord *record);

/* Each returns a line for a result, which the caller frees. Secrets are hidden. */
char *wsc_result_line(const WscResult *result, const WscRun *run, json_object *inputs,
                      const WscSecrets *secrets);
/* For a result without a run behind it. */
char *wsc_refusal_line(const WscResult *result);
/* The line of an invalid result, with the number of the batch's line that it is about. */
char *wsc_numbered_line(const char *line, int number);
/* {"id", "status"}, for a run that has no result yet. */
char *wsc_pending_line(const char *id, const char *state);

/* New references to the members of a result that hold the visible state and the output. */
json_object *wsc_state_json(const WscScenario *scenario, const int32_t *values);
json_object *wsc_output_json(const WscScenario *scenario, const WscScope *scope,
                             const WscSecrets *secrets);

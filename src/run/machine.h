/* One run, as a machine that does no I/O: it asks for a call and is told the outcome. Single runs,
 * batches, the server, workers, the gateway and the simulator all drive it. */
#pragma once

#include "learn/advisor.h"
#include "learn/pilot.h"

enum { WSC_CALLS_TO_WIND_DOWN = 10 };

/* What came of a call. */
typedef struct {
    int service, outcome;
    double latency;     /* seconds that the answered try took, or NAN */
    double billed;      /* what the reply says that it cost, or NAN */
    double at;          /* seconds since 1970, or on the simulator's clock */
    bool input_fault;   /* the request was at fault, so it teaches nothing */
    json_object *saved; /* the values that it saved, borrowed; or NULL */
} WscCallResult;

typedef struct {
    int service; /* WSC_NONE once the run has ended */
    WscEnding ending;
    bool exploring;    /* chosen to learn, not for being best */
    bool winding_down; /* the first move after max_calls was reached */
} WscMove;

typedef struct WscRun WscRun;

/* inputs are resolved ones, and borrowed for the run's life. NULL after errors. */
WscRun *wsc_run_new(WscAdvisor *advisor, json_object *inputs, int max_calls, WscDiags *diags);
/* Makes it a new run with the same inputs. */
void wsc_run_restart(WscRun *run);
void wsc_run_free(WscRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscRun, wsc_run_free)

/* now is on the clock of WscCallResult.at. Fails only if planning does. */
bool wsc_run_next(WscRun *run, double now, WscMove *move, WscDiags *diags);

/* Moves on, and appends to lessons what the call teaches, for the driver to store. The advisor's
 * experience takes the same lessons at once, also if lessons is NULL. The service need not be the
 * one that was asked for. */
void wsc_run_tell(WscRun *run, const WscCallResult *result, GString *lessons);
/* Moves on by a call from the journal: nothing is learned again. False if the scenario no longer
 * allows that call here. */
bool wsc_run_replay(WscRun *run, const WscStep *step, json_object *saved);
/* After the ending: appends what only a whole run teaches (hidden state, SARSA). */
void wsc_run_finish(WscRun *run, GString *lessons);

const WscPosition *wsc_run_position(const WscRun *run);
const WscStep *wsc_run_steps(const WscRun *run, int *count);
double wsc_run_cost(const WscRun *run);
json_object *wsc_run_saved(const WscRun *run);
/* The plan and the node that the last move came from. No plan stands behind a move of SARSA. */
WscCursor wsc_run_course(const WscRun *run);
/* What the learner expected the run to cost when it began, or NAN. */
double wsc_run_predicted_cost(const WscRun *run);

/* The inside of the engine. A job is one run on its way through it: engine.c claims the run and
 * gives it its turn, resume.c brings it back to where it was, and job.c drives it to its end. */
#pragma once

#include "base/random.h"
#include "run/engine.h"
#include "run/sharing.h"

/* Starts the made-up id of a steered run. */
#define WSC_STEERED_PREFIX "process-"

struct WscEngine {
    WscEngineSettings settings;
    struct event_base *loop;
    WscJournal *journal;
    WscCaller *caller;
    WscSharing *sharing;
    WscTotals *totals;
    GQueue jobs, waiting;
    struct event *dispatch;
    int running;
    int64_t mock_runs;
    GHashTable *kept_mock_runs; /* by id: of steered runs, between their jobs */
    bool stopping, failed;
    WscRandom random;
    void (*changed)(void *data);
    void *changed_data;
    /* Scratch: each is emptied before use. */
    WscDiags *faults;
    GString *lessons;
};

typedef enum {
    WSC_JOB_CLAIMING,   /* the journal will call back */
    WSC_JOB_AWAITING,   /* another driver has the run */
    WSC_JOB_WAITING,    /* for its turn */
    WSC_JOB_PAUSING,    /* its call has nothing in flight */
    WSC_JOB_INTENDING,  /* likewise, and its intent is being committed */
    WSC_JOB_SENDING,    /* its call may have a request in flight */
    WSC_JOB_CONCLUDING, /* its ending is being committed */
} WscJobStage;

/* What belongs to one claim of the run, and goes when that is lost. */
typedef struct {
    WscClaim *claim;
    char *past_calls, *past_intent; /* as the store had them; NULL for a run that it did not */
    WscRun *run;
    WscMockRun *mock_run;
    bool has_turn;
    bool submitted;        /* the store had it in its queue */
    int call_count;        /* in the journal */
    double set_aside_cost; /* of the calls there that a person has overruled */
    bool had_effects;
    bool sent_any; /* some request of the run may have left */
    char *problem; /* why the run is refused, or the first request that could not be made */

    bool steered; /* its moves come from hooks->steer */
    WscMove move;
    WscCall *call;
    bool intended;          /* the journal has the intent to make this call */
    bool maybe_carried_out; /* by an earlier attempt at this call */

    const WscOutcome *unconfirmed; /* of a call with effects, until a commit has followed it */
    const WscService *unconfirmed_service;

    WscResult result;
    char *line;
} WscDrive;

typedef struct {
    WscEngine *engine;
    GList in_jobs, in_waiting;
    WscJobStage stage;
    char *id, *traceparent;
    json_object *inputs;
    bool queued, adopted, promised;
    const WscJobHooks *hooks;
    void *data;
    struct event *retry;
    double retry_pause;
    WscDrive drive;
} WscJob;

/* engine.c. Nothing more may be done with a job after the first three. */
void wsc_job_finish(WscJob *job, const WscResult *result);
void wsc_job_leave(WscJob *job);
void wsc_job_lose(WscJob *job);
/* Removes the run from the store, if nothing has come of it and nobody counts on it. */
void wsc_job_retract(WscJob *job);
void wsc_job_yield_turn(WscJob *job);
void wsc_job_notice(WscJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* job.c */
void wsc_job_drive(WscJob *job);
/* Ends the call under way, if any, without an outcome. */
void wsc_job_cancel_call(WscJob *job);
/* Whether the engine is stopping, and this run with it. */
bool wsc_job_must_stop(const WscJob *job);

/* resume.c */
typedef enum {
    WSC_RESUME_REFUSED, /* reported */
    WSC_RESUME_CLEAN,   /* no call was under way */
    WSC_RESUME_RETRY,   /* drive.move may have been carried out, and the call is unchanged */
    WSC_RESUME_DOUBT,   /* likewise, but the scenario now describes another call */
} WscResumption;

WscResumption wsc_job_resume(WscJob *job, WscDiags *diags);
WscCallRecord wsc_job_intent(const WscJob *job);

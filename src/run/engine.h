/* The one driver of runs: it joins the run machine, the calls and the journal on one event loop.
 * Single runs, batches, the server and workers differ only in where their runs come from.
 *
 * The intent to make a call with effects is on disk before the call leaves, and a result is in the
 * store before anyone hears of it. */
#pragma once

#include "run/totals.h"
#include "store/journal.h"

typedef struct WscEngine WscEngine;

/* Follows all runs. Any member but data may be NULL, and none may call back into the engine. */
typedef struct {
    /* The run has its turn; if it is resumed, it has steps already. */
    void (*began)(void *data, const char *id, const WscRun *run);
    void (*calling)(void *data, const WscMove *move);
    void (*tried)(void *data, const WscTry *try);
    /* The run has moved on by this call. */
    void (*called)(void *data, const char *id, const WscRun *run, const WscCallReport *report);
    void (*notice)(void *data, const char *message);
    /* Another process drives the run, whose result is now waited for. */
    void (*awaiting)(void *data, const char *id);
    void *data;
} WscObserver;

/* What its members point to must outlive the engine. */
typedef struct {
    const WscScenario *scenario;
    WscAdvisor *advisor;
    WscStore *store;
    WscLogReader *log; /* or NULL */
    WscSecrets *secrets;
    WscMock *mock;    /* or NULL */
    int most_running; /* further runs wait their turn */
    int max_calls;
    double lease, patience; /* as for the journal */
    WscObserver observer;
    /* The store has failed for good, as diags say. Every run is done by now, and so will be any
     * that is started later. */
    void (*failed)(void *data);
    void *data;
} WscEngineSettings;

/* diags must outlive the engine. NULL after errors. */
WscEngine *wsc_engine_new(struct event_base *loop, const WscEngineSettings *settings,
                          WscDiags *diags);
/* Outside the loop. Runs that are not done are left for their next driver, without a callback. */
void wsc_engine_free(WscEngine *engine);

/* The next move of a run that someone else plans. */
typedef struct {
    enum {
        WSC_STEER_CALL, /* call.service */
        WSC_STEER_TELL, /* take call for made, by someone else */
        WSC_STEER_END,
        WSC_STEER_PLAN,  /* the planner takes over for good */
        WSC_STEER_LEAVE, /* write what has happened, and let the run go unfinished */
    } kind;
    WscCallResult call;
} WscSteering;

/* Each comes from the loop. The result lasts for the call. */
typedef struct {
    /* For a caller that will not wait: the run would now survive a crash. If it has ended or is
     * refused, only done comes. If it is driven already, done follows with no ending. Or NULL. */
    void (*accepted)(void *data, const char *id);
    void (*done)(void *data, const WscResult *result);
    /* Takes the planner's place: asked once the run is resumed, and after each call. Or NULL. */
    WscSteering (*steer)(void *data, const WscRun *run);
} WscJobHooks;

typedef struct {
    const char *id;          /* NULL: one is made up */
    json_object *inputs;     /* resolved ones; the engine takes a reference */
    bool queued;             /* if this process dies, any worker may finish it */
    const char *traceparent; /* or NULL */
    const WscJobHooks *hooks;
    void *data;
} WscJobOrder;

/* Starts a run, resumes it, waits for whoever drives it, or recalls its result. */
void wsc_engine_start(WscEngine *engine, const WscJobOrder *order);
/* Drives a run that wsc_journal_take has claimed. */
void wsc_engine_adopt(WscEngine *engine, WscClaim *claim, const WscRunRecord *record,
                      const WscJobHooks *hooks, void *data);

/* Lets the requests in flight finish and sends no others, so that every run is soon done. */
void wsc_engine_stop(WscEngine *engine);

/* Runs that are not done, and those of them that have their turn. */
int wsc_engine_load(const WscEngine *engine);
int wsc_engine_running(const WscEngine *engine);
const WscEngineSettings *wsc_engine_settings(const WscEngine *engine);
WscTotals *wsc_engine_totals(WscEngine *engine);
WscJournal *wsc_engine_journal(WscEngine *engine);

/* Passes on the journal's word that runs may have been queued or ended by others. */
void wsc_engine_on_change(WscEngine *engine, void (*changed)(void *data), void *data);

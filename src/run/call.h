/* One call of one service, from its pause to its outcome: the request, the caps that all runs
 * share, the tries, and what the reply means. A local decision is a call too. */
#pragma once

#include "run/machine.h"
#include "run/mock.h"
#include "run/secrets.h"

/* What the calls of one scenario share: connections, caps and access tokens. */
typedef struct WscCaller WscCaller;
typedef struct WscCall WscCall;

/* Reads the WSDLs. With a mock, which may be NULL, no request goes anywhere else. All arguments
 * must outlive the caller. NULL after errors. */
WscCaller *wsc_caller_new(struct event_base *base, const WscScenario *scenario, WscSecrets *secrets,
                          WscMock *mock, WscDiags *diags);
/* Cancels the calls that have not ended. */
void wsc_caller_free(WscCaller *caller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscCaller, wsc_caller_free)

/* Texts in a try and in a report have their secrets hidden, and last until the hook returns. */
typedef struct {
    int number; /* from 1 */
    const char *method, *url;
    int status;          /* 0 without a reply */
    const char *problem; /* why it gave no answer, or NULL if it gave one */
    double seconds;
    double pause; /* until the next try; NAN if this was the last */
} WscTry;

typedef enum {
    WSC_CALL_MADE,     /* result holds its outcome, which may be error or in_doubt */
    WSC_CALL_UNBUILT,  /* the run's data make no request; nothing was sent */
    WSC_CALL_WITHHELD, /* may_send said no */
} WscCallEnd;

typedef struct {
    WscCallEnd end;
    /* Unless the call was made, this is error (or in_doubt after an earlier try that may have been
     * carried out) with input_fault set. A saved value that opens a URL comes with "@NAME", the
     * URL that it came from: later calls need it, outputs do not. Saved values may hold secrets. */
    WscCallResult result;
    int tries;
    int status;          /* of the last reply, or 0 */
    double seconds;      /* from the first try to the end */
    const char *problem; /* why there is no declared outcome, or NULL */
} WscCallReport;

/* Hooks are called from the loop, never from wsc_call_start. All but done may be NULL. */
typedef struct {
    /* The pause is over, the caps let a try through, and it is about to leave: the time to put the
     * intent on disk. Asked before each try. After false, the call waits for wsc_call_proceed or
     * wsc_call_cancel. */
    bool (*ready)(WscCall *call, void *data);
    /* The last word, with the connection open. It must not call back into this module. */
    bool (*may_send)(void *data);
    /* After each try. It must not cancel the call. */
    void (*tried)(const WscTry *try, void *data);
    /* The call is gone when this returns. */
    void (*done)(const WscCallReport *report, void *data);
} WscCallHooks;

/* What its members point to is borrowed until the call ends. */
typedef struct {
    int service;
    json_object *inputs, *saved;
    const int32_t *values; /* the visible state */
    const char *run_id;
    int number;              /* of the call in its run; with run_id, it makes the idempotency key */
    bool maybe_carried_out;  /* by a try before a crash; an unsafe call is then not sent again */
    bool shows_url;          /* tries come with their URL, which takes time to make */
    bool skip_delay;         /* someone else has waited for it */
    const char *traceparent; /* of the trace to join; NULL or malformed: the run is its own trace */
    WscMockRun *mock_run;    /* required with a mock */
    const WscCallHooks *hooks;
    void *data;
} WscCallOrder;

WscCall *wsc_call_start(WscCaller *caller, const WscCallOrder *order);
void wsc_call_proceed(WscCall *call);
/* Ends a call at once, without its hooks. */
void wsc_call_cancel(WscCall *call);

/* The order's request as HTTP text, with secrets shown by name. Nothing is
 * sent, and the order needs no hooks. NULL after errors; the caller frees it. */
char *wsc_caller_preview(WscCaller *caller, const WscCallOrder *order, WscDiags *diags);

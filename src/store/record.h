/* A run as the store holds it: names and text, so that it outlives edits of the scenario. */
#pragma once

#include "base/diag.h"
#include "base/json.h"

enum { WSC_MAX_RUN_ID = 512 }; /* bytes of UTF-8 */

/* A call that was made or, while it has no outcome, the intent to make it. */
typedef struct {
    const char *service;
    const char *outcome;
    const char *effects; /* of an intent: "idempotent" or "unsafe" */
    const char *detail;  /* for people, such as "HTTP 503 after 3 tries"; no secrets; or NULL */
    json_object *saved;  /* or NULL */
    double cost;
    double at;      /* seconds since 1970 */
    double latency; /* or NAN */
    bool exploring;
    bool settled;   /* a person named this outcome */
    bool set_aside; /* the doubt that was settled, or a call made during it: paid for, not replayed
                     */
} WscCallRecord;

typedef struct {
    const char *id;
    const char *inputs;  /* canonical JSON, without secrets: it is compared as text */
    const char *version; /* of the scenario that last drove it, or that it was submitted with */
    const char *status;  /* "goal", "gave_up", "in_doubt" or "invalid"; NULL until it ends */
    const char *result;  /* the result line, without a line end; NULL until it ends */
    const char *calls;   /* for wsc_calls_parse; empty if it has made none */
    const char *intent;  /* likewise: the call that may have left and has no outcome, or empty */
    bool queued;         /* any worker may take it */
    bool driven;         /* a process holds it, as far as the store knows */
    double started, updated;
} WscRunRecord;

/* The status of a run that has ended; else "running", "queued" or "interrupted". */
const char *wsc_run_record_state(const WscRunRecord *record);

/* Appends one line of JSON. */
void wsc_call_append(GString *calls, const WscCallRecord *call);

typedef struct {
    WscCallRecord *at;
    size_t count;
    json_object *source;
} WscCalls;

/* NULL after a failure. */
WscCalls *wsc_calls_parse(const char *text, WscDiags *diags);
void wsc_calls_free(WscCalls *calls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscCalls, wsc_calls_free)

/* The place of the latest call that left a doubt, or the count if none did. */
size_t wsc_calls_find_doubt(const WscCalls *calls);

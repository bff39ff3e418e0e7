/* One scenario's experience, runs and queue, in SQLite or PostgreSQL. Everything here blocks, and
 * must not be used while the store has a journal open: that is in store/journal.h. */
#pragma once

#include "store/record.h"

typedef struct WscStore WscStore;

typedef enum {
    WSC_STORE_READ,   /* where there is no store, an empty one stands in */
    WSC_STORE_UPDATE, /* likewise, but one that is there may be changed */
    WSC_STORE_CREATE,
} WscStoreAccess;

/* location is a path, a postgresql:// URL, or "none": a store that goes when it is closed.
 * NULL after errors. */
WscStore *wsc_store_open(const char *location, const char *scenario, WscStoreAccess access,
                         WscDiags *diags);
void wsc_store_close(WscStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscStore, wsc_store_close)

/* The location as messages may show it: without a password. */
const char *wsc_store_name(const WscStore *store);
/* False for "none" and for a stand-in. */
bool wsc_store_lasts(const WscStore *store);

/* Experience is a log of lessons and a snapshot of their fold. run/memory.h joins it to a
 * WscExperience. */

typedef struct {
    int64_t generation; /* changes when lessons are removed */
    int64_t position;
} WscLogMark;

/* Takes the log in order. Each function returns false after reporting a failure. */
typedef struct {
    /* Forget all, and go on from this snapshot, which is empty at the log's start. */
    bool (*restart)(void *data, const char *snapshot, WscDiags *diags);
    /* Whole lines. own says that they came through this process's journal. */
    bool (*lessons)(void *data, const char *lessons, bool own, WscDiags *diags);
    /* A snapshot of exactly what it has taken, which the store frees; or NULL if none is due. */
    char *(*snapshot)(void *data);
    void *data;
    WscLogMark mark; /* how far it has come; starts as zeros, and belongs to the store */
} WscLogReader;

/* Brings the reader up to date, and keeps its snapshot unless the store is only being read. */
bool wsc_store_read_log(WscStore *store, WscLogReader *reader, WscDiags *diags);
/* Every lesson that has not been pruned, oldest first, some lines at a time. */
typedef bool WscLessonsVisitor(void *data, const char *lessons, WscDiags *diags);
bool wsc_store_history(WscStore *store, WscLessonsVisitor *visit, void *data, WscDiags *diags);
bool wsc_store_append_lessons(WscStore *store, const char *lessons, WscDiags *diags);
bool wsc_store_reset_experience(WscStore *store, WscDiags *diags);

/* Runs. */

typedef struct {
    const char *id;    /* or NULL */
    const char *state; /* as wsc_run_record_state gives it, or NULL */
    double since;      /* changed since then, in seconds since 1970; or 0 */
} WscRunFilter;

/* The record lasts for the call. Returning false ends the visit. */
typedef bool WscRunVisitor(void *data, const WscRunRecord *record, WscDiags *diags);
/* Oldest first. False only after a failure. */
bool wsc_store_visit_runs(WscStore *store, const WscRunFilter *filter, WscRunVisitor *visit,
                          void *data, WscDiags *diags);

typedef enum {
    WSC_RUN_NEW,
    WSC_RUN_KNOWN,        /* the store has it already, with these inputs */
    WSC_RUN_OTHER_INPUTS, /* the store has this id with other inputs */
} WscSubmitted;

typedef struct {
    const char *id, *inputs;
    WscSubmitted verdict; /* set by wsc_store_submit */
} WscSubmission;

/* Queues runs in one durable commit, for workers that have this version of the scenario, and wakes
 * them. A known run that has not ended and that nobody drives is queued for this version too. A
 * few thousand at a time is a good number. */
bool wsc_store_submit(WscStore *store, const char *version, WscSubmission *runs, size_t count,
                      WscDiags *diags);

/* Reopens a run in doubt with these calls in place of its own, if it still has those. */
bool wsc_store_settle(WscStore *store, const WscRunRecord *run, const char *calls, WscDiags *diags);

/* Removes the runs that ended before then, except those in doubt, and the lessons from before then
 * that the snapshot covers. With a status, it removes only such runs, and no lessons. */
bool wsc_store_prune(WscStore *store, double before, const char *status, int64_t *removed,
                     WscDiags *diags);

/* Copies the scenario's experience and runs into a store that has none of it, in one commit. */
bool wsc_store_copy(WscStore *from, WscStore *to, int64_t *runs, WscDiags *diags);

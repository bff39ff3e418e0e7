/* The store as drivers of runs use it, on an event loop. Nothing here blocks but opening and
 * closing: what all runs ask for while one commit is under way goes into the next.
 *
 * A callback comes from the loop, never from inside the function that was given it, and may call
 * anything here but wsc_journal_close. Records last for the callback; arguments are copied.
 *
 * A run of two calls with effects goes:
 *     claim ... intend, commit ... (send) record, intend, commit ... (send) record, end, commit ...
 *     release
 * A call without effects needs no intent and no commit: record it and go on. */
#pragma once

#include "store/store.h"

#include <event2/event.h>

typedef struct WscJournal WscJournal;
/* The sole right to drive one run. Every write is fenced by the run's epoch. */
typedef struct WscClaim WscClaim;

/* The live processes that drive this scenario, oldest first. */
typedef struct {
    size_t count, self;
    const char *const *notes; /* what each last published, or "" */
} WscPeers;

typedef struct {
    const char *version; /* a digest of the scenario */
    double lease;        /* seconds of silence after which others may take this process's runs */
    double patience;     /* seconds to go on trying a database that is away; may be INFINITY */
    WscLogReader *log;   /* is kept up to date; or NULL */
    /* Any of these but failed may be NULL. */
    void (*changed)(void *data); /* runs may have been queued or ended by others: take or count */
    void (*peers)(void *data, const WscPeers *peers);
    void (*notice)(void *data, const char *message); /* the database went away, or came back */
    /* The store has failed for good, as the journal's diags say. No callback comes after this one
     * and nothing more is written, so send nothing more. Claims must still be released. */
    void (*failed)(void *data);
    void *data;
} WscJournalSettings;

/* Also frees the runs of processes that are provably gone. An open journal keeps the loop busy:
 * leave it with event_base_loopbreak. diags must outlive the journal. NULL after a failure. */
WscJournal *wsc_journal_open(WscStore *store, struct event_base *loop,
                             const WscJournalSettings *settings, WscDiags *diags);
/* Outside the loop. Writes what is pending, calls nothing back, frees the claims that are left and
 * lets others have their runs at once. False if the journal has failed. */
bool wsc_journal_close(WscJournal *journal);

typedef enum {
    WSC_CLAIM_HELD,         /* new, or to be resumed from record->calls and record->intent */
    WSC_CLAIM_ENDED,        /* record->result says how */
    WSC_CLAIM_BUSY,         /* it is being driven, here or elsewhere: ask again later */
    WSC_CLAIM_OTHER_INPUTS, /* record->inputs has them */
} WscClaimVerdict;

/* claim is NULL unless the verdict is WSC_CLAIM_HELD. */
typedef void WscClaimed(void *data, WscClaimVerdict verdict, WscClaim *claim,
                        const WscRunRecord *record);

/* Starts or resumes a run by its id. If queued, wsc_journal_take finds it once nobody holds it. */
void wsc_journal_claim(WscJournal *journal, const char *id, const char *inputs, bool queued,
                       WscClaimed *claimed, void *data);
/* The same without the wait, for an id that was just made up. Ids that sort by time are fastest. */
WscClaim *wsc_journal_start(WscJournal *journal, const char *id, const char *inputs, bool queued);

/* Claims up to most of the oldest queued runs of this version, those of dead processes too: calls
 * claimed for each, then done. One take at a time. */
typedef void WscTaken(void *data, size_t count);
void wsc_journal_take(WscJournal *journal, size_t most, WscClaimed *claimed, WscTaken *done,
                      void *data);

/* Of queued runs that have not ended, whoever holds them. */
typedef struct {
    bool this_version, other_versions;
} WscBacklog;

typedef void WscBacklogKnown(void *data, WscBacklog backlog);
void wsc_journal_backlog(WscJournal *journal, WscBacklogKnown *known, void *data);

/* record is NULL if the store has no such run. */
typedef void WscFound(void *data, const WscRunRecord *record);
void wsc_journal_find(WscJournal *journal, const char *id, WscFound *found, void *data);

/* Replaces this process's note, which its peers see within a second. */
void wsc_journal_publish(WscJournal *journal, const char *note);

/* These three are written soon, whether or not a commit is asked for. All that one run is given in
 * one turn of the loop is written together or not at all. */

/* Adds a call and its lessons, and clears the intent. */
void wsc_claim_record(WscClaim *claim, const WscCallRecord *call, const char *lessons);
/* NULL withdraws the intent, for a call that surely never left. */
void wsc_claim_intend(WscClaim *claim, const WscCallRecord *intent);
void wsc_claim_end(WscClaim *claim, const char *status, const char *result, const char *lessons);

typedef enum {
    WSC_WRITTEN, /* survives the process */
    WSC_DURABLE, /* survives the machine: for intents, and the ending of a run that had any */
} WscDurability;

/* If held is false, another process has taken the run over: send nothing, and release the claim. */
typedef void WscCommitted(void *data, bool held);
/* Calls back when all that the claim was given is in the store and its lease is in force. One
 * commit at a time for each claim. */
void wsc_claim_commit(WscClaim *claim, WscDurability durability, WscCommitted *committed,
                      void *data);

/* Ask just before each send. If the lease may have run out, wsc_claim_commit waits to find out. */
bool wsc_claim_is_held(const WscClaim *claim);

/* Frees the claim, and drops its callback. What it was given is still written. A run that has not
 * ended is left for the next driver. */
void wsc_claim_release(WscClaim *claim);
/* Like release, but removes the run, so that its id is free again: for one that sent nothing. */
void wsc_claim_forget(WscClaim *claim);

/* A round is one transaction of a journal: all that its runs asked for while the last one was under
 * way, and the answers. The database's side touches nothing but the round, so that it can work on
 * another thread. A round whose commit may or may not have happened can safely be made again. */
#pragma once

#include "store/journal.h"
#include "store/tables.h"

/* A process that drives runs. */
struct WscDriver {
    int64_t id, scenario;
    char *version, *process;
    int64_t lease; /* microseconds */
};

/* About one run: to start it, claim it or find it. */
typedef struct {
    const char *id, *inputs;
    bool queued;
    WscClaimed *claimed;
    WscFound *found;
    void *data;

    WscArena *arena;
    WscRunRow row; /* the answer; without an id if there is no such run */
} WscRunAsk;

/* The whole new state of a run, written only if the driver still holds it at that epoch. */
typedef struct {
    WscClaim *claim;
    const char *id, *calls, *intent, *status, *result, *lessons;
    const char *version; /* or NULL to leave it */
    int64_t epoch;
    bool release;
    bool forget; /* the run is then removed */
    bool answers_commit;

    int64_t held; /* the answer */
} WscRunWrite;

typedef struct {
    int64_t id;
    const char *process, *note;
} WscPeer;

typedef struct {
    WscBacklogKnown *known;
    void *data;
} WscBacklogAsk;

struct WscRound {
    const WscDriver *driver;
    WscArena *arena;
    int64_t stamp; /* the time that it writes, which tells it from the driver's other rounds */
    bool durable;
    bool repeated; /* an earlier attempt may have been committed */

    /* write_runs adds the starts, then makes the writes, and adds the lessons of those held. */
    GArray *starts; /* of WscRunAsk */
    GArray *writes; /* of WscRunWrite */
    /* claim_runs adds those that are new, seizes those that are unheld, unended and have the same
     * inputs, and then reads them all. */
    GArray *claims; /* of WscRunAsk */
    GArray *finds;  /* of WscRunAsk */

    /* take_runs seizes up to so many of the oldest unheld runs in the queue. */
    size_t take;
    int64_t take_after; /* the number of the run to look from */
    WscRunAsk taker;    /* the callback for each */
    WscTaken *take_done;
    GArray *taken; /* of WscRunRow */

    GArray *backlog_asks; /* of WscBacklogAsk */
    WscBacklog backlog;

    /* A tick renews the lease, and trades news with the other drivers. */
    bool tick;
    bool dismiss; /* dismiss_silent removes the drivers whose leases have run out */
    GArray *dead; /* ids of drivers to remove at once */
    const char *note;
    bool reads_log;
    WscLogMark mark;
    const char *snapshot; /* of the log up to mark, or NULL */
    GArray *peers;        /* of WscPeer, the oldest first */
    WscLogPage log;

    bool leave; /* the driver's last round */
};

WscRound *wsc_round_new(const WscDriver *driver);
void wsc_round_free(WscRound *round);

/* A copy for the round's life, as the valid UTF-8 that databases insist on. NULL stays NULL. */
const char *wsc_round_text(WscRound *round, const char *text);

/* Posts all its statements, for a dialect that has begun a transaction. */
void wsc_round_post(WscSql *sql, WscRound *round);

/* Visitors for WSC_RUN_COLUMNS: of a WscRunAsk, and of a round that takes runs. */
void wsc_round_keep_answer(void *data, const char *const *row);
void wsc_round_keep_taken(void *data, const char *const *row);

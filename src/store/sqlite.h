/* What the two halves of the SQLite dialect share: the connection, and the rounds made on it. */
#pragma once

#include "store/round.h"

#include <sqlite3.h>

typedef struct {
    WscSql sql;
    sqlite3 *db;
    GHashTable *statements; /* by the address of their text */
    int64_t checkpoints;
    bool lasts;
    bool syncing;      /* commits wait for the disk */
    double lock_wait;  /* seconds to wait for another process's lock */
    double lock_since; /* when the present wait began */

    /* While a journal is attached, a thread makes its rounds. A byte from either end of the socket
     * pair hands the round and the connection to the other. */
    WscSqlHooks hooks;
    GThread *thread;
    int loop_end, thread_end;
    struct event *answer;
    WscRound *round;
} WscSqlite;

enum { WSC_SQLITE_LOCK_WAIT = 10 };

/* Outside a transaction: says whether commits are to wait for the disk. */
void wsc_sqlite_sync_commits(WscSqlite *lite, bool syncing);

void wsc_sqlite_attach(WscSql *sql, const WscSqlHooks *hooks);
void wsc_sqlite_detach(WscSql *sql);
void wsc_sqlite_start(WscSql *sql, WscRound *round);
void wsc_sqlite_finish(WscSql *sql);
void wsc_sqlite_write_runs(WscSql *sql, WscRound *round);
void wsc_sqlite_claim_runs(WscSql *sql, WscRound *round);
void wsc_sqlite_take_runs(WscSql *sql, WscRound *round);
void wsc_sqlite_dismiss_silent(WscSql *sql, WscRound *round);

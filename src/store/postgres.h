/* What the parts of the PostgreSQL dialect share. A connection is always in pipeline mode and never
 * blocks: whoever waits for it, in poll or on the event loop, calls wsc_postgres_advance. */
#pragma once

#include "store/round.h"

#include <libpq-fe.h>

typedef struct {
    WscSql sql;
    char *url;
    bool writing;
    char *session; /* the application name, by which its peers can end a frozen connection */
    PGconn *connection;
    bool connecting;
    short awaited; /* EV_READ and EV_WRITE, as the last advance left it; 0 if all is answered */

    GHashTable *statements; /* the numbers of those prepared, by the address of their text */
    unsigned prepared;
    GArray *expected; /* of WscStatement: one for each result to come, from answered on */
    guint answered;
    bool unsynced; /* statements have been sent since the last end of a transaction */

    /* While a journal is attached. */
    WscSqlHooks hooks;
    struct event *watch, *deadline;
    WscRound *round; /* under way, or NULL */
    bool round_sent;
} WscPostgres;

/* Seconds after which a connection attempt, or a round, is given up. */
enum { WSC_POSTGRES_CONNECT_LIMIT = 10, WSC_POSTGRES_ROUND_LIMIT = 40 };

/* Begins a new connection, in place of any other. */
void wsc_postgres_connect(WscPostgres *postgres);
void wsc_postgres_disconnect(WscPostgres *postgres);
/* Drops the connection, with a fault that says why. */
void wsc_postgres_lose(WscPostgres *postgres, const char *why);
/* Does what can be done without waiting, and sets awaited. */
void wsc_postgres_advance(WscPostgres *postgres);
/* Advances until nothing is awaited, or until so many seconds have passed. */
void wsc_postgres_block(WscPostgres *postgres, double limit);
/* Ends the implicit transaction of the statements that were posted, and sends them. */
void wsc_postgres_sync(WscPostgres *postgres);
void wsc_postgres_post(WscSql *sql, const WscStatement *statement);

void wsc_postgres_attach(WscSql *sql, const WscSqlHooks *hooks);
void wsc_postgres_detach(WscSql *sql);
void wsc_postgres_start(WscSql *sql, WscRound *round);
void wsc_postgres_finish(WscSql *sql);

void wsc_postgres_write_runs(WscSql *sql, WscRound *round);
void wsc_postgres_claim_runs(WscSql *sql, WscRound *round);
void wsc_postgres_take_runs(WscSql *sql, WscRound *round);
void wsc_postgres_dismiss_silent(WscSql *sql, WscRound *round);

enum {
    WSC_PG_INT8 = 20,
    WSC_PG_TEXT = 25,
    WSC_PG_TEXTS = 1009,
    WSC_PG_INT8S = 1016
}; /* type ids */

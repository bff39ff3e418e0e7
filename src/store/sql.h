/* What the store needs of a database. Statements are posted, and their rows have all come once the
 * connection has been waited for: SQLite runs each at once, PostgreSQL pipelines them. After a
 * fault nothing more is run, so a series of statements needs one check, at its end. */
#pragma once

#include "base/diag.h"

#include <event2/event.h>

typedef struct WscSql WscSql;
typedef struct WscRound WscRound;
typedef struct WscDriver WscDriver;

typedef enum { WSC_SQL_TEXT, WSC_SQL_INTEGER, WSC_SQL_TEXTS, WSC_SQL_INTEGERS } WscSqlType;

typedef struct {
    WscSqlType type;
    const char *text; /* may be NULL; of an array, its bytes as PostgreSQL sends them */
    int64_t integer;  /* of an array, the number of bytes */
} WscSqlValue;

#define WSC_TEXT(value) ((WscSqlValue){WSC_SQL_TEXT, (value), 0})
#define WSC_INT(value) ((WscSqlValue){WSC_SQL_INTEGER, NULL, (value)})

enum { WSC_SQL_MAX_COLUMNS = 16, WSC_SQL_MAX_VALUES = 16 };

/* Each column is text or NULL, and lasts for the call. It must post nothing on that connection. */
typedef void WscSqlVisitor(void *data, const char *const *row);

typedef struct {
    const char *text;          /* a constant: its address keys the prepared statement */
    const WscSqlValue *values; /* values[1] is $1 */
    size_t value_count;        /* with the unused first */
    WscSqlVisitor *visit;      /* or NULL */
    void *data;
    int64_t *changed; /* gets the number of rows changed; or NULL */
} WscStatement;

/* How a journal has its rounds carried out without blocking the loop. */
typedef struct {
    struct event_base *loop;
    const WscDriver *driver;
    void (*done)(void *data);      /* the round is committed, or the connection has a fault */
    void (*announced)(void *data); /* another process has queued runs */
    void *data;
} WscSqlHooks;

/* All that differs between databases. */
typedef struct {
    void (*post)(WscSql *sql, const WscStatement *statement);
    void (*wait)(WscSql *sql); /* NULL if posting does it all */
    void (*close)(WscSql *sql);
    const char *begin_reading, *begin_writing;

    /* The version of the tables, or 0 if there are none. */
    int64_t (*format)(WscSql *sql);
    /* Brings the tables to WSC_STORE_FORMAT, unless another process just has. */
    void (*upgrade)(WscSql *sql);

    void (*attach)(WscSql *sql, const WscSqlHooks *hooks);
    void (*detach)(WscSql *sql);
    /* One round at a time. Until it is done, the round and the fault are not to be touched. */
    void (*start)(WscSql *sql, WscRound *round);
    /* Blocks until the round that was started is done, in place of the hook. */
    void (*finish)(WscSql *sql);

    /* Parts of a round: round.h says what they do. */
    void (*write_runs)(WscSql *sql, WscRound *round);
    void (*claim_runs)(WscSql *sql, WscRound *round);
    void (*take_runs)(WscSql *sql, WscRound *round);
    void (*dismiss_silent)(WscSql *sql, WscRound *round);

    const char *keep_snapshot; /* WSC_KEEP_SNAPSHOT, without waiting for another's turn */
    /* Statements that take the scenario's key, or NULL where there is nothing to do. */
    const char *order_lessons; /* gives committed lessons their places in the log */
    const char *announce;      /* wakes the workers; without it, they look at every tick */
} WscDialect;

typedef enum {
    WSC_SQL_SOUND,
    WSC_SQL_AWAY, /* locked or out of reach: trying again may help */
    WSC_SQL_BROKEN,
} WscSqlFault;

struct WscSql {
    const WscDialect *dialect;
    char *name; /* without a password */
    bool in_transaction;
    WscSqlFault fault;
    char *problem;    /* a whole message */
    const char *hint; /* or NULL */
};

/* A NULL path gives a database that goes when it is closed. NULL after errors. */
WscSql *wsc_sqlite_open(const char *path, bool create, WscDiags *diags);
/* To write, it picks from the URL's hosts one that is no standby. NULL after errors. */
WscSql *wsc_postgres_open(const char *url, bool writing, WscDiags *diags);
void wsc_sql_close(WscSql *sql);

void wsc_sql_post(WscSql *sql, const WscStatement *statement);

#define WSC_SQL_POST(sql, changed, visit, data, text, ...)                                         \
    wsc_sql_post(sql,                                                                              \
                 &(WscStatement){text, (WscSqlValue[]){{0}, __VA_ARGS__},                          \
                                 sizeof((WscSqlValue[]){{0}, __VA_ARGS__}) / sizeof(WscSqlValue),  \
                                 visit, data, changed})

/* Each takes a statement, then its values. */
#define wsc_sql_do(sql, ...) WSC_SQL_POST(sql, NULL, NULL, NULL, __VA_ARGS__, )
#define wsc_sql_count(sql, changed, ...) WSC_SQL_POST(sql, changed, NULL, NULL, __VA_ARGS__, )
#define wsc_sql_read(sql, visit, data, ...) WSC_SQL_POST(sql, NULL, visit, data, __VA_ARGS__, )

/* A column as a number, NULL being 0. */
int64_t wsc_sql_integer(const char *column);
/* A visitor that keeps the first column in an int64_t. */
void wsc_sql_keep_integer(void *data, const char *const *row);

/* False if there is a fault, which stays. */
bool wsc_sql_wait(WscSql *sql);
void wsc_sql_begin_reading(WscSql *sql);
void wsc_sql_begin_writing(WscSql *sql);
/* Waits, and commits the transaction if there is one. A fault is reported and cleared, and the
 * transaction is then undone. */
bool wsc_sql_end(WscSql *sql, WscDiags *diags);
/* Clears the fault, and undoes the transaction if there is one. */
void wsc_sql_abandon(WscSql *sql);

/* The first fault stands. The message follows the store's name: "is locked". */
void wsc_sql_fail(WscSql *sql, WscSqlFault fault, const char *hint, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* Returns false. */
bool wsc_sql_report(const WscSql *sql, WscDiags *diags);

/* What the store's own files share: the tables, and how their rows are read. docs/store.md says
 * what each column holds. Times are microseconds since 1970. */
#pragma once

#include "base/arena.h"
#include "store/sql.h"
#include "store/store.h"

enum { WSC_STORE_FORMAT = 1 };
#define WSC_APPLICATION_ID                                                                         \
    2004050689 /* "wsc\1": marks a SQLite file, and keys a PostgreSQL lock                         \
                */

struct WscStore {
    WscSql *sql;
    char *name;
    char *scenario_name;
    int64_t scenario; /* its key; 0 if it is only read, and the store has nothing of it */
    int64_t driver;   /* of the latest journal, or 0 */
    WscStoreAccess access;
    bool lasts;
};

/* The statements that make format 1, given the words in which databases differ. The index of ids
 * hides the scenario in a sum, or PostgreSQL would walk it to find all the runs of one. */
#define WSC_TABLES(SERIAL, LASTING_SERIAL, NAME)                                                   \
    ("CREATE TABLE wsc_scenarios (key " SERIAL ", name " NAME " NOT NULL UNIQUE,"                  \
     " generation bigint NOT NULL DEFAULT 1, position bigint NOT NULL DEFAULT 0,"                  \
     " snapshot text NOT NULL DEFAULT '')"),                                                       \
        ("CREATE TABLE wsc_lessons (position " LASTING_SERIAL ", scenario bigint NOT NULL,"        \
         " driver bigint NOT NULL, at bigint NOT NULL, lessons text NOT NULL)"),                   \
        ("CREATE TABLE wsc_drivers (id bigint NOT NULL, scenario bigint NOT NULL,"                 \
         " process text NOT NULL, joined bigint NOT NULL, expires bigint NOT NULL,"                \
         " note text NOT NULL, PRIMARY KEY (id))"),                                                \
        ("CREATE TABLE wsc_runs (number " SERIAL ", scenario bigint NOT NULL,"                     \
         " id " NAME " NOT NULL, version " NAME " NOT NULL, queued bigint NOT NULL,"               \
         " driver bigint NOT NULL, epoch bigint NOT NULL, started bigint NOT NULL,"                \
         " updated bigint NOT NULL, status text, inputs text NOT NULL,"                            \
         " intent text NOT NULL DEFAULT '', calls text NOT NULL DEFAULT '', result text)"),        \
        ("CREATE UNIQUE INDEX wsc_ids ON wsc_runs (id, (scenario + 0))"),                          \
        ("CREATE INDEX wsc_queue ON wsc_runs (scenario, version, number) WHERE " WSC_IN_QUEUE)

#define WSC_IN_QUEUE "queued = 1 AND status IS NULL"
/* A run is held for as long as its driver has a row. */
#define WSC_UNHELD "driver NOT IN (SELECT d.id FROM wsc_drivers d)"

/* Takes the scenario, id, version, queued, driver, time and inputs. */
#define WSC_ADD_RUN                                                                                \
    "INSERT INTO wsc_runs (scenario, id, version, queued, driver, epoch, started, updated, "       \
    "inputs)"                                                                                      \
    " VALUES ($1, $2, $3, $4, $5, 1, $6, $6, $7) ON CONFLICT DO NOTHING"

/* Takes the scenario, driver, time and lessons. Writers must take turns: see wsc_log_lock. */
#define WSC_ADD_LESSONS                                                                            \
    "INSERT INTO wsc_lessons (scenario, driver, at, lessons) VALUES ($1, $2, $3, $4)"

/* Takes the scenario, generation, position and snapshot. */
#define WSC_KEEP_SNAPSHOT(KEY)                                                                     \
    "UPDATE wsc_scenarios SET position = $3, snapshot = $4"                                        \
    " WHERE key = " KEY " AND generation = $2 AND position < $3"

/* Of wsc_runs under the name r. */
#define WSC_RUN_COLUMNS                                                                            \
    "r.id, r.inputs, r.version, r.status, r.result, r.calls, r.intent, r.queued, r.started,"       \
    " r.updated, r.number, r.driver, r.epoch, CASE WHEN r.status IS NULL THEN"                     \
    " (SELECT d.process FROM wsc_drivers d WHERE d.id = r.driver AND d.expires > wsc_now()) END"
enum { WSC_RUN_COLUMN_COUNT = 14 };

/* Takes the scenario and id. */
#define WSC_FIND_RUN "SELECT " WSC_RUN_COLUMNS " FROM wsc_runs r WHERE scenario = $1 AND id = $2"

typedef struct {
    WscRunRecord record;
    int64_t number, driver, epoch;
    const char *process; /* that drives it, or NULL */
} WscRunRow;

/* From WSC_RUN_COLUMNS. Its texts are the row's, or copies if there is an arena. */
WscRunRow wsc_run_row(const char *const *row, WscArena *arena);

static inline int64_t wsc_microseconds(double seconds) {
    return (int64_t)(seconds * G_USEC_PER_SEC + 0.5);
}

/* Rows are read in pages, so that neither side holds them all. A row of the log's history may hold
 * thousands of lessons. */
enum { WSC_PAGE_ROWS = 1000, WSC_HISTORY_PAGE_ROWS = 50 };

/* A part of the log: lessons or, if it has a generation, the snapshot that a reader restarts at. */
typedef struct {
    int64_t position, generation, driver;
    const char *text;
} WscLogEntry;

typedef struct {
    WscArena *arena; /* for the texts */
    GArray *entries;
} WscLogPage;

/* Posts a query for the page that follows mark. */
void wsc_log_fetch(WscSql *sql, int64_t scenario, WscLogMark mark, WscLogPage *page);
/* Lessons from own_driver are the reader's own, unless the page restarts it. */
bool wsc_log_deliver(const WscLogPage *page, WscLogReader *reader, int64_t own_driver,
                     WscDiags *diags);
void wsc_log_keep_snapshot(WscSql *sql, int64_t scenario, WscLogMark mark, const char *snapshot);
/* Brings in what a killed process left unordered. One who may only read goes without. */
void wsc_log_try_ordering(WscStore *store);
/* In a transaction: waits for the sole right to change the log, and brings it up to date. */
void wsc_log_lock(WscSql *sql, int64_t scenario);

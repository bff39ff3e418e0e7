/* The statements of a round in PostgreSQL. Each serves all of the round's runs, given as arrays.
 *
 * A statement sees the drivers as they were when it began, but locks each run as it is now. So that
 * a run is not taken from a driver who has just arrived, it is seized by its ctid, which finds
 * nothing if the run has changed since the statement began.
 *
 * A join on equal ids could be planned, while the table is small, as a walk over all runs. BETWEEN
 * leaves the planner only a look-up for each id. */
#include "store/postgres.h"

#include <string.h>

static void append_word(GString *array, int32_t word) {
    int32_t bytes = GINT32_TO_BE(word);
    g_string_append_len(array, (const char *)&bytes, sizeof bytes);
}

static void free_array(void *array) {
    g_string_free(array, true);
}

/* An array as PostgreSQL sends one. It takes exactly count elements. */
static GString *new_array(WscRound *round, Oid type, guint count) {
    GString *array = wsc_arena_adopt(round->arena, g_string_new(NULL), free_array);
    append_word(array, 1); /* dimensions */
    append_word(array, 1); /* it may hold nulls */
    append_word(array, (int32_t)type);
    append_word(array, (int32_t)count);
    append_word(array, 1); /* the first index */
    return array;
}

static void append_text(GString *array, const char *text) {
    append_word(array, text ? (int32_t)strlen(text) : -1);
    if (text)
        g_string_append(array, text);
}

static void append_integer(GString *array, int64_t integer) {
    int64_t bytes = GINT64_TO_BE(integer);
    append_word(array, sizeof bytes);
    g_string_append_len(array, (const char *)&bytes, sizeof bytes);
}

#define TEXTS(array) ((WscSqlValue){WSC_SQL_TEXTS, (array)->str, (int64_t)(array)->len})
#define INTEGERS(array) ((WscSqlValue){WSC_SQL_INTEGERS, (array)->str, (int64_t)(array)->len})

typedef struct {
    GString *ids, *inputs, *queued;
} Asks;

static Asks add_runs(WscSql *sql, WscRound *round, const GArray *wanted) {
    Asks asks = {new_array(round, WSC_PG_TEXT, wanted->len),
                 new_array(round, WSC_PG_TEXT, wanted->len),
                 new_array(round, WSC_PG_INT8, wanted->len)};
    for (guint i = 0; i < wanted->len; i++) {
        const WscRunAsk *ask = &g_array_index(wanted, WscRunAsk, i);
        append_text(asks.ids, ask->id);
        append_text(asks.inputs, ask->inputs);
        append_integer(asks.queued, ask->queued);
    }
    /* ON CONFLICT alone would wait for whoever is writing a known run, who may be waiting for us.
     */
    const WscDriver *driver = round->driver;
    wsc_sql_do(sql,
               "INSERT INTO wsc_runs"
               " (scenario, id, version, queued, driver, epoch, started, updated, inputs)"
               " SELECT $1, a.id, $3, a.queued, $2, 1, $4, $4, a.inputs"
               " FROM unnest($5, $6, $7) a (id, inputs, queued)"
               " WHERE NOT EXISTS (SELECT FROM wsc_runs r "
               "  WHERE r.id BETWEEN a.id AND a.id AND r.scenario = $1)"
               " ON CONFLICT DO NOTHING",
               WSC_INT(driver->scenario), WSC_INT(driver->id), WSC_TEXT(driver->version),
               WSC_INT(round->stamp), TEXTS(asks.ids), TEXTS(asks.inputs), INTEGERS(asks.queued));
    return asks;
}

static void keep_written(void *data, const char *const *row) {
    GArray *writes = data;
    g_array_index(writes, WscRunWrite, wsc_sql_integer(row[0]) - 1).held = true;
}

/* Lessons come with a call or an ending. Where a repeated round finds that there already, so are
 * they. */
static const char write_statement[] =
    "WITH written AS (UPDATE wsc_runs r SET calls = w.calls, intent = w.intent, status = w.status,"
    "  result = w.result, version = coalesce(w.version, r.version), driver = w.driver, updated = $3"
    "  FROM unnest($5, $6, $7, $8, $9, $10, $11, $12, $13) WITH ORDINALITY"
    "   w (id, calls, intent, status, result, version, lessons, epoch, driver, place)"
    "  WHERE r.id BETWEEN w.id AND w.id AND r.scenario = $1"
    "  AND r.driver = $2 AND r.epoch = w.epoch"
    "  RETURNING w.place, w.lessons, $4 = 1 AND EXISTS (SELECT FROM wsc_runs earlier"
    "   WHERE earlier.id = w.id AND earlier.scenario = $1 AND earlier.calls = w.calls"
    "   AND earlier.status IS NOT DISTINCT FROM w.status) AS repeated),"
    " learned AS (INSERT INTO wsc_new_lessons SELECT $1, $2, $3, string_agg(lessons, '')"
    "  FROM written WHERE lessons <> '' AND NOT repeated HAVING count(*) > 0)"
    " SELECT place FROM written";

void wsc_postgres_write_runs(WscSql *sql, WscRound *round) {
    if (round->starts->len)
        add_runs(sql, round, round->starts);
    guint count = round->writes->len;
    if (!count)
        return;
    enum { TEXT_COLUMNS = 7 };
    GString *texts[TEXT_COLUMNS];
    for (int c = 0; c < TEXT_COLUMNS; c++)
        texts[c] = new_array(round, WSC_PG_TEXT, count);
    GString *epochs = new_array(round, WSC_PG_INT8, count);
    GString *drivers = new_array(round, WSC_PG_INT8, count);
    const WscDriver *driver = round->driver;
    for (guint i = 0; i < count; i++) {
        const WscRunWrite *write = &g_array_index(round->writes, WscRunWrite, i);
        const char *row[TEXT_COLUMNS] = {write->id,     write->calls,  write->intent,
                                         write->status, write->result, write->version,
                                         write->lessons};
        for (int c = 0; c < TEXT_COLUMNS; c++)
            append_text(texts[c], row[c]);
        append_integer(epochs, write->epoch);
        append_integer(drivers, write->release ? 0 : driver->id);
    }
    wsc_sql_read(sql, keep_written, round->writes, write_statement, WSC_INT(driver->scenario),
                 WSC_INT(driver->id), WSC_INT(round->stamp), WSC_INT(round->repeated),
                 TEXTS(texts[0]), TEXTS(texts[1]), TEXTS(texts[2]), TEXTS(texts[3]),
                 TEXTS(texts[4]), TEXTS(texts[5]), TEXTS(texts[6]), INTEGERS(epochs),
                 INTEGERS(drivers));
}

static void keep_claimed(void *data, const char *const *row) {
    GArray *claims = data;
    int64_t place = wsc_sql_integer(row[WSC_RUN_COLUMN_COUNT]);
    wsc_round_keep_answer(&g_array_index(claims, WscRunAsk, place - 1), row);
}

void wsc_postgres_claim_runs(WscSql *sql, WscRound *round) {
    const WscDriver *driver = round->driver;
    Asks asks = add_runs(sql, round, round->claims);
    wsc_sql_do(
        sql,
        "UPDATE wsc_runs r SET driver = $2, epoch = epoch + 1, queued = r.queued | free.queued"
        " FROM (SELECT f.ctid, a.queued FROM unnest($3, $4, $5) a (id, inputs, queued)"
        "  JOIN wsc_runs f ON f.id BETWEEN a.id AND a.id AND f.scenario = $1"
        "  AND f.inputs = a.inputs"
        "  WHERE status IS NULL AND " WSC_UNHELD " FOR UPDATE OF f SKIP LOCKED) free"
        " WHERE r.ctid = free.ctid",
        WSC_INT(driver->scenario), WSC_INT(driver->id), TEXTS(asks.ids), TEXTS(asks.inputs),
        INTEGERS(asks.queued));
    wsc_sql_read(sql, keep_claimed, round->claims,
                 "SELECT " WSC_RUN_COLUMNS ", a.place FROM unnest($2) WITH ORDINALITY a (id, place)"
                 " JOIN wsc_runs r ON r.id BETWEEN a.id AND a.id AND r.scenario = $1",
                 WSC_INT(driver->scenario), TEXTS(asks.ids));
}

/* The range keeps the planner to the queue's index: by number alone it would pass every ended run.
 */
#define QUEUED_AFTER                                                                               \
    "scenario = $1 AND version BETWEEN $2 AND $2 AND (version, number) > ($2, $5) "                \
    "AND " WSC_IN_QUEUE

void wsc_postgres_take_runs(WscSql *sql, WscRound *round) {
    static const char take[] =
        "WITH r AS (UPDATE wsc_runs SET driver = $3, epoch = epoch + 1, updated = $4"
        "  WHERE ctid = ANY (ARRAY (SELECT ctid FROM wsc_runs WHERE " QUEUED_AFTER
        "   AND " WSC_UNHELD " ORDER BY version, number LIMIT $6 FOR UPDATE SKIP LOCKED))"
        "  RETURNING *)"
        " SELECT " WSC_RUN_COLUMNS " FROM r ORDER BY number";
    /* An attempt whose answer was lost may have taken some. Its stamp tells which. */
    static const char recover[] = "SELECT " WSC_RUN_COLUMNS " FROM wsc_runs r WHERE " QUEUED_AFTER
                                  " AND driver = $3 AND updated = $4 ORDER BY version, number";
    const WscDriver *driver = round->driver;
    wsc_sql_read(sql, wsc_round_keep_taken, round, round->repeated ? recover : take,
                 WSC_INT(driver->scenario), WSC_TEXT(driver->version), WSC_INT(driver->id),
                 WSC_INT(round->stamp), WSC_INT(round->take_after), WSC_INT(round->take));
}

/* After a restart of the server, everyone has a lease's time to come back. */
#define SILENT                                                                                     \
    "scenario = $1 AND expires < wsc_now()"                                                        \
    " AND pg_postmaster_start_time() + $2 * interval '1 microsecond' < now()"

void wsc_postgres_dismiss_silent(WscSql *sql, WscRound *round) {
    const WscDriver *driver = round->driver;
    /* One who froze in the middle of a round would keep its locks for good. */
    wsc_sql_do(sql,
               "SELECT (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
               "  WHERE application_name = 'wsc ' || id AND usename = current_user"
               "  AND backend_xid IS NOT NULL"
               "  AND xact_start + $2 * interval '1 microsecond' / 2 < now())"
               " FROM wsc_drivers WHERE " SILENT,
               WSC_INT(driver->scenario), WSC_INT(driver->lease));
    wsc_sql_do(sql,
               "DELETE FROM wsc_drivers WHERE id = ANY (ARRAY (SELECT id FROM wsc_drivers"
               " WHERE " SILENT " FOR UPDATE SKIP LOCKED))",
               WSC_INT(driver->scenario), WSC_INT(driver->lease));
}

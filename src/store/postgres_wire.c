/* A connection to PostgreSQL: making it, sending statements down its pipeline, and matching the
 * results to them. */
#include "store/postgres.h"

#include "base/clock.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

/* Plans are made once and must hold as the tables grow from nothing, so they may use only indexes.
 * A commit must reach the disk; what else the server asks of it, such as a standby, stands. */
static const char session_settings[] =
    "SELECT set_config(name, value, false) FROM (VALUES"
    " ('plan_cache_mode', 'force_generic_plan'), ('enable_seqscan', 'off'),"
    " ('enable_bitmapscan', 'off'), ('enable_hashjoin', 'off'), ('enable_mergejoin', 'off'),"
    " ('jit', 'off'), ('max_parallel_workers_per_gather', '0'),"
    " ('default_transaction_isolation', 'read committed'), ('lock_timeout', '10s'),"
    " ('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'))"
    ") settings (name, value)";

void wsc_postgres_disconnect(WscPostgres *postgres) {
    if (postgres->watch)
        event_del(postgres->watch);
    g_clear_pointer(&postgres->connection, PQfinish);
    g_hash_table_remove_all(postgres->statements);
    g_array_set_size(postgres->expected, 0);
    postgres->answered = 0;
    postgres->awaited = 0;
    postgres->connecting = postgres->unsynced = false;
}

void wsc_postgres_lose(WscPostgres *postgres, const char *why) {
    wsc_sql_fail(&postgres->sql, WSC_SQL_AWAY, NULL, "cannot be reached: %.*s",
                 (int)strcspn(why, "\n"), why);
    wsc_postgres_disconnect(postgres);
}

static void lose_as_libpq_says(WscPostgres *postgres) {
    wsc_postgres_lose(postgres, PQerrorMessage(postgres->connection));
}

static void ignore_notice(void *data G_GNUC_UNUSED, const char *message G_GNUC_UNUSED) {
}

void wsc_postgres_connect(WscPostgres *postgres) {
    /* The URL may override those before it, which notice a broken network within ten seconds. */
    const char *const keys[] = {
        "keepalives_idle", "keepalives_interval", "tcp_user_timeout", "target_session_attrs",
        "dbname",          "client_encoding",     "application_name", NULL};
    const char *const values[] = {
        "4",           "2",    "10000",           postgres->writing ? "read-write" : NULL,
        postgres->url, "UTF8", postgres->session, NULL};
    wsc_postgres_disconnect(postgres);
    postgres->connection = PQconnectStartParams(keys, values, true);
    if (PQstatus(postgres->connection) == CONNECTION_BAD) {
        lose_as_libpq_says(postgres);
        return;
    }
    PQsetNoticeProcessor(postgres->connection, ignore_notice, NULL);
    postgres->connecting = true;
    postgres->awaited = EV_WRITE;
}

static void go_on_connecting(WscPostgres *postgres) {
    PGconn *connection = postgres->connection;
    PostgresPollingStatusType status = PQconnectPoll(connection);
    if (status == PGRES_POLLING_READING || status == PGRES_POLLING_WRITING) {
        postgres->awaited = status == PGRES_POLLING_READING ? EV_READ : EV_WRITE;
    } else if (status != PGRES_POLLING_OK || PQsetnonblocking(connection, true) != 0 ||
               !PQenterPipelineMode(connection)) {
        lose_as_libpq_says(postgres);
    } else {
        postgres->connecting = false;
        wsc_sql_do(&postgres->sql, session_settings);
        wsc_postgres_sync(postgres);
    }
}

static void expect(WscPostgres *postgres, bool sent, const WscStatement *statement) {
    if (!sent) {
        lose_as_libpq_says(postgres);
        return;
    }
    g_array_append_vals(postgres->expected, statement, 1);
    postgres->unsynced = true;
}

static void prepare(WscPostgres *postgres, const char *name, const WscStatement *statement) {
    static const Oid type_ids[] = {[WSC_SQL_TEXT] = WSC_PG_TEXT,
                                   [WSC_SQL_INTEGER] = WSC_PG_INT8,
                                   [WSC_SQL_TEXTS] = WSC_PG_TEXTS,
                                   [WSC_SQL_INTEGERS] = WSC_PG_INT8S};
    Oid types[WSC_SQL_MAX_VALUES];
    int count = (int)statement->value_count - 1;
    for (int i = 0; i < count; i++)
        types[i] = type_ids[statement->values[i + 1].type];
    expect(postgres, PQsendPrepare(postgres->connection, name, statement->text, count, types),
           &(WscStatement){0});
}

/* Values go in binary, so nothing is quoted or parsed. */
static void execute(WscPostgres *postgres, const char *name, const WscStatement *statement) {
    const char *bytes[WSC_SQL_MAX_VALUES];
    int lengths[WSC_SQL_MAX_VALUES];
    int binary[WSC_SQL_MAX_VALUES];
    int64_t integers[WSC_SQL_MAX_VALUES];
    int count = (int)statement->value_count - 1;
    for (int i = 0; i < count; i++) {
        WscSqlValue value = statement->values[i + 1];
        bool integer = value.type == WSC_SQL_INTEGER;
        integers[i] = GINT64_TO_BE(value.integer);
        bytes[i] = integer ? (const char *)&integers[i] : value.text;
        lengths[i] = integer ? (int)sizeof integers[i] : (int)value.integer;
        binary[i] = value.type != WSC_SQL_TEXT;
    }
    expect(postgres,
           PQsendQueryPrepared(postgres->connection, name, count, bytes, lengths, binary, false),
           statement);
}

void wsc_postgres_post(WscSql *sql, const WscStatement *statement) {
    WscPostgres *postgres = (WscPostgres *)sql;
    if (!postgres->connection) {
        wsc_postgres_lose(postgres, "the connection was lost");
        return;
    }
    unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(postgres->statements, statement->text));
    unsigned number = known ? known : ++postgres->prepared;
    char name[16];
    snprintf(name, sizeof name, "%u", number);
    if (!known) {
        g_hash_table_insert(postgres->statements, (void *)statement->text,
                            GUINT_TO_POINTER(number));
        prepare(postgres, name, statement);
    }
    if (!sql->fault)
        execute(postgres, name, statement);
}

static void flush(WscPostgres *postgres) {
    int unsent = PQflush(postgres->connection);
    if (unsent < 0)
        lose_as_libpq_says(postgres);
    else
        postgres->awaited = unsent ? EV_READ | EV_WRITE : EV_READ;
}

void wsc_postgres_sync(WscPostgres *postgres) {
    if (!postgres->unsynced)
        return;
    expect(postgres, PQpipelineSync(postgres->connection), &(WscStatement){0});
    postgres->unsynced = false;
    if (postgres->connection)
        flush(postgres);
}

static void take_error(WscPostgres *postgres, const PGresult *result) {
    /* A lost connection, a deadlock, a shortage, a shutdown, a lock held long, or a standby. */
    static const char *const passing[] = {"08", "40", "53", "57", "55P03", "25006"};
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state || !message) {
        wsc_postgres_lose(postgres, PQresultErrorMessage(result));
        return;
    }
    WscSqlFault fault = WSC_SQL_BROKEN;
    for (size_t i = 0; i < G_N_ELEMENTS(passing); i++)
        if (g_str_has_prefix(state, passing[i]))
            fault = WSC_SQL_AWAY;
    wsc_sql_fail(&postgres->sql, fault, NULL, "says: %s", message);
    /* The server skips the rest of the transaction, and with it the preparing of statements. */
    g_hash_table_remove_all(postgres->statements);
}

static void take_result(WscPostgres *postgres, PGresult *result) {
    WscStatement posted = g_array_index(postgres->expected, WscStatement, postgres->answered);
    postgres->answered++;
    if (PQresultStatus(result) == PGRES_FATAL_ERROR) {
        take_error(postgres, result);
        return;
    }
    if (posted.changed)
        *posted.changed = wsc_sql_integer(PQcmdTuples(result));
    for (int r = 0; posted.visit && r < PQntuples(result); r++) {
        const char *row[WSC_SQL_MAX_COLUMNS];
        for (int c = 0; c < PQnfields(result); c++)
            row[c] = PQgetisnull(result, r, c) ? NULL : PQgetvalue(result, r, c);
        posted.visit(posted.data, row);
    }
}

void wsc_postgres_advance(WscPostgres *postgres) {
    if (postgres->connecting) {
        go_on_connecting(postgres);
        return;
    }
    if (!PQconsumeInput(postgres->connection)) {
        lose_as_libpq_says(postgres);
        return;
    }
    flush(postgres);
    while (postgres->answered < postgres->expected->len && !PQisBusy(postgres->connection)) {
        PGresult *result = PQgetResult(postgres->connection);
        if (result) /* NULL stands between two statements' results */
            take_result(postgres, result);
        else if (PQstatus(postgres->connection) == CONNECTION_BAD)
            lose_as_libpq_says(postgres);
        PQclear(result);
    }
    if (postgres->answered == postgres->expected->len) {
        g_array_set_size(postgres->expected, 0);
        postgres->answered = 0;
        postgres->awaited = 0;
    }
}

void wsc_postgres_block(WscPostgres *postgres, double limit) {
    double deadline = wsc_clock() + limit;
    while (postgres->awaited) {
        struct pollfd watch = {PQsocket(postgres->connection),
                               (postgres->awaited & EV_READ ? POLLIN : 0) |
                                   (postgres->awaited & EV_WRITE ? POLLOUT : 0),
                               0};
        if (poll(&watch, 1, 1000) > 0)
            wsc_postgres_advance(postgres);
        else if (wsc_clock() > deadline)
            wsc_postgres_lose(postgres, "it does not answer");
    }
}

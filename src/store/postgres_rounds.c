/* Rounds in PostgreSQL, on the event loop. A round is sent whole and is one implicit transaction,
 * so it takes one trip. After any fault, the next attempt begins with a new connection. */
#include "store/postgres.h"

#include <inttypes.h>

static void listen_for_runs(WscPostgres *postgres) {
    wsc_sql_do(&postgres->sql, "LISTEN wsc");
}

/* A fault that has come already is told this way too, since it must come from the loop. */
static void set_deadline(WscPostgres *postgres, int seconds) {
    struct timeval limit = {postgres->sql.fault ? 0 : seconds, 0};
    evtimer_add(postgres->deadline, &limit);
}

static void send_round(WscPostgres *postgres) {
    wsc_round_post(&postgres->sql, postgres->round);
    wsc_postgres_sync(postgres);
    postgres->round_sent = true;
    set_deadline(postgres, WSC_POSTGRES_ROUND_LIMIT);
}

/* The server may not know that the last connection is gone, and may even be running its round. */
static void send_round_after_connecting(WscPostgres *postgres) {
    wsc_sql_do(&postgres->sql,
               "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
               " WHERE application_name = $1 AND pid <> pg_backend_pid()",
               WSC_TEXT(postgres->session));
    listen_for_runs(postgres);
    wsc_postgres_sync(postgres);
    send_round(postgres);
}

/* Whether the round that was started is over, for better or worse. */
static bool conclude(WscPostgres *postgres) {
    if (postgres->awaited)
        return false;
    if (!postgres->sql.fault && !postgres->round_sent) {
        send_round_after_connecting(postgres);
        if (postgres->awaited)
            return false;
    }
    if (postgres->sql.fault)
        wsc_postgres_disconnect(postgres);
    postgres->round = NULL;
    evtimer_del(postgres->deadline);
    return true;
}

static bool take_announcements(WscPostgres *postgres) {
    bool announced = false;
    PGnotify *notice;
    while ((notice = PQnotifies(postgres->connection))) {
        announced |= notice->be_pid != PQbackendPID(postgres->connection) &&
                     wsc_sql_integer(notice->extra) == postgres->hooks.driver->scenario;
        PQfreemem(notice);
    }
    return announced;
}

static void on_socket(evutil_socket_t socket, short what, void *data);

static void watch_socket(WscPostgres *postgres) {
    if (!postgres->connection)
        return;
    short wanted = postgres->awaited ? postgres->awaited : EV_READ;
    if (event_pending(postgres->watch, EV_READ | EV_WRITE, NULL) == wanted)
        return;
    event_del(postgres->watch);
    event_assign(postgres->watch, postgres->hooks.loop, PQsocket(postgres->connection),
                 wanted | EV_PERSIST, on_socket, postgres);
    event_add(postgres->watch, NULL);
}

static void on_socket(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscPostgres *postgres = data;
    if (postgres->connecting) /* libpq may move to another socket */
        event_del(postgres->watch);
    wsc_postgres_advance(postgres);
    if (!postgres->round) /* a connection lost while idle is the next round's to make again */
        wsc_sql_abandon(&postgres->sql);
    bool announced = take_announcements(postgres);
    bool done = postgres->round && conclude(postgres);
    watch_socket(postgres);
    if (announced)
        postgres->hooks.announced(postgres->hooks.data);
    if (done)
        postgres->hooks.done(postgres->hooks.data);
}

static void on_deadline(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    WscPostgres *postgres = data;
    wsc_postgres_lose(postgres, "it does not answer");
    conclude(postgres);
    postgres->hooks.done(postgres->hooks.data);
}

void wsc_postgres_attach(WscSql *sql, const WscSqlHooks *hooks) {
    WscPostgres *postgres = (WscPostgres *)sql;
    postgres->hooks = *hooks;
    postgres->watch = event_new(hooks->loop, -1, 0, on_socket, postgres);
    postgres->deadline = evtimer_new(hooks->loop, on_deadline, postgres);
    g_free(postgres->session);
    postgres->session = g_strdup_printf("wsc %" PRId64, hooks->driver->id);
    wsc_sql_do(sql, "SELECT set_config('application_name', $1, false)",
               WSC_TEXT(postgres->session));
    listen_for_runs(postgres);
}

void wsc_postgres_detach(WscSql *sql) {
    WscPostgres *postgres = (WscPostgres *)sql;
    g_clear_pointer(&postgres->watch, event_free);
    g_clear_pointer(&postgres->deadline, event_free);
    postgres->hooks = (WscSqlHooks){0};
}

void wsc_postgres_start(WscSql *sql, WscRound *round) {
    WscPostgres *postgres = (WscPostgres *)sql;
    postgres->round = round;
    postgres->round_sent = false;
    if (postgres->connection) {
        send_round(postgres);
    } else {
        round->repeated = true; /* nothing was heard meanwhile, just as after a fault */
        wsc_postgres_connect(postgres);
        set_deadline(postgres, WSC_POSTGRES_CONNECT_LIMIT);
    }
    watch_socket(postgres);
}

void wsc_postgres_finish(WscSql *sql) {
    WscPostgres *postgres = (WscPostgres *)sql;
    event_del(postgres->watch);
    do
        wsc_postgres_block(postgres, WSC_POSTGRES_CONNECT_LIMIT);
    while (!conclude(postgres));
}

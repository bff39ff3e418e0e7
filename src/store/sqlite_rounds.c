/* Rounds in SQLite. They are made on a thread, so that calls go on while the disk is waited for. */
#include "store/sqlite.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static void hand_over(int end) {
    while (write(end, "", 1) < 0 && errno == EINTR) {
    }
}

/* False when the other end has been closed. */
static bool await_turn(int end) {
    char byte;
    ssize_t count;
    do
        count = read(end, &byte, 1);
    while (count < 0 && errno == EINTR);
    return count == 1;
}

static void *make_rounds(void *data) {
    WscSqlite *lite = data;
    WscSql *sql = &lite->sql;
    while (await_turn(lite->thread_end)) {
        wsc_sqlite_sync_commits(lite, lite->round->durable);
        wsc_sql_do(sql, sql->dialect->begin_writing);
        wsc_round_post(sql, lite->round);
        wsc_sql_do(sql, "COMMIT");
        if (!sqlite3_get_autocommit(lite->db))
            sqlite3_exec(lite->db, "ROLLBACK", NULL, NULL, NULL);
        hand_over(lite->thread_end);
    }
    return NULL;
}

static void on_answer(evutil_socket_t end, short what G_GNUC_UNUSED, void *data) {
    WscSqlite *lite = data;
    await_turn(end);
    lite->hooks.done(lite->hooks.data);
}

void wsc_sqlite_attach(WscSql *sql, const WscSqlHooks *hooks) {
    WscSqlite *lite = (WscSqlite *)sql;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        wsc_sql_fail(sql, WSC_SQL_BROKEN, NULL, "cannot be used: %s", g_strerror(errno));
        return;
    }
    lite->hooks = *hooks;
    lite->loop_end = ends[0];
    lite->thread_end = ends[1];
    lite->lock_wait = 1; /* the journal decides how often to try again */
    lite->answer = event_new(hooks->loop, lite->loop_end, EV_READ | EV_PERSIST, on_answer, lite);
    event_add(lite->answer, NULL);
    lite->thread = g_thread_new("store", make_rounds, lite);
}

void wsc_sqlite_detach(WscSql *sql) {
    WscSqlite *lite = (WscSqlite *)sql;
    if (!lite->thread)
        return;
    event_free(lite->answer);
    close(lite->loop_end);
    g_thread_join(g_steal_pointer(&lite->thread));
    close(lite->thread_end);
    lite->lock_wait = WSC_SQLITE_LOCK_WAIT;
    wsc_sqlite_sync_commits(lite, true);
}

void wsc_sqlite_start(WscSql *sql, WscRound *round) {
    WscSqlite *lite = (WscSqlite *)sql;
    lite->round = round;
    hand_over(lite->loop_end);
}

void wsc_sqlite_finish(WscSql *sql) {
    await_turn(((WscSqlite *)sql)->loop_end);
}

static bool add_run(WscSql *sql, const WscRound *round, const WscRunAsk *ask) {
    const WscDriver *driver = round->driver;
    int64_t added = 0;
    wsc_sql_count(sql, &added, WSC_ADD_RUN, WSC_INT(driver->scenario), WSC_TEXT(ask->id),
                  WSC_TEXT(driver->version), WSC_INT(ask->queued), WSC_INT(driver->id),
                  WSC_INT(round->stamp), WSC_TEXT(ask->inputs));
    return added;
}

void wsc_sqlite_write_runs(WscSql *sql, WscRound *round) {
    const WscDriver *driver = round->driver;
    for (guint i = 0; i < round->starts->len; i++)
        add_run(sql, round, &g_array_index(round->starts, WscRunAsk, i));
    g_autoptr(GString) lessons = g_string_new(NULL);
    for (guint i = 0; i < round->writes->len; i++) {
        WscRunWrite *write = &g_array_index(round->writes, WscRunWrite, i);
        wsc_sql_count(sql, &write->held,
                      "UPDATE wsc_runs SET calls = $5, intent = $6, status = $7, result = $8,"
                      " version = coalesce($9, version), driver = $10, updated = $11"
                      " WHERE scenario = $1 AND id = $2 AND driver = $3 AND epoch = $4",
                      WSC_INT(driver->scenario), WSC_TEXT(write->id), WSC_INT(driver->id),
                      WSC_INT(write->epoch), WSC_TEXT(write->calls), WSC_TEXT(write->intent),
                      WSC_TEXT(write->status), WSC_TEXT(write->result), WSC_TEXT(write->version),
                      WSC_INT(write->release ? 0 : driver->id), WSC_INT(round->stamp));
        if (write->held)
            g_string_append(lessons, write->lessons);
    }
    if (lessons->len)
        wsc_sql_do(sql, WSC_ADD_LESSONS, WSC_INT(driver->scenario), WSC_INT(driver->id),
                   WSC_INT(round->stamp), WSC_TEXT(lessons->str));
}

void wsc_sqlite_claim_runs(WscSql *sql, WscRound *round) {
    const WscDriver *driver = round->driver;
    for (guint i = 0; i < round->claims->len; i++) {
        WscRunAsk *ask = &g_array_index(round->claims, WscRunAsk, i);
        if (!add_run(sql, round, ask))
            wsc_sql_do(sql,
                       "UPDATE wsc_runs SET driver = $4, epoch = epoch + 1, queued = queued | $5"
                       " WHERE scenario = $1 AND id = $2 AND inputs = $3 AND status IS NULL"
                       " AND " WSC_UNHELD,
                       WSC_INT(driver->scenario), WSC_TEXT(ask->id), WSC_TEXT(ask->inputs),
                       WSC_INT(driver->id), WSC_INT(ask->queued));
        wsc_sql_read(sql, wsc_round_keep_answer, ask, WSC_FIND_RUN, WSC_INT(driver->scenario),
                     WSC_TEXT(ask->id));
    }
}

void wsc_sqlite_take_runs(WscSql *sql, WscRound *round) {
    const WscDriver *driver = round->driver;
    wsc_sql_read(sql, wsc_round_keep_taken, round,
                 "SELECT " WSC_RUN_COLUMNS " FROM wsc_runs r WHERE scenario = $1 AND version = $2"
                 " AND number > $4 AND " WSC_IN_QUEUE " AND " WSC_UNHELD
                 " ORDER BY number LIMIT $3",
                 WSC_INT(driver->scenario), WSC_TEXT(driver->version), WSC_INT(round->take),
                 WSC_INT(round->take_after));
    for (guint i = 0; i < round->taken->len; i++) {
        WscRunRow *row = &g_array_index(round->taken, WscRunRow, i);
        row->epoch++;
        wsc_sql_do(sql, "UPDATE wsc_runs SET driver = $2, epoch = $3 WHERE number = $1",
                   WSC_INT(row->number), WSC_INT(driver->id), WSC_INT(row->epoch));
    }
}

void wsc_sqlite_dismiss_silent(WscSql *sql, WscRound *round) {
    wsc_sql_do(sql, "DELETE FROM wsc_drivers WHERE scenario = $1 AND expires < wsc_now()",
               WSC_INT(round->driver->scenario));
}

#include "store/round.h"

#include <string.h>

static GArray *new_array(WscRound *round, size_t size) {
    return wsc_arena_adopt(round->arena, g_array_new(false, false, size),
                           (GDestroyNotify)g_array_unref);
}

WscRound *wsc_round_new(const WscDriver *driver) {
    WscArena *arena = wsc_arena_new();
    WscRound *round = wsc_arena_new0(arena, WscRound, 1);
    round->arena = arena;
    round->driver = driver;
    round->starts = new_array(round, sizeof(WscRunAsk));
    round->writes = new_array(round, sizeof(WscRunWrite));
    round->claims = new_array(round, sizeof(WscRunAsk));
    round->finds = new_array(round, sizeof(WscRunAsk));
    round->taken = new_array(round, sizeof(WscRunRow));
    round->backlog_asks = new_array(round, sizeof(WscBacklogAsk));
    round->dead = new_array(round, sizeof(int64_t));
    round->peers = new_array(round, sizeof(WscPeer));
    round->log = (WscLogPage){arena, new_array(round, sizeof(WscLogEntry))};
    return round;
}

void wsc_round_free(WscRound *round) {
    if (round)
        wsc_arena_free(round->arena);
}

static bool is_ascii(const char *text, size_t length) {
    uint64_t bits = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        bits |= word;
    }
    for (; at < length; at++)
        bits |= (unsigned char)text[at];
    return !(bits & 0x8080808080808080U);
}

const char *wsc_round_text(WscRound *round, const char *text) {
    if (!text)
        return NULL;
    size_t length = strlen(text);
    if (is_ascii(text, length))
        return wsc_arena_copy(round->arena, text, length);
    return wsc_arena_adopt(round->arena, g_utf8_make_valid(text, length), g_free);
}

void wsc_round_keep_answer(void *data, const char *const *row) {
    WscRunAsk *ask = data;
    ask->row = wsc_run_row(row, ask->arena);
}

void wsc_round_keep_taken(void *data, const char *const *row) {
    WscRound *round = data;
    WscRunRow run = wsc_run_row(row, round->arena);
    g_array_append_val(round->taken, run);
}

static void keep_peer(void *data, const char *const *row) {
    WscRound *round = data;
    WscPeer peer = {wsc_sql_integer(row[0]), wsc_arena_text(round->arena, row[1]),
                    wsc_arena_text(round->arena, row[2])};
    g_array_append_val(round->peers, peer);
}

static void keep_backlog(void *data, const char *const *row) {
    *(WscBacklog *)data = (WscBacklog){row[0] != NULL, row[1] || row[2]};
}

static void remove_driver(WscSql *sql, int64_t id) {
    wsc_sql_do(sql, "DELETE FROM wsc_drivers WHERE id = $1", WSC_INT(id));
}

static void renew_lease(WscSql *sql, WscRound *round) {
    const WscDriver *driver = round->driver;
    wsc_sql_do(sql,
               "INSERT INTO wsc_drivers (id, scenario, process, joined, expires, note)"
               " VALUES ($1, $2, $3, wsc_now(), wsc_now() + $4, $5)"
               " ON CONFLICT (id) DO UPDATE SET expires = excluded.expires, note = excluded.note",
               WSC_INT(driver->id), WSC_INT(driver->scenario), WSC_TEXT(driver->process),
               WSC_INT(driver->lease), WSC_TEXT(round->note));
    for (guint i = 0; i < round->dead->len; i++)
        remove_driver(sql, g_array_index(round->dead, int64_t, i));
    if (round->dismiss)
        sql->dialect->dismiss_silent(sql, round);
}

static void trade_news(WscSql *sql, WscRound *round) {
    int64_t scenario = round->driver->scenario;
    wsc_sql_read(
        sql, keep_peer, round,
        "SELECT id, process, note FROM wsc_drivers WHERE scenario = $1 ORDER BY joined, id",
        WSC_INT(scenario));
    wsc_sql_do(sql, sql->dialect->order_lessons, WSC_INT(scenario));
    if (round->snapshot)
        wsc_log_keep_snapshot(sql, scenario, round->mark, round->snapshot);
    if (round->reads_log)
        wsc_log_fetch(sql, scenario, round->mark, &round->log);
}

#define QUEUED_WITH_VERSION(comparison)                                                            \
    "(SELECT min(version) FROM wsc_runs WHERE scenario = $1 AND version " comparison               \
    " $2 AND " WSC_IN_QUEUE ")"

static void count_backlog(WscSql *sql, WscRound *round) {
    static const char statement[] = "SELECT " QUEUED_WITH_VERSION("=") ", " QUEUED_WITH_VERSION(
        "<") ", " QUEUED_WITH_VERSION(">");
    wsc_sql_read(sql, keep_backlog, &round->backlog, statement, WSC_INT(round->driver->scenario),
                 WSC_TEXT(round->driver->version));
}

static bool releases_runs(const WscRound *round) {
    for (guint i = 0; i < round->writes->len; i++)
        if (g_array_index(round->writes, WscRunWrite, i).release)
            return true;
    return false;
}

static void remove_forgotten(WscSql *sql, const WscRound *round) {
    for (guint i = 0; i < round->writes->len; i++) {
        const WscRunWrite *write = &g_array_index(round->writes, WscRunWrite, i);
        if (write->forget)
            wsc_sql_do(sql,
                       "DELETE FROM wsc_runs WHERE scenario = $1 AND id = $2 AND driver = $3 AND "
                       "epoch = $4",
                       WSC_INT(round->driver->scenario), WSC_TEXT(write->id),
                       WSC_INT(round->driver->id), WSC_INT(write->epoch));
    }
}

static void clear_answers(WscRound *round) {
    for (guint i = 0; i < round->writes->len; i++)
        g_array_index(round->writes, WscRunWrite, i).held = false;
    g_array_set_size(round->taken, 0);
    g_array_set_size(round->peers, 0);
    g_array_set_size(round->log.entries, 0);
}

void wsc_round_post(WscSql *sql, WscRound *round) {
    const WscDialect *dialect = sql->dialect;
    clear_answers(round);
    if (round->tick)
        renew_lease(sql, round);
    dialect->write_runs(sql, round);
    remove_forgotten(sql, round);
    if (round->claims->len)
        dialect->claim_runs(sql, round);
    if (round->take)
        dialect->take_runs(sql, round);
    for (guint i = 0; i < round->finds->len; i++) {
        WscRunAsk *ask = &g_array_index(round->finds, WscRunAsk, i);
        wsc_sql_read(sql, wsc_round_keep_answer, ask, WSC_FIND_RUN,
                     WSC_INT(round->driver->scenario), WSC_TEXT(ask->id));
    }
    if (round->backlog_asks->len)
        count_backlog(sql, round);
    if (round->tick)
        trade_news(sql, round);
    if (round->leave)
        remove_driver(sql, round->driver->id);
    if (round->leave || releases_runs(round))
        wsc_sql_do(sql, dialect->announce, WSC_INT(round->driver->scenario));
}

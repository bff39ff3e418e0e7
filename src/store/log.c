/* The log of lessons. Its positions only grow, and become visible in order, so a reader needs to
 * remember just the last one that it saw. */
#include "store/tables.h"

static void keep_entry(void *data, const char *const *row) {
    WscLogPage *page = data;
    WscLogEntry entry = {wsc_sql_integer(row[0]), wsc_sql_integer(row[1]), wsc_sql_integer(row[2]),
                         wsc_arena_text(page->arena, row[3])};
    g_array_append_val(page->entries, entry);
}

/* One statement, so that the snapshot and the lessons after it are of one moment. */
void wsc_log_fetch(WscSql *sql, int64_t scenario, WscLogMark mark, WscLogPage *page) {
    wsc_sql_read(sql, keep_entry, page,
                 "SELECT position, generation, 0, snapshot FROM wsc_scenarios"
                 " WHERE key = $1 AND generation <> $2"
                 " UNION ALL SELECT * FROM (SELECT position, 0, driver, lessons FROM wsc_lessons"
                 "  WHERE scenario = $1 AND position > (SELECT CASE generation WHEN $2 THEN $3"
                 "   ELSE s.position END FROM wsc_scenarios s WHERE key = $1)"
                 "  ORDER BY position LIMIT $4) later"
                 " ORDER BY 1",
                 WSC_INT(scenario), WSC_INT(mark.generation), WSC_INT(mark.position),
                 WSC_INT(WSC_PAGE_ROWS));
}

bool wsc_log_deliver(const WscLogPage *page, WscLogReader *reader, int64_t own_driver,
                     WscDiags *diags) {
    bool restarted = false;
    for (guint i = 0; i < page->entries->len; i++) {
        const WscLogEntry *entry = &g_array_index(page->entries, WscLogEntry, i);
        if (entry->generation) {
            if (!reader->restart(reader->data, entry->text, diags))
                return false;
            reader->mark.generation = entry->generation;
            restarted = true;
        } else {
            bool own = !restarted && own_driver && entry->driver == own_driver;
            if (!reader->lessons(reader->data, entry->text, own, diags))
                return false;
        }
        reader->mark.position = entry->position;
    }
    return true;
}

void wsc_log_keep_snapshot(WscSql *sql, int64_t scenario, WscLogMark mark, const char *snapshot) {
    wsc_sql_do(sql, sql->dialect->keep_snapshot, WSC_INT(scenario), WSC_INT(mark.generation),
               WSC_INT(mark.position), WSC_TEXT(snapshot));
}

void wsc_log_lock(WscSql *sql, int64_t scenario) {
    wsc_sql_do(sql, "UPDATE wsc_scenarios SET generation = generation WHERE key = $1",
               WSC_INT(scenario));
    wsc_sql_do(sql, sql->dialect->order_lessons, WSC_INT(scenario));
}

void wsc_log_try_ordering(WscStore *store) {
    wsc_sql_do(store->sql, store->sql->dialect->order_lessons, WSC_INT(store->scenario));
    wsc_sql_wait(store->sql);
    wsc_sql_abandon(store->sql);
}

bool wsc_store_read_log(WscStore *store, WscLogReader *reader, WscDiags *diags) {
    wsc_log_try_ordering(store);
    int64_t own_driver = reader->mark.generation ? store->driver : 0;
    for (bool more = true; more;) {
        g_autoptr(WscArena) arena = wsc_arena_new();
        g_autoptr(GArray) entries = g_array_new(false, false, sizeof(WscLogEntry));
        WscLogPage page = {arena, entries};
        wsc_log_fetch(store->sql, store->scenario, reader->mark, &page);
        if (!wsc_sql_end(store->sql, diags) || !wsc_log_deliver(&page, reader, own_driver, diags))
            return false;
        more = entries->len >= WSC_PAGE_ROWS;
    }
    if (store->access == WSC_STORE_READ)
        return true;
    g_autofree char *snapshot = reader->snapshot(reader->data);
    if (snapshot)
        wsc_log_keep_snapshot(store->sql, store->scenario, reader->mark, snapshot);
    return wsc_sql_end(store->sql, diags);
}

typedef struct {
    WscLessonsVisitor *visit;
    void *data;
    WscDiags *diags;
    int64_t position;
    int rows;
    bool failed;
} History;

static void visit_lessons(void *data, const char *const *row) {
    History *history = data;
    history->position = wsc_sql_integer(row[0]);
    history->rows++;
    if (!history->failed)
        history->failed = !history->visit(history->data, row[1], history->diags);
}

bool wsc_store_history(WscStore *store, WscLessonsVisitor *visit, void *data, WscDiags *diags) {
    wsc_log_try_ordering(store);
    History history = {.visit = visit, .data = data, .diags = diags};
    do {
        history.rows = 0;
        wsc_sql_read(store->sql, visit_lessons, &history,
                     "SELECT position, lessons FROM wsc_lessons"
                     " WHERE scenario = $1 AND position > $2 ORDER BY position LIMIT $3",
                     WSC_INT(store->scenario), WSC_INT(history.position),
                     WSC_INT(WSC_HISTORY_PAGE_ROWS));
        if (!wsc_sql_end(store->sql, diags) || history.failed)
            return false;
    } while (history.rows == WSC_HISTORY_PAGE_ROWS);
    return true;
}

bool wsc_store_append_lessons(WscStore *store, const char *lessons, WscDiags *diags) {
    if (!*lessons)
        return true;
    g_autofree char *valid = g_utf8_make_valid(lessons, -1);
    wsc_sql_begin_writing(store->sql);
    wsc_log_lock(store->sql, store->scenario);
    wsc_sql_do(store->sql, WSC_ADD_LESSONS, WSC_INT(store->scenario), WSC_INT(0),
               WSC_INT(g_get_real_time()), WSC_TEXT(valid));
    return wsc_sql_end(store->sql, diags);
}

bool wsc_store_reset_experience(WscStore *store, WscDiags *diags) {
    WscSql *sql = store->sql;
    wsc_sql_begin_writing(sql);
    wsc_log_lock(sql, store->scenario);
    wsc_sql_do(sql, "DELETE FROM wsc_lessons WHERE scenario = $1", WSC_INT(store->scenario));
    wsc_sql_do(sql,
               "UPDATE wsc_scenarios SET generation = generation + 1, position = 0, snapshot = ''"
               " WHERE key = $1",
               WSC_INT(store->scenario));
    return wsc_sql_end(sql, diags);
}

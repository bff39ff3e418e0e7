/* What is done to runs outside a journal: listing, queueing, settling and pruning. */
#include "store/process.h"
#include "store/tables.h"

static const char *column_text(const char *column, WscArena *arena) {
    return arena && column ? wsc_arena_text(arena, column) : column;
}

static double column_seconds(const char *column) {
    return (double)wsc_sql_integer(column) / G_USEC_PER_SEC;
}

WscRunRow wsc_run_row(const char *const *row, WscArena *arena) {
    return (WscRunRow){
        .record.id = column_text(row[0], arena),
        .record.inputs = column_text(row[1], arena),
        .record.version = column_text(row[2], arena),
        .record.status = column_text(row[3], arena),
        .record.result = column_text(row[4], arena),
        .record.calls = column_text(row[5], arena),
        .record.intent = column_text(row[6], arena),
        .record.queued = wsc_sql_integer(row[7]),
        .record.started = column_seconds(row[8]),
        .record.updated = column_seconds(row[9]),
        .number = wsc_sql_integer(row[10]),
        .driver = wsc_sql_integer(row[11]),
        .epoch = wsc_sql_integer(row[12]),
        .process = column_text(row[13], arena),
        .record.driven = row[13] != NULL,
    };
}

/* Rows are kept and then visited, so that a slow visitor holds nothing open in the database. */
typedef struct {
    WscArena *arena;
    GArray *rows;
} Page;

static void keep_row(void *data, const char *const *row) {
    Page *page = data;
    WscRunRow run = wsc_run_row(row, page->arena);
    g_array_append_val(page->rows, run);
}

static void fetch_page(WscStore *store, const WscRunFilter *filter, int64_t after, Page *page) {
    if (filter->id) {
        g_autofree char *id = g_utf8_make_valid(filter->id, -1);
        wsc_sql_read(store->sql, keep_row, page, WSC_FIND_RUN, WSC_INT(store->scenario),
                     WSC_TEXT(id));
        return;
    }
    wsc_sql_read(store->sql, keep_row, page,
                 "SELECT " WSC_RUN_COLUMNS " FROM wsc_runs r WHERE number > $1 AND scenario = $2"
                 " AND updated >= $3 AND ($4 IS NULL OR status IS NULL OR status = $4)"
                 " ORDER BY number LIMIT $5",
                 WSC_INT(after), WSC_INT(store->scenario), WSC_INT(wsc_microseconds(filter->since)),
                 WSC_TEXT(filter->state), WSC_INT(WSC_PAGE_ROWS));
}

static bool passes(const WscRunFilter *filter, const WscRunRecord *record) {
    return record->updated >= filter->since &&
           (!filter->state || g_str_equal(filter->state, wsc_run_record_state(record)));
}

bool wsc_store_visit_runs(WscStore *store, const WscRunFilter *filter, WscRunVisitor *visit,
                          void *data, WscDiags *diags) {
    g_autofree char *self = wsc_process_identity();
    size_t errors = wsc_diags_errors(diags);
    int64_t after = 0;
    for (bool more = true; more;) {
        g_autoptr(WscArena) arena = wsc_arena_new();
        g_autoptr(GArray) rows = g_array_new(false, false, sizeof(WscRunRow));
        Page page = {arena, rows};
        fetch_page(store, filter, after, &page);
        if (!wsc_sql_end(store->sql, diags))
            return false;
        for (guint i = 0; i < rows->len; i++) {
            WscRunRow *row = &g_array_index(rows, WscRunRow, i);
            row->record.driven = row->process && !wsc_process_is_gone(self, row->process);
            if (passes(filter, &row->record) && !visit(data, &row->record, diags))
                return wsc_diags_errors(diags) == errors;
            after = row->number;
        }
        more = rows->len == WSC_PAGE_ROWS;
    }
    return true;
}

static void queue_known_run(WscStore *store, const char *version, const WscSubmission *run,
                            int64_t *same_inputs) {
    wsc_sql_read(store->sql, wsc_sql_keep_integer, same_inputs,
                 "SELECT count(*) FROM wsc_runs WHERE scenario = $1 AND id = $2 AND inputs = $3",
                 WSC_INT(store->scenario), WSC_TEXT(run->id), WSC_TEXT(run->inputs));
    wsc_sql_do(store->sql,
               "UPDATE wsc_runs SET queued = 1, version = $4 WHERE scenario = $1 AND id = $2"
               " AND inputs = $3 AND status IS NULL AND (queued = 0 OR version <> $4)",
               WSC_INT(store->scenario), WSC_TEXT(run->id), WSC_TEXT(run->inputs),
               WSC_TEXT(version));
}

bool wsc_store_submit(WscStore *store, const char *version, WscSubmission *runs, size_t count,
                      WscDiags *diags) {
    WscSql *sql = store->sql;
    g_autofree int64_t *added = g_new0(int64_t, count);
    g_autofree int64_t *same_inputs = g_new0(int64_t, count);
    int64_t now = g_get_real_time();
    wsc_sql_begin_writing(sql);
    for (size_t i = 0; i < count; i++)
        wsc_sql_count(sql, &added[i], WSC_ADD_RUN, WSC_INT(store->scenario), WSC_TEXT(runs[i].id),
                      WSC_TEXT(version), WSC_INT(true), WSC_INT(0), WSC_INT(now),
                      WSC_TEXT(runs[i].inputs));
    wsc_sql_wait(sql);
    for (size_t i = 0; i < count; i++)
        if (!added[i])
            queue_known_run(store, version, &runs[i], &same_inputs[i]);
    wsc_sql_do(sql, sql->dialect->announce, WSC_INT(store->scenario));
    if (!wsc_sql_end(sql, diags))
        return false;
    for (size_t i = 0; i < count; i++)
        runs[i].verdict = added[i]         ? WSC_RUN_NEW
                          : same_inputs[i] ? WSC_RUN_KNOWN
                                           : WSC_RUN_OTHER_INPUTS;
    return true;
}

bool wsc_store_settle(WscStore *store, const WscRunRecord *run, const char *calls,
                      WscDiags *diags) {
    WscSql *sql = store->sql;
    int64_t changed = 0;
    wsc_sql_begin_writing(sql);
    wsc_sql_count(sql, &changed,
                  "UPDATE wsc_runs SET calls = $4, intent = '', status = NULL, result = NULL,"
                  " driver = 0, epoch = epoch + 1, updated = $5"
                  " WHERE scenario = $1 AND id = $2 AND status = 'in_doubt' AND calls = $3",
                  WSC_INT(store->scenario), WSC_TEXT(run->id), WSC_TEXT(run->calls),
                  WSC_TEXT(calls), WSC_INT(g_get_real_time()));
    wsc_sql_do(sql, sql->dialect->announce, WSC_INT(store->scenario));
    if (!wsc_sql_end(sql, diags))
        return false;
    return changed || wsc_error(diags, WSC_NOWHERE, "the run %s has changed meanwhile", run->id);
}

/* A page at a time, so that running processes get their turns at the store. */
static bool prune_runs(WscStore *store, int64_t before, const char *status, int64_t *removed,
                       WscDiags *diags) {
    WscSql *sql = store->sql;
    for (int64_t after = 0;;) {
        int64_t last = 0;
        int64_t changed = 0;
        wsc_sql_read(sql, wsc_sql_keep_integer, &last,
                     "SELECT max(number) FROM (SELECT number FROM wsc_runs"
                     " WHERE number > $1 AND scenario = $2 ORDER BY number LIMIT $3) page",
                     WSC_INT(after), WSC_INT(store->scenario), WSC_INT(WSC_PAGE_ROWS));
        if (!wsc_sql_wait(sql) || !last)
            return wsc_sql_end(sql, diags);
        wsc_sql_count(sql, &changed,
                      "DELETE FROM wsc_runs WHERE number > $1 AND number <= $2 AND scenario = $3"
                      " AND status <> 'in_doubt' AND updated < $4 AND ($5 IS NULL OR status = $5)",
                      WSC_INT(after), WSC_INT(last), WSC_INT(store->scenario), WSC_INT(before),
                      WSC_TEXT(status));
        if (!wsc_sql_end(sql, diags))
            return false;
        *removed += changed;
        after = last;
    }
}

static bool prune_lessons(WscStore *store, int64_t before, WscDiags *diags) {
    WscSql *sql = store->sql;
    int64_t changed = 0;
    wsc_sql_begin_writing(sql);
    wsc_log_lock(sql, store->scenario);
    wsc_sql_count(sql, &changed,
                  "DELETE FROM wsc_lessons WHERE scenario = $1 AND at < $2"
                  " AND position <= (SELECT s.position FROM wsc_scenarios s WHERE key = $1)",
                  WSC_INT(store->scenario), WSC_INT(before));
    if (wsc_sql_wait(sql) && changed)
        wsc_sql_do(sql, "UPDATE wsc_scenarios SET generation = generation + 1 WHERE key = $1",
                   WSC_INT(store->scenario));
    return wsc_sql_end(sql, diags);
}

bool wsc_store_prune(WscStore *store, double before, const char *status, int64_t *removed,
                     WscDiags *diags) {
    *removed = 0;
    return prune_runs(store, wsc_microseconds(before), status, removed, diags) &&
           (status || prune_lessons(store, wsc_microseconds(before), diags));
}

/* Copies one scenario from store to store, a page of rows at a time. */
#include "store/process.h"
#include "store/tables.h"

typedef struct {
    WscStore *from, *to;
    int64_t after; /* the last row's place in the source */
    int rows;      /* in this page */
    int64_t runs;
} Copy;

static void copy_run(void *data, const char *const *row) {
    Copy *copy = data;
    WscRunRow source = wsc_run_row(row, NULL);
    const WscRunRecord *run = &source.record;
    wsc_sql_do(copy->to->sql,
               "INSERT INTO wsc_runs (scenario, id, version, queued, driver, epoch, started,"
               " updated, status, inputs, intent, calls, result)"
               " VALUES ($1, $2, $3, $4, 0, 1, $5, $6, $7, $8, $9, $10, $11)",
               WSC_INT(copy->to->scenario), WSC_TEXT(run->id), WSC_TEXT(run->version),
               WSC_INT(run->queued), WSC_INT(wsc_microseconds(run->started)),
               WSC_INT(wsc_microseconds(run->updated)), WSC_TEXT(run->status),
               WSC_TEXT(run->inputs), WSC_TEXT(run->intent), WSC_TEXT(run->calls),
               WSC_TEXT(run->result));
    copy->after = source.number;
    copy->rows++;
    copy->runs++;
}

static void copy_lessons(void *data, const char *const *row) {
    Copy *copy = data;
    wsc_sql_do(copy->to->sql, WSC_ADD_LESSONS, WSC_INT(copy->to->scenario), WSC_INT(0),
               WSC_INT(wsc_sql_integer(row[1])), WSC_TEXT(row[2]));
    copy->after = wsc_sql_integer(row[0]);
    copy->rows++;
}

/* The query takes the scenario, the place to go on after, and the size of a page. */
static void copy_pages(Copy *copy, WscSqlVisitor *copy_row, int page_rows, const char *query) {
    copy->after = 0;
    do {
        copy->rows = 0;
        wsc_sql_read(copy->from->sql, copy_row, copy, query, WSC_INT(copy->from->scenario),
                     WSC_INT(copy->after), WSC_INT(page_rows));
    } while (wsc_sql_wait(copy->from->sql) && wsc_sql_wait(copy->to->sql) &&
             copy->rows == page_rows);
}

static void copy_snapshot(void *data, const char *const *row) {
    Copy *copy = data;
    wsc_sql_do(copy->to->sql,
               "UPDATE wsc_scenarios SET generation = generation + 1, snapshot = $2, position ="
               " (SELECT coalesce(max(l.position), 0) FROM wsc_lessons l WHERE scenario = $1)"
               " WHERE key = $1",
               WSC_INT(copy->to->scenario), WSC_TEXT(row[0]));
}

#define LESSONS(comparison)                                                                        \
    "SELECT position, at, lessons FROM wsc_lessons WHERE scenario = $1 AND position > $2"          \
    " AND position " comparison " (SELECT s.position FROM wsc_scenarios s WHERE key = $1)"         \
    " ORDER BY position LIMIT $3"

/* Lessons get new positions, so the snapshot is placed between those it covers and the rest. */
static void copy_all(Copy *copy) {
    copy_pages(copy, copy_lessons, WSC_HISTORY_PAGE_ROWS, LESSONS("<="));
    wsc_sql_read(copy->from->sql, copy_snapshot, copy,
                 "SELECT snapshot FROM wsc_scenarios WHERE key = $1",
                 WSC_INT(copy->from->scenario));
    copy_pages(copy, copy_lessons, WSC_HISTORY_PAGE_ROWS, LESSONS(">"));
    copy_pages(copy, copy_run, WSC_PAGE_ROWS,
               "SELECT " WSC_RUN_COLUMNS " FROM wsc_runs r WHERE scenario = $1 AND number > $2"
               " ORDER BY number LIMIT $3");
    wsc_sql_do(copy->to->sql, copy->to->sql->dialect->announce, WSC_INT(copy->to->scenario));
}

static bool has_nothing(WscStore *store, WscDiags *diags) {
    int64_t found = 0;
    wsc_sql_read(store->sql, wsc_sql_keep_integer, &found,
                 "SELECT count(*) FROM wsc_scenarios WHERE key = $1 AND (snapshot <> ''"
                 " OR EXISTS (SELECT 1 FROM wsc_lessons WHERE scenario = $1)"
                 " OR EXISTS (SELECT 1 FROM wsc_runs WHERE scenario = $1))",
                 WSC_INT(store->scenario));
    if (!wsc_sql_wait(store->sql))
        return wsc_sql_report(store->sql, diags);
    if (!found)
        return true;
    wsc_error(diags, WSC_NOWHERE, "the store %s already has runs or experience of %s", store->name,
              store->scenario_name);
    return wsc_hint(diags, "copy into a store that has none");
}

typedef struct {
    const char *self;
    bool found;
} Search;

static void look_for_life(void *data, const char *const *row) {
    Search *search = data;
    search->found |= !wsc_process_is_gone(search->self, row[0]);
}

/* A run that went on in both stores would make its calls twice. */
static bool is_at_rest(WscStore *store, WscDiags *diags) {
    g_autofree char *self = wsc_process_identity();
    Search search = {self, false};
    wsc_sql_read(store->sql, look_for_life, &search,
                 "SELECT process FROM wsc_drivers WHERE scenario = $1 AND expires > wsc_now()",
                 WSC_INT(store->scenario));
    if (!wsc_sql_wait(store->sql))
        return wsc_sql_report(store->sql, diags);
    if (!search.found)
        return true;
    wsc_error(diags, WSC_NOWHERE, "%s is being run on the store %s", store->scenario_name,
              store->name);
    return wsc_hint(diags, "stop wscrun there first");
}

bool wsc_store_copy(WscStore *from, WscStore *to, int64_t *runs, WscDiags *diags) {
    Copy copy = {.from = from, .to = to};
    wsc_log_try_ordering(from);
    wsc_sql_begin_reading(from->sql);
    wsc_sql_begin_writing(to->sql);
    wsc_log_lock(to->sql, to->scenario);
    bool copied = is_at_rest(from, diags) && has_nothing(to, diags);
    if (copied) {
        copy_all(&copy);
        copied = wsc_sql_end(from->sql, diags) && wsc_sql_end(to->sql, diags);
    }
    wsc_sql_abandon(from->sql);
    wsc_sql_abandon(to->sql);
    *runs = copy.runs;
    return copied;
}

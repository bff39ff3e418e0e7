#include "run/batch.h"

#include <math.h>
#include <string.h>

enum {
    /* Results that wait for a slow row before them. Past this, no more rows are started. */
    MOST_HELD_BYTES = 24 << 20,
    /* Rows are claimed ahead of their turn, so that no turn is spent waiting for the store. */
    FEWEST_AHEAD = 32,
    MOST_ROWS_AT_ONCE = 512,
};

typedef struct {
    WscBatch *batch;
    GList link;
    int line;
    bool done;
    char *result; /* NULL for an unfinished run */
} Row;

struct WscBatch {
    WscBatchSettings settings;
    WscEngine *engine;
    WscIntake *intake;
    WscDiags *diags;
    struct event *feed, *readable;
    GQueue rows;
    size_t held_bytes;
    int64_t read, finished;
    int open; /* rows that the engine has */
    double dearest;
    bool closed, exhausted, left_some;
    WscBatchState state;
};

static size_t held_size(const Row *row) {
    return sizeof *row + (row->result ? strlen(row->result) : 0);
}

static void hand_on_first(WscBatch *batch) {
    Row *row = g_queue_pop_head_link(&batch->rows)->data;
    if (row->result)
        batch->settings.result(batch->settings.data, row->line, row->result);
    batch->held_bytes -= row->done ? held_size(row) : 0;
    g_free(row->result);
    g_free(row);
}

static void settle(Row *row, const WscResult *result) {
    WscBatch *batch = row->batch;
    row->done = true;
    if (result->status == WSC_STATUS_UNFINISHED) {
        batch->left_some = true;
    } else {
        row->result = result->status == WSC_STATUS_INVALID
                          ? wsc_numbered_line(result->line, row->line)
                          : g_strdup(result->line);
        batch->finished++;
        batch->state.worst = MAX(batch->state.worst, result->status);
        batch->state.cost += result->cost;
    }
    if (result->problem)
        batch->settings.refused(batch->settings.data, row->line, result->problem);
    else
        batch->dearest = fmax(batch->dearest, result->cost);
    batch->held_bytes += held_size(row);
    while (batch->rows.head && ((Row *)batch->rows.head->data)->done)
        hand_on_first(batch);
}

static int most_ahead(const WscBatch *batch) {
    return MAX(wsc_engine_settings(batch->engine)->most_running, FEWEST_AHEAD);
}

static int rows_ahead(const WscBatch *batch) {
    return batch->open - wsc_engine_settings(batch->engine)->most_running;
}

static void on_done(void *data, const WscResult *result) {
    WscBatch *batch = ((Row *)data)->batch;
    batch->open--;
    settle(data, result);
    /* Claims are cheaper several at a time. */
    if (rows_ahead(batch) <= most_ahead(batch) / 2)
        wsc_batch_wake(batch);
}

static void start_row(WscBatch *batch, const WscBatchRow *entry) {
    static const WscJobHooks hooks = {.done = on_done};
    Row *row = g_new0(Row, 1);
    *row = (Row){.batch = batch, .link.data = row, .line = entry->line};
    g_queue_push_tail_link(&batch->rows, &row->link);
    batch->read++;
    if (!entry->problem) {
        batch->open++;
        WscJobOrder order = {
            .id = entry->id, .inputs = entry->inputs, .hooks = &hooks, .data = row};
        wsc_engine_start(batch->engine, &order);
        return;
    }
    WscResult result = {.id = entry->id, .status = WSC_STATUS_INVALID, .problem = entry->problem};
    g_autofree char *line = wsc_refusal_line(&result);
    result.line = line;
    wsc_totals_add_run(wsc_engine_totals(batch->engine), &result);
    settle(row, &result);
}

/* Each open run is reckoned to cost as much as the dearest so far, so that the budget is passed by
 * about one run however many run at once. */
static bool budget_allows(const WscBatch *batch) {
    if (isinf(batch->settings.budget) || !batch->open)
        return true;
    return batch->state.cost + batch->open * batch->dearest < batch->settings.budget &&
           !isnan(batch->dearest);
}

static bool has_room(const WscBatch *batch) {
    return rows_ahead(batch) < most_ahead(batch) && batch->held_bytes < MOST_HELD_BYTES &&
           budget_allows(batch) && !batch->settings.congested(batch->settings.data);
}

/* False if there is no row to be had now. */
static bool take_row(WscBatch *batch) {
    WscBatchRow entry;
    WscRowsStatus status = wsc_intake_next(batch->intake, false, &entry, batch->diags);
    batch->exhausted = status == WSC_ROWS_END;
    batch->state.over_budget =
        status == WSC_ROWS_ROW && batch->state.cost >= batch->settings.budget;
    if (status == WSC_ROWS_WAIT)
        event_add(batch->readable, NULL);
    else if (status != WSC_ROWS_ROW || batch->state.over_budget)
        batch->closed = true;
    else
        start_row(batch, &entry);
    return status == WSC_ROWS_ROW;
}

static void feed(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscBatch *batch = data;
    for (int taken = 0; !batch->closed && has_room(batch) && take_row(batch); taken++) {
        if (taken == MOST_ROWS_AT_ONCE) {
            event_add(batch->feed, &(struct timeval){0});
            break;
        }
    }
    if (batch->closed && !batch->open)
        batch->settings.ended(batch->settings.data);
}

WscBatch *wsc_batch_new(struct event_base *loop, WscEngine *engine, WscIntake *intake,
                        const WscBatchSettings *settings, WscDiags *diags) {
    WscBatch *batch = g_new0(WscBatch, 1);
    *batch = (WscBatch){
        .settings = *settings,
        .engine = engine,
        .intake = intake,
        .diags = diags,
        .feed = evtimer_new(loop, feed, batch),
        .readable =
            event_new(loop, wsc_rows_descriptor(wsc_intake_rows(intake)), EV_READ, feed, batch),
        .dearest = NAN,
    };
    wsc_batch_wake(batch);
    return batch;
}

void wsc_batch_free(WscBatch *batch) {
    while (batch->rows.head)
        hand_on_first(batch);
    event_free(batch->feed);
    event_free(batch->readable);
    g_free(batch);
}

void wsc_batch_wake(WscBatch *batch) {
    event_active(batch->feed, 0, 0);
}

void wsc_batch_stop(WscBatch *batch) {
    batch->closed = true;
    wsc_engine_stop(batch->engine);
    wsc_batch_wake(batch);
}

WscBatchState wsc_batch_state(const WscBatch *batch) {
    WscBatchState state = batch->state;
    state.share = wsc_rows_progress(wsc_intake_rows(batch->intake)) * (double)batch->finished /
                  (double)MAX(batch->read, 1);
    state.complete = batch->exhausted && !batch->open && !batch->left_some;
    return state;
}

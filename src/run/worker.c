#include "run/worker.h"

#include "base/clock.h"

/* Where runs take less than this many seconds, the trip to the store for each next one would show.
 * Slower runs are not taken ahead, since another worker could be driving them. */
static const double BRISK_RUN = 0.1;

struct WscWorker {
    WscWorkerSettings settings;
    WscEngine *engine;
    struct event *look;
    size_t asked; /* how many runs the take under way may bring */
    int open;
    int ended; /* since lap_start */
    double lap_start;
    bool brisk;       /* the last lap, of two runs for each turn, was quick */
    bool asking;      /* the journal will call back */
    bool may_be_more; /* runs may be waiting in the store */
    bool may_be_drained;
    bool stopping;
};

static int turns(const WscWorker *worker) {
    return wsc_engine_settings(worker->engine)->most_running;
}

static void count_ending(WscWorker *worker) {
    if (++worker->ended < 2 * turns(worker))
        return;
    double now = wsc_clock();
    worker->brisk = now - worker->lap_start < 2 * BRISK_RUN;
    worker->lap_start = now;
    worker->ended = 0;
}

static int room_for_runs(const WscWorker *worker) {
    bool ahead = worker->brisk && wsc_clock() - worker->lap_start < 2 * BRISK_RUN;
    return (ahead ? 2 : 1) * turns(worker) - wsc_engine_load(worker->engine);
}

static void on_done(void *data, const WscResult *result) {
    WscWorker *worker = data;
    worker->open--;
    count_ending(worker);
    worker->may_be_drained = true;
    if (result->line && worker->settings.result)
        worker->settings.result(worker->settings.data, result);
    wsc_worker_wake(worker);
}

static void on_claimed(void *data, WscClaimVerdict verdict G_GNUC_UNUSED, WscClaim *claim,
                       const WscRunRecord *record) {
    static const WscJobHooks hooks = {.done = on_done};
    WscWorker *worker = data;
    worker->open++;
    wsc_engine_adopt(worker->engine, claim, record, &hooks, worker);
}

static void on_taken(void *data, size_t count) {
    WscWorker *worker = data;
    worker->asking = false;
    worker->may_be_more |= count == worker->asked;
    wsc_worker_wake(worker);
}

static void on_backlog(void *data, WscBacklog backlog) {
    WscWorker *worker = data;
    worker->asking = false;
    if (backlog.this_version)
        wsc_worker_wake(worker);
    else
        worker->settings.drained(worker->settings.data);
}

static void look(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscWorker *worker = data;
    const WscWorkerSettings *settings = &worker->settings;
    WscJournal *journal = wsc_engine_journal(worker->engine);
    int room = room_for_runs(worker);
    if (worker->asking)
        return;
    if (worker->stopping) {
        if (!worker->open && settings->stopped)
            settings->stopped(settings->data);
    } else if (worker->may_be_more) {
        if (room <= 0 || (settings->congested && settings->congested(settings->data)))
            return;
        worker->asking = true;
        worker->may_be_more = false;
        worker->asked = (size_t)room;
        wsc_journal_take(journal, worker->asked, on_claimed, on_taken, worker);
    } else if (settings->drained && worker->may_be_drained && !worker->open) {
        worker->asking = true;
        worker->may_be_drained = false;
        wsc_journal_backlog(journal, on_backlog, worker);
    }
}

static void on_change(void *data) {
    WscWorker *worker = data;
    worker->may_be_more = worker->may_be_drained = true;
    wsc_worker_wake(worker);
}

WscWorker *wsc_worker_new(struct event_base *loop, WscEngine *engine,
                          const WscWorkerSettings *settings) {
    WscWorker *worker = g_new0(WscWorker, 1);
    worker->settings = *settings;
    worker->engine = engine;
    worker->look = event_new(loop, -1, 0, look, worker);
    wsc_engine_on_change(engine, on_change, worker);
    on_change(worker);
    return worker;
}

void wsc_worker_free(WscWorker *worker) {
    event_free(worker->look);
    g_free(worker);
}

void wsc_worker_wake(WscWorker *worker) {
    event_active(worker->look, 0, 0);
}

void wsc_worker_stop(WscWorker *worker) {
    worker->stopping = true;
    wsc_worker_wake(worker);
}

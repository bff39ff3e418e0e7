/* Takes runs in, claims them and gives each its turn. */
#include "base/timer.h"
#include "run/identity.h"
#include "run/job.h"

static const double FIRST_RETRY_PAUSE = 0.005, LONGEST_RETRY_PAUSE = 0.5;

static void claim(WscJob *job, const char *stored_inputs);

void wsc_job_notice(WscJob *job, const char *format, ...) {
    const WscObserver *observer = &job->engine->settings.observer;
    if (!observer->notice)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *news = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strdup_printf("run %s %s", job->id, news);
    observer->notice(observer->data, message);
}

void wsc_job_yield_turn(WscJob *job) {
    if (!job->drive.has_turn)
        return;
    job->drive.has_turn = false;
    job->engine->running--;
    if (job->engine->waiting.length)
        event_active(job->engine->dispatch, 0, 0);
}

static void clear_drive(WscJob *job) {
    WscDrive *drive = &job->drive;
    if (job->stage == WSC_JOB_WAITING)
        g_queue_unlink(&job->engine->waiting, &job->in_waiting);
    wsc_job_cancel_call(job);
    job->stage = WSC_JOB_CLAIMING;
    wsc_job_yield_turn(job);
    g_clear_pointer(&drive->claim, wsc_claim_release);
    g_clear_pointer(&drive->mock_run, wsc_mock_run_free);
    g_clear_pointer(&drive->run, wsc_run_free);
    g_free(drive->past_calls);
    g_free(drive->past_intent);
    g_free(drive->problem);
    g_free(drive->line);
    *drive = (WscDrive){0};
}

static void free_job(WscJob *job) {
    clear_drive(job);
    g_clear_pointer(&job->retry, event_free);
    json_object_put(job->inputs);
    g_free(job->traceparent);
    g_free(job->id);
    g_free(job);
}

void wsc_job_finish(WscJob *job, const WscResult *result) {
    g_queue_unlink(&job->engine->jobs, &job->in_jobs);
    /* A steered run has a job for each of its steps, and is counted by the one that ends it. */
    if (!result->kept && !(job->hooks->steer && result->recalled))
        wsc_totals_add_run(job->engine->totals, result);
    job->hooks->done(job->data, result);
    free_job(job);
}

void wsc_job_retract(WscJob *job) {
    WscDrive *drive = &job->drive;
    bool awaited = job->promised || (job->hooks->steer && drive->run);
    if (!drive->sent_any && !drive->submitted && !awaited)
        g_clear_pointer(&drive->claim, wsc_claim_forget);
}

void wsc_job_leave(WscJob *job) {
    const WscDrive *drive = &job->drive;
    if (job->engine->failed && drive->unconfirmed)
        wsc_job_notice(job, "had the outcome '%s' of '%s', which may not be in the store",
                       drive->unconfirmed->name, drive->unconfirmed_service->name);
    wsc_job_retract(job);
    wsc_job_finish(job, &(WscResult){.id = job->id, .status = WSC_STATUS_UNFINISHED});
}

void wsc_job_lose(WscJob *job) {
    wsc_job_notice(job, "has been taken over by another process");
    clear_drive(job);
    if (job->adopted || job->promised)
        wsc_job_leave(job);
    else
        claim(job, NULL);
}

static void leave_idle_jobs(WscEngine *engine) {
    for (GList *link = engine->jobs.head, *next = NULL; link; link = next) {
        WscJob *job = link->data;
        next = link->next;
        bool idle = job->stage == WSC_JOB_AWAITING || job->stage == WSC_JOB_WAITING ||
                    job->stage == WSC_JOB_PAUSING || job->stage == WSC_JOB_INTENDING;
        if (engine->failed || (idle && wsc_job_must_stop(job)))
            wsc_job_leave(job);
    }
}

static void dispatch(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscEngine *engine = data;
    if (engine->stopping)
        leave_idle_jobs(engine);
    while (engine->waiting.length && engine->running < engine->settings.most_running) {
        WscJob *job = g_queue_pop_head_link(&engine->waiting)->data;
        job->stage = WSC_JOB_PAUSING;
        job->drive.has_turn = true;
        engine->running++;
        wsc_job_drive(job);
    }
}

static void wait_for_turn(WscJob *job) {
    job->stage = WSC_JOB_WAITING;
    g_queue_push_tail_link(&job->engine->waiting, &job->in_waiting);
    event_active(job->engine->dispatch, 0, 0);
}

static void promise(WscJob *job) {
    job->promised = true;
    job->hooks->accepted(job->data, job->id);
}

static void on_acceptance_committed(void *data, bool held) {
    WscJob *job = data;
    promise(job);
    if (held)
        wait_for_turn(job);
    else
        wsc_job_lose(job);
}

/* record is NULL for a run that is known to be new. */
static void hold(WscJob *job, WscClaim *held, const WscRunRecord *record) {
    WscDrive *drive = &job->drive;
    drive->claim = held;
    drive->submitted = record && record->queued;
    if (record && (*record->calls || *record->intent)) {
        drive->past_calls = g_strdup(record->calls);
        drive->past_intent = g_strdup(record->intent);
        drive->intended = *record->intent;
        drive->sent_any = true;
    }
    if (job->hooks->accepted)
        wsc_claim_commit(held, WSC_DURABLE, on_acceptance_committed, job);
    else
        wait_for_turn(job);
}

static void on_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    claim(data, NULL);
}

static void await_other_driver(WscJob *job) {
    if (job->hooks->accepted)
        promise(job);
    if (job->promised || job->engine->stopping) {
        wsc_job_leave(job);
        return;
    }
    const WscObserver *observer = &job->engine->settings.observer;
    if (!job->retry) {
        job->retry = evtimer_new(job->engine->loop, on_retry, job);
        if (observer->awaiting)
            observer->awaiting(observer->data, job->id);
    }
    job->stage = WSC_JOB_AWAITING;
    job->retry_pause = CLAMP(2 * job->retry_pause, FIRST_RETRY_PAUSE, LONGEST_RETRY_PAUSE);
    wsc_timer_set(job->retry, job->retry_pause);
}

/* The store compares texts, which an edit of the scenario or 80 for 80.00 can set apart. */
static void compare_inputs(WscJob *job, const char *stored) {
    const char *input = wsc_differing_input(job->engine->settings.scenario, stored, job->inputs);
    if (!input) {
        claim(job, stored);
        return;
    }
    g_autofree char *problem =
        g_strdup_printf("the id '%s' belongs to a run with another value of '%s'", job->id, input);
    WscResult result = {
        .id = job->id, .status = WSC_STATUS_INVALID, .problem = problem, .conflict = true};
    g_autofree char *line = wsc_refusal_line(&result);
    result.line = line;
    wsc_job_finish(job, &result);
}

static void on_claimed(void *data, WscClaimVerdict verdict, WscClaim *held,
                       const WscRunRecord *record) {
    WscJob *job = data;
    if (verdict == WSC_CLAIM_HELD) {
        hold(job, held, record);
    } else if (verdict == WSC_CLAIM_BUSY) {
        await_other_driver(job);
    } else if (verdict == WSC_CLAIM_OTHER_INPUTS) {
        compare_inputs(job, record->inputs);
    } else {
        WscResult result = wsc_result_recalled(record);
        wsc_job_finish(job, &result);
    }
}

static void claim(WscJob *job, const char *stored_inputs) {
    WscEngine *engine = job->engine;
    g_autofree char *own =
        stored_inputs ? NULL : wsc_stored_inputs(engine->settings.scenario, job->inputs);
    job->stage = WSC_JOB_CLAIMING;
    wsc_journal_claim(engine->journal, job->id, own ? own : stored_inputs, job->queued, on_claimed,
                      job);
}

static WscJob *new_job(WscEngine *engine, const WscJobHooks *hooks, void *data) {
    WscJob *job = g_new0(WscJob, 1);
    job->engine = engine;
    job->hooks = hooks;
    job->data = data;
    job->in_jobs.data = job->in_waiting.data = job;
    g_queue_push_tail_link(&engine->jobs, &job->in_jobs);
    return job;
}

void wsc_engine_start(WscEngine *engine, const WscJobOrder *order) {
    WscJob *job = new_job(engine, order->hooks, order->data);
    job->id = order->id ? g_strdup(order->id) : wsc_fresh_id(&engine->random);
    if (!order->id && order->hooks->steer) {
        g_autofree char *fresh = job->id;
        job->id = g_strconcat(WSC_STEERED_PREFIX, fresh, NULL);
    }
    job->inputs = json_object_get(order->inputs);
    job->traceparent = g_strdup(order->traceparent);
    job->queued = order->queued;
    if (engine->failed) {
        event_active(engine->dispatch, 0, 0);
    } else if (order->id) {
        claim(job, NULL);
    } else {
        g_autofree char *inputs = wsc_stored_inputs(engine->settings.scenario, job->inputs);
        hold(job, wsc_journal_start(engine->journal, job->id, inputs, job->queued), NULL);
    }
}

void wsc_engine_adopt(WscEngine *engine, WscClaim *claim, const WscRunRecord *record,
                      const WscJobHooks *hooks, void *data) {
    WscJob *job = new_job(engine, hooks, data);
    job->id = g_strdup(record->id);
    job->inputs =
        wsc_restored_inputs(engine->settings.scenario, record->inputs, NULL, engine->faults);
    job->adopted = true;
    hold(job, claim, record);
}

void wsc_engine_stop(WscEngine *engine) {
    engine->stopping = true;
    event_active(engine->dispatch, 0, 0);
}

static void on_failed(void *data) {
    WscEngine *engine = data;
    engine->stopping = engine->failed = true;
    leave_idle_jobs(engine);
    engine->settings.failed(engine->settings.data);
}

static void on_changed(void *data) {
    WscEngine *engine = data;
    if (engine->changed)
        engine->changed(engine->changed_data);
}

static void on_peers(void *data, const WscPeers *peers) {
    WscEngine *engine = data;
    wsc_sharing_hear(engine->sharing, peers);
}

static void on_notice(void *data, const char *message) {
    const WscObserver *observer = &((WscEngine *)data)->settings.observer;
    if (observer->notice)
        observer->notice(observer->data, message);
}

WscEngine *wsc_engine_new(struct event_base *loop, const WscEngineSettings *settings,
                          WscDiags *diags) {
    WscEngine *engine = g_new0(WscEngine, 1);
    engine->settings = *settings;
    engine->loop = loop;
    engine->totals = wsc_totals_new(settings->scenario);
    engine->dispatch = event_new(loop, -1, 0, dispatch, engine);
    engine->random = wsc_random_seeded(wsc_random_fresh_seed());
    engine->kept_mock_runs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)wsc_mock_run_free);
    engine->faults = wsc_diags_new();
    engine->lessons = g_string_new(NULL);
    engine->caller =
        wsc_caller_new(loop, settings->scenario, settings->secrets, settings->mock, diags);
    WscJournalSettings journal = {
        .version = settings->scenario->digest,
        .lease = settings->lease,
        .patience = settings->patience,
        .log = settings->log,
        .changed = on_changed,
        .peers = on_peers,
        .notice = on_notice,
        .failed = on_failed,
        .data = engine,
    };
    if (engine->caller)
        engine->journal = wsc_journal_open(settings->store, loop, &journal, diags);
    if (engine->journal)
        engine->sharing = wsc_sharing_new(engine->caller, engine->journal);
    else
        g_clear_pointer(&engine, wsc_engine_free);
    return engine;
}

void wsc_engine_free(WscEngine *engine) {
    while (engine->jobs.length)
        free_job(g_queue_pop_head_link(&engine->jobs)->data);
    g_clear_pointer(&engine->sharing, wsc_sharing_free);
    if (engine->journal)
        wsc_journal_close(engine->journal);
    g_clear_pointer(&engine->caller, wsc_caller_free);
    g_hash_table_unref(engine->kept_mock_runs);
    event_free(engine->dispatch);
    wsc_totals_free(engine->totals);
    wsc_diags_free(engine->faults);
    g_string_free(engine->lessons, true);
    g_free(engine);
}

int wsc_engine_load(const WscEngine *engine) {
    return (int)engine->jobs.length;
}

int wsc_engine_running(const WscEngine *engine) {
    return engine->running;
}

const WscEngineSettings *wsc_engine_settings(const WscEngine *engine) {
    return &engine->settings;
}

WscTotals *wsc_engine_totals(WscEngine *engine) {
    return engine->totals;
}

WscJournal *wsc_engine_journal(WscEngine *engine) {
    return engine->journal;
}

void wsc_engine_on_change(WscEngine *engine, void (*changed)(void *data), void *data) {
    engine->changed = changed;
    engine->changed_data = data;
}

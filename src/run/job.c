/* Drives one run: ask the machine, write the intent, call, write the outcome, and again. */
#include "run/job.h"

#include "base/clock.h"
#include "export/wire.h"

#include <math.h>

static void advance(WscJob *job);
static void start_call(WscJob *job);

static const WscService *service_of(const WscJob *job) {
    return &job->engine->settings.scenario->services[job->drive.move.service];
}

/* A store that does not last gives no second chance to a run that has changed the world. */
bool wsc_job_must_stop(const WscJob *job) {
    const WscEngineSettings *settings = &job->engine->settings;
    return job->engine->stopping &&
           (!job->drive.had_effects || settings->mock || wsc_store_lasts(settings->store));
}

static void on_ending_committed(void *data, bool held) {
    WscJob *job = data;
    if (held)
        wsc_job_finish(job, &job->drive.result);
    else
        wsc_job_lose(job);
}

static void make_result(WscJob *job, WscStatus status, const char *problem) {
    WscDrive *drive = &job->drive;
    drive->result = (WscResult){.id = job->id, .status = status, .problem = problem};
    if (drive->run) {
        drive->result.cost = wsc_run_cost(drive->run) + drive->set_aside_cost;
        drive->line =
            wsc_result_line(&drive->result, drive->run, job->inputs, job->engine->settings.secrets);
    } else {
        drive->line = wsc_refusal_line(&drive->result);
    }
    drive->result.line = drive->line;
}

static void commit_ending(WscJob *job, const char *lessons) {
    WscDrive *drive = &job->drive;
    job->stage = WSC_JOB_CONCLUDING;
    /* The next run's first intent can then share this commit. */
    wsc_job_yield_turn(job);
    wsc_claim_end(drive->claim, wsc_status_name(drive->result.status), drive->line, lessons);
    wsc_claim_commit(drive->claim, drive->had_effects ? WSC_DURABLE : WSC_WRITTEN,
                     on_ending_committed, job);
}

/* The store keeps no such result, so the run can be tried again once the fault is put right. Only
 * a run that nobody waits for must end there, or workers would take it for ever. */
static void refuse(WscJob *job, char *problem) {
    WscDrive *drive = &job->drive;
    g_free(drive->problem);
    drive->problem = problem;
    bool must_end = job->adopted || job->promised;
    make_result(job, must_end && drive->intended ? WSC_STATUS_IN_DOUBT : WSC_STATUS_INVALID,
                problem);
    if (must_end) {
        commit_ending(job, "");
        return;
    }
    wsc_job_retract(job);
    wsc_job_finish(job, &drive->result);
}

static void conclude(WscJob *job) {
    WscDrive *drive = &job->drive;
    if (drive->move.ending == WSC_GAVE_UP && drive->problem && !drive->sent_any) {
        g_clear_pointer(&drive->run, wsc_run_free);
        refuse(job, g_steal_pointer(&drive->problem));
        return;
    }
    GString *lessons = g_string_truncate(job->engine->lessons, 0);
    wsc_run_finish(drive->run, lessons);
    make_result(job, wsc_status_of_ending(drive->move.ending), NULL);
    commit_ending(job, lessons->str);
}

static void record(WscJob *job, const WscCallReport *report) {
    WscEngine *engine = job->engine;
    WscDrive *drive = &job->drive;
    const WscCallResult *result = &report->result;
    GString *lessons = g_string_truncate(engine->lessons, 0);
    wsc_run_tell(drive->run, result, lessons);
    int count = 0;
    const WscStep *step = wsc_run_steps(drive->run, &count);
    step += count - 1;

    g_autoptr(json_object) saved =
        wsc_secrets_seal(engine->settings.secrets, job->inputs, result->saved);
    WscCallRecord call = {
        .service = service_of(job)->name,
        .outcome = service_of(job)->outcomes[result->outcome].name,
        .detail = report->problem,
        .saved = saved,
        .cost = step->cost,
        .at = result->at,
        .latency = result->latency,
        .exploring = drive->move.exploring,
    };
    wsc_claim_record(drive->claim, &call, lessons->str);
    drive->call_count++;
    if (drive->intended) {
        drive->unconfirmed_service = service_of(job);
        drive->unconfirmed = &service_of(job)->outcomes[result->outcome];
    }
    drive->intended = drive->maybe_carried_out = false;

    wsc_totals_add_call(engine->totals, report, step->cost);
    const WscObserver *observer = &engine->settings.observer;
    if (observer->called)
        observer->called(observer->data, job->id, drive->run, report);
}

static void withdraw_intent(WscJob *job) {
    if (job->drive.intended && !job->drive.maybe_carried_out) {
        wsc_claim_intend(job->drive.claim, NULL);
        job->drive.intended = false;
    }
}

void wsc_job_cancel_call(WscJob *job) {
    if (job->stage == WSC_JOB_INTENDING && service_of(job)->effects == WSC_UNSAFE)
        withdraw_intent(job);
    g_clear_pointer(&job->drive.call, wsc_call_cancel);
}

static void on_intent_committed(void *data, bool held) {
    WscJob *job = data;
    job->stage = WSC_JOB_SENDING;
    job->drive.unconfirmed = NULL;
    if (held)
        wsc_call_proceed(job->drive.call);
    else
        wsc_job_lose(job);
}

static bool on_ready(WscCall *call G_GNUC_UNUSED, void *data) {
    WscJob *job = data;
    WscDrive *drive = &job->drive;
    job->stage = WSC_JOB_SENDING;
    drive->sent_any |= service_of(job)->request != NULL;
    if (service_of(job)->effects == WSC_NO_EFFECTS)
        return true;
    WscCallRecord intent = wsc_job_intent(job);
    wsc_claim_intend(drive->claim, &intent);
    wsc_claim_commit(drive->claim, WSC_DURABLE, on_intent_committed, job);
    drive->intended = drive->had_effects = true;
    job->stage = WSC_JOB_INTENDING;
    return false;
}

static bool may_send(void *data) {
    WscJob *job = data;
    return wsc_claim_is_held(job->drive.claim);
}

/* An unsafe call is tried again only if it surely did nothing, so a crash in the pause leaves no
 * doubt. An idempotent one keeps its intent, which has it sent again. */
static void on_tried(const WscTry *try, void *data) {
    WscJob *job = data;
    const WscObserver *observer = &job->engine->settings.observer;
    if (observer->tried)
        observer->tried(observer->data, try);
    if (isnan(try->pause))
        return;
    job->stage = WSC_JOB_PAUSING;
    if (service_of(job)->effects == WSC_UNSAFE)
        withdraw_intent(job);
    if (job->engine->stopping)
        event_active(job->engine->dispatch, 0, 0);
}

static void on_lease_known(void *data, bool held) {
    WscJob *job = data;
    if (held)
        start_call(job);
    else
        wsc_job_lose(job);
}

static void on_call_done(const WscCallReport *report, void *data) {
    WscJob *job = data;
    WscDrive *drive = &job->drive;
    drive->call = NULL;
    if (report->end == WSC_CALL_WITHHELD) {
        drive->maybe_carried_out |= report->result.outcome == service_of(job)->in_doubt;
        withdraw_intent(job);
        wsc_claim_commit(drive->claim, WSC_WRITTEN, on_lease_known, job);
        return;
    }
    if (report->end == WSC_CALL_UNBUILT && !drive->problem)
        drive->problem = g_strdup(report->problem);
    record(job, report);
    advance(job);
}

static void start_call(WscJob *job) {
    static const WscCallHooks hooks = {on_ready, may_send, on_tried, on_call_done};
    WscDrive *drive = &job->drive;
    if (wsc_job_must_stop(job)) {
        wsc_job_leave(job);
        return;
    }
    const WscObserver *observer = &job->engine->settings.observer;
    if (observer->calling)
        observer->calling(observer->data, &drive->move);
    WscCallOrder order = {
        .service = drive->move.service,
        .inputs = job->inputs,
        .saved = wsc_run_saved(drive->run),
        .values = wsc_run_position(drive->run)->values,
        .run_id = job->id,
        .number = drive->call_count,
        .maybe_carried_out = drive->maybe_carried_out,
        .skip_delay = drive->steered && wsc_process_waits(service_of(job)),
        .shows_url = observer->tried != NULL,
        .traceparent = job->traceparent,
        .mock_run = drive->mock_run,
        .hooks = &hooks,
        .data = job,
    };
    job->stage = WSC_JOB_PAUSING;
    drive->call = wsc_call_start(job->engine->caller, &order);
}

static void on_kept(void *data, bool held) {
    WscJob *job = data;
    if (job->drive.mock_run)
        g_hash_table_insert(job->engine->kept_mock_runs, g_strdup(job->id),
                            g_steal_pointer(&job->drive.mock_run));
    wsc_job_finish(job, &(WscResult){.id = job->id, .status = WSC_STATUS_UNFINISHED, .kept = held});
}

static void follow_steering(WscJob *job) {
    WscDrive *drive = &job->drive;
    WscSteering steering;
    while ((steering = job->hooks->steer(job->data, drive->run)).kind == WSC_STEER_TELL) {
        drive->move = (WscMove){.service = steering.call.service};
        record(job, &(WscCallReport){.result = steering.call});
    }
    if (steering.kind == WSC_STEER_CALL) {
        drive->move = (WscMove){.service = steering.call.service};
        start_call(job);
    } else if (steering.kind == WSC_STEER_PLAN) {
        drive->steered = false;
        advance(job);
    } else if (steering.kind == WSC_STEER_END) {
        drive->move = (WscMove){.service = WSC_NONE,
                                .ending = wsc_position_stop(wsc_run_position(drive->run))};
        conclude(job);
    } else {
        job->stage = WSC_JOB_CONCLUDING;
        wsc_job_yield_turn(job);
        wsc_claim_commit(drive->claim, WSC_WRITTEN, on_kept, job);
    }
}

static void advance(WscJob *job) {
    WscEngine *engine = job->engine;
    WscDrive *drive = &job->drive;
    if (drive->steered) {
        follow_steering(job);
        return;
    }
    wsc_diags_clear(engine->faults);
    if (!wsc_run_next(drive->run, wsc_wall_clock(), &drive->move, engine->faults)) {
        refuse(job, wsc_diags_summary(engine->faults));
        return;
    }
    if (drive->move.winding_down)
        wsc_job_notice(job, "has made %d calls, and takes the cheapest way out",
                       engine->settings.max_calls);
    if (drive->move.service == WSC_NONE)
        conclude(job);
    else
        start_call(job);
}

static void record_doubt(WscJob *job) {
    WscCallReport report = {
        .result = {.service = job->drive.move.service,
                   .outcome = service_of(job)->in_doubt,
                   .latency = NAN,
                   .billed = NAN,
                   .at = wsc_wall_clock()},
        .problem = "the run was cut off during this call, which has been edited since",
    };
    record(job, &report);
}

void wsc_job_drive(WscJob *job) {
    WscDiags *faults = job->engine->faults;
    wsc_diags_clear(faults);
    WscResumption resumption = wsc_job_resume(job, faults);
    if (resumption == WSC_RESUME_REFUSED) {
        refuse(job, wsc_diags_summary(faults));
        return;
    }
    const WscObserver *observer = &job->engine->settings.observer;
    if (observer->began)
        observer->began(observer->data, job->id, job->drive.run);
    if (resumption == WSC_RESUME_DOUBT)
        record_doubt(job);
    if (resumption == WSC_RESUME_RETRY)
        start_call(job);
    else
        advance(job);
}

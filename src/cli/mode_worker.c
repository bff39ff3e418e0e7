/* wscrun --worker: drives the runs that are queued in the store. */
#include "cli/log.h"
#include "cli/modes.h"
#include "cli/outlet.h"
#include "run/worker.h"

typedef struct {
    CliSession *session;
    CliOutlet *outlet;
    WscWorker *worker;
} Shift;

static void on_result(void *data, const WscResult *result) {
    cli_outlet_line(((Shift *)data)->outlet, result->line);
}

static bool is_congested(void *data) {
    return cli_outlet_congested(((Shift *)data)->outlet);
}

static void on_stopped(void *data) {
    cli_session_end(((Shift *)data)->session);
}

static void wind_down(void *data) {
    Shift *shift = data;
    wsc_worker_stop(shift->worker);
    wsc_engine_stop(shift->session->engine);
}

static void on_outlet_changed(void *data) {
    Shift *shift = data;
    if (cli_outlet_broken(shift->outlet))
        wind_down(shift);
    else
        wsc_worker_wake(shift->worker);
}

int cli_work(CliSession *session) {
    CliCall *call = session->call;
    g_autoptr(CliLog) log = cli_log_new(&session->console, session->setup->scenario);
    CliEngineChoices choices = {CLI_DEFAULT_JOBS, true, cli_log_observer(log)};
    if (!cli_session_start(session, &choices))
        return CLI_BAD_INPUT;
    if (!wsc_store_lasts(session->setup->store)) {
        wsc_error(call->diags, WSC_NOWHERE, "--worker needs the --store that runs are queued in");
        return CLI_BAD_INPUT;
    }
    cli_session_warn_of_strays(session);
    Shift shift = {.session = session};
    shift.outlet = cli_outlet_new(session, on_outlet_changed, &shift);
    WscWorkerSettings settings = {
        .result = on_result,
        .congested = is_congested,
        .drained = cli_given(call, "drain") ? on_stopped : NULL,
        .stopped = on_stopped,
        .data = &shift,
    };
    shift.worker = wsc_worker_new(session->loop, session->engine, &settings);
    cli_session_run(session, wind_down, &shift);
    wsc_worker_free(shift.worker);
    cli_outlet_free(shift.outlet);
    cli_log_summary(log, wsc_engine_totals(session->engine), cli_given(call, "quiet"));
    return CLI_DONE;
}

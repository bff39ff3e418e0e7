/* wscrun --batch: one run for each row. */
#include "base/text.h"
#include "cli/batch_file.h"
#include "cli/log.h"
#include "cli/modes.h"
#include "cli/outlet.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "run/table.h"

#include <math.h>

typedef struct {
    CliSession *session;
    CliBatchFile *file;
    CliOutlet *outlet;
    WscResultTable *table; /* or NULL */
    WscBatch *batch;
} Batch;

static void on_refused(void *data, int line, const char *problem) {
    cli_batch_file_refuse(((Batch *)data)->file, line, problem);
}

static void on_result(void *data, int line, const char *result) {
    Batch *batch = data;
    cli_batch_file_warn(batch->file);
    if (batch->table)
        wsc_result_table_row(batch->table, line, result, cli_outlet_text(batch->outlet));
    else
        cli_outlet_line(batch->outlet, result);
}

static bool is_congested(void *data) {
    return cli_outlet_congested(((Batch *)data)->outlet);
}

static void on_outlet_changed(void *data) {
    Batch *batch = data;
    if (cli_outlet_broken(batch->outlet))
        wsc_batch_stop(batch->batch);
    else
        wsc_batch_wake(batch->batch);
}

static void on_ended(void *data) {
    cli_session_end(((Batch *)data)->session);
}

static void wind_down(void *data) {
    Batch *batch = data;
    cli_console_say(&batch->session->console,
                    "finishing the calls in flight; Ctrl-C again cuts them off");
    wsc_batch_stop(batch->batch);
}

static WscBatchState run_rows(CliSession *session, CliBatchFile *file) {
    CliCall *call = session->call;
    g_autoptr(WscResultTable) table =
        cli_given(call, "csv") ? wsc_result_table_new(session->setup->scenario) : NULL;
    Batch batch = {.session = session, .file = file, .table = table};
    batch.outlet = cli_outlet_new(session, on_outlet_changed, &batch);
    if (table)
        wsc_result_table_header(table, cli_outlet_text(batch.outlet));
    WscBatchSettings settings = {
        .budget = cli_number(call, "budget", INFINITY),
        .refused = on_refused,
        .result = on_result,
        .congested = is_congested,
        .ended = on_ended,
        .data = &batch,
    };
    batch.batch =
        wsc_batch_new(session->loop, session->engine, file->intake, &settings, call->diags);
    CliProgress *progress =
        cli_given(call, "quiet") ? NULL : cli_progress_new(session, batch.batch);

    cli_session_run(session, wind_down, &batch);

    WscBatchState state = wsc_batch_state(batch.batch);
    g_clear_pointer(&progress, cli_progress_free);
    wsc_batch_free(batch.batch);
    cli_outlet_free(batch.outlet);
    return state;
}

int cli_run_batch(CliSession *session) {
    CliCall *call = session->call;
    g_auto(CliBatchFile) file = cli_batch_file(session);
    g_autoptr(CliLog) log = cli_log_new(&session->console, session->setup->scenario);
    if (!cli_session_start(session, &(CliEngineChoices){1, false, cli_log_observer(log)}))
        return CLI_BAD_INPUT;
    WscBatchState state = run_rows(session, &file);
    const WscTotals *totals = wsc_engine_totals(session->engine);
    if (state.complete && !wsc_totals_ended(totals))
        wsc_warn(call->diags, ((WscPlace){.file = cli_text(call, "batch")}), "there are no rows");
    int status = cli_print_diags(call->diags);
    if (wsc_totals_ended(totals) || totals->calls)
        cli_log_summary(log, totals, cli_given(call, "quiet"));
    status = MAX(status, (int)state.worst);
    if (state.complete || (!session->signal && !state.over_budget && status < CLI_FAILED))
        return status;
    bool resumable = wsc_store_lasts(session->setup->store);
    if (state.over_budget && status < CLI_FAILED) {
        cli_console_say(&session->console, "stopped: the runs have cost %s, and the budget is %s%s",
                        wsc_rounded(state.cost).text, cli_text(call, "budget"),
                        resumable ? "; with a higher one, the same command goes on" : "");
        return MAX(status, CLI_GAVE_UP);
    }
    cli_console_say(&session->console, "stopped before the last row%s",
                    resumable ? "; the same command goes on from here" : "");
    return cli_session_cut_short(session);
}

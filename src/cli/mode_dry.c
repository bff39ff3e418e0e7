/* wscrun --dry-run: the first request of a run, shown and not sent; and a check of a batch. */
#include "base/clock.h"
#include "cli/batch_file.h"
#include "cli/modes.h"
#include "cli/print.h"
#include "run/classify.h"

#include <inttypes.h>
#include <math.h>

/* Takes the local decisions that come before the first request. */
static bool first_request(CliSession *session, WscRun *run, WscCallOrder *order) {
    const WscScenario *scenario = session->setup->scenario;
    g_autoptr(GString) lessons = g_string_new(NULL);
    for (WscMove move; wsc_run_next(run, wsc_wall_clock(), &move, session->call->diags);) {
        if (move.service == WSC_NONE) {
            cli_console_say(&session->console, "the run would end as %s without a request",
                            wsc_ending_name(move.ending));
            return false;
        }
        const WscService *service = &scenario->services[move.service];
        order->service = move.service;
        order->saved = wsc_run_saved(run);
        order->values = wsc_run_position(run)->values;
        if (service->request)
            return true;
        WscScope scope = wsc_scenario_scope(scenario, order->inputs, order->values);
        scope.saved = order->saved;
        g_autoptr(json_object) saved = wsc_classify(service, &scope).saved;
        WscCallResult result = {move.service, 0, NAN, NAN, wsc_wall_clock(), false, saved};
        wsc_run_tell(run, &result, lessons);
        order->number++;
    }
    return false;
}

static void show_first_request(CliSession *session, const char *id, json_object *inputs) {
    WscDiags *diags = session->call->diags;
    const WscScenario *scenario = session->setup->scenario;
    g_autoptr(WscRun) run =
        wsc_run_new(session->setup->advisor, inputs, WSC_DEFAULT_MAX_CALLS, diags);
    g_autoptr(WscCaller) caller =
        wsc_caller_new(session->loop, scenario, session->secrets, session->mock, diags);
    WscCallOrder order = {.inputs = inputs, .run_id = id ? id : "dry-run"};
    if (!run || !caller || !first_request(session, run, &order))
        return;
    g_autofree char *request = wsc_caller_preview(caller, &order, diags);
    if (!request)
        return;
    cli_console_say(&session->console, "the run would begin with this request of '%s'",
                    scenario->services[order.service].name);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(request), "\n", 0);
    for (char **line = lines; *line; line++)
        cli_print_line(stdout, "%s", *line);
    fflush(stdout);
}

static int check_batch(CliSession *session) {
    g_auto(CliBatchFile) file = cli_batch_file(session);
    if (!cli_session_prepare(session, CLI_STORE_IF_THERE))
        return CLI_BAD_INPUT;
    int64_t valid = 0;
    WscBatchRow row;
    while (wsc_intake_next(file.intake, true, &row, session->call->diags) == WSC_ROWS_ROW) {
        if (row.problem)
            cli_batch_file_refuse(&file, row.line, row.problem);
        else if (valid++ == 0)
            show_first_request(session, row.id, row.inputs);
    }
    int status = cli_print_diags(session->call->diags);
    cli_console_say(&session->console, "%" PRId64 " valid row%s, %" PRId64 " invalid", valid,
                    cli_plural(valid), file.refused);
    return MAX(status, file.refused ? CLI_BAD_INPUT : CLI_DONE);
}

int cli_dry_run(CliSession *session) {
    if (cli_given(session->call, "batch"))
        return check_batch(session);
    g_autofree char *id = NULL;
    g_autoptr(json_object) inputs = cli_session_one_run(session, &id, NULL);
    if (!cli_session_prepare(session, CLI_STORE_IF_THERE))
        return CLI_BAD_INPUT;
    show_first_request(session, id, inputs);
    return CLI_DONE;
}

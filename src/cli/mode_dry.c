/* wscrun --dry-run: the first request of a run, shown and not sent. */
#include "base/clock.h"
#include "cli/modes.h"
#include "cli/print.h"
#include "run/classify.h"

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

int cli_dry_run(CliSession *session) {
    CliCall *call = session->call;
    CliSetup *setup = session->setup;
    g_autofree char *id = NULL;
    g_autoptr(json_object) inputs = cli_session_one_run(session, &id);
    if (!cli_session_prepare(session, CLI_STORE_IF_THERE))
        return CLI_BAD_INPUT;
    g_autoptr(WscRun) run = wsc_run_new(setup->advisor, inputs, WSC_DEFAULT_MAX_CALLS, call->diags);
    g_autoptr(WscCaller) caller =
        wsc_caller_new(session->loop, setup->scenario, session->secrets, NULL, call->diags);
    WscCallOrder order = {.inputs = inputs, .run_id = id ? id : "dry-run"};
    if (!run || !caller || !first_request(session, run, &order))
        return CLI_DONE;
    g_autofree char *request = wsc_caller_preview(caller, &order, call->diags);
    if (!request)
        return CLI_BAD_INPUT;
    cli_console_say(&session->console, "the run would begin with this request of '%s'",
                    setup->scenario->services[order.service].name);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(request), "\n", 0);
    for (char **line = lines; *line; line++)
        cli_print_line(stdout, "%s", *line);
    return CLI_DONE;
}

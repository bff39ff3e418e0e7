/* wscrun: one run, with its trace. */
#include "cli/modes.h"
#include "cli/trace.h"
#include "run/identity.h"

#include <stdio.h>

typedef struct {
    CliSession *session;
    CliTrace *trace;
    WscStatus status;
    const char *id;      /* or NULL */
    json_object *inputs; /* before the run has begun, perhaps only some */
} Once;

static void on_done(void *data, const WscResult *result) {
    Once *once = data;
    CliSession *session = once->session;
    once->status = result->status;
    cli_trace_result(once->trace, result);
    cli_console_erase_status(&session->console);
    if (result->line)
        puts(result->line);
    else if (wsc_store_lasts(session->setup->store))
        cli_console_say(&session->console, "to go on, run the same command again%s%s",
                        once->id ? "" : " with --id ", once->id ? "" : result->id);
    if (result->problem)
        wsc_error(session->call->diags, WSC_NOWHERE, "%s", result->problem);
    cli_session_end(session);
}

static void wind_down(void *data) {
    CliSession *session = data;
    cli_console_say(&session->console, "stopping after this call; Ctrl-C again cuts it off");
    wsc_engine_stop(session->engine);
}

static void begin(Once *once, json_object *inputs) {
    static const WscJobHooks hooks = {.done = on_done};
    WscJobOrder order = {.id = once->id,
                         .inputs = inputs,
                         .traceparent = g_getenv("TRACEPARENT"),
                         .hooks = &hooks,
                         .data = once};
    wsc_engine_start(once->session->engine, &order);
}

static void begin_with_stored_inputs(void *data, const WscRunRecord *record) {
    Once *once = data;
    const WscScenario *scenario = once->session->setup->scenario;
    WscDiags *diags = once->session->call->diags;
    g_autoptr(json_object) inputs =
        wsc_restored_inputs(scenario, record ? record->inputs : "{}", once->inputs, diags);
    if (inputs) {
        begin(once, inputs);
        return;
    }
    once->status = WSC_STATUS_INVALID;
    cli_session_end(once->session);
}

int cli_run_once(CliSession *session) {
    CliCall *call = session->call;
    const WscScenario *scenario = session->setup->scenario;
    bool is_partial = false;
    g_autofree char *id = NULL;
    g_autoptr(json_object) inputs = cli_session_one_run(session, &id, &is_partial);
    g_autoptr(CliTrace) trace = cli_trace_new(&session->console, scenario, cli_given(call, "mock"),
                                              cli_given(call, "quiet"));
    CliEngineChoices choices = {.most_running = 1, .observer = cli_trace_observer(trace)};
    if (!cli_session_start(session, &choices))
        return CLI_BAD_INPUT;

    Once once = {session, trace, WSC_STATUS_UNFINISHED, id, inputs};
    if (is_partial)
        wsc_journal_find(wsc_engine_journal(session->engine), id, begin_with_stored_inputs, &once);
    else
        begin(&once, inputs);
    cli_session_run(session, wind_down, session);
    return once.status == WSC_STATUS_UNFINISHED ? cli_session_cut_short(session) : (int)once.status;
}

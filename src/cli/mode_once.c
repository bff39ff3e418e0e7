/* wscrun: one run, with its trace. */
#include "cli/modes.h"
#include "cli/trace.h"

#include <stdio.h>

typedef struct {
    CliSession *session;
    CliTrace *trace;
    WscStatus status;
    bool named;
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
                        once->named ? "" : " with --id ", once->named ? "" : result->id);
    if (result->problem)
        wsc_error(session->call->diags, WSC_NOWHERE, "%s", result->problem);
    cli_session_end(session);
}

static void wind_down(void *data) {
    CliSession *session = data;
    cli_console_say(&session->console, "stopping after this call; Ctrl-C again cuts it off");
    wsc_engine_stop(session->engine);
}

int cli_run_once(CliSession *session) {
    CliCall *call = session->call;
    g_autofree char *id = NULL;
    g_autoptr(json_object) inputs = cli_session_one_run(session, &id);
    g_autoptr(CliTrace) trace = cli_trace_new(&session->console, session->setup->scenario,
                                              cli_given(call, "mock"), cli_given(call, "quiet"));
    CliEngineChoices choices = {.most_running = 1, .observer = cli_trace_observer(trace)};
    if (!cli_session_start(session, &choices))
        return CLI_BAD_INPUT;

    static const WscJobHooks hooks = {.done = on_done};
    Once once = {session, trace, WSC_STATUS_UNFINISHED, id != NULL};
    WscJobOrder order = {.id = id,
                         .inputs = inputs,
                         .traceparent = g_getenv("TRACEPARENT"),
                         .hooks = &hooks,
                         .data = &once};
    wsc_engine_start(session->engine, &order);
    cli_session_run(session, wind_down, session);
    return once.status == WSC_STATUS_UNFINISHED ? cli_session_cut_short(session) : (int)once.status;
}

/* wscrun --serve: runs for other programs, over HTTP. */
#include "cli/log.h"
#include "cli/modes.h"
#include "http/server.h"
#include "run/api.h"

enum { DEFAULT_QUEUE = 1000 };

typedef struct {
    CliSession *session;
    WscApi *api;
} Server;

static void on_drained(void *data) {
    cli_session_end(data);
}

static void wind_down(void *data) {
    Server *server = data;
    int runs = wsc_engine_load(server->session->engine);
    if (runs)
        cli_console_say(&server->session->console,
                        "finishing %d run%s; another signal leaves that to the next server", runs,
                        cli_plural(runs));
    wsc_api_drain(server->api, on_drained, server->session);
}

int cli_serve(CliSession *session) {
    CliCall *call = session->call;
    g_autofree char *token = NULL;
    wsc_secret_read(WSC_TOKEN_VARIABLE, &token, call->diags);
    g_autoptr(CliLog) log = cli_log_new(&session->console, session->setup->scenario);
    CliEngineChoices choices = {CLI_DEFAULT_JOBS, true, cli_log_observer(log)};
    if (!cli_session_start(session, &choices))
        return CLI_BAD_INPUT;
    WscApiSettings settings = {cli_text(call, "serve"), token,
                               (int)cli_number(call, "queue", DEFAULT_QUEUE)};
    Server server = {session, wsc_api_new(session->loop, session->engine, &settings, call->diags)};
    if (!server.api)
        return CLI_BAD_INPUT;
    cli_console_say(&session->console, "serving %s at %s", session->setup->scenario->name,
                    wsc_api_url(server.api));
    cli_session_warn_of_strays(session);
    cli_session_run(session, wind_down, &server);
    wsc_api_free(server.api);
    cli_log_summary(log, wsc_engine_totals(session->engine), cli_given(call, "quiet"));
    return CLI_DONE;
}

/* wscrun --gateway: the partner of exported processes. */
#include "cli/log.h"
#include "cli/modes.h"
#include "run/gateway.h"

/* A request holds all the steps so far. */
enum { MOST_REQUEST_BYTES = 4 * 1024 * 1024 };

typedef struct {
    CliSession *session;
    WscHttpServer *server;
} Serving;

static void on_drained(void *session) {
    cli_session_end(session);
}

static void wind_down(void *data) {
    Serving *serving = data;
    wsc_engine_stop(serving->session->engine);
    wsc_http_server_drain(serving->server, on_drained, serving->session);
}

int cli_gateway(CliSession *session) {
    CliCall *call = session->call;
    const WscScenario *scenario = session->setup->scenario;
    g_autofree char *token = NULL;
    wsc_secret_read(WSC_TOKEN_VARIABLE, &token, call->diags);
    g_autoptr(CliLog) log = cli_log_new(&session->console, scenario);
    CliEngineChoices choices = {CLI_DEFAULT_JOBS, true, cli_log_observer(log)};
    if (!cli_session_start(session, &choices))
        return CLI_BAD_INPUT;

    g_autoptr(WscGateway) gateway = wsc_gateway_new(session->engine);
    WscServerSettings settings = {.address = cli_text(call, "gateway"),
                                  .token = token,
                                  .open_path = WSC_GATEWAY_HEALTH_PATH,
                                  .max_body = MOST_REQUEST_BYTES};
    g_autoptr(WscHttpServer) server =
        wsc_http_server_new(session->loop, &settings, wsc_gateway_handle, gateway, call->diags);
    if (!server)
        return CLI_BAD_INPUT;
    cli_console_say(&session->console, "gateway for %s at %s", scenario->name,
                    wsc_http_server_url(server));
    cli_session_run(session, wind_down, &(Serving){session, server});
    cli_log_summary(log, wsc_engine_totals(session->engine), cli_given(call, "quiet"));
    return CLI_DONE;
}

#include "cli/session.h"

#include "base/clock.h"
#include "cli/print.h"
#include "plan/json.h"
#include "run/identity.h"
#include "scenario/inputs.h"

#include <errno.h>
#include <math.h>
#include <sys/signalfd.h>
#include <unistd.h>

static const double DEFAULT_LEASE = 30, PATIENCE = 30;
/* Tools such as timeout(1) signal a process and then its group, which is one request. */
static const double SIGNAL_ECHO = 0.3;
enum { KILLED_BY_SIGNAL = 128 };

CliSession *cli_session_new(CliCall *call) {
    CliSetup *setup = cli_setup_scenario(call);
    if (!setup)
        return NULL;
    CliSession *session = g_new0(CliSession, 1);
    session->call = call;
    session->setup = setup;
    session->console = cli_console();
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    session->loop = event_base_new_with_config(config);
    event_config_free(config);
    return session;
}

void cli_session_free(CliSession *session) {
    g_clear_pointer(&session->engine, wsc_engine_free);
    g_clear_pointer(&session->mock, wsc_mock_free);
    g_clear_pointer(&session->secrets, wsc_secrets_free);
    if (session->signals) {
        int descriptor = event_get_fd(session->signals);
        event_free(session->signals);
        close(descriptor);
    }
    event_base_free(session->loop);
    g_clear_pointer(&session->setup->settings.frozen, wsc_plan_unref);
    cli_setup_free(session->setup);
    g_free(session);
}

/* A search holds up the loop, so it looks for signals itself. */
static bool no_signal_waits(const WscProgress *progress G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
    sigset_t waiting;
    sigpending(&waiting);
    return !sigismember(&waiting, SIGINT) && !sigismember(&waiting, SIGTERM);
}

bool cli_session_prepare(CliSession *session, CliStoreUse store_use) {
    CliCall *call = session->call;
    CliSetup *setup = session->setup;
    if (cli_given(call, "mock")) {
        session->secrets = wsc_secrets_pretend(setup->scenario);
        session->mock = wsc_mock_new(session->loop, setup->scenario, cli_text(call, "mock"),
                                     wsc_mix(setup->settings.seed), call->diags);
    } else {
        session->secrets = wsc_secrets_load(setup->scenario, call->diags);
    }
    if (cli_given(call, "plan"))
        setup->settings.frozen =
            wsc_plan_load(setup->scenario, cli_text(call, "plan"), call->diags);
    setup->settings.solve.progress = no_signal_waits;
    return !wsc_diags_errors(call->diags) && cli_setup_advisor(setup, call, store_use);
}

static sigset_t stop_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    return set;
}

static void on_signal(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *data) {
    CliSession *session = data;
    struct signalfd_siginfo received;
    if (read(descriptor, &received, sizeof received) != sizeof received)
        return;
    if (!session->signal) {
        session->signal = (int)received.ssi_signo;
        session->signal_time = wsc_clock();
        session->wind_down(session->wind_down_data);
    } else if (wsc_clock() - session->signal_time > SIGNAL_ECHO) {
        cli_session_end(session);
    }
}

/* Before any thread is started, so that all inherit the mask. */
static bool catch_signals(CliSession *session) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigset_t set = stop_signals();
    int descriptor = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
    if (descriptor < 0)
        return wsc_fail(session->call->diags, "cannot watch for signals: %s", g_strerror(errno));
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    session->signals =
        event_new(session->loop, descriptor, EV_READ | EV_PERSIST, on_signal, session);
    event_add(session->signals, NULL);
    return true;
}

static void on_failed(void *data) {
    cli_session_end(data);
}

bool cli_session_start(CliSession *session, const CliEngineChoices *choices) {
    CliCall *call = session->call;
    CliSetup *setup = session->setup;
    CliStoreUse store_use = cli_given(call, "mock") ? CLI_STORE_IF_NAMED : CLI_STORE_CREATE;
    if (!cli_session_prepare(session, store_use) || !catch_signals(session))
        return false;
    WscEngineSettings settings = {
        .scenario = setup->scenario,
        .advisor = setup->advisor,
        .store = setup->store,
        .log = setup->memory ? wsc_memory_reader(setup->memory) : NULL,
        .secrets = session->secrets,
        .mock = session->mock,
        .most_running = (int)cli_number(call, "jobs", choices->most_running),
        .max_calls = (int)cli_number(call, "max-calls", WSC_DEFAULT_MAX_CALLS),
        .lease = cli_number(call, "lease", DEFAULT_LEASE),
        .patience = choices->long_lived ? INFINITY : PATIENCE,
        .observer = choices->observer,
        .failed = on_failed,
        .data = session,
    };
    session->engine = wsc_engine_new(session->loop, &settings, call->diags);
    return session->engine != NULL;
}

void cli_session_run(CliSession *session, void (*wind_down)(void *data), void *data) {
    session->wind_down = wind_down;
    session->wind_down_data = data;
    cli_print_diags(session->call->diags);
    event_base_dispatch(session->loop);
    cli_console_erase_status(&session->console);
}

void cli_session_end(CliSession *session) {
    event_base_loopbreak(session->loop);
}

static void on_backlog(void *data, WscBacklog backlog) {
    if (backlog.other_versions)
        cli_console_say(&((CliSession *)data)->console,
                        "warning: runs that were queued with another version of the scenario are "
                        "left; submit them again, or start a worker with that version");
}

void cli_session_warn_of_strays(CliSession *session) {
    wsc_journal_backlog(wsc_engine_journal(session->engine), on_backlog, session);
}

int cli_session_cut_short(const CliSession *session) {
    return session->signal ? KILLED_BY_SIGNAL + session->signal : CLI_FAILED;
}

/* A run that the store knows needs only its id and its secret inputs. */
static bool relies_on_store(const CliSession *session, json_object *given) {
    const WscScenario *scenario = session->setup->scenario;
    for (int i = 0; cli_given(session->call, "id") && i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        if (input->required && !input->secret && !json_object_object_get(given, input->name))
            return true;
    }
    return false;
}

json_object *cli_session_one_run(CliSession *session, char **id, bool *is_partial) {
    CliCall *call = session->call;
    const WscScenario *scenario = session->setup->scenario;
    g_autoptr(json_object) given = cli_given_inputs(call);
    if (!given)
        return NULL;
    WscInputFlags flags = WSC_INPUTS_TEXT;
    if (is_partial && relies_on_store(session, given)) {
        *is_partial = true;
        flags |= WSC_INPUTS_ONLY_GIVEN;
    }
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(scenario, given, flags, WSC_NOWHERE, call->diags);
    if (!inputs ||
        !wsc_choose_id(scenario, cli_text(call, "id"), inputs, id, WSC_NOWHERE, call->diags))
        return NULL;
    return g_steal_pointer(&inputs);
}

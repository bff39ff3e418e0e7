/* What the modes of wscrun share: the scenario, the event loop, the engine and signals. */
#pragma once

#include "cli/console.h"
#include "cli/setup.h"
#include "run/engine.h"

typedef struct {
    CliCall *call;
    CliSetup *setup;
    CliConsole console;
    struct event_base *loop;
    WscSecrets *secrets; /* after cli_session_prepare */
    WscMock *mock;       /* likewise; NULL without --mock */
    WscEngine *engine;   /* after cli_session_start */

    int signal; /* the SIGINT or SIGTERM that came, or 0 */
    double signal_time;
    struct event *signals;
    void (*wind_down)(void *data);
    void *wind_down_data;
} CliSession;

/* Loads the scenario. NULL after errors. */
CliSession *cli_session_new(CliCall *call);
void cli_session_free(CliSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliSession, cli_session_free)

/* Reads the env values, or starts the mock, and then opens the store. It fails before the store if
 * any error has been reported so far, so that a mode's own come together with these. */
bool cli_session_prepare(CliSession *session, CliStoreUse store_use);

typedef struct {
    int most_running; /* unless -j says otherwise */
    bool long_lived;  /* waits for a database that is away, however long */
    WscObserver observer;
} CliEngineChoices;

/* Prepares, and starts the engine. */
bool cli_session_start(CliSession *session, const CliEngineChoices *choices);

/* Runs the loop until cli_session_end or a failure of the store. The first SIGINT or SIGTERM calls
 * wind_down, and a later one ends the process. */
void cli_session_run(CliSession *session, void (*wind_down)(void *data), void *data);
void cli_session_end(CliSession *session);

/* Soon warns if the store has queued runs that this version of the scenario does not take. */
void cli_session_warn_of_strays(CliSession *session);

/* The exit status of work that a signal, or else a failure, has cut short. */
int cli_session_cut_short(const CliSession *session);

/* The resolved inputs and the id (or NULL) that -i and --id give. NULL after errors. With
 * is_partial, --id may stand for required inputs: that is then set, and only the given ones come
 * back. */
json_object *cli_session_one_run(CliSession *session, char **id, bool *is_partial);

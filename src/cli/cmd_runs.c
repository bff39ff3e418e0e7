/* wsc runs: the runs that the store holds. */
#include "base/clock.h"
#include "cli/print.h"
#include "cli/run_list.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "run/settle.h"

#include <inttypes.h>
#include <string.h>

static const CliOption LIST_OPTIONS[] = {
    {"status", 0, CLI_CHOICE, "goal|gave_up|in_doubt|invalid|running|queued|interrupted",
     "only the runs with this status", 0, 0},
    {"since", 0, CLI_DURATION, "AGE", "only the runs that changed within this time", 0, 1e9},
    {"calls", 0, CLI_FLAG, NULL, "show each run call by call", 0, 0},
    {"json", 0, CLI_FLAG, NULL, "print result lines", 0, 0},
    {0},
};

static const CliOption OPTIONS[] = {
    {"id", 0, CLI_TEXT, "ID", "only this run", 0, 0},
    {"settle", 0, CLI_TEXT, "OUTCOME", "say what came of the run's call in doubt", 0, 0},
    {"save", 0, CLI_TEXT, "NAME=VALUE", "give a value that the outcome saves", 0, 0},
    {"retry", 0, CLI_FLAG, NULL, "say that the call in doubt did nothing and may be made again", 0,
     0},
    {"prune", 0, CLI_DURATION, "AGE", "remove the runs that ended longer ago", 0, 1e9},
    {0},
};

static bool options_fit(const CliCall *call) {
    static const char *const actions[] = {"settle", "retry", "prune"};
    const char *action = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (!cli_given(call, actions[i]))
            continue;
        if (action)
            return wsc_error(call->diags, WSC_NOWHERE, "--%s does not go with --%s", actions[i],
                             action);
        action = actions[i];
    }
    if (cli_given(call, "save") && !cli_given(call, "settle"))
        return wsc_error(call->diags, WSC_NOWHERE, "--save needs --settle");
    if (!action)
        return true;
    for (const CliOption *option = LIST_OPTIONS; option->name; option++)
        if (cli_given(call, option->name) &&
            !(cli_given(call, "prune") && g_str_equal(option->name, "status")))
            return wsc_error(call->diags, WSC_NOWHERE, "--%s does not go with --%s", option->name,
                             action);
    if (cli_given(call, "prune") == cli_given(call, "id"))
        return wsc_error(call->diags, WSC_NOWHERE, "--%s %s --id", action,
                         cli_given(call, "id") ? "does not go with" : "needs");
    return true;
}

static bool refuse_id(const CliCall *call, const WscStore *store) {
    return wsc_error(call->diags, WSC_NOWHERE, "the store %s has no run with the id '%s'",
                     wsc_store_name(store), cli_text(call, "id"));
}

static bool list(const CliCall *call, WscStore *store) {
    WscRunFilter filter = {.id = cli_text(call, "id"), .state = cli_text(call, "status")};
    if (cli_given(call, "since"))
        filter.since = wsc_wall_clock() - cli_number(call, "since", 0);
    bool json = cli_given(call, "json");
    CliRunList shown = {.json = json, .calls = cli_given(call, "calls") || (filter.id && !json)};
    if (!wsc_store_visit_runs(store, &filter, cli_show_run, &shown, call->diags))
        return false;
    bool filtered = filter.state || filter.since;
    if (!shown.shown && filter.id && !filtered)
        return refuse_id(call, store);
    if (!shown.shown && !json)
        cli_print_line(stderr, "no %sruns in %s", filtered ? "such " : "", wsc_store_name(store));
    return true;
}

/* A value is JSON if it reads as such, and otherwise text. NULL after errors. */
static json_object *given_values(const CliCall *call) {
    g_autoptr(json_object) values = json_object_new_object();
    const char *given = NULL;
    for (size_t i = 0; (given = cli_nth_text(call, "save", i)); i++) {
        const char *equals = strchr(given, '=');
        if (!equals || !g_utf8_validate(given, -1, NULL)) {
            wsc_error(call->diags, WSC_NOWHERE, "--save %s is not NAME=VALUE in UTF-8", given);
            return NULL;
        }
        g_autofree char *name = g_strndup(given, (size_t)(equals - given));
        json_object *value = NULL;
        if (!wsc_json_parse(equals + 1, strlen(equals + 1), &value, NULL))
            value = json_object_new_string(equals + 1);
        json_object_object_add(values, name, value);
    }
    return g_steal_pointer(&values);
}

typedef struct {
    const CliCall *call;
    const WscScenario *scenario;
    WscStore *store;
    bool found;
} Settling;

static bool settle_run(void *data, const WscRunRecord *run, WscDiags *diags) {
    Settling *settling = data;
    const CliCall *call = settling->call;
    settling->found = true;
    g_autoptr(json_object) saved = given_values(call);
    WscSettlement settlement = {cli_text(call, "settle"), saved};
    if (!saved || !wsc_settle(settling->store, settling->scenario, run, &settlement, diags))
        return false;
    cli_print_line(stderr, "%s is settled: %s", run->id,
                   run->queued ? "a worker will take it from here"
                               : "it goes on when wscrun is given its id and inputs again");
    return true;
}

static bool settle(const CliCall *call, const WscScenario *scenario, WscStore *store) {
    Settling settling = {call, scenario, store, false};
    WscRunFilter filter = {.id = cli_text(call, "id")};
    return wsc_store_visit_runs(store, &filter, settle_run, &settling, call->diags) &&
           (settling.found || refuse_id(call, store));
}

static bool prune(const CliCall *call, WscStore *store) {
    static const char *const removable[] = {"goal", "gave_up", "invalid", NULL};
    const char *status = cli_text(call, "status");
    if (status && !g_strv_contains(removable, status))
        return wsc_error(call->diags, WSC_NOWHERE, "runs that are %s are never pruned", status);
    int64_t removed = 0;
    double before = wsc_wall_clock() - cli_number(call, "prune", 0);
    if (!wsc_store_prune(store, before, status, &removed, call->diags))
        return false;
    cli_print_line(stderr, "removed %" PRId64 " run%s", removed, removed == 1 ? "" : "s");
    return true;
}

static int run(CliCall *call) {
    if (!options_fit(call))
        return CLI_BAD_INPUT;
    bool settling = cli_given(call, "settle") || cli_given(call, "retry");
    bool pruning = cli_given(call, "prune");
    g_autoptr(WscScenario) scenario = wsc_scenario_load(call->operands[0], call->diags);
    WscStoreAccess access = settling || pruning ? WSC_STORE_UPDATE : WSC_STORE_READ;
    g_autoptr(WscStore) store = scenario ? cli_open_store(call, scenario, access) : NULL;
    if (!store)
        return CLI_BAD_INPUT;
    bool done = settling  ? settle(call, scenario, store)
                : pruning ? prune(call, store)
                          : list(call, store);
    return done ? CLI_DONE : CLI_BAD_INPUT;
}

const CliCommand cli_runs_command = {
    .name = "wsc runs",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "List, show, settle or prune the runs in the store.",
    .examples = "wsc runs payment.yaml --status in_doubt\n"
                "wsc runs payment.yaml --id p-1042\n"
                "wsc runs payment.yaml --id p-1042 --settle declined\n"
                "wsc runs payment.yaml --prune 90d",
    .options = {LIST_OPTIONS, OPTIONS, cli_store_options},
    .run = run,
};

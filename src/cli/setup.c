#include "cli/setup.h"

#include "learn/problem.h"
#include "scenario/inputs.h"

#include <string.h>

const CliOption cli_input_options[] = {
    {"input", 'i', CLI_TEXT, "NAME=VALUE", "give an input; repeat it for each", 0, 0},
    {0},
};

const CliOption cli_planning_options[] = {
    {"precision", 0, CLI_NUMBER, "E", "stop at a plan proved this close to the optimum", 1e-15,
     1e9},
    {"time-limit", 0, CLI_NUMBER, "SECONDS", "then take the best plan so far", 1e-3, 1e9},
    {"memory-limit", 0, CLI_INTEGER, "MB", "likewise, when the search has grown this large", 1,
     1e7},
    {0},
};

const CliOption cli_store_options[] = {
    {"store", 0, CLI_PATH, "PATH|URL|none", "where experience and runs are kept", 0, 0},
    {0},
};

json_object *cli_given_inputs(CliCall *call) {
    g_autoptr(json_object) inputs = json_object_new_object();
    size_t errors = wsc_diags_errors(call->diags);
    const char *given = NULL;
    for (size_t i = 0; (given = cli_nth_text(call, "input", i)); i++) {
        /* Messages never quote a value: it may be a secret. */
        const char *equals = strchr(given, '=');
        if (!equals || equals == given) {
            wsc_error(call->diags, WSC_NOWHERE, "-i number %zu is not NAME=VALUE", i + 1);
            continue;
        }
        g_autofree char *name = g_strndup(given, (size_t)(equals - given));
        if (!g_utf8_validate(given, -1, NULL))
            wsc_error(call->diags, WSC_NOWHERE, "input '%s' is not UTF-8 text", name);
        else if (json_object_object_get_ex(inputs, name, NULL))
            wsc_error(call->diags, WSC_NOWHERE, "input '%s' is given twice", name);
        else
            json_object_object_add(inputs, name, json_object_new_string(equals + 1));
    }
    return wsc_diags_errors(call->diags) == errors ? g_steal_pointer(&inputs) : NULL;
}

WscSolveSettings cli_solve_settings(const CliCall *call) {
    return (WscSolveSettings){
        .precision = cli_number(call, "precision", 0),
        .time_limit = cli_number(call, "time-limit", 0),
        .memory_limit = (size_t)cli_number(call, "memory-limit", 0) << 20,
    };
}

/* A slip in the name would otherwise pass for a store that has learned nothing. */
static WscStore *open_named(const char *location, const WscScenario *scenario,
                            WscStoreAccess access, WscDiags *diags) {
    WscStore *store = wsc_store_open(location, scenario->name, access, diags);
    if (store && !wsc_store_lasts(store) && strcmp(location, "none") != 0)
        wsc_note(diags, WSC_NOWHERE, "there is no store at %s yet", wsc_store_name(store));
    return store;
}

WscStore *cli_open_named_store(CliCall *call, const char *option, const WscScenario *scenario,
                               WscStoreAccess access) {
    char *argument = (char *)cli_text(call, option);
    WscStore *store = open_named(argument, scenario, access, call->diags);
    /* Anyone on the machine can read a command line, so a URL's password is wiped from it. */
    if (store)
        strncpy(argument, wsc_store_name(store), strlen(argument));
    return store;
}

WscStore *cli_open_store(CliCall *call, const WscScenario *scenario, WscStoreAccess access) {
    const char *named = cli_text(call, "store");
    if (named && !*named) {
        wsc_error(call->diags, WSC_NOWHERE, "--store is empty");
        wsc_hint(call->diags, "name a file, a postgresql:// URL or none");
        return NULL;
    }
    if (named)
        return cli_open_named_store(call, "store", scenario, access);
    named = g_getenv("WSC_STORE");
    if (named && *named)
        return open_named(named, scenario, access, call->diags);
    g_autofree char *file = g_strdelimit(g_strconcat(scenario->name, ".wsc.db", NULL), "/", '_');
    g_autofree char *beside = g_build_filename(scenario->directory, file, NULL);
    return wsc_store_open(beside, scenario->name, access, call->diags);
}

CliSetup *cli_setup_scenario(CliCall *call) {
    WscScenario *scenario = wsc_scenario_load(call->operands[0], call->diags);
    if (!scenario)
        return NULL;
    CliSetup *setup = g_new0(CliSetup, 1);
    setup->scenario = scenario;
    cli_learning_settings(call, &setup->settings);
    setup->settings.solve = cli_solve_settings(call);
    cli_watch_attach(&setup->watch, &setup->settings.solve);
    return setup;
}

bool cli_setup_advisor(CliSetup *setup, CliCall *call, CliStoreUse store_use) {
    bool rehearsing = store_use == CLI_STORE_IF_NAMED && !cli_given(call, "store");
    WscStoreAccess access = WSC_STORE_CREATE;
    if (rehearsing || store_use == CLI_STORE_IF_THERE)
        access = WSC_STORE_READ;
    else if (store_use == CLI_STORE_UPDATE)
        access = WSC_STORE_UPDATE;

    setup->store = cli_open_store(call, setup->scenario, access);
    if (!setup->store)
        return false;
    setup->experience = wsc_experience_new(setup->scenario);
    setup->memory = wsc_memory_load(setup->store, setup->scenario, setup->experience, call->diags);
    if (!setup->memory)
        return false;
    setup->advisor = wsc_advisor_new(setup->scenario, setup->experience, &setup->settings);
    if (rehearsing) {
        g_clear_pointer(&setup->memory, wsc_memory_free);
        wsc_store_close(setup->store);
        setup->store = wsc_store_open("none", setup->scenario->name, WSC_STORE_CREATE, call->diags);
    }
    return setup->store != NULL;
}

CliSetup *cli_setup(CliCall *call, CliStoreUse store_use) {
    g_autoptr(CliSetup) setup = cli_setup_scenario(call);
    return setup && cli_setup_advisor(setup, call, store_use) ? g_steal_pointer(&setup) : NULL;
}

void cli_setup_free(CliSetup *setup) {
    g_clear_pointer(&setup->solution.plan, wsc_plan_unref);
    g_clear_pointer(&setup->odds, wsc_odds_free);
    g_clear_pointer(&setup->advisor, wsc_advisor_free);
    g_clear_pointer(&setup->model, wsc_model_free);
    g_clear_pointer(&setup->memory, wsc_memory_free);
    g_clear_pointer(&setup->experience, wsc_experience_free);
    g_clear_pointer(&setup->store, wsc_store_close);
    wsc_scenario_free(setup->scenario);
    g_free(setup);
}

bool cli_setup_model(CliSetup *setup, CliCall *call) {
    g_autoptr(json_object) given = cli_given_inputs(call);
    if (!given)
        return false;
    json_object *inputs = wsc_inputs_resolve(
        setup->scenario, given, WSC_INPUTS_TEXT | WSC_INPUTS_PARTIAL, WSC_NOWHERE, call->diags);
    if (!inputs)
        return false;
    wsc_arena_adopt(setup->scenario->arena, inputs, wsc_json_release);
    setup->model = wsc_model_new(setup->scenario, inputs, call->diags);
    if (!setup->model)
        return false;
    setup->odds = wsc_advisor_odds(setup->advisor, setup->model);
    return true;
}

bool cli_setup_plan(CliSetup *setup, CliCall *call) {
    cli_watch_begin(&setup->watch);
    bool solved = wsc_advisor_plan(setup->advisor, setup->model, &setup->solution, call->diags);
    cli_watch_end(&setup->watch);
    return solved;
}

bool cli_setup_optimum(CliSetup *setup, CliCall *call) {
    g_autoptr(WscPlanner) planner = wsc_planner_new(setup->model);
    cli_watch_begin(&setup->watch);
    bool solved = wsc_planner_solve(planner, setup->odds, NULL, &setup->settings.solve,
                                    &setup->solution, call->diags);
    cli_watch_end(&setup->watch);
    return solved;
}

void cli_note_outage_rule(CliSetup *setup, CliCall *call) {
    g_autoptr(WscOdds) hopeful = wsc_hopeful_odds(setup->model, setup->odds);
    WscSolution followed = {0};
    if (!hopeful || !setup->solution.optimal || setup->settings.learner == WSC_LEARN_SARSA ||
        !wsc_advisor_plan(setup->advisor, setup->model, &followed, call->diags))
        return;
    wsc_plan_unref(followed.plan);
    if (followed.optimal)
        return;
    wsc_note(call->diags, WSC_NOWHERE,
             "runs keep trying where this plan gives up only because of learned availability");
    wsc_hint(call->diags, "wsc export and wsc report show the plan that they follow");
}

/* wsc simulate: many runs against a world, with no network. */
#include "base/cells.h"
#include "base/text.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "learn/row_fields.h"
#include "run/simulator.h"

#include <inttypes.h>
#include <math.h>

enum { DEFAULT_RUNS = 1000, LESSON_BYTES_TO_STORE = 4 << 20 };

static const CliOption OPTIONS[] = {
    {"runs", 'n', CLI_INTEGER, "N", "how many runs to play (1000, or all rows)", 1, 1e12},
    {"world", 0, CLI_PATH, "FILE", "how the services really behave", 0, 0},
    {"replay", 0, CLI_PATH, "FILE", "take the answers from a table, a row for each run", 0, 0},
    {"order", 0, CLI_TEXT, "A,B,...", "also play this fixed order, and say what the plan saves", 0,
     0},
    {"curves", 0, CLI_PATH, "FILE", "write cost, regret and divergence for each run, as CSV", 0, 0},
    {"max-calls", 0, CLI_INTEGER, "N", "wind a run down after this many calls (1000)", 1, 1e9},
    {"json", 0, CLI_FLAG, NULL, "print one JSON object", 0, 0},
    {0},
};

typedef struct {
    CliCall *call;
    CliSetup *setup;
    const WscWorld *world;
    WscRecordedRun unscripted; /* the inputs of every run, without a recording */
    const GArray *recording;
    int64_t runs;
} Trial;

typedef struct {
    double cost, squared_cost, predicted_cost, regret, goals, calls, exploring_calls;
    double unrecorded_calls, wound_down;
} Totals;

static const WscRecordedRun *script_of(const Trial *trial, int64_t run) {
    return trial->recording ? &g_array_index(trial->recording, WscRecordedRun, run)
                            : &trial->unscripted;
}

static void begin_curves(GString *curves, const WscScenario *scenario) {
    g_string_append(curves, "run,cost,predicted_cost,goal,exploring,regret,total_regret,kl,");
    for (int s = 0; s < scenario->service_count; s++) {
        g_autofree char *name = g_strconcat("kl.", scenario->services[s].name, NULL);
        wsc_cells_append_text(curves, name);
    }
    wsc_cells_end(curves);
}

static void append_figure(GString *curves, double figure) {
    wsc_cells_append_number(curves, isnan(figure) ? "" : wsc_rounded(figure).text);
}

static void extend_curves(GString *curves, WscSimulator *simulator, int service_count,
                          int64_t number, const WscSimulatedRun *run, double total_regret) {
    g_autofree double *bits = g_new(double, service_count);
    wsc_simulator_divergences(simulator, bits);
    double all_bits = 0;
    for (int s = 0; s < service_count; s++)
        all_bits += bits[s];
    g_string_append_printf(curves, "%" PRId64 ",", number);
    const double figures[] = {
        run->cost,   run->predicted_cost, run->reached_goal, run->exploring_calls,
        run->regret, total_regret,        all_bits};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        append_figure(curves, figures[i]);
    for (int s = 0; s < service_count; s++)
        append_figure(curves, bits[s]);
    wsc_cells_end(curves);
}

/* curves and lessons may be NULL. The last of the lessons are left for the caller to store. */
static bool play(const Trial *trial, WscAdvisor *advisor, GString *curves, GString *lessons,
                 Totals *totals) {
    WscDiags *diags = trial->call->diags;
    int max_calls = (int)cli_number(trial->call, "max-calls", WSC_DEFAULT_MAX_CALLS);
    g_autoptr(WscSimulator) simulator =
        wsc_simulator_new(advisor, trial->world, &trial->setup->settings, max_calls);
    for (int64_t number = 0; number < trial->runs; number++) {
        WscSimulatedRun run;
        if (!wsc_simulator_play(simulator, script_of(trial, number), lessons, &run, diags))
            return false;
        totals->cost += run.cost;
        totals->squared_cost += run.cost * run.cost;
        totals->predicted_cost += run.predicted_cost;
        totals->regret += run.regret;
        totals->goals += run.reached_goal;
        totals->wound_down += run.wound_down;
        totals->unrecorded_calls += run.unrecorded_calls;
        totals->calls += run.calls;
        totals->exploring_calls += run.exploring_calls;
        if (curves)
            extend_curves(curves, simulator, trial->setup->scenario->service_count, number, &run,
                          totals->regret);
        if (lessons && lessons->len >= LESSON_BYTES_TO_STORE) {
            if (!wsc_store_append_lessons(trial->setup->store, lessons->str, diags))
                return false;
            g_string_truncate(lessons, 0);
        }
    }
    return true;
}

static bool play_learner(const Trial *trial, Totals *totals) {
    const char *curves_path = cli_text(trial->call, "curves");
    CliSetup *setup = trial->setup;
    g_autoptr(GString) curves = curves_path ? g_string_new(NULL) : NULL;
    g_autoptr(GString) lessons = wsc_store_lasts(setup->store) ? g_string_new(NULL) : NULL;
    if (curves)
        begin_curves(curves, setup->scenario);
    return play(trial, setup->advisor, curves, lessons, totals) &&
           (!curves || cli_write_output(curves_path, curves, trial->call->diags)) &&
           (!lessons || wsc_memory_teach(setup->memory, lessons->str, trial->call->diags));
}

/* A service whose name has a comma is given by an --order of its own. */
static bool read_order(const WscScenario *scenario, CliCall *call, GArray *order) {
    const char *list = NULL;
    for (size_t i = 0; (list = cli_nth_text(call, "order", i)); i++) {
        g_auto(GStrv) names =
            g_strsplit(list, ",", wsc_scenario_service(scenario, list) == WSC_NONE ? -1 : 1);
        for (char **name = names; *name; name++) {
            int service = wsc_find_service(scenario, g_strstrip(*name), WSC_NOWHERE, call->diags);
            if (service == WSC_NONE)
                return false;
            g_array_append_val(order, service);
        }
    }
    return order->len > 0 || wsc_error(call->diags, WSC_NOWHERE, "--order names no service");
}

static bool play_order(const Trial *trial, Totals *totals) {
    const WscScenario *scenario = trial->setup->scenario;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    if (!read_order(scenario, trial->call, order))
        return false;
    WscAdvisorSettings settings = trial->setup->settings;
    settings.learner = WSC_LEARN_OFF;
    settings.order = &g_array_index(order, int, 0);
    settings.order_count = (int)order->len;
    g_autoptr(WscAdvisor) advisor = wsc_advisor_new(scenario, trial->setup->experience, &settings);
    return play(trial, advisor, NULL, NULL, totals);
}

static double standard_error(const Totals *totals, double runs) {
    double mean = totals->cost / runs;
    return sqrt(fmax(0, totals->squared_cost / runs - mean * mean) / fmax(1, runs - 1));
}

static json_object *totals_json(const Totals *totals, double runs) {
    json_object *object = json_object_new_object();
    json_object_object_add(object, "runs", json_object_new_int64((int64_t)runs));
    json_object_object_add(object, "mean_cost", wsc_json_number(totals->cost / runs));
    json_object_object_add(object, "success_rate", wsc_json_number(totals->goals / runs));
    json_object_object_add(object, "regret", wsc_json_number(totals->regret));
    json_object_object_add(object, "standard_error", wsc_json_number(standard_error(totals, runs)));
    return object;
}

static void print_json(const Totals *learner, const Totals *order, double runs) {
    g_autoptr(json_object) whole = totals_json(learner, runs);
    json_object_object_add(whole, "predicted_cost",
                           wsc_json_number(learner->predicted_cost / runs));
    json_object_object_add(whole, "calls", wsc_json_number(learner->calls));
    json_object_object_add(whole, "exploring_calls", wsc_json_number(learner->exploring_calls));
    if (order) {
        json_object_object_add(whole, "order", totals_json(order, runs));
        json_object_object_add(whole, "saving",
                               wsc_json_number((order->cost - learner->cost) / runs));
    }
    puts(wsc_json_text(whole));
}

static void print_text(const Totals *learner, const Totals *order, double runs) {
    printf("runs            %.0f\n", runs);
    printf("mean cost       %s, give or take %.2g\n", wsc_rounded(learner->cost / runs).text,
           standard_error(learner, runs));
    if (!isnan(learner->predicted_cost))
        printf("predicted cost  %s\n", wsc_rounded(learner->predicted_cost / runs).text);
    printf("goal reached    %s\n", wsc_percent(learner->goals / runs).text);
    printf("calls           %.0f, of which %.0f exploring\n", learner->calls,
           learner->exploring_calls);
    if (!isnan(learner->regret))
        printf("regret          %s in all\n", wsc_rounded(learner->regret).text);
    if (!order)
        return;
    double saving = order->cost - learner->cost;
    printf("fixed order     mean cost %s, goal reached %s\n", wsc_rounded(order->cost / runs).text,
           wsc_percent(order->goals / runs).text);
    printf("the plan %s  %s a run", saving < 0 ? "loses" : "saves",
           wsc_rounded(fabs(saving) / runs).text);
    if (order->cost > 0)
        printf(" (%.1f%%)", 100 * fabs(saving) / order->cost);
    printf("\n");
}

static void warn_of_doubts(const Totals *totals, WscDiags *diags) {
    if (totals->wound_down > 0) {
        wsc_warn(diags, WSC_NOWHERE,
                 "%.0f of the runs reached the limit on calls, as real ones would",
                 totals->wound_down);
        wsc_hint(diags, "raise it with --max-calls");
    }
    if (totals->unrecorded_calls > 0)
        wsc_warn(
            diags, WSC_NOWHERE,
            "the table has no outcome for %.0f of the calls, so those were drawn from the world",
            totals->unrecorded_calls);
}

static bool read_scripts(Trial *trial) {
    CliCall *call = trial->call;
    const WscScenario *scenario = trial->setup->scenario;
    g_autoptr(json_object) given = cli_given_inputs(call);
    if (!given)
        return false;
    if (!cli_given(call, "replay")) {
        trial->runs = (int64_t)cli_number(call, "runs", DEFAULT_RUNS);
        trial->unscripted.inputs = wsc_inputs_resolve(
            scenario, given, WSC_INPUTS_TEXT | WSC_INPUTS_PARTIAL, WSC_NOWHERE, call->diags);
        return wsc_arena_adopt(scenario->arena, trial->unscripted.inputs, wsc_json_release) != NULL;
    }
    trial->recording = wsc_recording_read(scenario, cli_text(call, "replay"), given, call->diags);
    if (!trial->recording)
        return false;
    trial->runs = (int64_t)cli_number(call, "runs", trial->recording->len);
    return trial->runs <= trial->recording->len ||
           wsc_error(call->diags, WSC_NOWHERE, "--runs is more than the %u rows of the table",
                     trial->recording->len);
}

static int run(CliCall *call) {
    g_autoptr(CliSetup) setup = cli_setup_scenario(call);
    if (!setup)
        return CLI_BAD_INPUT;
    setup->settings.whole_plans = true;
    g_autoptr(WscWorld) world =
        wsc_world_load(setup->scenario, cli_text(call, "world"), call->diags);
    Trial trial = {.call = call, .setup = setup, .world = world};
    if (!world || !read_scripts(&trial) || !cli_setup_advisor(setup, call, CLI_STORE_IF_NAMED))
        return CLI_BAD_INPUT;

    Totals learner = {0}, order = {0};
    bool has_order = cli_given(call, "order");
    if ((has_order && !play_order(&trial, &order)) || !play_learner(&trial, &learner))
        return CLI_BAD_INPUT;
    warn_of_doubts(&learner, call->diags);
    if (g_strcmp0(cli_text(call, "curves"), "-") == 0)
        return CLI_DONE;
    (cli_given(call, "json") ? print_json : print_text)(&learner, has_order ? &order : NULL,
                                                        (double)trial.runs);
    return CLI_DONE;
}

const CliCommand cli_simulate_command = {
    .name = "wsc simulate",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Play many runs without a network, and see what they cost and how they learn.",
    .examples = "wsc simulate manufacturer.yaml --runs 10000\n"
                "wsc simulate manufacturer.yaml --world worlds/shortage.yaml --curves curves.csv\n"
                "wsc simulate geocoding.yaml --order premium_maps,budget_maps",
    .options = {OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

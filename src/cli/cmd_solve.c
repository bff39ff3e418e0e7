/* wsc solve: the cheapest plan, and what is proved about it. */
#include "base/text.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/solve_pomdp.h"
#include "cli/subcommands.h"
#include "export/text.h"
#include "plan/evaluate.h"

static const CliOption OPTIONS[] = {
    {"json", 0, CLI_FLAG, NULL, "print the figures as one line of JSON", 0, 0},
    {0},
};

static void append_figures(const CliSetup *setup, GString *out) {
    const WscSolution *solution = &setup->solution;
    g_autoptr(WscPosition) start = wsc_position_new(setup->model);
    WscPlanValue value = wsc_plan_evaluate(solution->plan, start, setup->odds);
    g_string_append_printf(
        out, "{\"expected_cost\":%s,\"lower_bound\":%s,\"optimal\":%s,\"success_probability\":%s,",
        wsc_number(value.expected_cost).text,
        wsc_number(MIN(solution->lower_bound, value.expected_cost)).text,
        solution->optimal ? "true" : "false", wsc_number(value.success_probability).text);
    g_string_append(out, "\"first\":");
    int first = solution->plan->nodes[0].service;
    if (first == WSC_NONE)
        g_string_append(out, "null");
    else
        wsc_json_append_string(out, setup->scenario->services[first].name);
    g_string_append_printf(out, ",\"nodes\":%d,\"seconds\":%s}\n", solution->plan->node_count,
                           wsc_rounded(solution->seconds).text);
}

static int run(CliCall *call) {
    if (cli_names_pomdp_file(call))
        return cli_solve_pomdp_file(call);
    g_autoptr(CliSetup) setup = cli_setup(call, CLI_STORE_IF_THERE);
    if (!setup || !cli_setup_model(setup, call) || !cli_setup_optimum(setup, call))
        return CLI_BAD_INPUT;
    if (setup->solution.plan->nodes[0].ending == WSC_GAVE_UP)
        cli_note_outage_rule(setup, call);
    g_autoptr(GString) out = g_string_new(NULL);
    if (cli_given(call, "json"))
        append_figures(setup, out);
    else
        wsc_append_steps(
            &(WscExport){.model = setup->model, .odds = setup->odds, .solution = &setup->solution},
            out);
    return cli_write_output(NULL, out, call->diags) ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_solve_command = {
    .name = "wsc solve",
    .operands = "SCENARIO|FILE.pomdp",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Find the cheapest plan, and show it.",
    .examples = "wsc solve manufacturer.yaml\n"
                "wsc solve payment.yaml -i amount=500 --json",
    .options = {OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

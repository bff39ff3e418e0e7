/* wsc explain: the plan, and why no other. */
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "explain/explain.h"

enum { DEFAULT_STEPS = 25 };

static const CliOption OPTIONS[] = {
    {"steps", 0, CLI_INTEGER, "N", "unfold the N likeliest steps (25)", 1, 2000},
    {"json", 0, CLI_FLAG, NULL, "print one JSON object", 0, 0},
    {0},
};

static int run(CliCall *call) {
    g_autoptr(CliSetup) setup = cli_setup(call, CLI_STORE_IF_THERE);
    if (!setup || !cli_setup_model(setup, call) || !cli_setup_optimum(setup, call))
        return CLI_BAD_INPUT;
    WscQuestion question = {
        .model = setup->model,
        .odds = setup->odds,
        .solution = &setup->solution,
        .experience = setup->experience,
        .learner = setup->settings.learner,
        .settings = cli_solve_settings(call),
        .most_steps = (int)cli_number(call, "steps", DEFAULT_STEPS),
    };
    g_autoptr(WscExplanation) explanation = wsc_explain(&question, call->diags);
    if (!explanation)
        return CLI_BAD_INPUT;
    cli_note_outage_rule(setup, call);
    if (cli_given(call, "json")) {
        g_autoptr(json_object) object = wsc_explanation_json(explanation);
        puts(wsc_json_text(object));
    } else {
        g_autoptr(GString) text = g_string_new(NULL);
        wsc_explanation_text(explanation, text);
        fputs(text->str, stdout);
    }
    return CLI_DONE;
}

const CliCommand cli_explain_command = {
    .name = "wsc explain",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Say why the plan is as it is, and what would change it.",
    .examples = "wsc explain manufacturer.yaml\n"
                "wsc explain geocoding.yaml --steps 100 --json",
    .options = {OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

/* wsc check: reports the mistakes in a scenario without calling anything. */
#include "check/check.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"

/* The plan is only sampled, so a good one found quickly will do. */
static const double DEFAULT_TIME_LIMIT = 1;

static const CliOption OPTIONS[] = {
    {"strict", 0, CLI_FLAG, NULL, "fail on warnings too", 0, 0},
    {0},
};

static int run(CliCall *call) {
    g_autoptr(CliSetup) setup = cli_setup_scenario(call);
    g_autoptr(json_object) given = cli_given_inputs(call);
    if (!setup || !given)
        return CLI_BAD_INPUT;
    setup->settings.solve.time_limit = cli_number(call, "time-limit", DEFAULT_TIME_LIMIT);
    if (!cli_setup_advisor(setup, call, CLI_STORE_IF_THERE))
        return CLI_BAD_INPUT;
    wsc_check(setup->scenario, given, setup->advisor, call->diags);

    WscSeverity worst = wsc_diags_worst(call->diags);
    if (worst >= WSC_ERROR || (worst == WSC_WARNING && cli_given(call, "strict")))
        return CLI_BAD_INPUT;
    cli_print_diags(call->diags);
    cli_print_line(stdout, "%s: ok", call->operands[0]);
    return CLI_DONE;
}

const CliCommand cli_check_command = {
    .name = "wsc check",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Find the mistakes in a scenario, without calling anything.",
    .examples = "wsc check manufacturer.yaml\n"
                "wsc check payment.yaml -i amount=2500 --strict",
    .options = {OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

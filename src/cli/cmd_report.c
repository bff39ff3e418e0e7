/* wsc report: one page on the plan, the runs and what was learned. */
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "report/report.h"

static const CliOption OPTIONS[] = {
    {"output", 'o', CLI_PATH, "FILE", "write the page here, not to standard output", 0, 0},
    {0},
};

static int run(CliCall *call) {
    g_autoptr(CliSetup) setup = cli_setup(call, CLI_STORE_IF_THERE);
    if (!setup || !cli_setup_model(setup, call) || !cli_setup_plan(setup, call))
        return CLI_BAD_INPUT;
    WscExport export = {.model = setup->model, .odds = setup->odds, .solution = &setup->solution};
    g_autoptr(GString) page = g_string_new(NULL);
    bool written = wsc_report_page(&export, setup->store, setup->experience,
                                   setup->settings.learner, page, call->diags) &&
                   cli_write_output(cli_text(call, "output"), page, call->diags);
    return written ? CLI_DONE : CLI_BAD_INPUT;
}

const CliCommand cli_report_command = {
    .name = "wsc report",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write one HTML page on the plan, the spend, the odds and the runs in doubt.",
    .examples = "wsc report geocoding.yaml -o report.html",
    .options = {OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

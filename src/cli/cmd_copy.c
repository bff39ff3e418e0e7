/* wsc copy: one scenario's experience and runs, from store to store. */
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"

#include <inttypes.h>

static const CliOption OPTIONS[] = {
    {"to", 0, CLI_PATH, "PATH|URL", "the store to copy into", 0, 0},
    {0},
};

static bool copy(CliCall *call, const WscScenario *scenario, WscStore *from) {
    if (!wsc_store_lasts(from))
        return wsc_error(call->diags, WSC_NOWHERE, "there is no store at %s", wsc_store_name(from));
    g_autoptr(WscStore) to = cli_open_named_store(call, "to", scenario, WSC_STORE_CREATE);
    int64_t runs = 0;
    if (!to || !wsc_store_copy(from, to, &runs, call->diags))
        return false;
    cli_print_line(stderr, "copied the experience and %" PRId64 " run%s of %s to %s", runs,
                   runs == 1 ? "" : "s", scenario->name, wsc_store_name(to));
    return true;
}

static int run(CliCall *call) {
    if (!cli_given(call, "to") || g_str_equal(cli_text(call, "to"), "none")) {
        wsc_error(call->diags, WSC_NOWHERE, "name the store to copy into with --to");
        return CLI_BAD_INPUT;
    }
    g_autoptr(WscScenario) scenario = wsc_scenario_load(call->operands[0], call->diags);
    g_autoptr(WscStore) from = scenario ? cli_open_store(call, scenario, WSC_STORE_READ) : NULL;
    return from && copy(call, scenario, from) ? CLI_DONE : CLI_BAD_INPUT;
}

const CliCommand cli_copy_command = {
    .name = "wsc copy",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Copy a scenario's experience and runs into another store.",
    .examples = "wsc copy payment.yaml --to postgresql://wsc@db.example.com/wsc\n"
                "wsc copy payment.yaml --to backup.db",
    .options = {OPTIONS, cli_store_options},
    .run = run,
};

/* wscrun: its options, and which mode they ask for. */
#include "cli/modes.h"

#include <string.h>

static const CliOption run_options[] = {
    {"id", 0, CLI_TEXT, "ID", "name the run, so that it is never started twice", 0, 0},
    {"mock", 0, CLI_OPTIONAL_PATH, "WORLD", "call a built-in server that plays the services", 0, 0},
    {"dry-run", 'n', CLI_FLAG, NULL, "show the first request, and send nothing", 0, 0},
    {"plan", 0, CLI_PATH, "FILE", "follow this plan from wsc export --format json", 0, 0},
    {"max-calls", 0, CLI_INTEGER, "N", "then take the cheapest way out (1000)", 1, 1e9},
    {"quiet", 'q', CLI_FLAG, NULL, "no trace, progress or summary", 0, 0},
    {0},
};

typedef struct {
    const char *option; /* NULL for the mode that needs none */
    int (*run)(CliSession *session);
    const char *const *takes; /* those of the options below that apply */
} Mode;

#define TAKES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Every other option applies to all modes. */
static const char *const *const particular_options =
    TAKES("dry-run", "id", "input", "mock", "plan", "max-calls");

static const Mode modes[] = {
    {"dry-run", cli_dry_run, TAKES("id", "input", "mock", "plan")},
    {NULL, cli_run_once, TAKES("id", "input", "mock", "plan", "max-calls")},
};

static void refuse_option(CliCall *call, const Mode *mode, const char *option) {
    if (mode->option) {
        wsc_error(call->diags, WSC_NOWHERE, "--%s does not go with --%s", option, mode->option);
        return;
    }
    g_autoptr(GString) takers = g_string_new(NULL);
    for (const Mode *other = modes; other->option; other++)
        if (g_strv_contains(other->takes, option))
            g_string_append_printf(takers, "%s--%s", takers->len ? " or " : "", other->option);
    wsc_error(call->diags, WSC_NOWHERE, "--%s needs %s", option, takers->str);
}

static int run(CliCall *call) {
    const Mode *mode = modes;
    while (mode->option && !cli_given(call, mode->option))
        mode++;
    for (const char *const *option = particular_options; *option; option++)
        if (cli_given(call, *option) && g_strcmp0(*option, mode->option) != 0 &&
            !g_strv_contains(mode->takes, *option))
            refuse_option(call, mode, *option);
    if (wsc_diags_errors(call->diags))
        return CLI_BAD_INPUT;
    g_autoptr(CliSession) session = cli_session_new(call);
    return session ? mode->run(session) : CLI_BAD_INPUT;
}

const CliCommand cli_wscrun_command = {
    .name = "wscrun",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Reach a scenario's goal with real HTTP calls, and learn from each.",
    .examples = "wscrun order.yaml --mock\n"
                "wscrun order.yaml -i sku=A-100 --id order-17",
    .options = {run_options, CLI_PLANNING_TABLES},
    .run = run,
};

/* wscrun: picks the mode that its options ask for. */
#include "cli/modes.h"
#include "cli/wscrun_usage.h"

typedef struct {
    const char *option; /* NULL for the mode that needs none */
    int (*run)(CliSession *session);
    const char *const *takes;
} Mode;

#define TAKES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define DRIVING "mock", "plan", "max-calls", "lease"

/* The first mode whose option is given is the one. An option that none lists applies to all. */
static const Mode modes[] = {
    {"dry-run", cli_dry_run, TAKES(DRIVING, "id", "input", "batch", "jobs", "csv", "budget")},
    {"submit", cli_submit, TAKES("batch", "id", "input")},
    {"batch", cli_run_batch, TAKES(DRIVING, "jobs", "id", "input", "csv", "budget")},
    {"serve", cli_serve, TAKES(DRIVING, "jobs", "queue")},
    {"gateway", cli_gateway, TAKES("mock", "lease", "jobs")},
    {"worker", cli_work, TAKES(DRIVING, "jobs", "drain")},
    {NULL, cli_run_once, TAKES(DRIVING, "id", "input")},
};

static bool applies(const Mode *mode, const char *option) {
    return g_strcmp0(option, mode->option) == 0 || g_strv_contains(mode->takes, option);
}

static bool is_particular(const char *option) {
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        if (applies(&modes[i], option))
            return true;
    return false;
}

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
    const CliOption *option = NULL;
    for (size_t i = 0; (option = cli_option_at(call->command, i)); i++)
        if (cli_given(call, option->name) && is_particular(option->name) &&
            !applies(mode, option->name))
            refuse_option(call, mode, option->name);
    if (wsc_diags_errors(call->diags))
        return CLI_BAD_INPUT;
    g_autoptr(CliSession) session = cli_session_new(call);
    return session ? mode->run(session) : CLI_BAD_INPUT;
}

int main(int argc, char **argv) {
    CliCommand command = cli_wscrun_usage;
    command.run = run;
    return cli_run_command(&command, argc, argv);
}

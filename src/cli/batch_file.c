#include "cli/batch_file.h"

#include "cli/print.h"
#include "scenario/inputs.h"

enum { MOST_REFUSALS_SHOWN = 10 };

CliBatchFile cli_batch_file(CliSession *session) {
    CliCall *call = session->call;
    const WscScenario *scenario = session->setup->scenario;
    CliBatchFile file = {.session = session};
    g_autoptr(json_object) given = cli_given_inputs(call);
    if (given)
        file.common = wsc_inputs_resolve(scenario, given, WSC_INPUTS_TEXT | WSC_INPUTS_ONLY_GIVEN,
                                         WSC_NOWHERE, call->diags);
    if (file.common)
        file.intake = wsc_intake_open(scenario, cli_text(call, "batch"), file.common,
                                      cli_text(call, "id"), call->diags);
    return file;
}

void cli_batch_file_clear(CliBatchFile *file) {
    g_clear_pointer(&file->intake, wsc_intake_close);
    g_clear_pointer(&file->common, wsc_json_release);
}

void cli_batch_file_warn(CliBatchFile *file) {
    WscDiags *diags = file->session->call->diags;
    if (wsc_diags_count(diags) && !wsc_diags_errors(diags)) {
        cli_console_erase_status(&file->session->console);
        cli_print_diags(diags);
    }
}

void cli_batch_file_refuse(CliBatchFile *file, int line, const char *problem) {
    cli_batch_file_warn(file);
    CliConsole *console = &file->session->console;
    if (file->refused == MOST_REFUSALS_SHOWN)
        cli_console_say(console, "note: further invalid rows are not named here");
    if (file->refused++ >= MOST_REFUSALS_SHOWN)
        return;
    cli_console_erase_status(console);
    cli_print_line(stderr, "%s:%d: error: %s", cli_text(file->session->call, "batch"), line,
                   problem);
}

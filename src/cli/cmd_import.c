/* wsc import: a first draft of a scenario from an OpenAPI document or a WSDL. */
#include "cli/print.h"
#include "cli/subcommands.h"
#include "import/import.h"

#include <string.h>

static const CliOption OPTIONS[] = {
    {"operation", 0, CLI_TEXT, "NAME", "call this operation; repeat it for each, in order", 0, 0},
    {"output", 'o', CLI_PATH, "FILE", "write a new file instead of standard output", 0, 0},
    {0},
};

static int run(CliCall *call) {
    const char *output = cli_text(call, "output");
    /* A draft is there to be edited, so importing again must not undo that work. */
    if (output && g_file_test(output, G_FILE_TEST_IS_REGULAR)) {
        wsc_error(call->diags, WSC_NOWHERE, "%s is there already", output);
        wsc_hint(call->diags, "name a new file, or delete that one");
        return CLI_BAD_INPUT;
    }
    g_autoptr(GPtrArray) operations = g_ptr_array_new();
    const char *name = NULL;
    do {
        name = cli_nth_text(call, "operation", operations->len);
        g_ptr_array_add(operations, (char *)name);
    } while (name);
    g_autofree char *directory =
        output && strcmp(output, "-") != 0 ? g_path_get_dirname(output) : NULL;
    WscImport import = {call->operands[0], directory, (const char *const *)operations->pdata};
    g_autoptr(GString) scenario = g_string_new(NULL);
    bool done = wsc_import(&import, scenario, call->diags) &&
                cli_write_output(output, scenario, call->diags);
    return done ? CLI_DONE : CLI_BAD_INPUT;
}

const CliCommand cli_import_command = {
    .name = "wsc import",
    .operands = "DOCUMENT",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Draft a scenario from an OpenAPI 3 document or a WSDL.",
    .examples = "wsc import openapi.yaml -o shop.yaml\n"
                "wsc import orders.wsdl --operation Reserve --operation Ship",
    .options = {OPTIONS},
    .run = run,
};

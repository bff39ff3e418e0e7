/* wsc export: the plan, or the model, in a form that another tool reads. */
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "export/bpel/bpel.h"
#include "export/bpmn/bpmn.h"
#include "export/caveats.h"
#include "export/dot.h"
#include "export/export.h"
#include "export/pomdp.h"
#include "export/prism.h"
#include "export/svg.h"
#include "export/text.h"

#include <string.h>

/* A format has one of the two functions: it yields one text, or a folder of files. */
typedef struct {
    const char *name;
    bool (*text)(const WscExport *export, GString *out, WscDiags *diags);
    bool (*package)(const WscExport *export, GPtrArray *package, WscDiags *diags);
    bool model_only; /* it needs no plan */
} Format;

#define FORMAT_NAMES "bpel4ws|wsbpel|bpmn|json|dot|svg|prism|pomdp"

static const Format FORMATS[] = {
    {"bpel4ws", .package = wsc_export_bpel4ws},
    {"wsbpel", .package = wsc_export_wsbpel},
    {"bpmn", .package = wsc_export_bpmn},
    {"json", .text = wsc_export_json},
    {"dot", .text = wsc_export_dot},
    {"svg", .text = wsc_export_svg},
    {"prism", .text = wsc_export_prism, .model_only = true},
    {"pomdp", .text = wsc_export_pomdp, .model_only = true},
};

static const CliOption OPTIONS[] = {
    {"format", 'f', CLI_CHOICE, FORMAT_NAMES, "what to write", 0, 0},
    {"output", 'o', CLI_PATH, "PATH", "the file to write, or the folder of a process", 0, 0},
    {"discount", 0, CLI_NUMBER, "D", "the discount of a .pomdp file (default 1)", 0, 1},
    {0},
};

static const CliOption PROCESS_OPTIONS[] = {
    {"gateway", 0, CLI_TEXT, "URL", "where the engine reaches wscrun --gateway", 0, 0},
    {"address", 0, CLI_TEXT, "URL", "where the engine will serve the process", 0, 0},
    {"form", 0, CLI_CHOICE, "auto|readable|table", "how the process holds the plan", 0, 0},
    {"gateway-only", 0, CLI_FLAG, NULL, "call SOAP services too through the gateway", 0, 0},
    {0},
};

static const Format *chosen_format(const CliCall *call) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (g_strcmp0(FORMATS[i].name, cli_text(call, "format")) == 0)
            return &FORMATS[i];
    wsc_error(call->diags, WSC_NOWHERE, "say what to write with --format");
    wsc_hint(call->diags, "the formats are " FORMAT_NAMES);
    return NULL;
}

static bool options_fit(const CliCall *call, const Format *format) {
    const char *output = cli_text(call, "output");
    if (format->package && (!output || strcmp(output, "-") == 0)) {
        wsc_error(call->diags, WSC_NOWHERE, "--format %s writes a folder", format->name);
        return wsc_hint(call->diags, "name it with -o DIR");
    }
    for (const CliOption *option = PROCESS_OPTIONS; !format->package && option->name; option++)
        if (cli_given(call, option->name))
            return wsc_error(call->diags, WSC_NOWHERE, "--%s has no meaning for --format %s",
                             option->name, format->name);
    if (cli_given(call, "discount") && format->text != wsc_export_pomdp)
        return wsc_error(call->diags, WSC_NOWHERE, "--discount is only for --format pomdp");
    return true;
}

static bool write_export(const CliCall *call, const Format *format, const WscExport *export) {
    const char *output = cli_text(call, "output");
    if (format->package) {
        g_autoptr(GPtrArray) package = wsc_package_new();
        return wsc_process_caveats(export, call->diags) &&
               format->package(export, package, call->diags) &&
               wsc_package_write(package, output, call->diags);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    return format->text(export, text, call->diags) && cli_write_output(output, text, call->diags);
}

static int run(CliCall *call) {
    const Format *format = chosen_format(call);
    if (!format || !options_fit(call, format))
        return CLI_BAD_INPUT;
    g_autoptr(CliSetup) setup = cli_setup(call, CLI_STORE_IF_THERE);
    if (!setup || !cli_setup_model(setup, call))
        return CLI_BAD_INPUT;
    if (!format->model_only && !cli_setup_plan(setup, call))
        return CLI_BAD_INPUT;
    WscExport export = {
        .model = setup->model,
        .odds = setup->odds,
        .solution = format->model_only ? NULL : &setup->solution,
        .gateway = cli_text(call, "gateway"),
        .address = cli_text(call, "address"),
        .form = cli_choice(call, "form", WSC_FORM_BY_SIZE),
        .gateway_only = cli_given(call, "gateway-only"),
        .discount = cli_number(call, "discount", 1),
    };
    return write_export(call, format, &export) ? CLI_DONE : CLI_BAD_INPUT;
}

const CliCommand cli_export_command = {
    .name = "wsc export",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Write the plan as a process for an engine, as a picture or as data.",
    .examples = "wsc export manufacturer.yaml --format wsbpel -o manufacturer\n"
                "wsc export manufacturer.yaml --format svg -o plan.svg",
    .options = {OPTIONS, PROCESS_OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

#include "cli/solve_pomdp.h"

#include "base/text.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "solve/pomdp_solver.h"

bool cli_names_pomdp_file(const CliCall *call) {
    g_autofree char *name = g_ascii_strdown(call->operands[0], -1);
    return g_str_has_suffix(name, ".pomdp");
}

static void append_json(const WscPomdpBounds *bounds, GString *out) {
    g_string_append_c(out, '{');
    if (bounds->costs)
        g_string_append_printf(out, "\"expected_cost\":%s,", wsc_number(bounds->upper).text);
    g_string_append_printf(out,
                           "\"lower_bound\":%s,\"upper_bound\":%s,\"optimal\":%s,\"seconds\":%s}\n",
                           wsc_number(bounds->lower).text, wsc_number(bounds->upper).text,
                           bounds->optimal ? "true" : "false", wsc_rounded(bounds->seconds).text);
}

static void append_text(const WscPomdpBounds *bounds, GString *out) {
    g_string_append_printf(out, "States: %d. Actions: %d. Observations: %d.\n", bounds->states,
                           bounds->actions, bounds->observations);
    g_string_append_printf(out, "The best expected %s is between %s and %s%s.\n",
                           bounds->costs ? "cost" : "reward", wsc_rounded(bounds->lower).text,
                           wsc_rounded(bounds->upper).text,
                           bounds->optimal ? "" : "; the search stopped at a limit");
}

int cli_solve_pomdp_file(CliCall *call) {
    WscSolveSettings settings = cli_solve_settings(call);
    CliWatch watch = {0};
    cli_watch_attach(&watch, &settings);
    WscPomdpBounds bounds;
    cli_watch_begin(&watch);
    bool solved =
        wsc_solve_pomdp_file(call->operands[0], &settings, wsc_kernels(0), &bounds, call->diags);
    cli_watch_end(&watch);
    if (!solved)
        return CLI_BAD_INPUT;
    g_autoptr(GString) out = g_string_new(NULL);
    (cli_given(call, "json") ? append_json : append_text)(&bounds, out);
    return cli_write_output(NULL, out, call->diags) ? CLI_DONE : CLI_FAILED;
}

/* wsc: picks the command. */
#include "cli/help.h"
#include "cli/print.h"
#include "cli/subcommands.h"

#include <string.h>

static void print_overview(FILE *stream) {
    fputs("Usage: wsc COMMAND SCENARIO [OPTION]...\n"
          "Find, explain and export the cheapest way through unreliable web services.\n\n"
          "Examples:\n"
          "  wsc solve order.yaml\n"
          "  wsc export order.yaml --format wsbpel -o order-process\n"
          "  wscrun order.yaml --mock\n\n"
          "Commands:\n",
          stream);
    const CliCommand *command = NULL;
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++)
        fprintf(stream, "  %-12s%s\n", cli_subcommand_word(command), command->summary);
    fputs("\nA command's options: wsc COMMAND --help\nThe manual: man wsc, man wsc-scenario\n",
          stream);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return CLI_BAD_INPUT;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_overview(stdout);
        return CLI_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        cli_print_version("wsc");
        return CLI_DONE;
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const CliCommand *command = NULL;
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++) {
        if (strcmp(word, cli_subcommand_word(command)) == 0)
            return cli_run_command(command, argc - 1, argv + 1);
        g_ptr_array_add(words, (char *)cli_subcommand_word(command));
    }
    g_autoptr(WscDiags) diags = wsc_diags_new();
    wsc_error(diags, WSC_NOWHERE, "unknown command '%s'", word);
    if (strcmp(word, "run") == 0)
        wsc_hint(diags, "scenarios are run by wscrun");
    else
        wsc_hint_spelling(diags, word, (const char *const *)words->pdata, words->len);
    return cli_print_diags(diags);
}

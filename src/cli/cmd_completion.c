/* wsc completion: shell completion, made from the tables that parse the options. */
#include "cli/subcommands.h"

#include <stdio.h>
#include <string.h>

static void print_bash_command(const CliCommand *command, const char *pattern) {
    printf("    %s)\n        case $before in\n", pattern);
    const CliOption *option = NULL;
    for (size_t i = 0; (option = cli_option_at(command, i)); i++) {
        if (option->kind != CLI_CHOICE)
            continue;
        g_autofree char *choices = g_strdelimit(g_strdup(option->argument), "|", ' ');
        printf("        --%s) words='%s' ;;\n", option->name, choices);
    }
    printf("        *) [[ $word == -* ]] && words='--help --version");
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        printf(" --%s", option->name);
    printf("' ;;\n        esac ;;\n");
}

static void print_bash(void) {
    printf("_wsc() {\n"
           "    local word=$2 before=$3 words=\n"
           "    case ${1##*/}:$COMP_CWORD:${COMP_WORDS[1]} in\n"
           "    wsc:1:*) words='");
    const CliCommand *command = NULL;
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++)
        printf("%s ", cli_subcommand_word(command));
    printf("--help --version' ;;\n");
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++) {
        g_autofree char *pattern = g_strconcat("wsc:*:", cli_subcommand_word(command), NULL);
        print_bash_command(command, pattern);
    }
    printf("    esac\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _wsc wsc wscrun\n");
}

static int run(CliCall *call) {
    if (strcmp(call->operands[0], "bash") == 0)
        print_bash();
    else
        wsc_error(call->diags, WSC_NOWHERE, "there is no completion for '%s'", call->operands[0]);
    return CLI_DONE;
}

const CliCommand cli_completion_command = {
    .name = "wsc completion",
    .operands = "bash|zsh",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Print the script that completes wsc and wscrun in a shell.",
    .examples = "source <(wsc completion bash)",
    .run = run,
};

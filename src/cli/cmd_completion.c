/* wsc completion: shell completion, made from the tables that parse the options. */
#include "cli/subcommands.h"
#include "cli/wscrun_usage.h"

#include <stdio.h>
#include <string.h>

static char *choices_of(const char *list) {
    return g_strdelimit(g_strdup(list), "|", ' ');
}

static void print_bash_command(const CliCommand *command, const char *pattern) {
    printf("    %s)\n        case $before in\n", pattern);
    const CliOption *option = NULL;
    for (size_t i = 0; (option = cli_option_at(command, i)); i++) {
        if (option->kind != CLI_CHOICE)
            continue;
        g_autofree char *choices = choices_of(option->argument);
        printf("        ");
        if (option->letter)
            printf("-%c|", option->letter);
        printf("--%s) words='%s' ;;\n", option->name, choices);
    }
    printf("        *) [[ $word == -* ]] && words='--help --version");
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        printf(" --%s", option->name);
    printf("' ;;\n        esac ;;\n");
}

static void print_bash(void) {
    printf("_wsc() {\n"
           "    local word=$2 before=$3 words=\n"
           "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    case ${1##*/}:$COMP_CWORD:${COMP_WORDS[1]} in\n"
           "    wsc:1:*) words='");
    const CliCommand *command = NULL;
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++)
        printf("%s ", cli_subcommand_word(command));
    printf("--help --version' ;;\n"
           "    wsc:2:completion) words='bash zsh' ;;\n");
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++) {
        g_autofree char *pattern = g_strconcat("wsc:*:", cli_subcommand_word(command), NULL);
        print_bash_command(command, pattern);
    }
    print_bash_command(&cli_wscrun_usage, "wscrun:*");
    printf("    esac\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _wsc wsc wscrun\n");
}

/* An option as _arguments takes it: *--name=[help]:ARGUMENT:action. */
static void print_zsh_option(const CliOption *option, const char *word, const char *joiner) {
    g_autoptr(GString) spec = g_string_new(NULL);
    g_string_printf(spec, "*%s%s[%s]", word, option->kind == CLI_FLAG ? "" : joiner, option->help);
    if (option->kind == CLI_CHOICE) {
        g_autofree char *choices = choices_of(option->argument);
        g_string_append_printf(spec, ":%s:(%s)", option->name, choices);
    } else if (option->kind == CLI_PATH || option->kind == CLI_OPTIONAL_PATH) {
        g_string_append(spec, option->kind == CLI_PATH ? ":file:_files" : "::file:_files");
    } else if (option->kind != CLI_FLAG) {
        g_string_append_printf(spec, ":%s: ", option->name);
    }
    g_autofree char *quoted = g_shell_quote(spec->str);
    printf("        %s \\\n", quoted);
}

static void print_zsh_command(const CliCommand *command, const char *pattern) {
    printf("    %s) _arguments --help --version \\\n", pattern);
    const CliOption *option = NULL;
    for (size_t i = 0; (option = cli_option_at(command, i)); i++) {
        g_autofree char *word = g_strconcat("--", option->name, NULL);
        print_zsh_option(option, word, option->kind == CLI_OPTIONAL_PATH ? "=-" : "=");
        if (option->letter)
            print_zsh_option(option, (char[]){'-', option->letter, '\0'}, "+");
    }
    printf("        '%s' ;;\n",
           command == &cli_completion_command ? ":shell:(bash zsh)" : "*:file:_files");
}

static void print_zsh(void) {
    printf("#compdef wsc wscrun\n"
           "_wsc() {\n"
           "    local command=$service\n"
           "    local -a subcommands=(\n");
    const CliCommand *command = NULL;
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++) {
        g_autofree char *entry =
            g_strjoin(":", cli_subcommand_word(command), command->summary, NULL);
        g_autofree char *quoted = g_shell_quote(entry);
        printf("        %s\n", quoted);
    }
    printf("    )\n"
           "    if [[ $service == wsc ]]; then\n"
           "        ((CURRENT == 2)) && { _describe command subcommands; return }\n"
           "        command=$words[2]; shift words; ((CURRENT--))\n"
           "    fi\n"
           "    case $command in\n");
    for (size_t i = 0; (command = cli_subcommand_at(i)); i++)
        print_zsh_command(command, cli_subcommand_word(command));
    print_zsh_command(&cli_wscrun_usage, "wscrun");
    printf("    esac\n"
           "}\n"
           "if [[ $funcstack[1] == _wsc ]]; then _wsc; else compdef _wsc wsc wscrun; fi\n");
}

static int run(CliCall *call) {
    const char *shell = call->operands[0];
    if (strcmp(shell, "bash") == 0) {
        print_bash();
    } else if (strcmp(shell, "zsh") == 0) {
        print_zsh();
    } else {
        wsc_error(call->diags, WSC_NOWHERE, "there is no completion for '%s'", shell);
        wsc_hint(call->diags, "the shells are bash and zsh");
    }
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

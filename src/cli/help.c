#include "cli/help.h"

#include "config.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 28 };

static void print_option(const CliOption *option) {
    g_autoptr(GString) usage = g_string_new("      ");
    if (option->letter)
        g_string_printf(usage, "  -%c, ", option->letter);
    g_string_append_printf(usage, "--%s", option->name);
    if (option->kind == CLI_OPTIONAL_PATH)
        g_string_append_printf(usage, "[=%s]", option->argument);
    else if (option->kind != CLI_FLAG)
        g_string_append_printf(usage, " %s", option->argument);
    if (usage->len + 2 > HELP_COLUMN) {
        puts(usage->str);
        g_string_truncate(usage, 0);
    }
    printf("%-*s%s\n", HELP_COLUMN, usage->str, option->help);
}

void cli_print_help(const CliCommand *command) {
    printf("Usage: %s %s [OPTION]...\n%s\n\nExamples:\n", command->name, command->operands,
           command->summary);
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", 0);
    for (char **example = examples; *example; example++)
        printf("  %s\n", *example);
    puts("\nOptions:");
    const CliOption *option = NULL;
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        print_option(option);
    print_option(&(CliOption){.name = "help", .letter = 'h', .help = "show this help"});
    print_option(&(CliOption){.name = "version", .help = "show the version"});
    g_autofree char *page = g_strdelimit(g_strdup(command->name), " ", '-');
    printf("\nThe manual: man %s\n", page);
}

void cli_print_version(const char *command_name) {
    printf("%.*s %s\n", (int)strcspn(command_name, " "), command_name, PACKAGE_VERSION);
}

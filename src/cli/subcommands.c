#include "cli/subcommands.h"

#include <string.h>

const CliCommand *cli_subcommand_at(size_t index) {
    static const CliCommand *const commands[] = {
#define SUBCOMMAND(word) &cli_##word##_command,
#include "cli/subcommands.def"
#undef SUBCOMMAND
    };
    return index < G_N_ELEMENTS(commands) ? commands[index] : NULL;
}

const char *cli_subcommand_word(const CliCommand *command) {
    return strchr(command->name, ' ') + 1;
}

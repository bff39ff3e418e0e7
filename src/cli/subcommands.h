#pragma once

#include "cli/command.h"

#define SUBCOMMAND(word) extern const CliCommand cli_##word##_command;
#include "cli/subcommands.def"
#undef SUBCOMMAND

/* The commands of wsc one after another; NULL past the last. */
const CliCommand *cli_subcommand_at(size_t index);
/* "solve" for wsc solve. */
const char *cli_subcommand_word(const CliCommand *command);

#pragma once

#include "cli/command.h"

void cli_print_help(const CliCommand *command);
void cli_print_version(const char *command_name);

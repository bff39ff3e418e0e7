/* wsc solve FILE.pomdp: bounds on the value of a model in Cassandra's format. */
#pragma once

#include "cli/command.h"

bool cli_names_pomdp_file(const CliCall *call);
/* Returns the exit status. */
int cli_solve_pomdp_file(CliCall *call);

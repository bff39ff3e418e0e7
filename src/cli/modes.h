/* The modes of wscrun. Each returns the exit status. */
#pragma once

#include "cli/session.h"

extern const CliCommand cli_wscrun_command;

int cli_run_once(CliSession *session);
int cli_dry_run(CliSession *session);

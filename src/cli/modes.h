/* The modes of wscrun. Each returns the exit status. */
#pragma once

#include "cli/session.h"

/* Runs at once, for the modes that take runs as they come. */
enum { CLI_DEFAULT_JOBS = 64 };

int cli_run_once(CliSession *session);
int cli_dry_run(CliSession *session);
int cli_run_batch(CliSession *session);
int cli_serve(CliSession *session);
int cli_gateway(CliSession *session);
int cli_submit(CliSession *session);
int cli_work(CliSession *session);

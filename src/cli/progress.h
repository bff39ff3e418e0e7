/* How far a batch has come: a bar on a terminal, and else a line now and then. */
#pragma once

#include "cli/session.h"
#include "run/batch.h"

typedef struct CliProgress CliProgress;

CliProgress *cli_progress_new(CliSession *session, const WscBatch *batch);
void cli_progress_free(CliProgress *progress);

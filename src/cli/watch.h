/* A search as the user sees it: progress on a terminal, and Ctrl-C to take the best plan so far. */
#pragma once

#include "solve/solve.h"

#include <signal.h>

typedef struct {
    bool watching, shown;
    sigset_t mask_before;
} CliWatch;

/* Has the solver report to the watch, which does nothing until it is begun. */
void cli_watch_attach(CliWatch *watch, WscSolveSettings *settings);
void cli_watch_begin(CliWatch *watch);
void cli_watch_end(CliWatch *watch);

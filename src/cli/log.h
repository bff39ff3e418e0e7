/* Many runs on standard error: the calls that went wrong, without a flood, and a summary. */
#pragma once

#include "cli/console.h"
#include "run/engine.h"

typedef struct CliLog CliLog;

CliLog *cli_log_new(CliConsole *console, const WscScenario *scenario);
void cli_log_free(CliLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliLog, cli_log_free)

WscObserver cli_log_observer(CliLog *log);
/* Runs by their ending, and calls by service. A quiet one tells only of runs in doubt. */
void cli_log_summary(CliLog *log, const WscTotals *totals, bool quiet);
/* "12 goal, 1 gave up" */
void cli_add_endings(const CliConsole *console, GString *line, const WscTotals *totals);

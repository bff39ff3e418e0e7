/* One run as it happens, on standard error: a line for each try. */
#pragma once

#include "cli/console.h"
#include "run/engine.h"

typedef struct CliTrace CliTrace;

/* A quiet trace shows only what needs the user's attention. */
CliTrace *cli_trace_new(CliConsole *console, const WscScenario *scenario, bool mocked, bool quiet);
void cli_trace_free(CliTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliTrace, cli_trace_free)

WscObserver cli_trace_observer(CliTrace *trace);
void cli_trace_result(CliTrace *trace, const WscResult *result);

/* What to do about runs that ended in doubt. id may be NULL. */
void cli_advise_on_doubt(CliConsole *console, const WscScenario *scenario, const char *id);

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

CliStyle cli_status_style(WscStatus status);
/* What to do about so many runs that ended in doubt. */
void cli_advise_on_doubt(CliConsole *console, const WscScenario *scenario, int64_t runs);

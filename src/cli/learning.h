/* The options that choose and tune a learner. */
#pragma once

#include "cli/command.h"
#include "learn/advisor.h"

extern const CliOption cli_learning_options[];

/* Fills in all but the solver's settings and the frozen plan. */
void cli_learning_settings(const CliCall *call, WscAdvisorSettings *settings);

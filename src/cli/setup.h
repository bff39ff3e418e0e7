/* What most commands begin with: the shared options, turned into a scenario, its inputs, what
 * has been learned and an advisor. */
#pragma once

#include "cli/command.h"
#include "learn/advisor.h"

extern const CliOption cli_input_options[];    /* -i */
extern const CliOption cli_planning_options[]; /* --precision, --time-limit, --memory-limit */
extern const CliOption cli_store_options[];    /* --store */
extern const CliOption cli_learning_options[]; /* --learn, --seed and SARSA's parameters */

#define CLI_PLANNING_TABLES                                                                        \
    cli_input_options, cli_planning_options, cli_store_options, cli_learning_options

typedef enum {
    CLI_STORE_IF_THERE, /* read it, but make none */
    CLI_STORE_CREATE,
    CLI_STORE_IF_NAMED, /* --mock and simulate: read it, but write only to one that --store names */
} CliStoreUse;

typedef struct {
    WscScenario *scenario;
    WscExperience *experience;
    WscAdvisorSettings settings;
    WscAdvisor *advisor;
    WscModel *model; /* after cli_setup_model */
    WscOdds *odds;   /* the learned ones; after cli_setup_model */
} CliSetup;

/* Loads the scenario that the first operand names. NULL after errors. */
CliSetup *cli_setup(CliCall *call, CliStoreUse store_use);
void cli_setup_free(CliSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliSetup, cli_setup_free)

/* Makes the model for the inputs that -i gives; only those that shape the plan are needed. */
bool cli_setup_model(CliSetup *setup, CliCall *call);

/* The -i options as an object of texts, for wsc_inputs_resolve. NULL after errors. */
json_object *cli_given_inputs(CliCall *call);
/* From cli_planning_options. */
WscSolveSettings cli_solve_settings(const CliCall *call);

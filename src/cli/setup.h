/* What most commands begin with: the shared options, turned into a scenario, its inputs, what
 * has been learned and an advisor. */
#pragma once

#include "cli/learning.h"
#include "cli/watch.h"
#include "run/memory.h"

extern const CliOption cli_input_options[];    /* -i */
extern const CliOption cli_planning_options[]; /* --precision, --time-limit, --memory-limit */
extern const CliOption cli_store_options[];    /* --store */

#define CLI_PLANNING_TABLES                                                                        \
    cli_input_options, cli_planning_options, cli_store_options, cli_learning_options

typedef enum {
    CLI_STORE_IF_THERE, /* read it, but make none */
    CLI_STORE_UPDATE,   /* likewise, but one that is there may be changed */
    CLI_STORE_CREATE,
    CLI_STORE_IF_NAMED, /* --mock and simulate: read it, but write only to one that --store names */
} CliStoreUse;

typedef struct {
    WscScenario *scenario;
    WscStore *store;   /* a throw-away one where CLI_STORE_IF_NAMED finds none named */
    WscMemory *memory; /* NULL beside that throw-away store */
    WscExperience *experience;
    WscAdvisorSettings settings;
    WscAdvisor *advisor;
    CliWatch watch;       /* attached to settings.solve */
    WscModel *model;      /* after cli_setup_model */
    WscOdds *odds;        /* the learned ones; after cli_setup_model */
    WscSolution solution; /* after cli_setup_plan or cli_setup_optimum */
} CliSetup;

/* Loads the scenario that the first operand names, then opens all else. NULL after errors. */
CliSetup *cli_setup(CliCall *call, CliStoreUse store_use);
/* The same in two steps, for a command with something to check or to change in settings before a
 * store is made. */
CliSetup *cli_setup_scenario(CliCall *call);
bool cli_setup_advisor(CliSetup *setup, CliCall *call, CliStoreUse store_use);
void cli_setup_free(CliSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliSetup, cli_setup_free)

/* Makes the model for the inputs that -i gives; only those that shape the plan are needed. */
bool cli_setup_model(CliSetup *setup, CliCall *call);
/* After the model: the plan that runs follow when they do not explore. */
bool cli_setup_plan(CliSetup *setup, CliCall *call);
/* After the model: the cheapest plan at the learned odds, even where they say to stop trying. */
bool cli_setup_optimum(CliSetup *setup, CliCall *call);
/* After the optimum: says so if runs keep trying where it gives up. It may plan again. */
void cli_note_outage_rule(CliSetup *setup, CliCall *call);

/* The -i options as an object of texts, for wsc_inputs_resolve. NULL after errors. */
json_object *cli_given_inputs(CliCall *call);
/* From cli_planning_options. */
WscSolveSettings cli_solve_settings(const CliCall *call);
/* The store that --store or WSC_STORE names, or else the one beside the scenario. */
WscStore *cli_open_store(CliCall *call, const WscScenario *scenario, WscStoreAccess access);
/* The store that an option names, which must have been given. */
WscStore *cli_open_named_store(CliCall *call, const char *option, const WscScenario *scenario,
                               WscStoreAccess access);

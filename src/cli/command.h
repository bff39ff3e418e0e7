/* A command is a table: its options, its help and its function. Parsing, --help and shell
 * completion all read that table. */
#pragma once

#include "base/diag.h"

enum {
    CLI_DONE = 0,
    CLI_GAVE_UP = 1,
    CLI_BAD_INPUT = 2,
    CLI_IN_DOUBT = 3,
    CLI_FAILED = 4,
};

typedef enum {
    CLI_FLAG,
    CLI_TEXT,
    CLI_PATH,
    CLI_OPTIONAL_PATH, /* --name or --name=PATH */
    CLI_CHOICE,        /* argument lists the choices: a|b|c */
    CLI_INTEGER,       /* from low to high */
    CLI_NUMBER,        /* from low to high */
    CLI_DURATION,      /* from low to high, in seconds */
} CliOptionKind;

/* A table of options ends in one without a name. */
typedef struct {
    const char *name;
    char letter;
    CliOptionKind kind;
    const char *argument;
    const char *help;
    double low, high;
} CliOption;

enum { CLI_MAX_OPTION_TABLES = 8 };

typedef struct CliCall CliCall;

typedef struct {
    const char *name; /* as typed: "wsc solve" */
    const char *operands;
    int fewest_operands, most_operands;
    const char *summary;
    const char *examples; /* command lines, one on each line */
    const CliOption *options[CLI_MAX_OPTION_TABLES];
    /* Returns the exit status. Diagnostics left in call->diags are printed afterwards, and raise
     * the status if they hold an error. */
    int (*run)(CliCall *call);
} CliCommand;

struct CliCall {
    const CliCommand *command;
    int operand_count;
    char **operands;
    GArray *given;
    WscDiags *diags;
};

/* Parses, runs and reports. argv[0] is the command's own word. */
int cli_run_command(const CliCommand *command, int argc, char **argv);

/* The command's options one after another; NULL past the last. */
const CliOption *cli_option_at(const CliCommand *command, size_t index);

/* Values were checked while parsing. Of a repeated option, the last counts. */
bool cli_given(const CliCall *call, const char *name);
const char *cli_text(const CliCall *call, const char *name);
double cli_number(const CliCall *call, const char *name, double otherwise);
/* The place of the given choice in the option's list. */
int cli_choice(const CliCall *call, const char *name, int otherwise);
/* The nth value of a repeated option, or NULL. */
const char *cli_nth_text(const CliCall *call, const char *name, size_t n);

/* Private to src/scenario: the steps from a tree to a scenario. Each step reports what is wrong
 * and goes on with a harmless value, so that several errors show at a time. Unless it says
 * otherwise, a function takes a NULL node for a key that the file leaves out. */
#pragma once

#include "scenario/scenario.h"
#include "scenario/tree.h"

enum {
    WSC_MAX_SERVICES = 1000 * 1000,
    WSC_MAX_RANGE_VALUES = 1000 * 1000 + 1,
    WSC_MAX_OUTCOMES = 1 << 16, /* of one service */
    WSC_MAX_FIELDS = 1000,      /* of one request's query or form */
    WSC_MAX_HEADERS = 100,
    WSC_MAX_EXPR_BYTES = 4 << 20,
};

/* Where an expression stands, which decides what it may read. */
typedef enum {
    WSC_IN_CONDITION, /* goal and when */
    WSC_IN_CASE,
    WSC_IN_AMOUNT,
    WSC_IN_SET,
    WSC_IN_REPLY,
    WSC_IN_REQUEST,
    WSC_IN_OUTPUT,
    WSC_IN_ID,
    WSC_IN_LEARN_BY,
    WSC_SETTING_COUNT
} WscSetting;

typedef enum { WSC_AS_CONDITION, WSC_AS_VALUE, WSC_AS_TEMPLATE, WSC_READING_COUNT } WscReading;

/* Names in the order of their first use. */
typedef struct {
    GPtrArray *list;
    GHashTable *known;
} WscNameSet;

typedef struct {
    WscScenario *scenario;
    const WscScenario *stated; /* for a world, the scenario that it lies over; else NULL */
    WscArena *arena;           /* the scenario's */
    WscArena *scratch;         /* lasts as long as the tree */
    WscDiags *diags;
    size_t *weight; /* values so far, with all that is repeated written out */
    WscInput *inputs;
    WscNameSet env, saved;
    GPtrArray *saved_reads; /* saved.NAME nodes, to be held against saved in the end */
    GHashTable *parsed[WSC_SETTING_COUNT][WSC_READING_COUNT]; /* by the address of the text */
} WscLoader;

/* load.c. path must outlive the scenario. stated is NULL but for a world. NULL after errors. */
WscScenario *wsc_scenario_from_tree(const WscTree *root, const char *path,
                                    const WscScenario *stated, size_t *weight, WscDiags *diags);

/* read.c: values of the plain kinds */

/* Counts values that the file does not spell out. False once they pass the limit. */
bool wsc_add_weight(WscLoader *loader, size_t weight, WscPlace place);
/* Returns the set's own copy. */
const char *wsc_name_set_add(WscNameSet *set, const char *name, WscArena *arena);

/* Reports that node is not what is due, such as "a duration". Returns false. */
bool wsc_expected(WscLoader *loader, const WscTree *node, const char *due);
/* The number of pairs where a mapping is due. */
int wsc_read_pair_count(WscLoader *loader, const WscTree *node, const char *due);
/* Fills found with the value for each of keys, which end in NULL, and reports other keys.
 * `what` names the mapping: "a request". */
void wsc_read_keys(WscLoader *loader, const WscTree *node, const char *what,
                   const char *const *keys, const WscTree **found);

/* The tree's own text; NULL if node is, or after an error. */
const char *wsc_peek_text(WscLoader *loader, const WscTree *node, const char *due);
/* The same, but the scenario's own and never empty. */
const char *wsc_read_name(WscLoader *loader, const WscTree *node, const char *due);
const char *wsc_read_identifier(WscLoader *loader, const WscTree *node, const char *what);
const char *wsc_read_description(WscLoader *loader, const WscTree *node);
/* The number of the word among choices, which end in NULL. */
int wsc_read_choice(WscLoader *loader, const WscTree *node, const char *const *choices,
                    int otherwise);
bool wsc_read_flag(WscLoader *loader, const WscTree *node, bool otherwise);
int wsc_read_count(WscLoader *loader, const WscTree *node, int least, int otherwise);
/* A count from 0, or `unlimited`. */
int wsc_read_cap(WscLoader *loader, const WscTree *node, int otherwise);
/* These two are never negative. */
double wsc_read_number(WscLoader *loader, const WscTree *node, double otherwise);
double wsc_read_duration(WscLoader *loader, const WscTree *node, double otherwise);

/* bind.c: the names in expressions */

bool wsc_bind(WscLoader *loader, WscExpr *expr, WscSetting setting, bool is_condition);

/* These three return false. */
bool wsc_hint_variables(WscLoader *loader, const char *word);
bool wsc_report_unknown_input(const WscScenario *scenario, const char *name, WscPlace place,
                              WscDiags *diags);
bool wsc_report_unknown_value(WscLoader *loader, const WscVariable *variable, const char *text,
                              WscPlace place);

/* expressions.c */

/* These three are NULL if node is, or after an error. */
const WscExpr *wsc_read_condition(WscLoader *loader, const WscTree *node, WscSetting setting);
const WscExpr *wsc_read_expr(WscLoader *loader, const WscTree *node, WscSetting setting);
WscTemplate *wsc_read_template(WscLoader *loader, const WscTree *node, WscSetting setting);

/* In output, scalars stay text. */
const WscJsonTemplate *wsc_read_json_template(WscLoader *loader, const WscTree *node,
                                              WscSetting setting);

/* amount.c */

/* A prior is a chance whose cases cannot read hidden variables. */
typedef enum { WSC_COST, WSC_CHANCE, WSC_PRIOR } WscAmountKind;

WscAmount wsc_read_amount(WscLoader *loader, const WscTree *node, WscAmountKind kind);
WscAmount wsc_constant_amount(WscLoader *loader, double number, WscPlace place);
/* A mapping of value to chance, as one amount for each of the variable's values. */
const WscAmount *wsc_read_distribution(WscLoader *loader, const WscTree *node,
                                       const WscVariable *variable, WscAmountKind kind);

/* declarations.c */

void wsc_read_inputs(WscLoader *loader, const WscTree *node);
void wsc_read_variables(WscLoader *loader, const WscTree *visible, const WscTree *hidden);

/* providers.c, service.c, request.c, outcomes.c and answer.c */

void wsc_read_services(WscLoader *loader, const WscTree *services, const WscTree *defaults);
/* node is own with the defaults merged in. Their request alone, without a URL, does not count. */
void wsc_read_service(WscLoader *loader, const WscTree *node, const WscTree *own,
                      WscService *service);
const WscRequest *wsc_read_request(WscLoader *loader, const WscTree *node);
void wsc_check_header(WscLoader *loader, const WscPair *header);
void wsc_read_outcomes(WscLoader *loader, const WscTree *node, WscService *service);
WscAnswer wsc_read_answer(WscLoader *loader, const WscPair *outcome);
/* error or in_doubt. */
WscAnswer wsc_read_built_in_answer(WscLoader *loader, const WscPair *outcome, bool *again);

/* inputs.c */

/* A new reference to the value as the input's type has it. False after reporting that it has
 * another; is_text says that value is text to be read by that type. */
bool wsc_input_convert(const WscInput *input, json_object *value, bool is_text, WscPlace place,
                       json_object **converted, WscDiags *diags);

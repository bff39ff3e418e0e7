/* A checked scenario: defaults and providers are merged, names are bound, nothing is left as
 * YAML. It never changes after loading, and its arena owns all that it points to. */
#pragma once

#include "expr/template.h"

/* In conditions, variables appear only as WSC_EXPR_VARIABLE and WSC_EXPR_IS nodes. */
typedef struct {
    const WscExpr *when;   /* NULL for else, and for an amount without cases */
    const char *when_text; /* as typed: it keys what is learned */
    const WscExpr *value;  /* over inputs; NULL where number is the value */
    double number;
} WscCase;

/* The first case that holds gives the amount. No cases: the file does not state it. */
typedef struct {
    WscPlace place;
    int case_count;
    const WscCase *cases;
} WscAmount;

typedef enum { WSC_STRING, WSC_INTEGER, WSC_NUMBER, WSC_BOOLEAN, WSC_JSON } WscInputType;
/* As files spell them, ending in NULL. */
extern const char *const wsc_input_type_names[];

typedef struct {
    const char *name, *description;
    WscPlace place;
    WscInputType type;
    bool required, secret;
    bool shapes_plan; /* read by the goal, a `when`, a `set` or an amount */
    json_object *default_value;
} WscInput;

/* A state holds the number of each variable's value, from 0. A visible variable starts at 0. */
typedef struct {
    const char *name;
    WscPlace place;
    int value_count;
    const char *const *values; /* NULL for a range, whose value is low + the number */
    int low;
    const WscAmount *prior;    /* hidden variables: one for each value */
    GHashTable *value_numbers; /* only for long lists */
} WscVariable;

typedef struct {
    WscPlace place;
    int variable;
    int value;                     /* its number, if neither of the next two is given */
    const WscExpr *expr;           /* ranges: the value itself, to be clamped */
    const WscAmount *distribution; /* hidden variables: one for each value */
} WscAssignment;

typedef struct {
    const char *name;
    const WscExpr *expr;
} WscSave;

typedef struct {
    WscPlace place;
    int status;
    json_object *headers; /* lowercase name to text, or NULL */
    const char *body;
} WscExample;

/* An outcome as the file declares it. */
typedef struct {
    const char *name, *description;
    WscPlace place;
    WscAmount p, cost;
    const WscExpr *match, *billed; /* or NULL */
    int set_count, save_count;
    const WscAssignment *sets;
    const WscSave *saves;
    const WscExample *example; /* only where the file gives one */
} WscAnswer;

/* One distribution: a reply gives exactly one answer of each group. */
typedef struct {
    int answer_count;
    const WscAnswer *answers;
} WscGroup;

typedef enum { WSC_ANSWERED, WSC_ERRED, WSC_DOUBTED } WscOutcomeKind;

/* An outcome as plans see it: one answer of each group, or a built-in one. */
typedef struct {
    const char *name; /* a+b across groups */
    WscOutcomeKind kind;
    int answer_count; /* one for each group; built in: 1 if the file lists it, else 0 */
    const WscAnswer *const *answers;
    int set_count; /* those of all its answers */
    const WscAssignment *sets;
} WscOutcome;

typedef struct {
    const char *name;
    const WscTemplate *value; /* a name that is given a list occurs once for each item */
} WscField;

typedef struct {
    int count;
    const WscField *items;
} WscFields;

typedef enum { WSC_NO_AUTH, WSC_BASIC, WSC_BEARER, WSC_OAUTH2 } WscAuthKind;

typedef struct {
    WscAuthKind kind;
    const WscTemplate *user, *password;                               /* basic */
    const WscTemplate *token;                                         /* bearer */
    const WscTemplate *token_url, *client_id, *client_secret, *scope; /* oauth2 */
} WscAuth;

/* File names are relative to the scenario's directory. Each member may be NULL. */
typedef struct {
    const WscTemplate *ca, *cert, *key, *key_password;
} WscTls;

typedef struct {
    WscPlace place;
    const char *wsdl; /* a file's path, resolved; NULL if this is no SOAP call */
    const char *operation;
} WscSoap;

typedef enum { WSC_NO_BODY, WSC_JSON_BODY, WSC_FORM_BODY, WSC_XML_BODY, WSC_TEXT_BODY } WscBodyKind;

typedef struct {
    WscPlace place;
    const char *digest; /* of all that the file says of it */
    const char *method;
    const WscTemplate *url; /* NULL only with soap: the WSDL's address then serves */
    WscFields query, headers, form;
    WscBodyKind body_kind;
    const WscJsonTemplate *json;
    const WscTemplate *text; /* xml or body */
    WscAuth auth;
    WscTls tls;
    WscSoap soap;
    const char *idempotency_key; /* a header's name, or NULL */
} WscRequest;

typedef enum { WSC_NO_EFFECTS, WSC_IDEMPOTENT, WSC_UNSAFE } WscEffects;

enum { WSC_UNLIMITED = -1, WSC_NONE = -1 };

/* One of the two is WSC_NONE. */
typedef struct {
    int input, variable;
} WscLearnKey;

typedef struct {
    const char *name, *description;
    WscPlace place;
    const WscExpr *when; /* or NULL */
    WscAmount cost, availability;
    int calls;             /* or WSC_UNLIMITED */
    double latency, delay; /* seconds, like every duration */
    double experience, availability_experience;
    int learn_key_count;
    const WscLearnKey *learn_by;
    bool explore;

    const WscRequest *request; /* NULL for a local decision */
    double timeout, backoff;
    int retries;
    WscEffects effects;
    double rate;     /* calls a second; 0 for no cap */
    int concurrency; /* 0 for no cap */

    int group_count;
    const WscGroup *groups;
    /* First the declared outcomes (the last group varies fastest), then error, then in_doubt. */
    int outcome_count, declared_count;
    const WscOutcome *outcomes;
    int error;    /* WSC_NONE for a local decision without a stated availability */
    int in_doubt; /* WSC_NONE without effects; it ends the run if it has no sets */
    bool again;   /* error does not drop the service */

    double cost_spread, latency_spread; /* world files: standard deviations */
} WscService;

typedef struct {
    WscArena *arena;
    const char *digest; /* of the document, without its comments and layout */
    const char *path, *directory;
    GBytes *source; /* the file's text; NULL in a world */
    const char *name, *description;
    const WscTemplate *id; /* or NULL */

    int input_count;
    const WscInput *inputs;
    int visible_count, variable_count; /* the hidden variables follow the visible ones */
    const WscVariable *variables;
    int service_count;
    const WscService *services;
    GHashTable *input_numbers, *variable_numbers, *service_numbers; /* each number + 1 */

    const WscExpr *goal;
    WscAmount give_up;
    int horizon; /* or WSC_UNLIMITED */
    double cost_per_second;
    const WscJsonTemplate *output; /* NULL: everything saved */

    int env_count, saved_count;
    const char *const *env_names, *const *saved_names;
} WscScenario;

/* NULL after errors, of which several are reported at a time. */
WscScenario *wsc_scenario_load(const char *path, WscDiags *diags);
/* The same from memory; path names the text in diagnostics and gives the default name. */
WscScenario *wsc_scenario_parse(const char *text, size_t length, const char *path, WscDiags *diags);
void wsc_scenario_free(WscScenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscScenario, wsc_scenario_free)

/* By name; WSC_NONE if there is none. */
int wsc_scenario_service(const WscScenario *scenario, const char *name);
int wsc_scenario_variable(const WscScenario *scenario, const char *name);
int wsc_scenario_input(const WscScenario *scenario, const char *name);
int wsc_service_outcome(const WscService *service, const char *name);
int wsc_variable_value(const WscVariable *variable, const char *text);

/* A new reference to a variable's value: a number for a range, else text. */
json_object *wsc_variable_json(const WscVariable *variable, int index);

/* A scope over inputs and a state; either may be NULL. */
WscScope wsc_scenario_scope(const WscScenario *scenario, json_object *inputs,
                            const int32_t *values);

typedef void WscTemplateVisitor(const WscTemplate *template, void *data);
void wsc_json_templates(const WscJsonTemplate *json, WscTemplateVisitor *visit, void *data);
void wsc_request_templates(const WscRequest *request, WscTemplateVisitor *visit, void *data);

/* Whether HTTP allows this as a method or a header's name. */
bool wsc_is_http_token(const char *text);

#include "model/situations.h"

#include "base/interner.h"
#include "model/condition.h"
#include "model/figures.h"

#include <string.h>

enum { MAX_TRIES = 1 << 22, MAX_SITUATIONS_OF_SERVICE = 1 << 16 };

/* A signature lists a service, the case that holds in each of its tables, and the values that it
 * learns by. Services with one situation have none. */
struct WscSituationIndex {
    WscInterner *signatures;
    GArray *situations; /* for each signature */
    GPtrArray *tables;  /* amounts with cases, service by service */
    int *first_table;
};

typedef struct {
    WscModel *model;
    WscSituationIndex *index;
    WscDiags *diags;
    GArray *situations, *availability, *cost, *p, *outcome_cost;
    int32_t *values;
    int service;
    int tries;
    double signatures_left; /* that this service could still have */
} Finder;

static void add_table(const WscAmount *amount, void *tables) {
    if (amount->case_count && amount->cases[0].when)
        g_ptr_array_add(tables, (void *)amount);
}

static size_t signature_length(const WscModel *model, int service) {
    const int *first = model->index->first_table + service;
    return 1 + first[1] - first[0] + model->scenario->services[service].learn_key_count;
}

static void sign(const WscModel *model, int service, const int32_t *values, int32_t *signature) {
    const WscSituationIndex *index = model->index;
    *signature++ = service;
    for (int t = index->first_table[service]; t < index->first_table[service + 1]; t++) {
        const WscAmount *table = index->tables->pdata[t];
        const WscCase *chosen = wsc_amount_case(model, table, values);
        *signature++ = chosen ? (int32_t)(chosen - table->cases) : WSC_NONE;
    }
    const WscService *declared = &model->scenario->services[service];
    for (int k = 0; k < declared->learn_key_count; k++) {
        int variable = declared->learn_by[k].variable;
        *signature++ = variable == WSC_NONE ? 0 : values[variable];
    }
}

int wsc_model_situation(const WscModel *model, int service, const int32_t *values) {
    int first = model->first_situation[service];
    if (model->first_situation[service + 1] == first + 1)
        return first;
    size_t length = signature_length(model, service);
    g_autofree int32_t *signature = g_new(int32_t, length);
    sign(model, service, values, signature);
    int number = wsc_interner_find(model->index->signatures, signature, length * sizeof *signature);
    return number < 0 ? first : g_array_index(model->index->situations, int, number);
}

/* A variable whose value the table's choice of case still depends on, or WSC_NONE. */
static int undecided_by(const Finder *finder, const WscAmount *table) {
    const WscCase *chosen = wsc_amount_case(finder->model, table, finder->values);
    if (!chosen || wsc_condition_holds(finder->model, chosen->when, finder->values))
        return WSC_NONE;
    return wsc_condition_unknown(chosen->when, finder->values);
}

static int next_variable(const Finder *finder) {
    const int *first = finder->index->first_table + finder->service;
    for (int t = first[0]; t < first[1]; t++) {
        int variable = undecided_by(finder, finder->index->tables->pdata[t]);
        if (variable != WSC_NONE)
            return variable;
    }
    const WscService *service = &finder->model->scenario->services[finder->service];
    for (int k = 0; k < service->learn_key_count; k++) {
        int variable = service->learn_by[k].variable;
        if (variable != WSC_NONE && finder->values[variable] == WSC_UNKNOWN)
            return variable;
    }
    return WSC_NONE;
}

typedef struct {
    int visible_count;
    bool found;
} HiddenReads;

static void note_hidden(int variable, void *data) {
    HiddenReads *reads = data;
    reads->found |= variable >= reads->visible_count;
}

/* Adds the case that holds to a key. */
static void extend_key(Finder *finder, const WscAmount *amount, const char **key, bool *hidden) {
    if (!amount->case_count || !amount->cases[0].when)
        return;
    const WscCase *chosen = wsc_amount_case(finder->model, amount, finder->values);
    const char *text = chosen && chosen->when ? chosen->when_text : "else";
    g_autofree char *longer = g_strconcat(*key, **key ? "; " : "", text, NULL);
    if (strcmp(*key, text) != 0)
        *key = wsc_arena_text(finder->model->arena, longer);
    HiddenReads reads = {finder->model->scenario->visible_count, false};
    wsc_amount_variables(amount, note_hidden, &reads);
    *hidden |= reads.found;
}

static const char *context_key(const Finder *finder, const WscService *service) {
    const WscScenario *scenario = finder->model->scenario;
    g_autoptr(GString) key = g_string_new(NULL);
    for (int k = 0; k < service->learn_key_count; k++) {
        int variable = service->learn_by[k].variable;
        if (variable == WSC_NONE)
            continue;
        g_autoptr(json_object) value =
            wsc_variable_json(&scenario->variables[variable], finder->values[variable]);
        g_string_append_printf(key, "%s%s=%s", key->len ? ", " : "",
                               scenario->variables[variable].name, wsc_json_plain_text(value));
    }
    return wsc_arena_text(finder->model->arena, key->str);
}

static void add_situation(Finder *finder, const WscFigures *figures, const int32_t *example) {
    const WscService *service = &finder->model->scenario->services[finder->service];
    WscSituation situation = {finder->service, (int)finder->p->len, "", "", "", false, example};
    for (int g = 0; g < service->group_count; g++)
        for (int a = 0; a < service->groups[g].answer_count; a++)
            extend_key(finder, &service->groups[g].answers[a].p, &situation.odds_key,
                       &situation.reads_hidden);
    extend_key(finder, &service->availability, &situation.availability_key,
               &situation.reads_hidden);
    if (service->learn_key_count)
        situation.context_key = context_key(finder, service);
    g_array_append_val(finder->situations, situation);
    g_array_append_val(finder->availability, figures->availability);
    g_array_append_val(finder->cost, figures->cost);
    g_array_append_vals(finder->p, figures->p, service->outcome_count);
    g_array_append_vals(finder->outcome_cost, figures->outcome_cost, service->outcome_count);
}

/* Takes in a state that decides every case. Figures need to be right only where the service can be
 * called; but each service keeps one situation, so that there is always one to name. */
static bool consider_state(Finder *finder) {
    const WscModel *model = finder->model;
    const WscService *service = &model->scenario->services[finder->service];
    size_t length = signature_length(model, finder->service);
    g_autofree int32_t *signature = g_new(int32_t, length);
    sign(model, finder->service, finder->values, signature);
    size_t size = length * sizeof *signature;
    if (length > 1 && wsc_interner_find(finder->index->signatures, signature, size) >= 0)
        return true;

    g_autofree double *room = g_new(double, 2 * service->outcome_count);
    WscFigures figures = {.p = room, .outcome_cost = room + service->outcome_count};
    if (!wsc_figures_read(model, service, finder->values, &figures, NULL))
        return !wsc_condition_can_hold(model, service->when, finder->values, true) ||
               wsc_figures_read(model, service, finder->values, &figures, finder->diags);
    const int32_t *example = NULL;
    if (length > 1) {
        example = wsc_arena_copy(model->arena, finder->values,
                                 model->scenario->variable_count * sizeof *example);
        wsc_intern(finder->index->signatures, signature, size);
        g_array_append_val(finder->index->situations, finder->situations->len);
    }
    add_situation(finder, &figures, example);
    finder->signatures_left--;
    return true;
}

static bool too_intricate(const Finder *finder, WscPlace place) {
    wsc_error(finder->diags, place, "these cases tell too many states apart");
    return wsc_hint(finder->diags,
                    "let them, and learn_by, read fewer variables or shorter ranges");
}

static bool try_states(Finder *finder) {
    const WscScenario *scenario = finder->model->scenario;
    int found = (int)finder->situations->len - finder->model->first_situation[finder->service];
    if (++finder->tries > MAX_TRIES || found > MAX_SITUATIONS_OF_SERVICE)
        return too_intricate(finder, scenario->services[finder->service].place);
    int variable = next_variable(finder);
    if (variable == WSC_NONE)
        return consider_state(finder);
    bool fine = true;
    int count = scenario->variables[variable].value_count;
    for (int value = 0; fine && finder->signatures_left > 0 && value < count; value++) {
        finder->values[variable] = value;
        fine = try_states(finder);
    }
    finder->values[variable] = WSC_UNKNOWN;
    return fine;
}

/* How many signatures the service could have, with those where no case holds. */
static double most_signatures(const Finder *finder) {
    const WscScenario *scenario = finder->model->scenario;
    const int *first = finder->index->first_table + finder->service;
    double count = 1;
    for (int t = first[0]; t < first[1]; t++) {
        const WscAmount *table = finder->index->tables->pdata[t];
        count *= table->case_count + (table->cases[table->case_count - 1].when != NULL);
    }
    const WscService *service = &scenario->services[finder->service];
    for (int k = 0; k < service->learn_key_count; k++)
        if (service->learn_by[k].variable != WSC_NONE)
            count *= scenario->variables[service->learn_by[k].variable].value_count;
    return count;
}

static bool find_of_service(Finder *finder) {
    finder->tries = 0;
    finder->signatures_left = most_signatures(finder);
    if (!try_states(finder))
        return false;
    if ((int)finder->situations->len > finder->model->first_situation[finder->service])
        return true;
    const WscService *service = &finder->model->scenario->services[finder->service];
    g_autofree double *p = g_new0(double, service->outcome_count);
    g_autofree double *costs = g_new0(double, service->outcome_count);
    g_autofree int32_t *start = g_new0(int32_t, finder->model->scenario->variable_count + 1);
    for (int o = 0; o < service->declared_count; o++)
        p[o] = 1.0 / service->declared_count;
    Finder at_start = *finder;
    at_start.values = start;
    add_situation(&at_start, &(WscFigures){1, 0, p, costs}, NULL);
    return true;
}

static bool has_plain_cases(const WscModel *model, const WscAmount *amount) {
    for (int i = 0; i < amount->case_count; i++)
        if (!(wsc_case_number(model, &amount->cases[i]) >= 0))
            return false;
    return !amount->case_count || !amount->cases[amount->case_count - 1].when;
}

/* A run never gives up where the goal holds, so no case need cover that. */
static bool check_give_up(Finder *finder) {
    const WscModel *model = finder->model;
    const WscScenario *scenario = model->scenario;
    if (wsc_condition_holds(model, scenario->goal, finder->values))
        return true;
    if (++finder->tries > MAX_TRIES)
        return too_intricate(finder, scenario->give_up.place);
    int variable = undecided_by(finder, &scenario->give_up);
    if (variable == WSC_NONE)
        return wsc_figures_check_give_up(model, finder->values, finder->diags);
    bool fine = true;
    for (int value = 0; fine && value < scenario->variables[variable].value_count; value++) {
        finder->values[variable] = value;
        fine = check_give_up(finder);
    }
    finder->values[variable] = WSC_UNKNOWN;
    return fine;
}

static void free_array(void *array) {
    g_array_unref(array);
}

static void free_index(void *data) {
    WscSituationIndex *index = data;
    wsc_interner_free(index->signatures);
    g_array_unref(index->situations);
    g_ptr_array_unref(index->tables);
    g_free(index->first_table);
    g_free(index);
}

static WscSituationIndex *new_index(const WscScenario *scenario) {
    WscSituationIndex *index = g_new(WscSituationIndex, 1);
    *index = (WscSituationIndex){wsc_interner_new(), g_array_new(false, false, sizeof(int)),
                                 g_ptr_array_new(), g_new0(int, scenario->service_count + 1)};
    for (int s = 0; s < scenario->service_count; s++) {
        wsc_service_amounts(&scenario->services[s], add_table, index->tables);
        index->first_table[s + 1] = (int)index->tables->len;
    }
    return index;
}

static WscOdds *stated_odds(const Finder *finder) {
    const WscModel *model = finder->model;
    WscOdds *odds = wsc_odds_new(model->situation_count, (int)finder->p->len);
    for (int i = 0; i < odds->situation_count; i++) {
        odds->availability[i] = g_array_index(finder->availability, double, i);
        odds->cost[i] = g_array_index(finder->cost, double, i);
        odds->latency[i] = model->scenario->services[model->situations[i].service].latency;
    }
    for (int i = 0; i < odds->outcome_count; i++) {
        odds->p[i] = g_array_index(finder->p, double, i);
        odds->outcome_cost[i] = g_array_index(finder->outcome_cost, double, i);
    }
    return odds;
}

bool wsc_situations_find(WscModel *model, WscDiags *diags) {
    const WscScenario *scenario = model->scenario;
    WscSituationIndex *index = wsc_arena_adopt(model->arena, new_index(scenario), free_index);
    GArray *situations =
        wsc_arena_adopt(model->arena, g_array_new(false, false, sizeof(WscSituation)), free_array);
    int *first = wsc_arena_new0(model->arena, int, scenario->service_count + 1);
    model->index = index;
    model->first_situation = first;

    g_autoptr(GArray) availability = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) cost = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) p = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) outcome_cost = g_array_new(false, false, sizeof(double));
    g_autofree int32_t *values = wsc_unknown_values(scenario);
    Finder finder = {model, index, diags,        situations,      availability,
                     cost,  p,     outcome_cost, .values = values};

    bool fine = has_plain_cases(model, &scenario->give_up) || check_give_up(&finder);
    for (; finder.service < scenario->service_count; finder.service++) {
        fine &= find_of_service(&finder);
        first[finder.service + 1] = (int)situations->len;
    }
    model->situation_count = (int)situations->len;
    model->situations = (const WscSituation *)(void *)situations->data;
    model->stated =
        wsc_arena_adopt(model->arena, stated_odds(&finder), (GDestroyNotify)wsc_odds_free);
    return fine;
}

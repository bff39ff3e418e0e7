#include "solve/mdp/oblivion.h"

#include "base/bits.h"
#include "model/condition.h"

#include <string.h>

/* Variables with more values are never forgotten, and kill no guard. */
enum { MAX_VALUES = WSC_WORD_BITS, SEVERAL = -2 };

/* The part of a guard that reads one variable alone, as sets of that variable's values. */
typedef struct {
    int variable;
    uint64_t passes, may_pass; /* now; now or later */
} Test;

struct WscOblivion {
    const WscActions *actions;
    GPtrArray *tests;   /* for each guard */
    GPtrArray *readers; /* for each variable: guards; NULL if it is never forgotten */
};

static GArray *tests_of(const WscOblivion *oblivion, int guard) {
    return oblivion->tests->pdata[guard];
}

static Test *test_on(const GArray *tests, int variable) {
    for (guint i = 0; i < tests->len; i++)
        if (g_array_index(tests, Test, i).variable == variable)
            return &g_array_index(tests, Test, i);
    return NULL;
}

static int value_count(const WscOblivion *oblivion, int variable) {
    return oblivion->actions->model->scenario->variables[variable].value_count;
}

static void note_variable(int variable, void *data) {
    int *sole = data;
    *sole = *sole == WSC_NONE || *sole == variable ? variable : SEVERAL;
}

/* The latches of a tally trade places, so a test of one of them says nothing. */
static GArray *find_tests(const WscOblivion *oblivion, const WscGuard *guard, int32_t *values) {
    GArray *tests = g_array_new(false, false, sizeof(Test));
    for (int i = 0; i < guard->conjunct_count; i++) {
        int variable = WSC_NONE;
        wsc_expr_variables(guard->conjuncts[i], note_variable, &variable);
        if (variable < 0 || value_count(oblivion, variable) > MAX_VALUES ||
            oblivion->actions->digits->uses[variable].has_company)
            continue;
        if (!test_on(tests, variable))
            g_array_append_vals(tests, &(Test){variable, ~(uint64_t)0, 0}, 1);
        for (values[variable] = value_count(oblivion, variable); values[variable]-- > 0;)
            if (!wsc_condition_holds(oblivion->actions->model, guard->conjuncts[i], values))
                test_on(tests, variable)->passes &= ~((uint64_t)1 << values[variable]);
    }
    return tests;
}

/* next has a row for each variable: for each value, the values that one call can lead to. */
static void note_changes(const WscOblivion *oblivion, int guard, const WscAssignment *set,
                         int32_t *values, uint64_t *next) {
    int variable = set->variable, count = value_count(oblivion, variable);
    const Test *test = test_on(tests_of(oblivion, guard), variable);
    for (int value = 0; value < count && count <= MAX_VALUES; value++) {
        if (test && !(test->passes >> value & 1))
            continue;
        values[variable] = value;
        bool known = !set->expr || wsc_condition_unknown(set->expr, values) == WSC_NONE;
        next[variable * MAX_VALUES + value] |=
            known ? (uint64_t)1 << wsc_assigned_value(oblivion->actions->model, set, values)
                  : ~(uint64_t)0;
    }
    values[variable] = WSC_UNKNOWN;
}

typedef struct {
    WscOblivion *oblivion;
    int guard;
} Reader;

static void note_reader(int variable, void *data) {
    const Reader *reader = data;
    GArray *guards = reader->oblivion->readers->pdata[variable];
    if (guards && (!guards->len || g_array_index(guards, int, guards->len - 1) != reader->guard))
        g_array_append_val(guards, reader->guard);
}

static void note_amount(const WscAmount *amount, void *reader) {
    wsc_amount_variables(amount, note_reader, reader);
}

static void study_service(Reader *reader, const WscService *service, int32_t *values,
                          uint64_t *next) {
    wsc_service_amounts(service, note_amount, reader);
    for (int k = 0; k < service->learn_key_count; k++)
        if (service->learn_by[k].variable != WSC_NONE)
            note_reader(service->learn_by[k].variable, reader);
    for (int o = 0; o < service->outcome_count; o++) {
        for (int i = 0; i < service->outcomes[o].set_count; i++) {
            wsc_expr_variables(service->outcomes[o].sets[i].expr, note_reader, reader);
            note_changes(reader->oblivion, reader->guard, &service->outcomes[o].sets[i], values,
                         next);
        }
    }
}

static void look_ahead(Test *test, int count, const uint64_t *next) {
    test->may_pass = test->passes & ~(uint64_t)0 >> (MAX_VALUES - count);
    for (uint64_t before = 0; before != test->may_pass;) {
        before = test->may_pass;
        for (int value = 0; value < count; value++)
            if (next[value] & test->may_pass)
                test->may_pass |= (uint64_t)1 << value;
    }
}

static void free_list(void *list) {
    if (list)
        g_array_unref(list);
}

static void keep_for_ever(int variable, void *data) {
    WscOblivion *oblivion = data;
    g_clear_pointer(&oblivion->readers->pdata[variable], free_list);
}

static bool list_forgettable(WscOblivion *oblivion) {
    const WscModel *model = oblivion->actions->model;
    for (int v = 0; v < model->scenario->variable_count; v++) {
        bool counts =
            oblivion->actions->digits->uses[v].read && value_count(oblivion, v) <= MAX_VALUES;
        g_ptr_array_add(oblivion->readers, counts ? g_array_new(false, false, sizeof(int)) : NULL);
    }
    wsc_expr_variables(model->scenario->goal, keep_for_ever, oblivion);
    wsc_amount_variables(&model->scenario->give_up, keep_for_ever, oblivion);
    for (int d = 0; d < model->doubt_count; d++)
        keep_for_ever(model->doubts[d].variable, oblivion);
    for (guint v = 0; v < oblivion->readers->len; v++)
        if (oblivion->readers->pdata[v])
            return true;
    return false;
}

static GPtrArray *new_lists(WscArena *arena) {
    return wsc_arena_adopt(arena, g_ptr_array_new_with_free_func(free_list),
                           (GDestroyNotify)g_ptr_array_unref);
}

WscOblivion *wsc_oblivion_new(const WscActions *actions, WscArena *arena) {
    const WscScenario *scenario = actions->model->scenario;
    WscOblivion *oblivion = wsc_arena_new0(arena, WscOblivion, 1);
    *oblivion = (WscOblivion){actions, new_lists(arena), new_lists(arena)};
    if (!list_forgettable(oblivion))
        return NULL;
    g_autofree int32_t *values = wsc_unknown_values(scenario);
    g_autofree uint64_t *next = g_new0(uint64_t, scenario->variable_count * MAX_VALUES);
    for (Reader reader = {oblivion, 0}; reader.guard < actions->guard_count; reader.guard++) {
        const WscGuard *guard = &actions->guards[reader.guard];
        g_ptr_array_add(oblivion->tests, find_tests(oblivion, guard, values));
        for (int i = 0; i < guard->conjunct_count; i++)
            wsc_expr_variables(guard->conjuncts[i], note_reader, &reader);
        for (int s = guard->first_service; s != WSC_NONE; s = actions->next_service[s])
            study_service(&reader, &scenario->services[s], values, next);
    }
    for (int guard = 0; guard < actions->guard_count; guard++) {
        for (guint i = 0; i < tests_of(oblivion, guard)->len; i++) {
            Test *test = &g_array_index(tests_of(oblivion, guard), Test, i);
            look_ahead(test, value_count(oblivion, test->variable),
                       next + test->variable * MAX_VALUES);
        }
    }
    return oblivion;
}

/* The values of a variable under which the guard is dead, the others being as they are. */
static uint64_t killing_values(const GArray *tests, int variable, const int32_t *values) {
    uint64_t killing = 0;
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        if (test->variable == variable)
            killing = ~test->may_pass;
        else if (!(test->may_pass >> values[test->variable] & 1))
            return ~(uint64_t)0;
    }
    return killing;
}

bool wsc_oblivion_apply(const WscOblivion *oblivion, int32_t *values) {
    bool changed = false;
    for (int v = 0; v < (int)oblivion->readers->len; v++) {
        const GArray *guards = oblivion->readers->pdata[v];
        if (!guards || !values[v])
            continue;
        uint64_t alike = oblivion->actions->digits->uses[v].distinct;
        for (guint i = 0; i < guards->len && alike >> values[v] & 1; i++)
            alike &= killing_values(tests_of(oblivion, g_array_index(guards, int, i)), v, values);
        if (!(alike >> values[v] & 1) || __builtin_ctzll(alike) == values[v])
            continue;
        values[v] = __builtin_ctzll(alike);
        changed = true;
    }
    return changed;
}

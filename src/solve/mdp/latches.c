#include "solve/mdp/latches.h"

#include "base/bits.h"
#include "base/interner.h"
#include "model/condition.h"

#include <math.h>

enum { UNOWNED = -2 };

typedef struct {
    const WscModel *model;
    WscVariableUse *uses;
    GArray **mentions; /* for each latch: the place, value and sign of each test of it */
    int places;
    bool grew;
} Study;

static const WscExpr *without_not(const WscExpr *expr) {
    return expr->kind == WSC_EXPR_NOT ? expr->operands[0] : expr;
}

const WscVariableUse *wsc_own_latch(const WscVariableUse *uses, int service,
                                    const WscExpr *conjunct) {
    const WscExpr *test = without_not(conjunct);
    const WscVariableUse *use = test->kind == WSC_EXPR_IS ? &uses[test->variable] : NULL;
    return use && use->owner == service && use->own_test == conjunct ? use : NULL;
}

static const WscExpr *unset_test(const WscScenario *scenario, int service, int variable) {
    const WscExpr *when = scenario->services[service].when;
    for (int i = 0; i < wsc_conjunct_count(when); i++) {
        const WscExpr *conjunct = wsc_conjunct(when, i), *test = without_not(conjunct);
        if (test->kind != WSC_EXPR_IS || test->variable != variable)
            continue;
        bool is_binary = scenario->variables[variable].value_count == 2;
        if (test == conjunct ? test->index == 0 : is_binary && test->index == 1)
            return conjunct;
    }
    return NULL;
}

static void for_each_set(Study *study, void (*visit)(Study *, int service, const WscAssignment *)) {
    const WscScenario *scenario = study->model->scenario;
    for (int s = 0; s < scenario->service_count; s++)
        for (int o = 0; o < scenario->services[s].outcome_count; o++)
            for (int i = 0; i < scenario->services[s].outcomes[o].set_count; i++)
                visit(study, s, &scenario->services[s].outcomes[o].sets[i]);
}

static void note_owner(Study *study, int service, const WscAssignment *set) {
    int *owner = &study->uses[set->variable].owner;
    *owner = !set->expr && (*owner == UNOWNED || *owner == service) ? service : WSC_NONE;
}

static void find_latches(Study *study) {
    const WscScenario *scenario = study->model->scenario;
    for (int v = 0; v < scenario->variable_count; v++)
        study->uses[v].owner = UNOWNED;
    for_each_set(study, note_owner);
    for (int v = 0; v < scenario->variable_count; v++) {
        WscVariableUse *use = &study->uses[v];
        const WscVariable *variable = &scenario->variables[v];
        if (use->owner < 0 || !variable->values || variable->value_count > WSC_WORD_BITS) {
            use->owner = WSC_NONE;
            continue;
        }
        use->own_test = unset_test(scenario, use->owner, v);
        if (!use->own_test && scenario->services[use->owner].calls != 1)
            use->owner = WSC_NONE;
    }
}

/* For a variable that is read in any other way than by a test for one value. */
static void read_whole(int variable, void *data) {
    Study *study = data;
    study->grew |= !study->uses[variable].read;
    study->uses[variable].read = true;
    study->uses[variable].owner = WSC_NONE;
}

static void note_test(Study *study, const WscExpr *test, int place, bool negated, int enough) {
    WscVariableUse *use = &study->uses[test->variable];
    use->read = true;
    if (use->owner == WSC_NONE)
        return;
    use->distinct |= test->index == 0 ? ~(uint64_t)0 : (uint64_t)1 << test->index;
    use->enough = MAX(use->enough, test->index == 0 ? G_MAXINT : enough);
    g_array_append_vals(study->mentions[test->variable], (int[]){place, test->index, negated}, 3);
}

/* The count from which on a comparison of it with a fixed number no longer changes. */
static int deciding_count(const Study *study, const WscExpr *comparison) {
    if (comparison->kind < WSC_EXPR_EQUAL || comparison->kind > WSC_EXPR_GREATER_EQUAL)
        return G_MAXINT;
    const WscModel *model = study->model;
    const WscExpr *bound = comparison->operands[1];
    WscScope scope = wsc_scenario_scope(model->scenario, model->inputs, NULL);
    double number = 0;
    bool is_fixed = bound->kind == WSC_EXPR_LITERAL || wsc_expr_member_of(bound, "input");
    if (!is_fixed || !wsc_expr_number(bound, &scope, &number))
        return G_MAXINT;
    bool splits_below =
        comparison->kind == WSC_EXPR_GREATER_EQUAL || comparison->kind == WSC_EXPR_LESS;
    return (int)CLAMP(splits_below ? ceil(number) : floor(number) + 1, 1, G_MAXINT);
}

/* owner is the service whose whole `when` this is, or WSC_NONE. */
static void note_reads(Study *study, const WscExpr *expr, int owner, int deciding) {
    if (!expr || (owner != WSC_NONE && wsc_own_latch(study->uses, owner, expr)))
        return;
    int place = study->places++;
    if (expr->kind == WSC_EXPR_VARIABLE)
        read_whole(expr->variable, study);
    if (expr->kind == WSC_EXPR_IS)
        note_test(study, expr, place, false, G_MAXINT);
    bool is_and = expr->kind == WSC_EXPR_AND;
    bool is_symmetric = is_and || expr->kind == WSC_EXPR_OR || expr->kind == WSC_EXPR_COUNT;
    for (int i = 0; i < expr->operand_count; i++) {
        const WscExpr *operand = expr->operands[i], *test = without_not(operand);
        if (is_and && owner != WSC_NONE && wsc_own_latch(study->uses, owner, operand))
            continue;
        if (!is_symmetric || test->kind != WSC_EXPR_IS) {
            bool is_compared_count = i == 0 && operand->kind == WSC_EXPR_COUNT;
            note_reads(study, operand, WSC_NONE,
                       is_compared_count ? deciding_count(study, expr) : G_MAXINT);
            continue;
        }
        bool negated = test != operand;
        int enough = expr->kind == WSC_EXPR_COUNT ? deciding : 1;
        note_test(study, test, place, negated, negated == is_and ? enough : G_MAXINT);
    }
}

static void note_amount(const WscAmount *amount, void *study) {
    for (int i = 0; i < amount->case_count; i++)
        note_reads(study, amount->cases[i].when, WSC_NONE, G_MAXINT);
}

static void note_set_reads(Study *study, int service, const WscAssignment *set) {
    (void)service;
    if (study->uses[set->variable].read)
        wsc_expr_variables(set->expr, read_whole, study);
}

static void note_all_reads(Study *study) {
    const WscModel *model = study->model;
    const WscScenario *scenario = model->scenario;
    note_reads(study, scenario->goal, WSC_NONE, G_MAXINT);
    note_amount(&scenario->give_up, study);
    for (int d = 0; d < model->doubt_count; d++)
        read_whole(model->doubts[d].variable, study);
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        note_reads(study, service->when, s, G_MAXINT);
        wsc_service_amounts(service, note_amount, study);
        for (int k = 0; k < service->learn_key_count; k++)
            if (service->learn_by[k].variable != WSC_NONE)
                read_whole(service->learn_by[k].variable, study);
    }
    do {
        study->grew = false;
        for_each_set(study, note_set_reads);
    } while (study->grew);
}

WscVariableUse *wsc_variable_uses(const WscModel *model) {
    int count = model->scenario->variable_count;
    g_autofree GArray **mentions = g_new0(GArray *, count + 1);
    Study study = {model, g_new0(WscVariableUse, count + 1), mentions, 0, false};
    find_latches(&study);
    for (int v = 0; v < count; v++) {
        mentions[v] = g_array_new(false, false, sizeof(int));
        g_array_append_val(mentions[v], model->scenario->variables[v].value_count);
    }
    note_all_reads(&study);

    g_autoptr(WscInterner) tallies = wsc_interner_new();
    g_autofree int *sizes = g_new0(int, count + 1);
    for (int v = 0; v < count; v++) {
        WscVariableUse *use = &study.uses[v];
        if (use->owner != WSC_NONE) {
            use->tally = wsc_intern(tallies, mentions[v]->data, mentions[v]->len * sizeof(int));
            sizes[use->tally]++;
        }
        g_array_unref(mentions[v]);
    }
    for (WscVariableUse *use = study.uses; use < study.uses + count; use++) {
        use->has_company = use->owner != WSC_NONE && sizes[use->tally] > 1;
        use->distinct |= use->owner == WSC_NONE ? ~(uint64_t)0 : 1;
    }
    return study.uses;
}

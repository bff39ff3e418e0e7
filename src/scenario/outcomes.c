/* A service's groups of answers, and the outcomes that they multiply out into. */
#include "scenario/loader.h"
#include "scenario/merge.h"

typedef struct {
    const WscAnswer *error, *in_doubt; /* where the file lists them */
} BuiltIns;

static void read_built_in(WscLoader *loader, const WscPair *pair, WscService *service,
                          BuiltIns *listed) {
    WscAnswer answer = wsc_read_built_in_answer(loader, pair, &service->again);
    const WscAnswer **slot = *pair->key.text == 'e' ? &listed->error : &listed->in_doubt;
    if (*slot)
        wsc_error(loader->diags, answer.place, "%s is listed twice, on line %d and line %d",
                  answer.name, (*slot)->place.line, answer.place.line);
    *slot = wsc_arena_copy(loader->arena, &answer, sizeof answer);
}

static WscGroup read_group(WscLoader *loader, const WscTree *node, WscService *service,
                           BuiltIns *listed) {
    int count = wsc_read_pair_count(loader, node, "outcomes by name");
    WscAnswer *answers = wsc_arena_new0(loader->arena, WscAnswer, count);
    WscGroup group = {0, answers};
    for (int i = 0; node && i < count; i++) {
        if (wsc_is_built_in_outcome(node->pairs[i].key.text))
            read_built_in(loader, &node->pairs[i], service, listed);
        else
            answers[group.answer_count++] = wsc_read_answer(loader, &node->pairs[i]);
    }
    return group;
}

static void read_groups(WscLoader *loader, const WscTree *node, WscService *service,
                        BuiltIns *listed) {
    bool is_list = node && node->kind == WSC_LIST;
    int count = is_list ? node->count : 1;
    WscGroup *groups = wsc_arena_new0(loader->arena, WscGroup, MAX(count, 1));
    service->groups = groups;
    bool all_single = true;
    for (int i = 0; i < count; i++) {
        WscGroup group = read_group(loader, is_list ? &node->items[i] : node, service, listed);
        if (group.answer_count > 0)
            groups[service->group_count++] = group;
        all_single &= group.answer_count <= 1;
    }
    if (service->group_count > 1 && all_single) {
        wsc_warn(loader->diags, service->groups[0].answers->place,
                 "a list declares independent groups, so all these outcomes happen at once");
        wsc_hint(loader->diags, "for alternatives, leave the dashes out");
    }
    if (service->group_count == 0) {
        WscAnswer ok = {.name = "ok", .place = service->place};
        groups[service->group_count++] =
            (WscGroup){1, wsc_arena_copy(loader->arena, &ok, sizeof ok)};
    }
}

static bool is_plain_value(const WscAssignment *set) {
    return !set->expr && !set->distribution;
}

/* Whether an earlier answer of the same reply has set the variable already. */
static bool is_set_before(WscLoader *loader, const WscAssignment *set, GHashTable *by_variable) {
    const WscAssignment *earlier = g_hash_table_lookup(by_variable, GINT_TO_POINTER(set->variable));
    if (!earlier) {
        g_hash_table_insert(by_variable, GINT_TO_POINTER(set->variable), (void *)set);
        return false;
    }
    bool agree = is_plain_value(set) && is_plain_value(earlier) && set->value == earlier->value;
    if (!agree && set->variable != WSC_NONE) {
        wsc_error(loader->diags, set->place, "another group sets %s too, on line %d",
                  loader->scenario->variables[set->variable].name, earlier->place.line);
        wsc_hint(loader->diags, "one reply gives an outcome of each group: give each group its "
                                "own variable");
    }
    return true;
}

static void combine_answers(WscLoader *loader, WscOutcome *outcome) {
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GArray) sets = g_array_new(false, false, sizeof(WscAssignment));
    g_autoptr(GHashTable) by_variable = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < outcome->answer_count; i++) {
        const WscAnswer *answer = outcome->answers[i];
        g_string_append(i ? g_string_append_c(name, '+') : name, answer->name);
        for (int k = 0; k < answer->set_count; k++)
            if (!is_set_before(loader, &answer->sets[k], by_variable))
                g_array_append_vals(sets, &answer->sets[k], 1);
    }
    outcome->name = wsc_arena_text(loader->arena, name->str);
    outcome->set_count = (int)sets->len;
    outcome->sets = wsc_arena_copy(loader->arena, sets->data, sets->len * sizeof(WscAssignment));
}

static WscOutcome outcome_of(WscLoader *loader, WscOutcomeKind kind, const char *name,
                             const WscAnswer *answer) {
    WscOutcome outcome = {.name = name, .kind = kind};
    if (answer) {
        const WscAnswer **answers = wsc_arena_new0(loader->arena, const WscAnswer *, 1);
        answers[0] = answer;
        outcome = (WscOutcome){name, kind, 1, answers, answer->set_count, answer->sets};
    }
    return outcome;
}

static void multiply_out(WscLoader *loader, const WscService *service, WscOutcome *outcomes) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int number = 0; number < service->declared_count; number++) {
        const WscAnswer **answers =
            wsc_arena_new0(loader->arena, const WscAnswer *, service->group_count);
        int rest = number;
        for (int i = service->group_count - 1; i >= 0; i--) {
            const WscGroup *group = &service->groups[i];
            answers[i] = &group->answers[rest % group->answer_count];
            rest /= group->answer_count;
        }
        WscOutcome *outcome = &outcomes[number];
        *outcome = (WscOutcome){.answer_count = service->group_count, .answers = answers};
        combine_answers(loader, outcome);
        if (!g_hash_table_add(names, (char *)outcome->name))
            wsc_error(loader->diags, service->place, "two outcomes of %s are named '%s'",
                      service->name, outcome->name);
    }
}

/* 0 after reporting that there are too many. */
static int count_declared(WscLoader *loader, const WscService *service) {
    size_t count = 1;
    size_t weight = 0;
    for (int i = 0; i < service->group_count; i++) {
        const WscGroup *group = &service->groups[i];
        count *= group->answer_count;
        if (count > WSC_MAX_OUTCOMES)
            return wsc_error(loader->diags, service->place, "%s passes the limit of %d outcomes",
                             service->name, WSC_MAX_OUTCOMES);
        size_t heaviest = 0;
        for (int k = 0; k < group->answer_count && service->group_count > 1; k++) {
            const WscAnswer *answer = &group->answers[k];
            heaviest =
                MAX(heaviest, 1 + answer->set_count + strlen(answer->name) / WSC_BYTES_PER_WEIGHT);
        }
        weight += heaviest;
    }
    return wsc_add_weight(loader, count * weight, service->place) ? (int)count : 0;
}

void wsc_read_outcomes(WscLoader *loader, const WscTree *node, WscService *service) {
    BuiltIns listed = {0};
    read_groups(loader, node, service, &listed);
    int count = service->declared_count = count_declared(loader, service);
    bool can_err = service->request || service->availability.case_count > 0;
    service->error = can_err ? count++ : WSC_NONE;
    service->in_doubt = service->effects != WSC_NO_EFFECTS ? count++ : WSC_NONE;
    service->outcome_count = count;

    WscOutcome *outcomes = wsc_arena_new0(loader->arena, WscOutcome, count);
    service->outcomes = outcomes;
    if (service->group_count > 1)
        multiply_out(loader, service, outcomes);
    for (int i = 0; i < service->declared_count && service->group_count == 1; i++) {
        const WscAnswer *answer = &service->groups->answers[i];
        outcomes[i] = outcome_of(loader, WSC_ANSWERED, answer->name, answer);
    }
    if (service->error != WSC_NONE)
        outcomes[service->error] = outcome_of(loader, WSC_ERRED, "error", listed.error);
    if (service->in_doubt != WSC_NONE)
        outcomes[service->in_doubt] = outcome_of(loader, WSC_DOUBTED, "in_doubt", listed.in_doubt);
}

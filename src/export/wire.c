#include "export/wire.h"

#include <string.h>

static const char **label_outcomes(const WscService *service, WscArena *arena) {
    WscNames *names = wsc_arena_adopt(arena, wsc_names_new(), (GDestroyNotify)wsc_names_free);
    const char **labels = wsc_arena_new0(arena, const char *, service->outcome_count);
    for (int i = 0; i < service->outcome_count; i++)
        labels[i] = wsc_names_add(names, "%s", service->outcomes[i].name);
    return labels;
}

WscLabels *wsc_labels_new(const WscScenario *scenario) {
    WscArena *arena = wsc_arena_new();
    WscNames *names = wsc_arena_adopt(arena, wsc_names_new(), (GDestroyNotify)wsc_names_free);
    WscLabels *labels = wsc_arena_new0(arena, WscLabels, 1);
    *labels =
        (WscLabels){scenario, arena, wsc_arena_new0(arena, const char *, scenario->service_count),
                    wsc_arena_new0(arena, const char **, scenario->service_count)};
    for (int i = 0; i < scenario->service_count; i++) {
        labels->services[i] = wsc_names_add(names, "%s", scenario->services[i].name);
        labels->outcomes[i] = label_outcomes(&scenario->services[i], arena);
    }
    return labels;
}

void wsc_labels_free(WscLabels *labels) {
    if (labels)
        wsc_arena_free(labels->arena);
}

static int place_of(const char *label, const char *const *labels, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(labels[i], label) == 0)
            return i;
    return WSC_NONE;
}

int wsc_labels_service(const WscLabels *labels, const char *label) {
    return place_of(label, labels->services, labels->scenario->service_count);
}

int wsc_labels_outcome(const WscLabels *labels, int service, const char *label) {
    return place_of(label, labels->outcomes[service],
                    labels->scenario->services[service].outcome_count);
}

/* Visits the expressions that say what may be called, what that changes and when a run ends. */
static void walk_rules(const WscScenario *scenario, WscExprVisitor *visit, void *data) {
    wsc_expr_walk(scenario->goal, visit, data);
    for (int i = 0; i < scenario->service_count; i++) {
        const WscService *service = &scenario->services[i];
        wsc_expr_walk(service->when, visit, data);
        for (int j = 0; j < service->outcome_count; j++)
            for (int k = 0; k < service->outcomes[j].set_count; k++)
                wsc_expr_walk(service->outcomes[j].sets[k].expr, visit, data);
    }
}

static bool describe_node(const WscExpr *expr, void *rules) {
    g_string_append_printf(rules, "(%d %d %d %d %s", expr->kind, expr->operand_count,
                           expr->variable, expr->index, expr->text ? expr->text : "");
    return true;
}

static void describe_service(const WscService *service, GString *rules) {
    g_string_append_printf(rules, "\n%s %d %d %d %d ", service->name, service->calls,
                           service->effects, service->again, wsc_process_waits(service));
    wsc_expr_walk(service->when, describe_node, rules);
    for (int i = 0; i < service->outcome_count; i++) {
        const WscOutcome *outcome = &service->outcomes[i];
        g_string_append_printf(rules, "\n %s", outcome->name);
        for (int j = 0; j < outcome->set_count; j++) {
            const WscAssignment *set = &outcome->sets[j];
            g_string_append_printf(rules, " %d=%d", set->variable, set->value);
            wsc_expr_walk(set->expr, describe_node, rules);
        }
    }
}

static GString *describe_rules(const WscScenario *scenario) {
    GString *rules = g_string_new(scenario->name);
    g_string_append_printf(rules, " %d ", scenario->horizon);
    wsc_expr_walk(scenario->goal, describe_node, rules);
    for (int i = 0; i < scenario->variable_count; i++) {
        const WscVariable *variable = &scenario->variables[i];
        g_string_append_printf(rules, "\n%s %d %d", variable->name, variable->low,
                               variable->value_count);
        for (int j = 0; variable->values && j < variable->value_count; j++)
            g_string_append_printf(rules, " %s", variable->values[j]);
    }
    for (int i = 0; i < scenario->service_count; i++)
        describe_service(&scenario->services[i], rules);
    return rules;
}

static bool find_variable(const WscExpr *expr, void *found) {
    *(bool *)found |= expr->kind == WSC_EXPR_VARIABLE || expr->kind == WSC_EXPR_IS;
    return true;
}

typedef struct {
    WscScope scope;
    GString *values;
} Settled;

/* `input.amount > 100` is noted as true or false, so one plan serves all amounts on that side. */
static bool note_settled_value(const WscExpr *expr, void *data) {
    Settled *settled = data;
    bool reads_state = false;
    wsc_expr_walk(expr, find_variable, &reads_state);
    if (!reads_state && wsc_expr_reads(expr, "input")) {
        g_auto(WscValue) value = wsc_expr_eval(expr, &settled->scope);
        g_string_append_printf(settled->values, "%s\n", wsc_json_text(value.json));
    }
    return reads_state;
}

WscFit wsc_fit(const WscScenario *scenario, json_object *inputs) {
    g_autoptr(GString) rules = describe_rules(scenario);
    g_autoptr(GString) values = g_string_new(NULL);
    walk_rules(scenario, note_settled_value,
               &(Settled){wsc_scenario_scope(scenario, inputs, NULL), values});
    g_autofree char *first = g_compute_checksum_for_string(G_CHECKSUM_SHA256, rules->str, -1);
    g_autofree char *second = g_compute_checksum_for_string(G_CHECKSUM_SHA256, values->str, -1);
    WscFit fit;
    g_snprintf(fit.text, sizeof fit.text, "%.*s-%.*s", WSC_FIT_PART, first, WSC_FIT_PART, second);
    return fit;
}

typedef struct {
    const char *name;
    bool found;
} InputSearch;

static bool find_input(const WscExpr *expr, void *data) {
    InputSearch *search = data;
    search->found |= g_strcmp0(wsc_expr_member_of(expr, "input"), search->name) == 0;
    return true;
}

bool wsc_fit_reads(const WscScenario *scenario, const WscInput *input) {
    InputSearch search = {input->name, false};
    walk_rules(scenario, find_input, &search);
    return search.found;
}

char *wsc_process_namespace(const WscScenario *scenario) {
    g_autofree char *name = g_uri_escape_string(scenario->name, NULL, false);
    return g_strconcat("urn:wsc:", name, NULL);
}

char *wsc_element_name(const char *name) {
    GString *element = g_string_new(*name ? NULL : "_x_");
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        bool may_start = g_ascii_isalpha(*at) || *at == '_';
        if (may_start || (at > name && (g_ascii_isdigit(*at) || *at == '-' || *at == '.')))
            g_string_append_c(element, *at);
        else
            g_string_append_printf(element, "_x%04X_", g_utf8_get_char(at));
    }
    return g_string_free(element, FALSE);
}

/* For each saved value that a request needs, looks for a run that may make that request without
 * having saved it. The run follows the real rules, so it is a proof. */
#include "check/parts.h"

#include "base/interner.h"
#include "model/belief.h"

#include <string.h>

enum { WORK_LIMIT = 10 * 1000 * 1000, SHOWN_STEPS = 6 };

typedef struct {
    int service;
    const WscExpr *read;
} Need;

typedef struct {
    const char *name;
    GArray *needs;
} Needed;

typedef struct {
    GHashTable *by_name;
    GPtrArray *in_order;
    int service;
} Collector;

typedef struct {
    WscPosition *position;
    int parent, service, outcome;
} Step;

static void free_needed(void *data) {
    Needed *needed = data;
    g_array_unref(needed->needs);
    g_free(needed);
}

/* A hole has no value where one of these reads has none. A test or a fallback has one anyway. */
static bool collect_read(const WscExpr *expr, void *data) {
    Collector *collector = data;
    const char *name = wsc_expr_member_of(expr, "saved");
    if (!name)
        return expr->kind == WSC_EXPR_FIELD || expr->kind == WSC_EXPR_INDEX ||
               expr->kind == WSC_EXPR_LIST || expr->kind == WSC_EXPR_LENGTH ||
               expr->kind == WSC_EXPR_NUMBER || expr->kind == WSC_EXPR_JSON ||
               (expr->kind >= WSC_EXPR_NEGATE && expr->kind <= WSC_EXPR_DIVIDE);
    Needed *needed = g_hash_table_lookup(collector->by_name, name);
    if (!needed) {
        needed = g_new(Needed, 1);
        *needed = (Needed){name, g_array_new(false, false, sizeof(Need))};
        g_hash_table_insert(collector->by_name, (char *)name, needed);
        g_ptr_array_add(collector->in_order, needed);
    }
    g_array_append_vals(needed->needs, &(Need){collector->service, expr}, 1);
    return false;
}

static void collect_template(const WscTemplate *template, void *data) {
    wsc_template_walk(template, collect_read, data);
}

static bool saves(const WscOutcome *outcome, const char *name) {
    for (int a = 0; a < outcome->answer_count; a++)
        for (int i = 0; i < outcome->answers[a]->save_count; i++)
            if (strcmp(outcome->answers[a]->saves[i].name, name) == 0)
                return true;
    return false;
}

static void describe_way(const WscScenario *scenario, const GArray *steps, int last, GString *way) {
    int shown = 0;
    for (const Step *step = &g_array_index(steps, Step, last); step->parent != WSC_NONE;
         step = &g_array_index(steps, Step, step->parent)) {
        const WscService *service = &scenario->services[step->service];
        g_autofree char *words = g_strdup_printf(
            "%s: %s%s", service->name, service->outcomes[step->outcome].name, shown ? ", " : "");
        g_string_prepend(way, shown < SHOWN_STEPS ? words : "..., ");
        if (shown++ == SHOWN_STEPS)
            break;
    }
    g_string_prepend(way, shown ? "after " : "at the start");
}

/* Reports the needs that are due at a step, and takes them off the list. */
static void report_due(const Needed *needed, const GArray *steps, int at, WscDiags *diags) {
    const WscPosition *position = g_array_index(steps, Step, at).position;
    const WscScenario *scenario = position->model->scenario;
    guint kept = 0;
    for (guint i = 0; i < needed->needs->len; i++) {
        Need need = g_array_index(needed->needs, Need, i);
        if (!wsc_position_allows(position, need.service)) {
            g_array_index(needed->needs, Need, kept++) = need;
            continue;
        }
        g_autoptr(GString) way = g_string_new(NULL);
        describe_way(scenario, steps, at, way);
        wsc_error(diags, need.read->place, "%s can be called before saved.%s exists (%s)",
                  scenario->services[need.service].name, needed->name, way->str);
        wsc_hint(diags, "let its `when` require a value that the saving outcome sets, or add a "
                        "fallback with ??");
    }
    g_array_set_size(needed->needs, kept);
}

static void clear_step(void *step) {
    wsc_position_free(((Step *)step)->position);
}

static void search(const WscModel *model, const Needed *needed, long *work_left, WscDiags *diags) {
    const WscScenario *scenario = model->scenario;
    size_t size = scenario->visible_count * sizeof(int32_t);
    long copy_work = 16 + scenario->service_count + 2L * scenario->variable_count;
    g_autoptr(WscInterner) seen = wsc_interner_new();
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));
    g_array_set_clear_func(steps, clear_step);
    /* Beliefs have no say in what is allowed. */
    WscPosition *start = wsc_position_new(model);
    g_clear_pointer(&start->belief, wsc_belief_free);
    g_array_append_vals(steps, &(Step){.position = start, .parent = WSC_NONE}, 1);
    wsc_intern(seen, start->values, size);
    g_autofree int32_t *after = g_new0(int32_t, scenario->variable_count + 1);

    for (guint at = 0; at < steps->len && needed->needs->len > 0 && *work_left > 0; at++) {
        const WscPosition *position = g_array_index(steps, Step, at).position;
        report_due(needed, steps, (int)at, diags);
        *work_left -= copy_work + needed->needs->len;
        for (int s = 0; *work_left > 0 && s < scenario->service_count; s++) {
            const WscService *service = &scenario->services[s];
            int outcome_count = wsc_position_allows(position, s) ? service->outcome_count : 0;
            for (int o = 0; *work_left > 0 && o < outcome_count; o++) {
                if (!service->outcomes[o].set_count || saves(&service->outcomes[o], needed->name))
                    continue;
                *work_left -= 4 + scenario->visible_count;
                memcpy(after, position->values, size);
                wsc_model_apply(model, &service->outcomes[o], position->values, after);
                if (wsc_intern(seen, after, size) < (int)steps->len)
                    continue;
                *work_left -= copy_work;
                Step step = {wsc_position_copy(position), (int)at, s, o};
                wsc_position_advance(step.position, model->stated, s, o);
                g_array_append_val(steps, step);
            }
        }
    }
}

void wsc_check_saved(const WscModel *model, WscDiags *diags) {
    const WscScenario *scenario = model->scenario;
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new_with_free_func(free_needed);
    for (int s = 0; s < scenario->service_count && scenario->saved_count > 0; s++)
        if (scenario->services[s].request)
            wsc_request_templates(scenario->services[s].request, collect_template,
                                  &(Collector){by_name, in_order, s});
    /* Each name gets an equal share of the work that is left. */
    long work_left = WORK_LIMIT;
    for (guint i = 0; i < in_order->len && work_left > 0; i++) {
        long share = work_left / (in_order->len - i) + 1;
        work_left -= share;
        search(model, in_order->pdata[i], &share, diags);
        work_left += share;
    }
}

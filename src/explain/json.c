/* An explanation for a program to read. */
#include "explain/explain.h"

#include <math.h>

typedef json_object *Writer(const WscPlan *plan, const void *row);

/* Giving up is null. */
static void add_choice(json_object *object, const char *name, const WscPlan *plan, int service) {
    json_object_object_add(object, name,
                           service == WSC_NONE
                               ? NULL
                               : json_object_new_string(plan->scenario->services[service].name));
}

static void add_step_number(json_object *object, const char *name, int step) {
    if (step != WSC_NONE)
        wsc_json_add_number(object, name, step);
}

static json_object *step_json(const WscPlan *plan, const void *row) {
    const WscExplainedStep *step = row;
    const WscPlanNode *node = &plan->nodes[step->node];
    json_object *object = json_object_new_object();
    add_step_number(object, "parent", step->parent);
    wsc_json_add_text(object, "outcomes", step->label);
    wsc_json_add_number(object, "chance", step->chance);
    if (node->service == WSC_NONE)
        wsc_json_add_text(object, "end", wsc_ending_name(node->ending));
    else
        add_choice(object, "service", plan, node->service);
    add_step_number(object, "same_as", step->same_as);
    if (step->examined)
        wsc_json_add_number(object, "expected_cost", step->cost);
    if (step->examined && isfinite(step->loss)) {
        add_choice(object, "runner_up", plan, step->runner_up);
        wsc_json_add_number(object, "loss", step->loss);
        wsc_json_add_number(object, "untried", step->untried);
    }
    return object;
}

static json_object *unused_json(const WscPlan *plan, const void *row) {
    const WscUnusedService *unused = row;
    json_object *object = json_object_new_object();
    add_choice(object, "service", plan, unused->service);
    json_object_object_add(object, "allowed", json_object_new_boolean(unused->allowed));
    json_object_object_add(object, "in_reserve", json_object_new_boolean(unused->in_reserve));
    add_step_number(object, "step", unused->step);
    wsc_json_add_number(object, "loss", unused->loss);
    return object;
}

static void add_switch(json_object *margin, const char *name, const WscPlan *plan,
                       WscSwitch found) {
    json_object *object = isnan(found.at) ? NULL : json_object_new_object();
    if (object) {
        wsc_json_add_number(object, "at", found.at);
        add_choice(object, "first", plan, found.service);
    }
    json_object_object_add(margin, name, object);
}

static json_object *figure_head(const WscPlan *plan, int service, const char *kind,
                                const char *outcome, const char *condition) {
    json_object *object = json_object_new_object();
    add_choice(object, "service", plan, service);
    wsc_json_add_text(object, "kind", kind);
    wsc_json_add_text(object, "outcome", outcome);
    wsc_json_add_text(object, "when", *condition ? condition : NULL);
    return object;
}

static json_object *margin_json(const WscPlan *plan, const void *row) {
    const WscMargin *margin = row;
    json_object *object = figure_head(plan, margin->service, wsc_margin_kind_name(margin->kind),
                                      margin->answer, margin->condition);
    wsc_json_add_number(object, "value", margin->value);
    add_switch(object, "below", plan, margin->below);
    add_switch(object, "above", plan, margin->above);
    return object;
}

static json_object *parting_json(const WscPlan *plan, const void *row) {
    const WscParting *parting = row;
    json_object *object = json_object_new_object();
    wsc_json_add_text(object, "after", parting->path);
    add_choice(object, "stated", plan, parting->stated);
    add_choice(object, "learned", plan, parting->learned);
    return object;
}

static json_object *surprise_json(const WscPlan *plan, const void *row) {
    const WscFigure *figure = row;
    json_object *object = figure_head(plan, figure->service, wsc_figure_kind_name(figure->kind),
                                      figure->name, figure->condition);
    wsc_json_add_number(object, "stated", figure->stated);
    wsc_json_add_number(object, "value", figure->value);
    return object;
}

static void add_rows(json_object *object, const char *name, const WscPlan *plan, GArray *rows,
                     Writer *write) {
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < rows->len; i++)
        json_object_array_add(list, write(plan, rows->data + i * g_array_get_element_size(rows)));
    json_object_object_add(object, name, list);
}

json_object *wsc_explanation_json(const WscExplanation *explanation) {
    const WscSolution *solution = explanation->question.solution;
    const WscPlan *plan = solution->plan;
    json_object *object = json_object_new_object();
    wsc_json_add_number(object, "expected_cost", solution->expected_cost);
    wsc_json_add_number(object, "worst_cost", explanation->worst_cost);
    wsc_json_add_number(object, "success_probability", explanation->success_probability);
    wsc_json_add_number(object, "expected_calls", explanation->expected_calls);
    json_object_object_add(object, "optimal",
                           json_object_new_boolean(solution->optimal && !explanation->approximate));
    add_rows(object, "steps", plan, explanation->steps, step_json);
    add_rows(object, "unused", plan, explanation->unused, unused_json);
    add_rows(object, "margins", plan, explanation->margins, margin_json);
    wsc_json_add_number(object, "services_not_tried", explanation->unexamined_services);
    if (explanation->has_learned) {
        wsc_json_add_number(object, "stated_plan_cost", explanation->stated_plan_cost);
        add_rows(object, "changes", plan, explanation->partings, parting_json);
        add_rows(object, "surprises", plan, explanation->surprises, surprise_json);
    }
    return object;
}

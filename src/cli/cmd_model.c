/* wsc model: what has been learned, beside what the scenario states. */
#include "base/text.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "learn/figures.h"
#include "learn/identify.h"
#include "learn/row_fields.h"
#include "learn/teach.h"

#include <math.h>

enum { WIDEST_LABEL = 60 };

static const CliOption OPTIONS[] = {
    {"json", 0, CLI_FLAG, NULL, "print one JSON object", 0, 0},
    {"reset", 0, CLI_FLAG, NULL, "forget all that has been learned; stored runs stay", 0, 0},
    {0},
};

typedef struct {
    const WscExperience *experience;
    WscLearner learner;
    const WscModel *model;
    GStrv contexts;
    bool one_context;              /* -i names it */
    const WscLearnable *learnable; /* NULL without hidden odds */
} View;

static bool is_held(const View *view, const WscFigure *figure) {
    if (!view->learnable || figure->stated == 0 || figure->stated == 1)
        return false;
    const WscLearnable *learnable = &view->learnable[figure->situation];
    if (figure->kind == WSC_FIGURE_CHANCE)
        return wsc_odds_are_hidden(view->model, figure->situation) && !learnable->odds;
    return figure->kind == WSC_FIGURE_AVAILABILITY && !learnable->availability &&
           wsc_availability_is_hidden(view->model, figure->situation);
}

static const char *main_context(const View *view, int service) {
    return view->one_context ? view->contexts[view->model->first_situation[service]] : "";
}

/* Those of the main context come first. */
static GArray *figures_of(const View *view, int service) {
    GArray *figures = wsc_service_figures(view->experience, view->learner, view->model, service,
                                          main_context(view, service));
    g_autoptr(GPtrArray) contexts =
        wsc_service_contexts(view->experience, view->model->scenario->services[service].name);
    for (guint i = 0; i < contexts->len && !view->one_context; i++) {
        g_autoptr(GArray) own = wsc_service_figures(view->experience, view->learner, view->model,
                                                    service, contexts->pdata[i]);
        g_array_append_vals(figures, own->data, own->len);
    }
    return figures;
}

static json_object *figure_json(const View *view, const WscFigure *figure) {
    json_object *object = json_object_new_object();
    wsc_json_add_text(object, "kind", wsc_figure_kind_name(figure->kind));
    wsc_json_add_text(object, "outcome", figure->name);
    wsc_json_add_text(object, "when", *figure->condition ? figure->condition : NULL);
    wsc_json_add_text(object, "context", *figure->context ? figure->context : NULL);
    wsc_json_add_number(object, "value", figure->value);
    wsc_json_add_number(object, "low", figure->low);
    wsc_json_add_number(object, "high", figure->high);
    wsc_json_add_number(object, "stated", figure->stated);
    wsc_json_add_number(object, "experience", figure->experience);
    if (is_held(view, figure))
        json_object_object_add(object, "held", json_object_new_boolean(true));
    return object;
}

/* The plain figures are those of the state in which a run starts. */
static json_object *service_json(const View *view, const WscOdds *odds, int number) {
    const WscModel *model = view->model;
    const WscService *service = &model->scenario->services[number];
    g_autofree int32_t *start = g_new0(int32_t, model->scenario->variable_count);
    int situation = wsc_model_situation(model, number, start);
    WscReading reading = {view->experience, view->learner, NULL, 0};
    g_autofree double *weights = g_new(double, service->declared_count);

    json_object *object = json_object_new_object();
    wsc_json_add_number(object, "calls", wsc_service_calls(view->experience, service->name));
    wsc_json_add_number(
        object, "experience",
        wsc_estimate_weights(&reading, model, situation, 0, main_context(view, number), weights));
    wsc_json_add_number(object, "availability", odds->availability[situation]);
    wsc_json_add_number(object, "latency", odds->latency[situation]);
    json_object *outcomes = json_object_new_object();
    for (int outcome = 0; outcome < service->declared_count; outcome++)
        wsc_json_add_number(outcomes, service->outcomes[outcome].name,
                            odds->p[model->situations[situation].first_outcome + outcome]);
    json_object_object_add(object, "outcomes", outcomes);
    json_object_object_add(
        object, "down",
        json_object_new_boolean(wsc_service_is_down(view->experience, service->name)));

    json_object *list = json_object_new_array();
    g_autoptr(GArray) figures = figures_of(view, number);
    for (guint i = 0; i < figures->len; i++)
        json_object_array_add(list, figure_json(view, &g_array_index(figures, WscFigure, i)));
    json_object_object_add(object, "figures", list);
    return object;
}

static void print_json(const View *view) {
    const WscModel *model = view->model;
    WscReading reading = {view->experience, view->learner, NULL, 0};
    g_autoptr(WscOdds) odds =
        wsc_estimate_odds(&reading, model, view->one_context ? view->contexts : NULL);
    g_autoptr(json_object) whole = json_object_new_object();
    json_object *services = json_object_new_object();
    for (int s = 0; s < model->scenario->service_count; s++)
        json_object_object_add(services, model->scenario->services[s].name,
                               service_json(view, odds, s));
    json_object_object_add(whole, "services", services);
    puts(wsc_json_text(whole));
}

static char *remark_on(const View *view, const WscFigure *figure) {
    const char *held = is_held(view, figure) ? "  held" : "";
    double gap = figure->value - figure->stated;
    if (fabs(gap) < 1e-9)
        return g_strdup(held);
    return g_strdup_printf("  %c%s%s%s", gap < 0 ? '-' : '+',
                           wsc_figure_text(figure->kind, fabs(gap)).text,
                           wsc_figure_is_surprising(figure) ? " !" : "", held);
}

static int label_width(const View *view) {
    int width = 0;
    for (int service = 0; service < view->model->scenario->service_count; service++) {
        g_autoptr(GArray) figures = figures_of(view, service);
        for (guint i = 0; i < figures->len; i++) {
            g_autofree char *label = wsc_figure_label(&g_array_index(figures, WscFigure, i));
            width = MAX(width, wsc_text_columns(label));
        }
    }
    return MIN(width, WIDEST_LABEL);
}

/* Returns whether any figure is held. */
static bool print_service(const View *view, int service, int width) {
    const char *name = view->model->scenario->services[service].name;
    double calls = wsc_service_calls(view->experience, name);
    cli_print_line(stdout, "%s: %.0f call%s%s", name, calls, calls == 1 ? "" : "s",
                   wsc_service_is_down(view->experience, name) ? ", down at present" : "");
    g_autoptr(GArray) figures = figures_of(view, service);
    bool any_held = false;
    for (guint i = 0; i < figures->len; i++) {
        const WscFigure *figure = &g_array_index(figures, WscFigure, i);
        if (!wsc_figure_is_telling(figure))
            continue;
        g_autofree char *label = wsc_figure_label(figure);
        g_autofree char *remark = remark_on(view, figure);
        cli_print_line(stdout, "  %s%*s %8s %8s to %-8s %8s%s", label,
                       MAX(0, width - wsc_text_columns(label)), "",
                       wsc_figure_text(figure->kind, figure->value).text,
                       wsc_figure_text(figure->kind, figure->low).text,
                       wsc_figure_text(figure->kind, figure->high).text,
                       wsc_figure_text(figure->kind, figure->stated).text, remark);
        any_held |= is_held(view, figure);
    }
    return any_held;
}

static void print_table(const View *view) {
    int width = label_width(view);
    printf("%*s %16s %12s  difference\n", width + 11, "learned", "95% interval", "stated");
    bool any_held = false;
    for (int service = 0; service < view->model->scenario->service_count; service++)
        any_held |= print_service(view, service, width);
    if (any_held)
        puts("\nheld: this plan's outcomes cannot tell these figures apart, so they stay fixed.\n"
             "The truth teaches them: wsc learn SCENARIO --run ID --truth NAME=VALUE");
}

static bool show(CliSetup *setup, CliCall *call) {
    const WscScenario *scenario = setup->scenario;
    g_autoptr(json_object) given = cli_given_inputs(call);
    if (!given)
        return false;
    View view = {.experience = setup->experience, .learner = setup->settings.learner};
    for (int i = 0; i < scenario->input_count; i++)
        view.one_context |= wsc_input_keys_learning(scenario, i) &&
                            json_object_object_get_ex(given, scenario->inputs[i].name, NULL);
    g_autoptr(json_object) inputs =
        wsc_inputs_for_odds(scenario, given, WSC_INPUTS_TEXT, WSC_NOWHERE, call->diags);
    g_autoptr(WscProblem) problem =
        inputs ? wsc_advisor_problem(setup->advisor, inputs, call->diags) : NULL;
    if (!problem)
        return false;
    view.model = problem->model;
    view.contexts = problem->contexts;
    if (wsc_has_hidden_odds(problem->model))
        view.learnable = wsc_problem_learnable(problem);
    if (cli_given(call, "json"))
        print_json(&view);
    else
        print_table(&view);
    return true;
}

/* Without loading the experience, which may be damaged. */
static bool reset(CliCall *call) {
    g_autoptr(WscScenario) scenario = wsc_scenario_load(call->operands[0], call->diags);
    g_autoptr(WscStore) store = scenario ? cli_open_store(call, scenario, WSC_STORE_UPDATE) : NULL;
    if (!store || !wsc_store_reset_experience(store, call->diags))
        return false;
    cli_print_line(stderr, "forgot what was learned about %s", scenario->name);
    return true;
}

static int run(CliCall *call) {
    if (cli_given(call, "reset"))
        return reset(call) ? CLI_DONE : CLI_BAD_INPUT;
    g_autoptr(CliSetup) setup = cli_setup(call, CLI_STORE_IF_THERE);
    return setup && show(setup, call) ? CLI_DONE : CLI_BAD_INPUT;
}

const CliCommand cli_model_command = {
    .name = "wsc model",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Show what has been learned, and how far it is from what the scenario states.",
    .examples = "wsc model manufacturer.yaml\n"
                "wsc model geocoding.yaml -i country=NO --json",
    .options = {OPTIONS, CLI_PLANNING_TABLES},
    .run = run,
};

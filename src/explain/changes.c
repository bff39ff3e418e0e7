/* Holds the plan for the stated figures against the plan for the learned ones. */
#include "base/interner.h"
#include "explain/inquiry.h"
#include "plan/evaluate.h"

#include <string.h>

enum { MOST_PARTINGS = 5, LONGEST_PATH = 6 };

/* A node of each plan, which the same outcomes lead to. */
typedef struct {
    int stated, learned;
    int before, outcome; /* the pair and the outcome that it was first reached by */
} Pair;

static char *path_to(const WscInquiry *inquiry, const Pair *pairs, int number) {
    GString *path = g_string_new(NULL);
    for (int length = 0; number > 0; number = pairs[number].before, length++) {
        if (length == LONGEST_PATH)
            return g_string_free(g_string_prepend(path, "…, "), false);
        int node = pairs[pairs[number].before].learned;
        const WscService *service =
            &inquiry->scenario->services[inquiry->plan->nodes[node].service];
        g_autofree char *call =
            g_strdup_printf("%s: %s%s", service->name,
                            service->outcomes[pairs[number].outcome].name, length ? ", " : "");
        g_string_prepend(path, call);
    }
    return g_string_free(path, false);
}

/* Breadth first, along the edges that runs take. */
static void find_partings(const WscInquiry *inquiry, const WscPlan *stated, const double *traffic) {
    const WscPlan *learned = inquiry->plan;
    GArray *partings = inquiry->explanation->partings;
    g_autoptr(WscInterner) seen = wsc_interner_new();
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    g_array_append_vals(pairs, &(Pair){0}, 1);
    wsc_intern(seen, (int[]){0, 0}, 2 * sizeof(int));
    for (int number = 0; number < (int)pairs->len && partings->len < MOST_PARTINGS; number++) {
        Pair pair = g_array_index(pairs, Pair, number);
        WscParting parting = {NULL, stated->nodes[pair.stated].service,
                              learned->nodes[pair.learned].service};
        if (parting.stated != parting.learned) {
            parting.path = path_to(inquiry, (void *)pairs->data, number);
            g_array_append_val(partings, parting);
            continue;
        }
        for (int outcome = 0; outcome < wsc_plan_degree(learned, pair.learned); outcome++) {
            Pair next = {wsc_plan_next(stated, pair.stated, outcome),
                         wsc_plan_next(learned, pair.learned, outcome), number, outcome};
            if (traffic[learned->nodes[pair.learned].first_edge + outcome] > 0 &&
                wsc_intern(seen, &next, 2 * sizeof(int)) == (int)pairs->len)
                g_array_append_val(pairs, next);
        }
    }
}

static void find_surprises(const WscQuestion *question, GArray *surprises) {
    g_autoptr(GArray) figures =
        wsc_figures(question->experience, question->learner, question->model);
    for (size_t i = 0; i < figures->len; i++) {
        const WscFigure *figure = &g_array_index(figures, WscFigure, i);
        bool priced =
            figure->kind != WSC_FIGURE_LATENCY || question->model->scenario->cost_per_second > 0;
        if (priced && wsc_figure_is_surprising(figure))
            g_array_append_vals(surprises, figure, 1);
    }
}

static bool has_learned(const WscQuestion *question) {
    const WscScenario *scenario = question->model->scenario;
    for (int service = 0; service < scenario->service_count; service++)
        if (wsc_service_calls(question->experience, scenario->services[service].name) > 0)
            return question->learner != WSC_LEARN_OFF;
    return false;
}

static void clear_parting(void *parting) {
    g_free(((WscParting *)parting)->path);
}

bool wsc_explain_changes(WscInquiry *inquiry) {
    const WscQuestion *question = inquiry->question;
    WscExplanation *explanation = inquiry->explanation;
    explanation->has_learned = has_learned(question);
    if (!explanation->has_learned)
        return true;
    WscSolution solution;
    if (!wsc_planner_solve(inquiry->planner, question->model->stated, NULL, &question->settings,
                           &solution, inquiry->diags))
        return false;
    g_autoptr(WscPlan) stated = solution.plan;
    g_autoptr(WscPosition) start = wsc_position_new(question->model);
    explanation->stated_plan_cost = wsc_plan_evaluate(stated, start, question->odds).expected_cost;

    explanation->partings = g_array_new(false, false, sizeof(WscParting));
    g_array_set_clear_func(explanation->partings, clear_parting);
    g_autofree double *traffic = wsc_plan_traffic(inquiry->plan, start, question->odds);
    find_partings(inquiry, stated, traffic);
    explanation->surprises = g_array_new(false, false, sizeof(WscFigure));
    find_surprises(question, explanation->surprises);
    return true;
}

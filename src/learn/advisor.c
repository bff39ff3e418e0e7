#include "learn/advisor.h"

#include "learn/order.h"
#include "learn/outage.h"
#include "learn/sarsa.h"
#include "plan/check.h"

#include <math.h>

/* Problems are dropped, the least recently used first, past this number or this much work: the
 * memory that a planner keeps grows with its work. */
enum { MOST_PROBLEMS = 512, MOST_WORK = 20 * 1000 * 1000 };

typedef struct {
    GList link; /* in the advisor's queue */
    char *key;
    WscProblem *problem;
    size_t work; /* as counted in the advisor's */
} Kept;

struct WscAdvisor {
    const WscScenario *scenario;
    WscStudent student;
    GArray *deciding; /* the numbers of the inputs that shape the plan or key what is learned */
    GHashTable *kept; /* by the text of those inputs */
    GQueue by_use;    /* the latest first */
    size_t work;
    GString *key;
};

static void free_kept(void *pointer) {
    Kept *kept = pointer;
    wsc_problem_unref(kept->problem);
    g_free(kept->key);
    g_free(kept);
}

WscAdvisor *wsc_advisor_new(const WscScenario *scenario, WscExperience *experience,
                            const WscAdvisorSettings *settings) {
    WscAdvisor *advisor = g_new0(WscAdvisor, 1);
    advisor->scenario = scenario;
    /* With the runs so far, processes that are given one seed do not all draw alike. */
    advisor->student = (WscStudent){
        .experience = experience,
        .settings = *settings,
        .random = wsc_random_seeded(wsc_mix(settings->seed + 1) + (uint64_t)experience->runs),
        .probed = g_new0(WscMoment, scenario->service_count),
    };
    if (settings->frozen)
        advisor->student.frozen = wsc_route_new(wsc_plan_ref(settings->frozen), NAN);
    advisor->deciding = g_array_new(FALSE, FALSE, sizeof(int));
    for (int input = 0; input < scenario->input_count; input++) {
        if (scenario->inputs[input].shapes_plan || wsc_input_keys_learning(scenario, input))
            g_array_append_val(advisor->deciding, input);
    }
    advisor->kept = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_kept);
    advisor->key = g_string_new(NULL);
    return advisor;
}

void wsc_advisor_free(WscAdvisor *advisor) {
    if (!advisor)
        return;
    g_string_free(advisor->key, TRUE);
    g_hash_table_unref(advisor->kept);
    g_array_unref(advisor->deciding);
    g_clear_pointer(&advisor->student.frozen, wsc_route_unref);
    g_free(advisor->student.probed);
    g_free(advisor);
}

static const char *deciding_name(const WscAdvisor *advisor, guint index) {
    return advisor->scenario->inputs[g_array_index(advisor->deciding, int, index)].name;
}

static Kept *keep_new_problem(WscAdvisor *advisor, json_object *inputs, WscDiags *diags) {
    g_autoptr(json_object) deciding = json_object_new_object();
    for (guint i = 0; i < advisor->deciding->len; i++) {
        json_object *value = NULL;
        if (json_object_object_get_ex(inputs, deciding_name(advisor, i), &value))
            json_object_object_add(deciding, deciding_name(advisor, i), json_object_get(value));
    }
    WscModel *model = wsc_model_new(advisor->scenario, deciding, diags);
    if (!model)
        return NULL;
    g_autoptr(WscProblem) problem = wsc_problem_new(&advisor->student, model);
    const WscAdvisorSettings *settings = &advisor->student.settings;
    if (settings->frozen && !wsc_plan_check_states(settings->frozen, model, WSC_NOWHERE, diags))
        return NULL;
    if (settings->order) {
        WscPlan *plan = wsc_order_plan(model, settings->order, settings->order_count, diags);
        if (!plan)
            return NULL;
        problem->frozen = wsc_route_new(plan, NAN);
    }
    Kept *kept = g_new0(Kept, 1);
    kept->link.data = kept;
    kept->key = g_strdup(advisor->key->str);
    kept->problem = g_steal_pointer(&problem);
    g_hash_table_insert(advisor->kept, kept->key, kept);
    return kept;
}

static void make_room(WscAdvisor *advisor) {
    Kept *latest = g_queue_peek_head(&advisor->by_use);
    if (latest) {
        advisor->work += latest->problem->surveyor.work - latest->work;
        latest->work = latest->problem->surveyor.work;
    }
    while (advisor->by_use.length >= MOST_PROBLEMS ||
           (advisor->by_use.length > 1 && advisor->work > MOST_WORK)) {
        Kept *oldest = g_queue_pop_tail_link(&advisor->by_use)->data;
        advisor->work -= oldest->work;
        g_hash_table_remove(advisor->kept, oldest->key);
    }
}

WscProblem *wsc_advisor_problem(WscAdvisor *advisor, json_object *inputs, WscDiags *diags) {
    make_room(advisor);
    g_string_truncate(advisor->key, 0);
    for (guint i = 0; i < advisor->deciding->len; i++) {
        g_string_append(advisor->key,
                        wsc_json_text(json_object_object_get(inputs, deciding_name(advisor, i))));
        g_string_append_c(advisor->key, ',');
    }
    Kept *kept = g_hash_table_lookup(advisor->kept, advisor->key->str);
    if (kept)
        g_queue_unlink(&advisor->by_use, &kept->link);
    else
        kept = keep_new_problem(advisor, inputs, diags);
    if (!kept)
        return NULL;
    g_queue_push_head_link(&advisor->by_use, &kept->link);
    return wsc_problem_ref(kept->problem);
}

WscOdds *wsc_advisor_odds(WscAdvisor *advisor, const WscModel *model) {
    WscReading reading = {advisor->student.experience, advisor->student.settings.learner, NULL, 0};
    g_auto(GStrv) contexts = wsc_contexts_new(model);
    return wsc_estimate_odds(&reading, model, contexts);
}

static bool take_sarsa_plan(WscAdvisor *advisor, WscSurveyor *surveyor, const WscOdds *odds,
                            WscSolution *solution, WscDiags *diags) {
    const WscModel *model = surveyor->model;
    WscProblem *problem = wsc_advisor_problem(advisor, model->inputs, diags);
    if (!problem)
        return false;
    WscOdds *hopeful = wsc_hopeful_odds(model, odds);
    g_autoptr(WscChart) fallback = wsc_chart_new(surveyor, hopeful ? hopeful : wsc_odds_copy(odds));
    WscPlan *plan = wsc_sarsa_plan(problem, fallback, diags);
    wsc_problem_unref(problem);
    if (!plan)
        return false;
    wsc_solution_replace(solution, plan, model, odds, surveyor->settings.precision);
    if (isfinite(solution->expected_cost))
        return true;
    wsc_error(diags, WSC_NOWHERE, "SARSA's greedy policy may never end");
    return wsc_hint(diags, "let it learn from more runs, or use --learn adaptive");
}

bool wsc_advisor_plan(WscAdvisor *advisor, const WscModel *model, WscSolution *solution,
                      WscDiags *diags) {
    g_autoptr(WscOdds) odds = wsc_advisor_odds(advisor, model);
    g_autoptr(WscPlanner) planner = wsc_planner_new(model);
    WscSurveyor surveyor = {model, planner, advisor->student.settings.solve, WSC_FINE_BELIEF, 0};
    surveyor.settings.partial = false;
    if (!wsc_planner_solve(planner, odds, NULL, &surveyor.settings, solution, diags))
        return false;
    bool planned = advisor->student.settings.learner == WSC_LEARN_SARSA
                       ? take_sarsa_plan(advisor, &surveyor, odds, solution, diags)
                       : wsc_keep_trying(&surveyor, odds, solution, diags);
    if (!planned)
        g_clear_pointer(&solution->plan, wsc_plan_unref);
    return planned;
}

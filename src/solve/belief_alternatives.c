#include "solve/belief_alternatives.h"

#include "base/clock.h"

#include <math.h>
#include <string.h>

/* Shares of the task's precision and of its time. */
#define PART_PRECISION 0.1
#define CURVE_PRECISION 0.2
#define CURVE_TIME 0.4
#define PLAN_TIME 0.1
#define LATE 0.7

enum { MOST_HALVINGS = 60, MOST_STATES_AT_ONCE = 32 };

typedef struct {
    double give_up, cost;
} Sample;

typedef struct {
    const bool *services;
    GArray *curve; /* Samples of a concave function that is nowhere above f, from (0, 0) on */
    double worth;  /* the price of giving up from which it is worth a call */
} Alternative;

typedef struct {
    const WscBeliefTask *task;
    double give_up;
    Alternative *items;
    int count;
    size_t work;
} Choice;

static double whole_work(const Choice *choice) {
    return MIN(choice->task->most_work, choice->task->settings.time_limit * 1e9);
}

static double work_done(const Choice *choice) {
    return (double)choice->work * WSC_STEPS_IN_WORK;
}

static bool is_late(const Choice *choice) {
    return wsc_clock() - choice->task->began > LATE * choice->task->settings.time_limit;
}

/* The task for one solve among many, which may take a share of the whole work. */
static WscBeliefTask part_task(const Choice *choice, double share) {
    WscBeliefTask task = *choice->task;
    task.settings.precision *= PART_PRECISION;
    task.most_work = share * whole_work(choice);
    task.settings.progress = NULL;
    return task;
}

static const Sample *sample_at(const Alternative *alternative, guint index) {
    return &g_array_index(alternative->curve, Sample, index);
}

static double slope(const Sample *from, const Sample *to) {
    return (to->cost - from->cost) / (to->give_up - from->give_up);
}

/* f is concave and never falls, so the upper hull of samples below it is below it too. */
static void extend_curve(Alternative *alternative, Sample sample) {
    GArray *curve = alternative->curve;
    sample.cost = MAX(sample.cost, sample_at(alternative, curve->len - 1)->cost);
    while (curve->len > 1 &&
           slope(sample_at(alternative, curve->len - 2), sample_at(alternative, curve->len - 1)) <=
               slope(sample_at(alternative, curve->len - 1), &sample))
        g_array_set_size(curve, curve->len - 1);
    g_array_append_val(curve, sample);
    if (sample.cost >= sample.give_up * (1 - 1e-9))
        alternative->worth = sample.give_up;
}

static bool take_sample(Choice *choice, const Alternative *alternative, Sample *sample) {
    WscBeliefTask task = part_task(choice, CURVE_TIME / choice->count / 16);
    WscSolution bounds = {0};
    bool solved =
        wsc_bound_joint(&task, &(WscScenarioPart){alternative->services, sample->give_up}, &bounds);
    sample->cost = bounds.lower_bound;
    choice->work += bounds.work;
    return solved;
}

/* Adds the samples after low up to high, halving the interval while f bends in it. */
static bool trace_curve(Choice *choice, Alternative *alternative, Sample low, Sample high,
                        int halvings, double until) {
    double tolerance = CURVE_PRECISION * choice->task->settings.precision * high.cost;
    double rise = high.cost - low.cost;
    if (halvings > 0 && rise > tolerance && work_done(choice) < until && !is_late(choice)) {
        Sample middle = {(low.give_up + high.give_up) / 2, 0};
        if (!take_sample(choice, alternative, &middle))
            return false;
        if (middle.cost - (low.cost + high.cost) / 2 > tolerance)
            return trace_curve(choice, alternative, low, middle, halvings - 1, until) &&
                   trace_curve(choice, alternative, middle, high, halvings - 1, until);
        extend_curve(alternative, middle);
    }
    extend_curve(alternative, high);
    return true;
}

static bool find_curve(Choice *choice, Alternative *alternative) {
    double until = work_done(choice) + CURVE_TIME * whole_work(choice) / choice->count;
    Sample origin = {0, 0}, last = {choice->give_up, 0};
    g_array_append_val(alternative->curve, origin);
    return take_sample(choice, alternative, &last) &&
           trace_curve(choice, alternative, origin, last, MOST_HALVINGS, until);
}

static double whittle_integral(const Choice *choice) {
    g_autofree guint *places = g_new0(guint, choice->count);
    double sum = 0;
    for (double from = 0; from < choice->give_up;) {
        double to = choice->give_up, product = 1;
        for (int i = 0; i < choice->count; i++) {
            const Alternative *alternative = &choice->items[i];
            while (sample_at(alternative, places[i] + 1)->give_up <= from)
                places[i]++;
            const Sample *sample = sample_at(alternative, places[i]);
            product *= slope(sample, sample + 1);
            to = MIN(to, sample[1].give_up);
        }
        sum += product * (to - from);
        from = to;
    }
    return sum;
}

static double cost_with(const Alternative *alternative, double give_up) {
    guint i = 0;
    while (i + 2 < alternative->curve->len && sample_at(alternative, i + 1)->give_up < give_up)
        i++;
    const Sample *sample = sample_at(alternative, i);
    return sample->cost + slope(sample, sample + 1) * (give_up - sample->give_up);
}

static int compare_worth(const void *one, const void *other, void *unused) {
    (void)unused;
    double a = ((const Alternative *)one)->worth, b = ((const Alternative *)other)->worth;
    return (a > b) - (a < b);
}

/* By Gittins' rule at first; then neighbours change places while that helps. */
static void put_in_order(const Choice *choice) {
    Alternative *items = choice->items;
    g_qsort_with_data(items, choice->count, sizeof *items, compare_worth, NULL);
    bool changed = true;
    for (int pass = 0; changed && pass < choice->count; pass++) {
        changed = false;
        double rest = choice->give_up;
        for (int i = choice->count - 1; i > 0; i--) {
            Alternative first = items[i - 1], second = items[i];
            if (cost_with(&second, cost_with(&first, rest)) <
                cost_with(&first, cost_with(&second, rest)) * (1 - 1e-9)) {
                items[i - 1] = second;
                items[i] = first;
                changed = true;
            }
            rest = cost_with(&items[i], rest);
        }
    }
}

/* Adds a copy of part that goes on to the node `rest` where it would give up. Returns its start. */
static int prepend_plan(WscPlan *plan, const WscPlan *part, int rest) {
    g_autofree int *copies = g_new0(int, part->node_count);
    for (int n = 0; n < part->node_count; n++) {
        const WscPlanNode *node = &part->nodes[n];
        if (node->service != WSC_NONE)
            copies[n] = wsc_plan_add_call(plan, node->service);
        else
            copies[n] =
                node->ending == WSC_GAVE_UP ? rest : wsc_plan_add_ending(plan, node->ending);
    }
    for (int n = 0; n < part->node_count; n++)
        for (int o = 0; o < wsc_plan_degree(part, n); o++)
            wsc_plan_link(plan, copies[n], o, copies[wsc_plan_next(part, n, o)]);
    return copies[0];
}

/* Plans the first `together` alternatives as one, so that a run may go back and forth among them.
 */
static bool plan_in_turn(Choice *choice, int together, WscSolution *solution) {
    const WscScenario *scenario = choice->task->from->model->scenario;
    g_autoptr(WscPlan) plan = wsc_plan_new(scenario);
    g_autofree bool *services = g_new(bool, scenario->service_count);
    int start = wsc_plan_add_ending(plan, WSC_GAVE_UP);
    double cost = choice->give_up;
    for (int end = choice->count; end > 0;) {
        int first = end == together ? 0 : end - 1;
        WscBeliefTask task =
            part_task(choice, end == together ? PLAN_TIME : PLAN_TIME / choice->count);
        if (end - first > 1)
            task.settings.precision = choice->task->settings.precision;
        memset(services, 0, scenario->service_count);
        for (; end > first; end--)
            for (int s = 0; s < scenario->service_count; s++)
                services[s] |= choice->items[end - 1].services[s];
        WscSolution part = {0};
        if (!wsc_solve_joint(&task, &(WscScenarioPart){services, cost}, &part))
            return false;
        start = prepend_plan(plan, part.plan, start);
        cost = part.expected_cost;
        choice->work += part.work;
        wsc_plan_unref(part.plan);
    }
    wsc_solution_offer(solution, wsc_plan_merged(plan, start), cost);
    return true;
}

static bool solve_choice(Choice *choice, int most_together, WscSolution *solution) {
    const WscBeliefTask *task = choice->task;
    for (int i = 0; i < choice->count; i++)
        if (!find_curve(choice, &choice->items[i]))
            return false;
    solution->lower_bound = MAX(solution->lower_bound, whittle_integral(choice));
    put_in_order(choice);
    int states = 1;
    for (int together = 1; together <= MIN(choice->count, most_together); together++) {
        states *= wsc_scenario_pomdp_size(
            task->from->model, &(WscScenarioPart){choice->items[together - 1].services, 0});
        bool late = is_late(choice) || work_done(choice) > PLAN_TIME * whole_work(choice) / 2;
        if (together > 1 &&
            (late || states > MOST_STATES_AT_ONCE || wsc_solution_within(solution, task)))
            break;
        if (!plan_in_turn(choice, together, solution))
            return false;
    }
    return true;
}

bool wsc_solve_alternatives(const WscBeliefTask *task, const GPtrArray *alternatives,
                            int most_together, WscSolution *solution) {
    g_autofree Alternative *items = g_new(Alternative, alternatives->len);
    Choice choice = {task, wsc_model_give_up(task->from->model, task->from->values), items,
                     (int)alternatives->len, 0};
    for (int i = 0; i < choice.count; i++)
        items[i] =
            (Alternative){alternatives->pdata[i], g_array_new(false, false, sizeof(Sample)), 0};
    bool solved = solve_choice(&choice, most_together, solution);
    for (int i = 0; i < choice.count; i++)
        g_array_unref(items[i].curve);
    solution->work += choice.work;
    return solved;
}

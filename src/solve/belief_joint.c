#include "solve/belief_joint.h"

#include "plan/evaluate.h"
#include "solve/belief_sketch.h"

#include <math.h>

/* The rest of the time limit is for making the plan. */
#define SEARCH_SHARE 0.9
#define FINEST 1e-7
#define ROUNDING 1e-9

enum {
    POLISH_WORK = 500 * 1000, /* so little that the plan may as well be exact */
    FIRST_REVIEW = 2 * 1000 * 1000,
    REVIEW_GROWTH = 4,
    PATIENCE = 100 * 1000 * 1000,
    MOST_STATES_TO_REVIEW = 64,
    FEW_NODES = 20,
    WORK_UNIT = 100,
};

void wsc_solution_offer(WscSolution *solution, WscPlan *plan, double cost) {
    if (solution->plan && cost >= solution->expected_cost - ROUNDING * cost) {
        wsc_plan_unref(plan);
        return;
    }
    g_clear_pointer(&solution->plan, wsc_plan_unref);
    solution->plan = plan;
    solution->expected_cost = cost;
}

bool wsc_solution_within(const WscSolution *solution, const WscBeliefTask *task) {
    return solution->expected_cost - solution->lower_bound <=
           task->settings.precision * solution->expected_cost;
}

typedef struct {
    const WscBeliefTask *task;
    const WscScenarioPart *part;
    const WscSolution *known;
    WscScenarioPomdp *source;
    WscPointSearch *search;
    WscBeliefPoint *root;
} Joint;

static void joint_clear(Joint *joint) {
    wsc_point_search_free(joint->search);
    wsc_scenario_pomdp_free(joint->source);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Joint, joint_clear)

typedef struct {
    WscSketch *sketch;
    double cost;
    int nodes;
} Candidate;

static Candidate make_candidate(const Joint *joint, WscSketchStyle style) {
    const WscPosition *from = joint->task->from;
    WscSketch *sketch = wsc_sketch_new(joint->source, joint->search, from->model->scenario, style);
    g_autoptr(WscPlan) plan = wsc_sketch_plan(sketch);
    WscPlanValue value = wsc_plan_evaluate(plan, from, joint->task->odds);
    double cost = value.expected_cost;
    if (joint->part)
        cost += (1 - value.success_probability) *
                (joint->part->give_up - wsc_model_give_up(from->model, from->values));
    return (Candidate){sketch, cost, plan->node_count};
}

static void choose(Candidate *kept, Candidate other, bool take_other) {
    wsc_sketch_free(take_other ? kept->sketch : other.sketch);
    if (take_other)
        *kept = other;
}

static double lower_bound(const Joint *joint) {
    return MAX(joint->root->floor, joint->known->lower_bound);
}

static bool is_optimal(const Joint *joint, double cost) {
    return cost - lower_bound(joint) <= joint->task->settings.precision * cost;
}

/* Policies are finite, so they creep toward the cost of a slow cycle, which a sketch has at once.
 */
static bool sketch_is_optimal(const Joint *joint) {
    const WscPomdp *pomdp = joint->search->pomdp;
    if (wsc_pomdp_block(pomdp, pomdp->start_block)->size > MOST_STATES_TO_REVIEW)
        return false;
    Candidate candidate = make_candidate(joint, (WscSketchStyle){0});
    wsc_sketch_free(candidate.sketch);
    return isfinite(candidate.cost) && is_optimal(joint, candidate.cost);
}

static void tighten(const Joint *joint) {
    WscPointSearch *search = joint->search;
    WscBeliefPoint *root = joint->root;
    double precision = joint->task->settings.precision, reviewed_gap = INFINITY;
    size_t review = FIRST_REVIEW;
    guint reviewed_points = 0;
    do {
        size_t work = wsc_point_search_work(search);
        double aim = work < POLISH_WORK ? MIN(FINEST, precision) : 0.8 * precision;
        double cost =
            joint->known->plan ? MIN(root->ceiling, joint->known->expected_cost) : root->ceiling;
        if (cost - lower_bound(joint) <= aim * cost || !wsc_point_search_step(search, root, 0))
            return;
        if (work < review)
            continue;
        double gap = root->ceiling - root->floor;
        bool stuck =
            work > PATIENCE && gap == reviewed_gap && search->points->len == reviewed_points;
        if (stuck || sketch_is_optimal(joint))
            return;
        review *= REVIEW_GROWTH;
        reviewed_gap = gap;
        reviewed_points = search->points->len;
    } while (wsc_point_search_may_go_on(search, root));
}

static bool search_joint(Joint *joint) {
    const WscBeliefTask *task = joint->task;
    joint->source = wsc_scenario_pomdp_new(task->odds, task->from, joint->part, task->diags);
    if (!joint->source)
        return false;
    WscPomdp *pomdp = wsc_scenario_pomdp(joint->source);
    WscSolveSettings settings = task->settings;
    settings.time_limit *= SEARCH_SHARE;
    joint->search = wsc_point_search_new(pomdp, task->kernels, &settings, task->began);
    joint->search->ceiling.keeps_plans = true;
    joint->root = wsc_point_search_point(joint->search, pomdp->start_block, pomdp->start);
    if (!wsc_scenario_pomdp_whole(joint->source, task->diags))
        return false;
    tighten(joint);
    return true;
}

static bool report(const Joint *joint, WscSolution *solution) {
    solution->lower_bound = lower_bound(joint);
    solution->work += wsc_point_search_work(joint->search) / WORK_UNIT;
    return wsc_scenario_pomdp_whole(joint->source, joint->task->diags);
}

bool wsc_bound_joint(const WscBeliefTask *task, const WscScenarioPart *part,
                     WscSolution *solution) {
    g_auto(Joint) joint = {.task = task, .part = part, .known = solution};
    return search_joint(&joint) && report(&joint, solution);
}

/* The cheapest sketch; then a smaller one, if that costs next to nothing more. */
static Candidate best_candidate(const Joint *joint) {
    double precision = joint->task->settings.precision, promised = joint->root->ceiling;
    Candidate best = make_candidate(joint, (WscSketchStyle){.rare = precision});
    if (!(best.cost <= promised + ROUNDING * promised)) {
        Candidate literal = make_candidate(joint, (WscSketchStyle){.literal = true});
        choose(&best, literal, !(best.cost <= literal.cost));
    }
    double most = best.cost + 0.1 * precision * best.cost;
    bool optimal = is_optimal(joint, best.cost);
    static const double slacks[] = {0.3, 0.03};
    for (size_t i = 0; i < G_N_ELEMENTS(slacks) && best.nodes > FEW_NODES; i++) {
        Candidate small = make_candidate(
            joint, (WscSketchStyle){.slack = slacks[i] * precision * most, .rare = precision});
        bool better = small.nodes < best.nodes && small.cost <= most &&
                      is_optimal(joint, small.cost) >= optimal;
        choose(&best, small, better);
        if (better)
            break;
    }
    return best;
}

bool wsc_solve_joint(const WscBeliefTask *task, const WscScenarioPart *part,
                     WscSolution *solution) {
    g_auto(Joint) joint = {.task = task, .part = part, .known = solution};
    if (!search_joint(&joint))
        return false;
    Candidate best = best_candidate(&joint);
    g_autoptr(WscSketch) sketch = best.sketch;
    wsc_sketch_complete(sketch, task->settings.partial);
    if (!report(&joint, solution))
        return false;
    wsc_solution_offer(solution, wsc_sketch_plan(sketch), best.cost);
    return true;
}

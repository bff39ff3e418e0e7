#include "solve/belief_joint.h"

#include "plan/evaluate.h"
#include "solve/belief_sketch.h"

#include <math.h>

/* The rest of the time limit is for making the plan. */
#define SEARCH_SHARE 0.9
#define STUCK 0.9999
#define FINEST 1e-7
#define ROUNDING 1e-9

enum {
    POLISH_WORK = 500 * 1000, /* so little that the plan may as well be exact */
    FIRST_REVIEW = 2 * 1000 * 1000,
    REVIEW_GROWTH = 3,
    PATIENCE = 300 * 1000 * 1000,
    MOST_STATES_TO_REVIEW = 64,
    FEW_NODES = 20,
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
    WscSketch *sketch;
    double cost;
    int nodes;
} Candidate;

typedef struct {
    const WscBeliefTask *task;
    const WscScenarioPart *part;
    const WscSolution *known;
    WscScenarioPomdp *source;
    WscPointSearch *search;
    WscBeliefPoint *root;
    Candidate best;
} Joint;

static void joint_clear(Joint *joint) {
    wsc_sketch_free(joint->best.sketch);
    wsc_point_search_free(joint->search);
    wsc_scenario_pomdp_free(joint->source);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Joint, joint_clear)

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

static bool choose(Joint *joint, Candidate other, bool take) {
    wsc_sketch_free(take ? joint->best.sketch : other.sketch);
    if (take)
        joint->best = other;
    return take;
}

static void try_style(Joint *joint, WscSketchStyle style) {
    Candidate other = make_candidate(joint, style);
    choose(joint, other, !joint->best.sketch || other.cost <= joint->best.cost);
}

static void try_sketch(Joint *joint) {
    try_style(joint, (WscSketchStyle){.rare = joint->task->settings.precision});
}

static double lower_bound(const Joint *joint) {
    return MAX(joint->root->floor, joint->known->lower_bound);
}

static bool is_within(const Joint *joint, double cost, double precision) {
    return lower_bound(joint) >= (1 - precision) * cost;
}

static bool is_optimal(const Joint *joint, double cost) {
    return is_within(joint, cost, joint->task->settings.precision);
}

/* Policies are finite, so they creep toward the cost of a slow cycle, which a sketch has at once.
 * And free calls can hold the floor down for good. gap is the one at the review before. */
static bool review_ends_search(Joint *joint, double *gap) {
    const WscPomdp *pomdp = joint->search->pomdp;
    if (wsc_pomdp_block(pomdp, pomdp->start_block)->size > MOST_STATES_TO_REVIEW)
        return false;
    double before = *gap;
    *gap = joint->root->ceiling - joint->root->floor;
    if (*gap > STUCK * before && wsc_point_search_work(joint->search) > PATIENCE)
        return true;
    try_sketch(joint);
    return is_optimal(joint, joint->best.cost);
}

/* Returns whether the bounds came within the precision. */
static bool tighten(Joint *joint, double precision) {
    WscPointSearch *search = joint->search;
    WscBeliefPoint *root = joint->root;
    size_t work = wsc_point_search_work(search), review = work + FIRST_REVIEW;
    /* Free calls can bring the cost ever nearer to 0, which no share of it would close. */
    double next_to_nothing = FINEST * root->ceiling;
    double reviewed_gap = INFINITY;
    do {
        double aim = work < POLISH_WORK ? MIN(FINEST, precision) : precision;
        if (lower_bound(joint) == 0 && root->ceiling < next_to_nothing)
            return false;
        if (is_within(joint, root->ceiling, aim) || !wsc_point_search_step(search, root, 0))
            return true;
        work = wsc_point_search_work(search);
        if (work < review)
            continue;
        if (review_ends_search(joint, &reviewed_gap))
            return false;
        work = wsc_point_search_work(search);
        review = REVIEW_GROWTH * work;
    } while ((double)work < joint->task->most_work && wsc_point_search_may_go_on(search, root));
    return false;
}

static bool begin_search(Joint *joint) {
    const WscBeliefTask *task = joint->task;
    joint->source = wsc_scenario_pomdp_new(task->odds, task->from, joint->part, task->diags);
    if (!joint->source)
        return false;
    WscPomdp *pomdp = wsc_scenario_pomdp(joint->source);
    WscSolveSettings settings = task->settings;
    settings.time_limit *= SEARCH_SHARE;
    joint->search = wsc_point_search_new(pomdp, wsc_kernels(0), &settings, task->began);
    joint->search->ceiling.keeps_plans = true;
    joint->root = wsc_point_search_point(joint->search, pomdp->start_block, pomdp->start);
    return wsc_scenario_pomdp_whole(joint->source, task->diags);
}

static bool report(const Joint *joint, WscSolution *solution) {
    solution->lower_bound = lower_bound(joint);
    solution->work += wsc_point_search_work(joint->search) / WSC_STEPS_IN_WORK;
    return wsc_scenario_pomdp_whole(joint->source, joint->task->diags);
}

bool wsc_bound_joint(const WscBeliefTask *task, const WscScenarioPart *part,
                     WscSolution *solution) {
    g_auto(Joint) joint = {.task = task, .part = part, .known = solution};
    if (!begin_search(&joint))
        return false;
    tighten(&joint, task->settings.precision);
    return report(&joint, solution);
}

/* A sketch may cost a little more than the search promised. Finer policies usually cure that; the
 * literal plan always does, but it has no cycles and is large. */
static void find_plan(Joint *joint) {
    double precision = joint->task->settings.precision;
    static const double aims[] = {0.8, 0.3};
    for (size_t i = 0; i < G_N_ELEMENTS(aims); i++) {
        bool reached = tighten(joint, aims[i] * precision);
        try_sketch(joint);
        if (is_optimal(joint, joint->best.cost))
            return;
        if (!reached)
            break;
    }
    double promised = joint->root->ceiling;
    if (is_optimal(joint, promised) || joint->best.cost > promised + precision * promised)
        try_style(joint, (WscSketchStyle){.literal = true});
}

/* Takes a smaller plan, if that costs next to nothing more. */
static void shrink_plan(Joint *joint) {
    double precision = joint->task->settings.precision;
    double most = joint->best.cost + 0.1 * precision * joint->best.cost;
    bool optimal = is_optimal(joint, joint->best.cost);
    static const double slacks[] = {0.3, 0.03};
    for (size_t i = 0; i < G_N_ELEMENTS(slacks) && joint->best.nodes > FEW_NODES; i++) {
        WscSketchStyle style = {.slack = slacks[i] * precision * most, .rare = precision};
        Candidate small = make_candidate(joint, style);
        if (choose(joint, small,
                   small.nodes < joint->best.nodes && small.cost <= most &&
                       is_optimal(joint, small.cost) >= optimal))
            return;
    }
}

bool wsc_solve_joint(const WscBeliefTask *task, const WscScenarioPart *part,
                     WscSolution *solution) {
    g_auto(Joint) joint = {.task = task, .part = part, .known = solution};
    if (!begin_search(&joint))
        return false;
    find_plan(&joint);
    shrink_plan(&joint);
    wsc_sketch_complete(joint.best.sketch, task->settings.partial);
    if (!report(&joint, solution))
        return false;
    wsc_solution_offer(solution, wsc_sketch_plan(joint.best.sketch), joint.best.cost);
    return true;
}

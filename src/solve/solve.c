/* The planner for visible state. Its parts, in mdp/, in the order in which they come into play:
 *
 *   latches, digits, actions   the model, with all left out that no plan can depend on
 *   oblivion                   values that no service will read again
 *   scenes, survey, twins      the graph of the variables' values, and what its shape proves
 *   states                     a scene with the calls used so far, and bounds on its value
 *   ladders                    the closed form for waterfalls and stages
 *   needs, chapters, prophets  the lower bound
 *   series                     a closer one for independent needs
 *   ranks, reorder, queue      the upper bound, and the plan to fall back on
 *   options, refine            branch and bound
 *   cycles, table              policy iteration on cycles
 *   extract                    the plan
 *
 * The first three lines do not depend on the odds, and are kept from one solve to the next. */
#include "solve/solve.h"

#include "base/clock.h"
#include "model/condition.h"
#include "plan/evaluate.h"
#include "solve/belief_planner.h"
#include "solve/mdp/extract.h"
#include "solve/mdp/refine.h"

#include <math.h>

static const double DEFAULT_PRECISION = 1e-6, EXACT = 1e-12;
static const double WIDE_GAP = 0.05; /* after the first round: the search is unlikely to close it */

/* Parts of the time limit. */
static const double TIME_FOR_SCENES = 0.15, TIME_FOR_WISHES = 0.45, TIME_FOR_SEARCH = 0.85,
                    TIME_FOR_POLISH = 0.9;

enum {
    STEPS_FOR_EXACT = 200000,  /* a problem this small is solved exactly, whatever the precision */
    STEPS_FOR_POLISH = 200000, /* at least, for the branches that the search passed over */
    STEPS_FOR_CORRIDOR = 50000,
    STEPS_BEFORE_RUN = 1000000, /* a run waits no longer for each phase, unless a limit is given */
    STEPS_BEFORE_GIVING_UP = 20000000,
};

struct WscPlanner {
    const WscModel *model;
    WscArena *arena;
    WscPosition *start;
    const WscActions *actions;
    WscScenes *scenes;
    WscSurvey *survey;
    WscSearch *search;
};

/* One solve. */
typedef struct {
    const WscOdds *odds;
    const WscPosition *from;
    double precision, seconds;
    size_t steps; /* for each phase */
    WscBudget budget;
} Job;

WscPlanner *wsc_planner_new(const WscModel *model) {
    WscPlanner *planner = g_new0(WscPlanner, 1);
    planner->model = model;
    planner->arena = wsc_arena_new();
    planner->start = wsc_position_new(model);
    return planner;
}

static void forget_scenes(WscPlanner *planner) {
    g_clear_pointer(&planner->search, wsc_search_free);
    g_clear_pointer(&planner->survey, wsc_survey_free);
    g_clear_pointer(&planner->scenes, wsc_scenes_free);
}

void wsc_planner_free(WscPlanner *planner) {
    if (!planner)
        return;
    forget_scenes(planner);
    wsc_position_free(planner->start);
    wsc_arena_free(planner->arena);
    g_free(planner);
}

/* The position's scene. A whole graph serves for every position that can follow its root. */
static int find_scene(WscPlanner *planner, Job *job) {
    const WscScenes *known = planner->scenes;
    int scene = known && known->whole ? wsc_scenes_find(known, job->from->values) : WSC_NONE;
    if (scene != WSC_NONE && known->scenes[scene].depth <= job->from->calls)
        return scene;
    forget_scenes(planner);
    if (!planner->actions)
        planner->actions = wsc_actions_new(planner->model, planner->arena);
    wsc_budget_allow(&job->budget, job->steps, TIME_FOR_SCENES * job->seconds);
    planner->scenes = wsc_scenes_explore(planner->actions, job->from, &job->budget, 0);
    if (!planner->scenes->whole) {
        /* Solving a graph takes far longer than making it, so a small part has to do. */
        size_t steps = planner->scenes->target_count / 32;
        wsc_scenes_free(planner->scenes);
        wsc_budget_allow(&job->budget, steps, TIME_FOR_WISHES * job->seconds);
        planner->scenes = wsc_scenes_explore(planner->actions, job->from, &job->budget,
                                             MIN(job->steps, STEPS_FOR_CORRIDOR));
    }
    planner->survey = wsc_survey_new(planner->scenes);
    planner->search = wsc_search_new(planner->survey);
    return 0;
}

/* Rounds of rising exactness, so that both bounds are good whenever the budget ends. */
static WscBounds close_in(WscSearch *search, Job *job, int scene, double part_of_time) {
    WscBudget *budget = search->budget = &job->budget;
    budget->full = false;
    wsc_search_begin(search, job->odds, job->from, scene);
    wsc_budget_allow(budget,
                     MIN(job->steps, STEPS_FOR_EXACT + 40 * (size_t)search->graph->offer_count),
                     part_of_time * job->seconds);
    WscBounds bounds = wsc_refine_root(search, 0);

    wsc_budget_allow(budget, job->steps, part_of_time * job->seconds);
    if (wsc_gap(bounds) > WIDE_GAP * bounds.upper && wsc_search_requeue(search))
        bounds = wsc_refine_root(search, wsc_gap(bounds));
    for (double tolerance = wsc_gap(bounds); wsc_budget_spend(budget, 0);) {
        budget->progress.cost =
            search->unexplored == WSC_FREE ? budget->progress.cost : bounds.upper;
        budget->progress.lower_bound = search->graph->whole ? bounds.lower : 0;
        double enough = MAX(job->precision / 4, EXACT) * bounds.upper;
        if (wsc_gap(bounds) <= enough || tolerance < enough / 4)
            break;
        tolerance = MIN(tolerance, wsc_gap(bounds)) / 2;
        bounds = wsc_refine_root(search, tolerance);
    }
    return bounds;
}

static void solve(WscPlanner *planner, Job *job, WscSolution *solution) {
    int scene = find_scene(planner, job);
    WscSearch *search = planner->search;
    bool whole = planner->scenes->whole, partial = job->budget.settings->partial, cut = false;
    double wishful_bound = 0;
    if (!whole && !partial) {
        search->unexplored = WSC_FREE;
        wishful_bound = close_in(search, job, scene, TIME_FOR_WISHES).lower;
    }
    search->unexplored = partial ? WSC_GUESSED : WSC_GIVEN_UP;
    WscBounds bounds = close_in(search, job, scene, TIME_FOR_SEARCH);

    double roughness = bounds.upper > 0 ? 4 * wsc_gap(bounds) / bounds.upper : 0;
    WscExtraction how = {partial, MAX(roughness, EXACT),
                         MIN(job->steps, STEPS_FOR_POLISH + job->budget.work / 8) /
                             (partial ? 8 : 1),
                         TIME_FOR_POLISH * job->seconds};
    solution->plan = wsc_extract_plan(search, how, &cut);
    solution->expected_cost = bounds.upper;
    if (!partial && (cut || roughness > EXACT))
        solution->expected_cost =
            wsc_plan_evaluate(solution->plan, job->from, job->odds).expected_cost;
    solution->lower_bound = fmin(whole ? bounds.lower : wishful_bound, solution->expected_cost);
}

static bool is_optimal(const Job *job, const WscSolution *solution) {
    return solution->expected_cost - solution->lower_bound <=
           MAX(job->precision, EXACT) * solution->expected_cost;
}

/* A hasty call costs a little too much, but a hasty end loses the run. */
static void solve_with_care(WscPlanner *planner, Job *job, WscSolution *solution) {
    solve(planner, job, solution);
    if (job->steps != STEPS_BEFORE_RUN || solution->plan->nodes[0].service != WSC_NONE ||
        is_optimal(job, solution))
        return;
    wsc_plan_unref(solution->plan);
    job->steps = STEPS_BEFORE_GIVING_UP;
    solve(planner, job, solution);
}

static void stop_at_once(const WscPosition *from, WscSolution *solution) {
    const WscModel *model = from->model;
    solution->plan = wsc_plan_new(model->scenario);
    wsc_plan_add_ending(solution->plan, wsc_position_stop(from));
    bool at_goal = wsc_condition_holds(model, model->scenario->goal, from->values);
    solution->expected_cost = solution->lower_bound =
        at_goal ? 0 : wsc_model_give_up(model, from->values);
}

static size_t steps_allowed(const WscSolveSettings *settings) {
    if (settings->work_limit)
        return settings->work_limit;
    return settings->partial && settings->time_limit == 0 ? STEPS_BEFORE_RUN : SIZE_MAX;
}

bool wsc_planner_solve(WscPlanner *planner, const WscOdds *odds, const WscPosition *from,
                       const WscSolveSettings *settings, WscSolution *solution, WscDiags *diags) {
    from = from ? from : planner->start;
    if (planner->model->hidden)
        return wsc_solve_beliefs(odds, from, settings, solution, diags);
    Job job = {
        .odds = odds,
        .from = from,
        .precision = settings->precision > 0 ? settings->precision : DEFAULT_PRECISION,
        .seconds = settings->time_limit > 0 ? settings->time_limit : WSC_DEFAULT_SOLVE_SECONDS,
        .steps = steps_allowed(settings),
        .budget = {.settings = settings,
                   .started = wsc_clock(),
                   .memory_limit =
                       settings->memory_limit ? settings->memory_limit : WSC_DEFAULT_SOLVE_MEMORY},
    };
    if (wsc_position_ending(from) == WSC_GOING_ON)
        solve_with_care(planner, &job, solution);
    else
        stop_at_once(from, solution);
    solution->optimal = is_optimal(&job, solution);
    solution->seconds = wsc_clock() - job.budget.started;
    solution->work = job.budget.work;
    return true;
}

/* Unfolds the plan into a tree, the likeliest path first, and prices the other choices at each
 * step. The least that a service loses anywhere is why it goes unused. */
#include "explain/inquiry.h"
#include "plan/branches.h"
#include "plan/evaluate.h"

#include <math.h>

/* What a step needs only while the tree grows. */
typedef struct {
    WscPosition *position;
    double reach; /* the chance of its path */
} Arrival;

typedef struct {
    WscInquiry *inquiry;
    GArray *steps, *arrivals;
    WscUnusedService *rivals; /* for each service */
    double *chances;          /* for each edge */
} Tree;

static WscExplainedStep *step_at(const Tree *tree, int number) {
    return &g_array_index(tree->steps, WscExplainedStep, number);
}

static Arrival *arrival_at(const Tree *tree, int number) {
    return &g_array_index(tree->arrivals, Arrival, number);
}

static void add_step(Tree *tree, WscExplainedStep step, Arrival arrival) {
    step.same_as = WSC_NONE;
    g_array_append_val(tree->steps, step);
    g_array_append_val(tree->arrivals, arrival);
}

static WscPosition *after(const Tree *tree, const WscPosition *position, int service, int outcome) {
    WscPosition *next = wsc_position_copy(position);
    wsc_position_advance(next, tree->inquiry->question->odds, service, outcome);
    return next;
}

/* Q(s, a): the call, then the best plan from wherever it leads. NAN once the allowance is spent. */
static double cost_of_calling(const Tree *tree, const WscPosition *position, int service) {
    const WscOdds *odds = tree->inquiry->question->odds;
    int count = tree->inquiry->scenario->services[service].outcome_count;
    g_autofree double *chances = g_new(double, count);
    double cost = wsc_position_chances(position, odds, service, chances);
    for (int outcome = 0; outcome < count; outcome++) {
        if (chances[outcome] <= 0)
            continue;
        g_autoptr(WscPosition) next = after(tree, position, service, outcome);
        WscVerdict verdict = {wsc_position_stop_cost(next), WSC_NONE};
        if (wsc_position_ending(next) == WSC_GOING_ON &&
            !wsc_inquiry_plan(tree->inquiry, odds, next, &verdict))
            return NAN;
        cost += chances[outcome] * verdict.cost;
    }
    return cost;
}

static void note_rival(Tree *tree, int number, int service, double loss) {
    WscExplainedStep *step = step_at(tree, number);
    if (loss < step->loss) {
        step->loss = loss;
        step->runner_up = service;
    }
    WscUnusedService *rival = &tree->rivals[service];
    if (loss >= rival->loss)
        return;
    const WscPosition *position = arrival_at(tree, number)->position;
    const double *costs = tree->inquiry->question->odds->cost;
    const int *situations = position->model->first_situation + service;
    rival->step = number;
    rival->loss = loss;
    if (position->belief)
        rival->price = situations[1] - situations[0] == 1 ? costs[situations[0]] : NAN;
    else
        rival->price = costs[wsc_model_situation(position->model, service, position->values)];
}

/* A step may take half of what is left, so that the first ones do not starve the rest. */
static void examine(Tree *tree, int number) {
    WscInquiry *inquiry = tree->inquiry;
    WscExplainedStep *step = step_at(tree, number);
    const WscPosition *position = arrival_at(tree, number)->position;
    int chosen = inquiry->plan->nodes[step->node].service;
    g_autoptr(WscPlan) rest = wsc_plan_merged(inquiry->plan, step->node);
    step->examined = true;
    step->cost = wsc_plan_evaluate(rest, position, inquiry->question->odds).expected_cost;
    step->runner_up = WSC_NONE;
    step->loss =
        chosen == WSC_NONE ? INFINITY : fmax(0, wsc_position_stop_cost(position) - step->cost);

    double kept = inquiry->allowance /= 2;
    for (int i = 0; i < inquiry->scenario->service_count; i++) {
        int service = inquiry->services[i];
        if (service == chosen || !wsc_position_allows(position, service))
            continue;
        tree->rivals[service].allowed = true;
        double loss = step->untried ? NAN : cost_of_calling(tree, position, service) - step->cost;
        if (isnan(loss))
            step->untried++;
        else /* below 0 only by rounding, or within the precision */
            note_rival(tree, number, service, loss < 1e-9 * step->cost ? 0 : loss);
    }
    inquiry->allowance += kept;
}

static void unfold(Tree *tree, int number) {
    const WscPlan *plan = tree->inquiry->plan;
    int node = step_at(tree, number)->node, service = plan->nodes[node].service;
    Arrival here = *arrival_at(tree, number);
    wsc_position_chances(here.position, tree->inquiry->question->odds, service,
                         tree->chances + plan->nodes[node].first_edge);
    g_autoptr(GArray) branches = wsc_plan_branches(plan, node, tree->chances);
    step_at(tree, number)->first_child = (int)tree->steps->len;
    for (size_t i = 0; i < branches->len; i++) {
        WscBranch *branch = &g_array_index(branches, WscBranch, i);
        if (branch->traffic <= 0)
            continue;
        step_at(tree, number)->child_count++;
        add_step(tree,
                 (WscExplainedStep){branch->next, number, g_steal_pointer(&branch->label),
                                    .chance = branch->chance},
                 (Arrival){after(tree, here.position, service, branch->outcome),
                           here.reach * branch->chance});
    }
}

/* The likeliest step at which there is still a choice to look at, or WSC_NONE. */
static int next_step(const Tree *tree) {
    int best = WSC_NONE;
    for (int number = 0; number < (int)tree->steps->len; number++) {
        const Arrival *arrival = arrival_at(tree, number);
        if (!step_at(tree, number)->examined && step_at(tree, number)->same_as == WSC_NONE &&
            wsc_position_ending(arrival->position) == WSC_GOING_ON &&
            (best == WSC_NONE || arrival->reach > arrival_at(tree, best)->reach))
            best = number;
    }
    return best;
}

static void grow(Tree *tree) {
    const WscPlan *plan = tree->inquiry->plan;
    g_autofree int *unfolded_at = g_new0(int, plan->node_count); /* from 1 */
    for (int room = tree->inquiry->question->most_steps; room > 0; room--) {
        int number = next_step(tree);
        if (number == WSC_NONE)
            return;
        examine(tree, number);
        if (plan->nodes[step_at(tree, number)->node].service == WSC_NONE)
            continue;
        unfolded_at[step_at(tree, number)->node] = number + 1;
        unfold(tree, number);
        for (int other = 0; other < (int)tree->steps->len; other++) {
            WscExplainedStep *step = step_at(tree, other);
            if (!step->examined && unfolded_at[step->node])
                step->same_as = unfolded_at[step->node] - 1;
        }
    }
}

static int compare_losses(const void *a, const void *b) {
    const WscUnusedService *first = a, *second = b;
    return (first->loss > second->loss) - (first->loss < second->loss);
}

static GArray *list_unused(const Tree *tree) {
    const WscPlan *plan = tree->inquiry->plan;
    int count = tree->inquiry->scenario->service_count;
    g_autofree double *traffic =
        wsc_plan_traffic(plan, arrival_at(tree, 0)->position, tree->inquiry->question->odds);
    g_autofree bool *used = g_new0(bool, count);
    for (int node = 0; node < plan->node_count; node++) {
        int service = plan->nodes[node].service;
        if (service != WSC_NONE) {
            tree->rivals[service].in_reserve = true;
            used[service] |= wsc_node_traffic(plan, node, traffic) > 0;
        }
    }
    GArray *unused = g_array_new(false, false, sizeof(WscUnusedService));
    for (int service = 0; service < count; service++)
        if (!used[service])
            g_array_append_val(unused, tree->rivals[service]);
    g_array_sort(unused, compare_losses);
    return unused;
}

static void clear_step(void *step) {
    g_free(((WscExplainedStep *)step)->label);
}

static void clear_arrival(void *arrival) {
    wsc_position_free(((Arrival *)arrival)->position);
}

void wsc_explain_steps(WscInquiry *inquiry) {
    int count = inquiry->scenario->service_count;
    g_autofree WscUnusedService *rivals = g_new(WscUnusedService, count);
    for (int service = 0; service < count; service++)
        rivals[service] = (WscUnusedService){service, .step = WSC_NONE, INFINITY, NAN};
    g_autofree double *chances = g_new(double, inquiry->plan->edge_count);
    g_autoptr(GArray) arrivals = g_array_new(false, false, sizeof(Arrival));
    g_array_set_clear_func(arrivals, clear_arrival);
    GArray *steps = g_array_new(false, false, sizeof(WscExplainedStep));
    g_array_set_clear_func(steps, clear_step);

    Tree tree = {inquiry, steps, arrivals, rivals, chances};
    add_step(&tree, (WscExplainedStep){.parent = WSC_NONE, .chance = 1},
             (Arrival){wsc_position_new(inquiry->question->model), 1});
    grow(&tree);
    inquiry->explanation->steps = steps;
    inquiry->explanation->unused = list_unused(&tree);
}

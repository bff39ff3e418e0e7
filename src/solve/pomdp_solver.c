#include "solve/pomdp_solver.h"

#include "base/clock.h"
#include "base/file.h"
#include "model/pomdp_file.h"
#include "solve/points/search.h"

static WscPomdp *load(const char *path, WscPomdpBounds *bounds, WscDiags *diags) {
    g_autoptr(GBytes) text = wsc_file_read(path, WSC_MAX_POMDP_BYTES, diags);
    g_autoptr(WscPomdpFile) file = text ? wsc_pomdp_file_parse(text, path, diags) : NULL;
    if (!file)
        return NULL;
    *bounds = (WscPomdpBounds){.costs = file->states_costs,
                               .states = file->states,
                               .actions = file->actions,
                               .observations = file->observations};
    return wsc_pomdp_from_file(file, diags);
}

static bool report_rewards(const WscProgress *progress, void *data) {
    const WscSolveSettings *settings = data;
    WscProgress rewards = *progress;
    rewards.lower_bound = -progress->cost;
    rewards.cost = -progress->lower_bound;
    return settings->progress(&rewards, settings->progress_data);
}

bool wsc_solve_pomdp_file(const char *path, const WscSolveSettings *settings,
                          const WscKernels *kernels, WscPomdpBounds *bounds, WscDiags *diags) {
    double began = wsc_clock();
    g_autoptr(WscPomdp) pomdp = load(path, bounds, diags);
    if (!pomdp)
        return false;
    WscSolveSettings whole = wsc_belief_settings(settings), given = whole;
    if (whole.progress && !bounds->costs) {
        whole.progress = report_rewards;
        whole.progress_data = &given;
    }
    g_autoptr(WscPointSearch) search = wsc_point_search_new(pomdp, kernels, &whole, began);
    WscBeliefPoint *root = wsc_point_search_point(search, pomdp->start_block, pomdp->start);
    while (wsc_point_search_may_go_on(search, root) &&
           wsc_point_search_step(search, root, whole.precision))
        ;
    double floor = MIN(root->floor, root->ceiling);
    bounds->lower = bounds->costs ? floor : 0 - root->ceiling;
    bounds->upper = bounds->costs ? root->ceiling : 0 - floor;
    bounds->optimal = root->ceiling - floor <= whole.precision;
    bounds->seconds = wsc_clock() - began;
    return true;
}

#include "model/pomdp_bounds.h"

#include <math.h>
#include <string.h>

#define SURELY (1 - 1e-12)

/* A policy is followed until next to no run goes on, or for so many transitions. It gets more of
 * them only if it has no bound yet. */
#define NEXT_TO_NONE 1e-6
enum { ENOUGH_WORK = 4 * 1000 * 1000, MOST_WORK = 100 * 1000 * 1000 };

bool *wsc_pomdp_file_finished(const WscPomdpFile *file) {
    bool *finished = g_new(bool, file->states);
    memset(finished, true, file->states);
    for (int row = 0; row < file->actions * file->states; row++) {
        int state = row % file->states, first = file->transitions.first[row];
        finished[state] &= file->cost[row] == 0 && file->transitions.first[row + 1] == first + 1 &&
                           file->transitions.cells[first].column == state;
    }
    return finished;
}

static double weigh_row(const WscPomdpFile *file, int row, const double *values) {
    double sum = 0;
    for (int i = file->transitions.first[row]; i < file->transitions.first[row + 1]; i++)
        sum += file->transitions.cells[i].value * values[file->transitions.cells[i].column];
    return file->discount * sum;
}

static double *ones_where(const bool *holds, int count) {
    double *ones = g_new(double, count);
    for (int i = 0; i < count; i++)
        ones[i] = holds[i];
    return ones;
}

double wsc_pomdp_file_least(const WscPomdpFile *file, const bool *live) {
    g_autofree double *ones = ones_where(live, file->states);
    double least = 0;
    for (int row = 0; row < file->actions * file->states; row++) {
        if (file->cost[row] >= 0 || !live[row % file->states])
            continue;
        double going_on = weigh_row(file, row, ones);
        least = going_on < SURELY ? MIN(least, file->cost[row] / (1 - going_on)) : -INFINITY;
    }
    return least;
}

/* One more step of drawing an action from first up to end at random. */
static void prepend_step(const WscPomdpFile *file, const bool *live, int first, int end,
                         double *values, bool costs) {
    g_autofree double *after = g_memdup2(values, file->states * sizeof *values);
    for (int state = 0; state < file->states; state++) {
        double sum = 0;
        for (int row = first * file->states + state; live[state] && row < end * file->states;
             row += file->states)
            sum += (costs ? file->cost[row] : 0) + weigh_row(file, row, after);
        values[state] = sum / (end - first);
    }
}

/* After some steps a run has paid costs[s] and goes on with weight left[s]. If costs[s] +
 * left[s] x <= x in every state, then no state costs more than x. */
static double *blind_costs(const WscPomdpFile *file, const bool *live, int first, int end) {
    g_autofree double *costs = g_new0(double, file->states);
    g_autofree double *left = ones_where(live, file->states);
    const int32_t *rows = file->transitions.first;
    double work = 0, most_left = 1, sum = INFINITY;
    for (bool shrinks = true; shrinks && most_left > NEXT_TO_NONE &&
                              work < (most_left < SURELY ? ENOUGH_WORK : MOST_WORK);) {
        work += (double)file->actions * (rows[end * file->states] - rows[first * file->states]);
        prepend_step(file, live, first, end, costs, true);
        prepend_step(file, live, first, end, left, false);
        double before = sum;
        most_left = sum = 0;
        for (int s = 0; s < file->states; s++) {
            most_left = MAX(most_left, left[s]);
            sum += left[s];
        }
        shrinks = sum < before * SURELY;
    }
    if (most_left >= SURELY)
        return NULL;
    double most = -INFINITY;
    for (int s = 0; s < file->states; s++)
        most = live[s] ? MAX(most, costs[s] / (1 - left[s])) : most;
    for (int s = 0; s < file->states; s++)
        costs[s] += live[s] ? left[s] * most : 0;
    return g_steal_pointer(&costs);
}

GPtrArray *wsc_pomdp_file_fallbacks(const WscPomdpFile *file, const bool *live) {
    GPtrArray *policies = g_ptr_array_new_with_free_func(g_free);
    for (int a = 0; a < file->actions || (a == file->actions && policies->len == 0); a++) {
        double *costs = a < file->actions ? blind_costs(file, live, a, a + 1)
                                          : blind_costs(file, live, 0, file->actions);
        if (costs)
            g_ptr_array_add(policies, costs);
    }
    return policies;
}

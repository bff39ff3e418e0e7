/* Components are solved one by one, each after those that it depends on: by elimination while that
 * stays sparse, as it does on rings and chains, and otherwise by sweeps, which suit tangles. */
#include "base/equations.h"

#include <math.h>
#include <stdbool.h>

enum { FREE_STEPS = 1 << 16, STEPS_PER_TERM = 40, FIRST_SWEEPS = 64 };
static const double ACCURACY = 1e-13;

typedef struct {
    int column;
    double weight;
} Term;

/* The equations of one component, with its unknowns numbered from 0. */
typedef struct {
    int size;
    int *first;
    GArray *terms;
    double *constants;
} Block;

static const Term *term_at(const GArray *terms, int index) {
    return &g_array_index(terms, Term, index);
}

/* Rewrites each row in terms of later unknowns alone, then substitutes back. False, with x
 * spoilt, if that takes more than the given steps. */
static bool eliminate(const Block *block, double steps, double *x) {
    g_autoptr(GArray) upper = g_array_new(false, false, sizeof(Term));
    g_autofree int *first = g_new0(int, block->size + 1);
    g_autofree double *row = g_new0(double, block->size);
    for (int i = 0; i < block->size; i++) {
        int low = i, high = i;
        for (int t = block->first[i]; t < block->first[i + 1]; t++) {
            const Term *term = term_at(block->terms, t);
            row[term->column] += term->weight;
            low = MIN(low, term->column);
            high = MAX(high, term->column);
        }
        x[i] = block->constants[i];
        for (int j = low; j < i; j++) {
            if (row[j] == 0)
                continue;
            x[i] += row[j] * x[j];
            for (int t = first[j]; t < first[j + 1]; t++) {
                const Term *term = term_at(upper, t);
                row[term->column] += row[j] * term->weight;
                high = MAX(high, term->column);
            }
            steps -= first[j + 1] - first[j];
            row[j] = 0;
        }
        double leaving = fmax(1 - row[i], DBL_MIN);
        row[i] = 0;
        x[i] /= leaving;
        for (int j = i + 1; j <= high; j++) {
            Term term = {j, row[j] / leaving};
            if (row[j] != 0)
                g_array_append_val(upper, term);
            row[j] = 0;
        }
        first[i + 1] = (int)upper->len;
        if ((steps -= high - low) < 0)
            return false;
    }
    for (int i = block->size; i-- > 0;)
        for (int t = first[i]; t < first[i + 1]; t++)
            x[i] += term_at(upper, t)->weight * x[term_at(upper, t)->column];
    return true;
}

/* After any number of sweeps, x[i] = gained[i] + kept[i] * (a weighted mean of x). So every x lies
 * between the least and the greatest of gained / (1 - kept), which bounds the error (Quatmann and
 * Katoen's sound value iteration). False if the sweeps run out first. */
static bool sweep(const Block *block, double sweeps, double *x) {
    g_autofree double *gained = g_new0(double, block->size);
    g_autofree double *kept = g_new(double, block->size);
    for (int i = 0; i < block->size; i++)
        kept[i] = 1;
    while (sweeps-- > 0) {
        double least = INFINITY, greatest = 0, most_kept = 0;
        for (int i = 0; i < block->size; i++) {
            double gain = block->constants[i], keep = 0;
            for (int t = block->first[i]; t < block->first[i + 1]; t++) {
                const Term *term = term_at(block->terms, t);
                gain += term->weight * gained[term->column];
                keep += term->weight * kept[term->column];
            }
            gained[i] = gain;
            kept[i] = keep;
            most_kept = MAX(most_kept, keep);
            least = MIN(least, gain / (1 - keep));
            greatest = MAX(greatest, gain / (1 - keep));
        }
        double rounding = 16 * DBL_EPSILON / (1 - most_kept);
        if (most_kept >= 1 || most_kept * (greatest - least) > (ACCURACY + rounding) * greatest)
            continue;
        for (int i = 0; i < block->size; i++)
            x[i] = gained[i] + kept[i] * (least + greatest) / 2;
        return true;
    }
    return false;
}

/* The two methods take turns with growing budgets, so the better one sets the time. */
static void solve_block(const Block *block, double *x) {
    for (double effort = 1;; effort *= 4)
        if (eliminate(block, effort * (FREE_STEPS + (double)STEPS_PER_TERM * block->terms->len),
                      x) ||
            sweep(block, effort * FIRST_SWEEPS, x))
            return;
}

static void solve_cycle(WscGraph graph, const double *weights, const WscComponents *components,
                        int component, int *places, double *x) {
    const int *nodes = components->nodes + components->first[component];
    int size = components->first[component + 1] - components->first[component];
    g_autofree int *first = g_new0(int, size + 1);
    g_autofree double *constants = g_new(double, size);
    g_autofree double *solution = g_new0(double, size);
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(Term));
    for (int i = 0; i < size; i++)
        places[nodes[i]] = i;
    for (int i = 0; i < size; i++) {
        constants[i] = x[nodes[i]];
        for (int e = graph.first[nodes[i]]; e < graph.first[nodes[i] + 1]; e++) {
            int target = graph.targets[e];
            if (components->of[target] == component)
                g_array_append_vals(terms, &(Term){places[target], weights[e]}, 1);
            else
                constants[i] += weights[e] * x[target];
        }
        first[i + 1] = (int)terms->len;
    }
    solve_block(&(Block){size, first, terms, constants}, solution);
    for (int i = 0; i < size; i++)
        x[nodes[i]] = solution[i];
}

void wsc_equations_solve(WscGraph graph, const double *weights, double *x) {
    g_auto(WscComponents) components = wsc_graph_components(graph);
    g_autofree int *places = g_new(int, graph.node_count);
    for (int c = 0; c < components.count; c++) {
        if (components.first[c + 1] - components.first[c] > 1) {
            solve_cycle(graph, weights, &components, c, places, x);
            continue;
        }
        int node = components.nodes[components.first[c]];
        double leaving = 1;
        for (int e = graph.first[node]; e < graph.first[node + 1]; e++) {
            if (graph.targets[e] == node)
                leaving -= weights[e];
            else
                x[node] += weights[e] * x[graph.targets[e]];
        }
        x[node] /= fmax(leaving, DBL_MIN);
    }
}

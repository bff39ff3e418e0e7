/* Components are solved one by one, each after those that it depends on: by elimination while that
 * stays sparse, as it does on rings and chains, and otherwise by sweeps, which suit tangles. */
#include "base/equations.h"

#include <math.h>
#include <stdbool.h>

enum { FREE_STEPS = 1 << 16, STEPS_PER_TERM = 40, FIRST_SWEEPS = 64 };
static const double ACCURACY = 1e-13, MOST_ROUNDING = 1e-7;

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

/* One equation while it is rewritten. */
typedef struct {
    int own;
    double *weights; /* for each unknown */
    int *earlier;    /* a heap of the unknowns before its own that it holds, the least on top */
    int *later;
    int earlier_count, later_count;
} Row;

static void add_term(Row *row, int column, double weight) {
    bool is_new = row->weights[column] == 0;
    row->weights[column] += weight;
    if (!is_new || weight == 0 || column == row->own)
        return;
    if (column > row->own) {
        row->later[row->later_count++] = column;
        return;
    }
    int at = row->earlier_count++;
    for (; at > 0 && row->earlier[(at - 1) / 2] > column; at = (at - 1) / 2)
        row->earlier[at] = row->earlier[(at - 1) / 2];
    row->earlier[at] = column;
}

static int take_earliest(Row *row) {
    int *heap = row->earlier, earliest = heap[0], last = heap[--row->earlier_count], at = 0;
    for (int child = 1; child < row->earlier_count; at = child, child = 2 * at + 1) {
        child += child + 1 < row->earlier_count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return earliest;
}

static double take_weight(const Row *row, int column) {
    double weight = row->weights[column];
    row->weights[column] = 0;
    return weight;
}

/* Rewrites each row in terms of later unknowns alone, then substitutes back. False, with x
 * spoilt, if that takes more than the given steps. */
static bool eliminate(const Block *block, double steps, double *x) {
    g_autoptr(GArray) upper = g_array_new(false, false, sizeof(Term));
    g_autofree int *first = g_new0(int, block->size + 1);
    g_autofree double *weights = g_new0(double, block->size);
    g_autofree int *columns = g_new0(int, 2 * block->size);
    for (int i = 0; i < block->size; i++) {
        Row row = {i, weights, columns, columns + block->size, 0, 0};
        for (int t = block->first[i]; t < block->first[i + 1]; t++)
            add_term(&row, term_at(block->terms, t)->column, term_at(block->terms, t)->weight);
        x[i] = block->constants[i];
        while (row.earlier_count) {
            int j = take_earliest(&row);
            double weight = take_weight(&row, j);
            x[i] += weight * x[j];
            for (int t = first[j]; t < first[j + 1]; t++)
                add_term(&row, term_at(upper, t)->column, weight * term_at(upper, t)->weight);
            steps -= 1 + first[j + 1] - first[j];
        }
        if (steps < 0)
            return false;
        double leaving = fmax(1 - take_weight(&row, i), DBL_MIN);
        x[i] /= leaving;
        for (int k = 0; k < row.later_count; k++)
            g_array_append_vals(
                upper, &(Term){row.later[k], take_weight(&row, row.later[k]) / leaving}, 1);
        first[i + 1] = (int)upper->len;
    }
    for (int i = block->size; i-- > 0;)
        for (int t = first[i]; t < first[i + 1]; t++)
            x[i] += term_at(upper, t)->weight * x[term_at(upper, t)->column];
    return true;
}

/* How what a sweep adds compares with what the one before added, over all unknowns. */
typedef struct {
    double least, greatest;
    double share; /* the largest part of an unknown that this sweep added */
} Ratios;

static Ratios sweep_once(const Block *block, bool is_first, double *added, double *x) {
    Ratios ratios = {INFINITY, 0, 0};
    for (int i = 0; i < block->size; i++) {
        double sum = is_first ? block->constants[i] : 0;
        for (int t = block->first[i]; t < block->first[i + 1]; t++)
            sum += term_at(block->terms, t)->weight * added[term_at(block->terms, t)->column];
        x[i] = is_first ? sum : x[i] + sum;
        if (sum > 0 || added[i] > 0) {
            double ratio = added[i] > 0 ? sum / added[i] : INFINITY;
            ratios = (Ratios){MIN(ratios.least, ratio), MAX(ratios.greatest, ratio),
                              MAX(ratios.share, sum / x[i])};
        }
        added[i] = sum;
    }
    return ratios;
}

/* Gauss-Seidel from 0. As no weight is negative, the ratios of all later sweeps lie between those
 * of the last, so what is still to come lies between two geometric series. These meet once the
 * chain has mixed, however rarely it is left. False if the sweeps run out first. */
static bool sweep(const Block *block, double sweeps, double *x) {
    g_autofree double *added = g_new0(double, block->size);
    for (bool is_first = true; sweeps-- > 0; is_first = false) {
        Ratios ratios = sweep_once(block, is_first, added, x);
        if (ratios.greatest == 0)
            return true;
        if (ratios.greatest >= 1)
            continue;
        double least = ratios.least / (1 - ratios.least),
               most = ratios.greatest / (1 - ratios.greatest);
        double tolerance = ACCURACY + fmin(32 * DBL_EPSILON * most, MOST_ROUNDING);
        if (ratios.share * (most - least) > tolerance * (1 + ratios.share * least))
            continue;
        for (int i = 0; i < block->size; i++)
            x[i] += added[i] * (least + most) / 2;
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

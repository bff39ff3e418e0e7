#include "../support/unit.h"
#include "base/equations.h"
#include "base/random.h"

#include <math.h>

/* Each of so many unknowns depends on the next and on `extra` random others, with weights that sum
 * to 1 - leak. The constants are made to fit a chosen answer. */
static void assert_solves(int count, int extra, double leak, double tolerance) {
    WscRandom random = wsc_random_seeded(count);
    int degree = 1 + extra;
    g_autofree int *first = g_new0(int, count + 1);
    g_autofree int *targets = g_new(int, count *degree);
    g_autofree double *weights = g_new(double, count *degree);
    g_autofree double *x = g_new(double, count);
    for (int i = 0; i < count; i++) {
        first[i + 1] = first[i] + degree;
        x[i] = 1 / leak + i % 2 * 0.5;
        for (int e = first[i]; e < first[i + 1]; e++) {
            targets[e] = e == first[i] ? (i + 1) % count : (int)wsc_random_below(&random, count);
            weights[e] = (1 - leak) / degree;
            x[i] -= weights[e] * (1 / leak + targets[e] % 2 * 0.5);
        }
    }
    wsc_equations_solve((WscGraph){count, first, targets}, weights, x);
    double worst = 0;
    for (int i = 0; i < count; i++)
        worst = fmax(worst, fabs(x[i] - (1 / leak + i % 2 * 0.5)) * leak);
    ASSERT_NEAR(worst, 0, tolerance);
}

static void solves_a_self_loop(void) {
    assert_solves(1, 0, 0.25, 1e-15);
}

static void solves_a_long_slow_ring(void) {
    assert_solves(100000, 0, 1e-7, 1e-8);
}

static void solves_a_slow_tangle(void) {
    assert_solves(5000, 3, 1e-6, 1e-8);
}

static void components_come_after_what_they_lead_to(void) {
    /* 0 -> 1 <-> 2 -> 3 */
    WscGraph graph = {4, (int[]){0, 1, 2, 4, 4}, (int[]){1, 2, 1, 3}};
    g_auto(WscComponents) components = wsc_graph_components(graph);
    CU_ASSERT_EQUAL(components.count, 3);
    CU_ASSERT(components.of[3] == 0 && components.of[1] == 1 && components.of[2] == 1 &&
              components.of[0] == 2);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(solves_a_self_loop),
    UNIT_TEST(solves_a_long_slow_ring),
    UNIT_TEST(solves_a_slow_tangle),
    UNIT_TEST(components_come_after_what_they_lead_to),
    {0},
};

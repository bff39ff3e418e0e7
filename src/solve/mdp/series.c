#include "solve/mdp/series.h"

#include <math.h>
#include <stdlib.h>

enum { LEVELS = 32 };

/* What it gains to go through some needs, rather than give up, depends on their hints. This is the
 * chance of each gain from 0 to the stakes, in even steps. */
typedef struct {
    double at[LEVELS + 2];
} Gains;

/* A success that costs the stakes is no better than a failure. */
static void sum_up(WscSeriesNeed *need, double stakes) {
    const WscStretch *stretch = need->stretches;
    for (need->bill = 0; stretch->until < stakes; stretch++)
        need->bill += stretch->until * (stretch[0].lack - stretch[1].lack);
    need->failure = stretch->lack;
}

static double index_of(const WscSeriesNeed *need) {
    return need->failure > 0 ? need->bill / need->failure : INFINITY;
}

static int by_index(const void *left, const void *right) {
    double a = index_of(left), b = index_of(right);
    return (a > b) - (a < b);
}

/* The gains with one more need in front. One that falls between two levels is shared between them,
 * keeping its mean. What is gained in the end is convex in it, so that can only lower the bound. */
static Gains put_first(const WscSeriesNeed *need, const Gains *later, double stakes) {
    Gains gains = {0};
    for (const WscStretch *stretch = need->stretches; stretch->until < stakes; stretch++) {
        double truth = stretch[0].lack - stretch[1].lack;
        if (truth <= 0)
            continue;
        double part_of_lies =
            need->bill > 0 ? truth * stretch->until / need->bill : truth / (1 - need->failure);
        double hint = truth + part_of_lies * need->failure, success = truth / hint;
        double price = stretch->until / stakes * LEVELS;
        for (int level = (int)price + 1; level <= LEVELS; level++) {
            double gain = success * (level - price), chance = hint * later->at[level];
            int below = (int)gain;
            gains.at[below] += chance * (below + 1 - gain);
            gains.at[below + 1] += chance * (gain - below);
        }
    }
    return gains;
}

double wsc_series_bound(WscSeriesNeed *needs, int count, double stakes) {
    for (int i = 0; i < count; i++)
        sum_up(&needs[i], stakes);
    qsort(needs, count, sizeof *needs, by_index);
    Gains gains = {.at[LEVELS] = 1};
    for (int i = count; i-- > 0;)
        gains = put_first(&needs[i], &gains, stakes);
    double mean = 0;
    for (int level = 1; level <= LEVELS; level++)
        mean += level * gains.at[level];
    return stakes * (1 - mean / LEVELS);
}

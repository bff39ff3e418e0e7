#include "solve/points/search.h"

#include "base/clock.h"

#include <math.h>
#include <string.h>

#define SECONDS_BETWEEN_REPORTS 0.25
#define DEFAULT_PRECISION 1e-3
#define SEED 1

/* Without a discount, this share of the trials soon stop lingering in a block. */
#define HASTY_TRIALS 0.3
#define MOST_HASTY_STEPS 4
/* The share of free steps after which a trial leaps to where they lead in the end. */
#define LEAPS 0.2
/* A trial stops where the gap is a share of the root's, drawn between these two. Most are shallow,
 * which lifts the floor; the deep ones find better policies. */
#define SHALLOWEST 0.95
#define DEEPEST 0.01
#define SHALLOW_BIAS 3
/* The same share, for the trials that follow the best policy to improve on it. */
#define POLICY_DEPTH 0.001
/* The gap that a trial puts up with grows as this power of the rarity of its path. */
#define RARITY 0.4
/* Each side works as much on older points as the trials did on theirs, and at least this much for
 * each point there is: as points grow many, making the most of them beats adding more. */
#define SWEEP_WORK 40
/* A point stands in for a belief if it makes up this share of it, and of its gap. */
#define LIKENESS 0.8

enum {
    FLOORS_AT_FIRST = 1 << 21,
    FLOORS_LATER = 1 << 12,
    FIRST_DEPTH = 200,
    MOST_TRIAL_WORK = 100 * 1000 * 1000,
    WORTH_A_THREAD = 200 * 1000,
};

WscSolveSettings wsc_belief_settings(const WscSolveSettings *given) {
    WscSolveSettings settings = *given;
    if (settings.precision == 0)
        settings.precision = DEFAULT_PRECISION;
    if (settings.time_limit == 0)
        settings.time_limit = WSC_DEFAULT_SOLVE_SECONDS;
    if (settings.memory_limit == 0)
        settings.memory_limit = WSC_DEFAULT_SOLVE_MEMORY;
    return settings;
}

WscPointSearch *wsc_point_search_new(WscPomdp *pomdp, const WscKernels *kernels,
                                     const WscSolveSettings *settings, double began) {
    WscPointSearch *search = g_new(WscPointSearch, 1);
    GPtrArray *points = g_ptr_array_new();
    *search = (WscPointSearch){
        .pomdp = pomdp,
        .points = points,
        .path = g_ptr_array_new(),
        .floor = wsc_floor_new(wsc_bench_new(pomdp, kernels, points)),
        .ceiling = wsc_ceiling_new(wsc_bench_new(pomdp, kernels, points)),
        .random = wsc_random_seeded(SEED),
        .settings = *settings,
        .began = began,
        .reported = wsc_clock(),
    };
    return search;
}

void wsc_point_search_free(WscPointSearch *search) {
    if (!search)
        return;
    wsc_floor_clear(&search->floor);
    wsc_ceiling_clear(&search->ceiling);
    g_ptr_array_unref(search->points);
    g_ptr_array_unref(search->path);
    g_free(search);
}

size_t wsc_point_search_work(const WscPointSearch *search) {
    return search->floor.bench.work + search->ceiling.bench.work;
}

static void note_floors(const WscPointSearch *search, WscBeliefPoint *point) {
    for (int m = 0; m < wsc_pomdp_block(search->pomdp, point->block)->move_count; m++)
        point->options[m].noted_floor = point->options[m].floor;
}

/* support is what a scan of this belief found, and is made to name the point. */
static WscBeliefPoint *point_at(WscPointSearch *search, int number, const double *belief,
                                WscSupport *support, WscPick pick) {
    if (wsc_floor_twin(&search->floor, support))
        return wsc_floor_twin(&search->floor, support);
    wsc_floor_open(&search->floor, number, FLOORS_LATER);
    const WscBlock *block = wsc_pomdp_block(search->pomdp, number);
    WscBench *bench = &search->floor.bench;
    WscBeliefPoint *point = wsc_bench_alloc(bench, 1, sizeof *point);
    *point = (WscBeliefPoint){
        .block = number,
        .number = (int)search->points->len,
        .belief = memcpy(wsc_bench_alloc(bench, block->size, sizeof *belief), belief,
                         block->size * sizeof *belief),
        .options = wsc_bench_alloc(bench, block->move_count, sizeof(WscOption)),
        .pick = pick,
    };
    g_ptr_array_add(search->points, point);
    wsc_floor_add(&search->floor, point, support);
    note_floors(search, point);
    point->ceiling = wsc_ceiling_scan(&search->ceiling, number, point->belief, &point->pick);
    *support = wsc_support_of(point);
    return point;
}

WscBeliefPoint *wsc_point_search_point(WscPointSearch *search, int block, const double *belief) {
    wsc_floor_open(&search->floor, block, search->points->len ? FLOORS_LATER : FLOORS_AT_FIRST);
    WscSupport support = {0};
    wsc_floor_scan(&search->floor, block, belief, &support);
    WscBeliefPoint *point = point_at(search, block, belief, &support, (WscPick){0});
    point->ceiling = wsc_ceiling_scan(&search->ceiling, block, point->belief, &point->pick);
    return point;
}

/* One of the best moves of a point that has just been backed up. Always taking the same could mean
 * never leaving a free cycle. */
static int draw_move(WscPointSearch *search, const WscBeliefPoint *point) {
    int drawn = point->move, ties = 1;
    for (int m = 0; m < wsc_pomdp_block(search->pomdp, point->block)->move_count; m++)
        if (m != point->move && point->options[m].lifted && wsc_floor_ties(point, m) &&
            wsc_random_below(&search->random, ++ties) == 0)
            drawn = m;
    return drawn;
}

/* A point so like a belief that its own gap accounts for most of the belief's. Working on it does
 * as much good as adding a point would. */
static WscBeliefPoint *stand_in(const WscPointSearch *search, const WscSupport *support,
                                double gap) {
    for (int k = 0; k < WSC_SUPPORTS && support->shares[k] > 0; k++) {
        WscBeliefPoint *point = search->points->pdata[support->points[k]];
        if (point->trial != search->trials && support->shares[k] >= LIKENESS &&
            support->shares[k] * (point->ceiling - point->floor) >= LIKENESS * gap)
            return point;
    }
    return NULL;
}

/* Draws a turn of a move, by how far its gap exceeds the one allowed. That grows
 * as the run's chance of getting there shrinks. NULL if none does. */
static WscBeliefPoint *next_point(WscPointSearch *search, WscBeliefPoint *point, int number,
                                  double *allowed) {
    const WscBlockMove *move = &wsc_pomdp_block(search->pomdp, point->block)->moves[number];
    WscSupport *supports = point->options[number].supports;
    WscPick *picks = wsc_ceiling_picks(&search->ceiling, point, number);
    g_autofree double *weights = g_new0(double, 2 * (size_t)move->turn_count + 1);
    double *gaps = weights + move->turn_count, going_on = 0, total = 0;
    const double *after = NULL;
    for (int t = 0; t < move->turn_count; t++) {
        int block = move->turns[t].block;
        weights[t] =
            wsc_bench_forward(&search->floor.bench, &move->turns[t], point->belief, &after);
        going_on += weights[t];
        const WscBeliefPoint *twin = wsc_floor_twin(&search->floor, &supports[t]);
        if (weights[t] > 0 && !(twin && twin->trial == search->trials))
            gaps[t] = wsc_ceiling_scan(&search->ceiling, block, after, &picks[t]) -
                      wsc_floor_recall(&search->floor, block, after, &supports[t]);
    }
    if (going_on == 0)
        return NULL;
    *allowed /= going_on;
    for (int t = 0; t < move->turn_count; t++) {
        weights[t] *= MAX(gaps[t] - *allowed, 0);
        total += weights[t];
    }
    if (!(total > 0))
        return NULL;
    size_t t = wsc_random_pick(&search->random, weights, move->turn_count);
    double weight = wsc_bench_forward(&search->floor.bench, &move->turns[t], point->belief, &after);
    *allowed *= pow(going_on / weight, RARITY);
    WscBeliefPoint *near = stand_in(search, &supports[t], gaps[t]);
    return near ? near : point_at(search, move->turns[t].block, after, &supports[t], picks[t]);
}

static bool leaves_block(const WscBlockMove *move, int block) {
    for (int t = 0; t < move->turn_count; t++)
        if (move->turns[t].block == block)
            return false;
    return move->turn_count > 0;
}

/* The floor counts on learning the state for free, so it may put acting off for very long. This
 * is the most promising move that makes headway, if any could beat the ceiling. */
static int onward_move(WscPointSearch *search, const WscBeliefPoint *point) {
    const WscBlock *block = wsc_pomdp_block(search->pomdp, point->block);
    int best = WSC_NONE;
    double least = point->ceiling;
    for (int m = 0; m < block->move_count; m++) {
        if (point->options[m].floor < least && leaves_block(&block->moves[m], point->block)) {
            least = point->options[m].floor;
            best = m;
        }
    }
    return best;
}

/* Free moves may keep their low floors for ever, so any other that could beat the ceiling needs
 * its turn. */
static int draw_rival(WscPointSearch *search, const WscBeliefPoint *point) {
    int drawn = WSC_NONE, rivals = 0;
    for (int m = 0; m < wsc_pomdp_block(search->pomdp, point->block)->move_count; m++)
        if (point->options[m].floor < point->ceiling &&
            wsc_random_below(&search->random, ++rivals) == 0)
            drawn = m;
    return drawn;
}

/* A free move, repeated, leads ever nearer to a belief without the states that it makes less
 * likely. Only at that belief does it circle, so that the floor can be lifted out of it. */
static WscBeliefPoint *limit_of(WscPointSearch *search, const WscBeliefPoint *before,
                                WscBeliefPoint *after) {
    int size = wsc_pomdp_block(search->pomdp, after->block)->size;
    g_autofree double *belief = g_new0(double, size);
    double sum = 0;
    for (int s = 0; s < size; s++) {
        belief[s] = after->belief[s] >= before->belief[s] * WSC_WHOLE ? after->belief[s] : 0;
        sum += belief[s];
    }
    if (sum == 0)
        return after;
    for (int s = 0; s < size; s++)
        belief[s] /= sum;
    return wsc_point_search_point(search, after->block, belief);
}

typedef struct {
    double allowed; /* the gap at which it stops */
    bool by_policy;
    int patience; /* for how many steps it may linger in a block, or on free moves */
} Trial;

static int choose_move(WscPointSearch *search, WscBeliefPoint *point, Trial trial, int lingered) {
    int move = WSC_NONE;
    if (trial.by_policy) {
        point->ceiling =
            wsc_ceiling_scan(&search->ceiling, point->block, point->belief, &point->pick);
        move = wsc_ceiling_policy(&search->ceiling, point->pick.policy)->move;
    }
    if (move == WSC_NONE && lingered >= trial.patience)
        move = point->options[point->move].free ? draw_rival(search, point)
                                                : onward_move(search, point);
    if (move == WSC_NONE)
        return draw_move(search, point);
    if (!point->options[move].lifted)
        wsc_floor_lift(&search->floor, point, move, true);
    return move;
}

static void descend(WscPointSearch *search, WscBeliefPoint *point, Trial trial) {
    size_t most = wsc_point_search_work(search) + MOST_TRIAL_WORK;
    search->trials++;
    for (int depth = 0, lingered = 0; point; depth++) {
        point->trial = search->trials;
        g_ptr_array_add(search->path, point);
        wsc_floor_backup(&search->floor, point, true);
        note_floors(search, point);
        if (depth > FIRST_DEPTH + search->trials || wsc_point_search_work(search) > most)
            break;
        int move = choose_move(search, point, trial, lingered);
        WscBeliefPoint *next = next_point(search, point, move, &trial.allowed);
        bool stays = next && next->block == point->block, free = point->options[move].free;
        lingered = stays || free ? lingered + 1 : 0;
        if (stays && free && !trial.by_policy && wsc_random_uniform(&search->random) < LEAPS)
            next = limit_of(search, point, next);
        point = next;
    }
}

/* Much of every floor comes from the corners, so a state that the trial met gets a trial too. */
static WscBeliefPoint *draw_corner(WscPointSearch *search) {
    const WscBeliefPoint *point =
        search->path->pdata[wsc_random_below(&search->random, search->path->len)];
    if (!g_array_index(search->floor.corners, WscCorners, point->block).loose)
        return NULL;
    int size = wsc_pomdp_block(search->pomdp, point->block)->size;
    g_autofree double *belief = g_new0(double, size);
    belief[wsc_random_pick(&search->random, point->belief, size)] = 1;
    return wsc_point_search_point(search, point->block, belief);
}

typedef struct {
    WscPointSearch *search;
    size_t work; /* for each side */
} Round;

static void *lower_ceiling(void *data) {
    const Round *round = data;
    WscPointSearch *search = round->search;
    size_t until = search->ceiling.bench.work + round->work;
    for (guint i = search->path->len; i-- > 0;)
        wsc_ceiling_backup(&search->ceiling, search->path->pdata[i]);
    wsc_ceiling_sweep(&search->ceiling, until);
    return NULL;
}

static void lift_floor(const Round *round) {
    WscPointSearch *search = round->search;
    size_t until = search->floor.bench.work + round->work;
    for (guint i = search->path->len; i-- > 0;)
        wsc_floor_backup(&search->floor, search->path->pdata[i], false);
    wsc_floor_sweep(&search->floor, until);
}

bool wsc_point_search_step(WscPointSearch *search, WscBeliefPoint *root, double tolerance) {
    double gap = root->ceiling - root->floor;
    if (gap <= tolerance)
        return false;
    size_t began = wsc_point_search_work(search);
    g_ptr_array_set_size(search->path, 0);
    double depth = pow(wsc_random_uniform(&search->random), SHALLOW_BIAS);
    double allowed = gap * SHALLOWEST * pow(DEEPEST / SHALLOWEST, depth);
    bool hasty = search->pomdp->undiscounted && wsc_random_uniform(&search->random) < HASTY_TRIALS;
    int patience = hasty ? (int)wsc_random_below(&search->random, MOST_HASTY_STEPS) : INT_MAX;
    descend(search, root, (Trial){allowed, false, patience});
    WscBeliefPoint *corner = draw_corner(search);
    if (corner)
        descend(search, corner, (Trial){allowed, false, INT_MAX});
    descend(search, root,
            (Trial){gap * POLICY_DEPTH, true, search->pomdp->undiscounted ? 0 : INT_MAX});

    size_t work = wsc_point_search_work(search) - began;
    Round round = {search, MAX(work, (size_t)SWEEP_WORK * search->points->len)};
    GThread *thread = round.work >= WORTH_A_THREAD
                          ? g_thread_try_new("ceiling", lower_ceiling, &round, NULL)
                          : NULL;
    lift_floor(&round);
    if (thread)
        g_thread_join(thread);
    else
        lower_ceiling(&round);
    return true;
}

bool wsc_point_search_may_go_on(WscPointSearch *search, const WscBeliefPoint *root) {
    const WscSolveSettings *settings = &search->settings;
    double now = wsc_clock();
    search->halted |=
        now - search->began >= settings->time_limit ||
        search->floor.bench.bytes + search->ceiling.bench.bytes > settings->memory_limit;
    if (settings->progress && now - search->reported >= SECONDS_BETWEEN_REPORTS) {
        search->reported = now;
        WscProgress progress = {root->ceiling, root->floor, now - search->began,
                                search->points->len};
        search->halted |= !settings->progress(&progress, settings->progress_data);
    }
    return !search->halted;
}

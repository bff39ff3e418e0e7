/* The lower bound. The least cost Q(b, a) of a move is concave in the belief. So if b holds a
 * share r of a point p, and the rest of it is spread over the corners,
 *
 *     Q(b, a) >= r Q(p, a) + sum over s of (b(s) - r p(s)) Q(s, a).
 *
 * This is the sawtooth bound, taken for each move apart, which is tighter than for their minimum.
 * Each turn remembers the points that served it, so most backups need no scan. */
#pragma once

#include "solve/points/corners.h"

enum { WSC_SUPPORTS = 2 };

struct WscSupport {
    int32_t points[WSC_SUPPORTS];
    float
        shares[WSC_SUPPORTS]; /* rounded down; 0 after the last, and 1 only for the belief itself */
};

typedef struct {
    WscBench bench;
    GArray *corners, *regions; /* for each block */
    GArray *bases;             /* scratch */
    GPtrArray *sure;           /* the points at corners */
    guint sweep;               /* how many points the present sweep has yet to visit */
} WscFloor;

WscFloor wsc_floor_new(WscBench bench);
void wsc_floor_clear(WscFloor *floor);

/* Gives a block its moves and corners, unless it has them. */
void wsc_floor_open(WscFloor *floor, int block, size_t most);

/* Scans the points of the belief's block. */
double wsc_floor_scan(WscFloor *floor, int block, const double *belief, WscSupport *support);
/* Uses only the points that an earlier scan of this belief found. */
double wsc_floor_recall(WscFloor *floor, int block, const double *belief,
                        const WscSupport *support);
/* The point that is the scanned belief itself, or NULL. */
static inline WscBeliefPoint *wsc_floor_twin(const WscFloor *floor, const WscSupport *support) {
    return support->shares[0] == 1 ? floor->bench.points->pdata[support->points[0]] : NULL;
}

static inline WscSupport wsc_support_of(const WscBeliefPoint *twin) {
    return (WscSupport){{twin->number}, {1}};
}

/* Whether no move has a lower floor, but for rounding. */
static inline bool wsc_floor_ties(const WscBeliefPoint *point, int move) {
    return point->options[move].floor - point->floor <= 1e-10 * ABS(point->floor);
}

/* Takes in a new point of an open block. */
void wsc_floor_add(WscFloor *floor, WscBeliefPoint *point, const WscSupport *support);
/* Brings the floor of one move up to date. */
void wsc_floor_lift(WscFloor *floor, WscBeliefPoint *point, int move, bool scan);
/* Lifts the point's moves until the best is up to date. */
void wsc_floor_backup(WscFloor *floor, WscBeliefPoint *point, bool scan);
/* Goes on backing up all points in turn, until the bench's work reaches a mark. */
void wsc_floor_sweep(WscFloor *floor, size_t until);

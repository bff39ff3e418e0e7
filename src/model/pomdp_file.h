/* Cassandra's .pomdp format. */
#pragma once

#include "base/diag.h"
#include "model/pomdp.h"

enum {
    WSC_MAX_POMDP_BYTES = 1 << 30,
    WSC_MAX_POMDP_STATES = 1 << 20,
    WSC_MAX_POMDP_ACTIONS = 1 << 10,
    WSC_MAX_POMDP_OBSERVATIONS = 1 << 12,
    WSC_MAX_POMDP_ROWS = 1 << 24, /* states times actions */
};

typedef struct {
    int32_t column;
    double value;
} WscCell;

/* Sparse rows that each sum to 1: row r has the cells from first[r] up to first[r + 1]. */
typedef struct {
    int32_t *first;
    WscCell *cells;
} WscSparseRows;

/* Rows and costs are numbered action * states + state. */
typedef struct {
    const char *path; /* borrowed */
    int states, actions, observations;
    double discount;
    bool states_costs; /* `values: cost` */
    double *start;
    WscSparseRows transitions;
    WscSparseRows sightings; /* by the state after the action */
    double *cost;            /* expected; a reward is a negative cost */
} WscPomdpFile;

/* text ends in an uncounted zero byte. NULL after an error. */
WscPomdpFile *wsc_pomdp_file_parse(GBytes *text, const char *path, WscDiags *diags);
void wsc_pomdp_file_free(WscPomdpFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscPomdpFile, wsc_pomdp_file_free)

/* Leaves out the states that are never reached or in which nothing more happens. NULL after an
 * error: a limit, or with discount 1 a model that has no finite bounds. */
WscPomdp *wsc_pomdp_from_file(const WscPomdpFile *file, WscDiags *diags);

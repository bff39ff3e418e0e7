/* A .pomdp file as blocks: one for each set of its cover that a run can get to. */
#include "model/pomdp_bounds.h"
#include "model/pomdp_cover.h"

#include <math.h>

typedef struct {
    WscCover *cover;
    WscPomdp *pomdp;
    int *block_of; /* for each set, its block + 1 */
    GArray *set_of;
    int *places; /* scratch, for each state */
} Builder;

static const GArray *states_of(const Builder *builder, int block) {
    return builder->cover->sets->pdata[g_array_index(builder->set_of, int, block)];
}

static int block_for(Builder *builder, int set) {
    if (builder->block_of[set] == 0) {
        g_array_append_val(builder->set_of, set);
        builder->block_of[set] = (int)builder->set_of->len;
        wsc_pomdp_add_block(builder->pomdp,
                            (int)states_of(builder, builder->block_of[set] - 1)->len);
    }
    return builder->block_of[set] - 1;
}

/* Copies arcs that lead to states of the file, so that they lead to places in a block. */
static const WscArc *arcs_into(Builder *builder, int block, const GArray *found) {
    const GArray *states = states_of(builder, block);
    for (guint place = 0; place < states->len; place++)
        builder->places[g_array_index(states, int, place)] = (int)place;
    WscArc *arcs = wsc_arena_copy(builder->pomdp->arena, found->data, found->len * sizeof *arcs);
    for (guint i = 0; i < found->len; i++)
        arcs[i].to = builder->places[arcs[i].to];
    return arcs;
}

static double *gather(const Builder *builder, int block, const double *by_state) {
    const GArray *states = states_of(builder, block);
    double *values = wsc_arena_new0(builder->pomdp->arena, double, states->len);
    for (guint i = 0; i < states->len; i++)
        values[i] = by_state[g_array_index(states, int, i)];
    return values;
}

static WscBlockMove build_move(Builder *builder, int block, int action) {
    WscCover *cover = builder->cover;
    wsc_cover_follow(cover, g_array_index(builder->set_of, int, block), action);
    WscTurn *turns = wsc_arena_new0(builder->pomdp->arena, WscTurn, cover->observed->len);
    for (guint i = 0; i < cover->observed->len; i++) {
        int observation = g_array_index(cover->observed, int, i);
        const GArray *arcs = cover->arcs->pdata[observation];
        int next = block_for(builder, wsc_cover_home(cover, arcs));
        turns[i] = (WscTurn){observation, next, (int)arcs->len, arcs_into(builder, next, arcs)};
    }
    const double *costs = cover->file->cost + (size_t)action * cover->file->states;
    return (WscBlockMove){action, (int)cover->observed->len, turns, gather(builder, block, costs)};
}

/* The start shares a block with later beliefs if one holds it. */
static int start_set(WscCover *cover) {
    const GArray *states = cover->sets->pdata[0];
    g_autoptr(GArray) arcs = g_array_new(false, false, sizeof(WscArc));
    for (guint i = 0; i < states->len; i++)
        g_array_append_vals(arcs, &(WscArc){.to = g_array_index(states, int, i)}, 1);
    int home = wsc_cover_home(cover, arcs);
    return home == WSC_NONE ? 0 : home;
}

static void build_blocks(Builder *builder) {
    const WscPomdpFile *file = builder->cover->file;
    WscPomdp *pomdp = builder->pomdp;
    pomdp->start_block = block_for(builder, start_set(builder->cover));
    pomdp->start = gather(builder, pomdp->start_block, file->start);
    pomdp->undiscounted = file->discount >= 1;
    for (guint number = 0; number < pomdp->blocks->len; number++) {
        WscBlockMove *moves = wsc_arena_new0(pomdp->arena, WscBlockMove, file->actions);
        for (int action = 0; action < file->actions; action++)
            moves[action] = build_move(builder, (int)number, action);
        WscBlock *block = pomdp->blocks->pdata[number];
        block->moves = moves;
        block->move_count = file->actions;
    }
}

static void add_fallbacks(const Builder *builder, int number, const GPtrArray *policies) {
    const GArray *states = states_of(builder, number);
    WscBlock *block = builder->pomdp->blocks->pdata[number];
    double *costs =
        wsc_arena_new0(builder->pomdp->arena, double, (size_t)policies->len * states->len);
    block->fallback_count = (int)policies->len;
    block->fallbacks = costs;
    for (guint p = 0; p < policies->len; p++)
        for (guint i = 0; i < states->len; i++)
            *costs++ = ((const double *)policies->pdata[p])[g_array_index(states, int, i)];
}

static bool add_bounds(const Builder *builder, WscDiags *diags) {
    const WscPomdpFile *file = builder->cover->file;
    WscPomdp *pomdp = builder->pomdp;
    g_autofree bool *live = g_new0(bool, file->states);
    for (guint block = 0; block < pomdp->blocks->len; block++) {
        const GArray *states = states_of(builder, (int)block);
        for (guint i = 0; i < states->len; i++)
            live[g_array_index(states, int, i)] =
                !builder->cover->finished[g_array_index(states, int, i)];
    }
    pomdp->least = wsc_pomdp_file_least(file, live);
    g_autoptr(GPtrArray) policies = wsc_pomdp_file_fallbacks(file, live);
    if (!isfinite(pomdp->least) || policies->len == 0) {
        wsc_error(diags, (WscPlace){file->path, 0, 0}, "with discount 1, %s",
                  isfinite(pomdp->least)
                      ? "runs must be able to end from every state"
                      : "a step that earns something must have a chance to end the run");
        return wsc_hint(diags, "lower the discount; a run ends in a state that every action stays "
                               "in, with a value of 0");
    }
    for (guint block = 0; block < pomdp->blocks->len; block++)
        add_fallbacks(builder, (int)block, policies);
    return true;
}

static bool check_arcs(const WscPomdpFile *file, WscDiags *diags) {
    size_t count = 0;
    for (int row = 0; row < file->actions * file->states; row++) {
        for (int i = file->transitions.first[row]; i < file->transitions.first[row + 1]; i++) {
            int seen = row - row % file->states + file->transitions.cells[i].column;
            count += file->sightings.first[seen + 1] - file->sightings.first[seen];
        }
    }
    return count <= WSC_MAX_ARCS ||
           wsc_error(diags, (WscPlace){file->path, 0, 0},
                     "more than %d combinations of action, state, next state and observation have "
                     "a chance",
                     WSC_MAX_ARCS);
}

WscPomdp *wsc_pomdp_from_file(const WscPomdpFile *file, WscDiags *diags) {
    if (!check_arcs(file, diags))
        return NULL;
    g_autofree bool *finished = wsc_pomdp_file_finished(file);
    g_auto(WscCover) cover = wsc_cover_find(file, finished);
    g_autoptr(WscPomdp) pomdp = wsc_pomdp_new();
    g_autofree int *block_of = g_new0(int, cover.sets->len);
    g_autofree int *places = g_new(int, file->states);
    g_autoptr(GArray) set_of = g_array_new(false, false, sizeof(int));
    Builder builder = {&cover, pomdp, block_of, set_of, places};
    build_blocks(&builder);
    return add_bounds(&builder, diags) ? g_steal_pointer(&pomdp) : NULL;
}

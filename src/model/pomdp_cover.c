#include "model/pomdp_cover.h"

/* Finding sets may take this many passes over the model, plus a fixed allowance for small ones.
 * Past that, or with more overlap than this, one set of all the states serves. */
enum { MOST_PASSES = 20, ALLOWANCE = 3 * 1000 * 1000, MOST_OVERLAP = 8 };

static void release_array(void *array) {
    if (array)
        g_array_unref(array);
}

static GArray *new_numbers(void) {
    return g_array_new(false, true, sizeof(int));
}

static void add_arcs(WscCover *cover, int action, int from, const WscCell *step) {
    const WscSparseRows *sightings = &cover->file->sightings;
    int row = action * cover->file->states + step->column;
    for (int i = sightings->first[row]; i < sightings->first[row + 1]; i++) {
        const WscCell *seen = &sightings->cells[i];
        GArray *arcs = cover->arcs->pdata[seen->column];
        if (arcs->len == 0)
            g_array_append_val(cover->observed, seen->column);
        WscArc arc = {from, step->column, cover->file->discount * step->value * seen->value};
        g_array_append_val(arcs, arc);
    }
}

void wsc_cover_follow(WscCover *cover, int set, int action) {
    for (guint i = 0; i < cover->observed->len; i++)
        g_array_set_size(cover->arcs->pdata[g_array_index(cover->observed, int, i)], 0);
    g_array_set_size(cover->observed, 0);
    const GArray *states = cover->sets->pdata[set];
    const WscSparseRows *transitions = &cover->file->transitions;
    for (guint from = 0; from < states->len && cover->file->discount > 0; from++) {
        int row = action * cover->file->states + g_array_index(states, int, from);
        for (int i = transitions->first[row]; i < transitions->first[row + 1]; i++)
            if (!cover->finished[transitions->cells[i].column])
                add_arcs(cover, action, (int)from, &transitions->cells[i]);
    }
}

static GArray *targets_of(WscCover *cover, const GArray *arcs) {
    GArray *states = new_numbers();
    cover->mark++;
    for (guint i = 0; i < arcs->len; i++) {
        int state = g_array_index(arcs, WscArc, i).to;
        if (cover->marks[state] != cover->mark)
            g_array_append_val(states, state);
        cover->marks[state] = cover->mark;
    }
    return states;
}

static int size_of(const WscCover *cover, int set) {
    return (int)((const GArray *)cover->sets->pdata[set])->len;
}

/* The set that holds most of the states, or WSC_NONE. Of equals it is the largest, so that what
 * the solver learns is not spread over several. */
static int nearest_set(WscCover *cover, const GArray *states, int *overlap) {
    int *overlaps = (void *)g_array_set_size(cover->overlaps, cover->sets->len)->data;
    g_autoptr(GArray) met = new_numbers();
    for (guint i = 0; i < states->len; i++) {
        const GArray *homes = cover->homes->pdata[g_array_index(states, int, i)];
        for (guint k = 0; homes && k < homes->len; k++)
            if (overlaps[g_array_index(homes, int, k)]++ == 0)
                g_array_append_val(met, g_array_index(homes, int, k));
    }
    int nearest = WSC_NONE;
    *overlap = 0;
    for (guint i = 0; i < met->len; i++) {
        int set = g_array_index(met, int, i);
        int larger = nearest == WSC_NONE ? 1 : size_of(cover, set) - size_of(cover, nearest);
        if (overlaps[set] > *overlap ||
            (overlaps[set] == *overlap && (larger > 0 || (larger == 0 && set < nearest)))) {
            nearest = set;
            *overlap = overlaps[set];
        }
        overlaps[set] = 0;
    }
    return nearest;
}

int wsc_cover_home(WscCover *cover, const GArray *arcs) {
    g_autoptr(GArray) states = targets_of(cover, arcs);
    int overlap = 0, set = nearest_set(cover, states, &overlap);
    return overlap == (int)states->len ? set : WSC_NONE;
}

/* Returns whether the state is new to the set. */
static bool join(WscCover *cover, int set, int state) {
    if (!cover->homes->pdata[state])
        cover->homes->pdata[state] = new_numbers();
    GArray *homes = cover->homes->pdata[state];
    for (guint k = 0; k < homes->len; k++)
        if (g_array_index(homes, int, k) == set)
            return false;
    g_array_append_val(homes, set);
    g_array_append_val(cover->sets->pdata[set], state);
    return true;
}

/* States go to a set that is much like them, or else to a new one. Returns how many it gained. */
static int accommodate(WscCover *cover, const GArray *arcs, GQueue *changed, GHashTable *queued) {
    g_autoptr(GArray) states = targets_of(cover, arcs);
    int overlap = 0, set = nearest_set(cover, states, &overlap), count = (int)states->len;
    if (overlap == count)
        return 0;
    if (set == WSC_NONE || 2 * overlap < MIN(count, size_of(cover, set))) {
        set = (int)cover->sets->len;
        g_ptr_array_add(cover->sets, new_numbers());
    }
    int gained = 0;
    for (int i = 0; i < count; i++)
        gained += join(cover, set, g_array_index(states, int, i));
    if (g_hash_table_add(queued, GINT_TO_POINTER(set)))
        g_queue_push_tail(changed, GINT_TO_POINTER(set));
    return gained;
}

static bool grow_sets(WscCover *cover) {
    const WscPomdpFile *file = cover->file;
    g_auto(GQueue) changed = G_QUEUE_INIT;
    g_autoptr(GHashTable) queued = g_hash_table_new(NULL, NULL);
    g_queue_push_tail(&changed, GINT_TO_POINTER(0));
    int64_t room = (int64_t)MOST_OVERLAP * file->states;
    int64_t work =
        ALLOWANCE + (int64_t)MOST_PASSES * file->transitions.first[file->actions * file->states];
    while (!g_queue_is_empty(&changed) && work > 0 && room > 0) {
        int set = GPOINTER_TO_INT(g_queue_pop_head(&changed));
        g_hash_table_remove(queued, GINT_TO_POINTER(set));
        for (int action = 0; action < file->actions; action++) {
            wsc_cover_follow(cover, set, action);
            for (guint i = 0; i < cover->observed->len; i++) {
                const GArray *arcs = cover->arcs->pdata[g_array_index(cover->observed, int, i)];
                room -= accommodate(cover, arcs, &changed, queued);
                work -= arcs->len;
            }
        }
    }
    return g_queue_is_empty(&changed);
}

static void use_one_set(WscCover *cover) {
    const WscPomdpFile *file = cover->file;
    g_ptr_array_set_size(cover->sets, 1);
    g_ptr_array_add(cover->sets, new_numbers());
    g_ptr_array_set_size(cover->homes, 0);
    g_ptr_array_set_size(cover->homes, file->states);
    for (int set = 0; set <= 1; set++) {
        const GArray *states = cover->sets->pdata[set];
        for (guint i = 0; i < states->len; i++) {
            for (int a = 0; a < file->actions; a++) {
                int row = a * file->states + g_array_index(states, int, i);
                for (int k = file->transitions.first[row]; k < file->transitions.first[row + 1];
                     k++)
                    if (!cover->finished[file->transitions.cells[k].column])
                        join(cover, 1, file->transitions.cells[k].column);
            }
        }
    }
}

WscCover wsc_cover_find(const WscPomdpFile *file, const bool *finished) {
    WscCover cover = {
        .file = file,
        .finished = finished,
        .sets = g_ptr_array_new_with_free_func(release_array),
        .homes = g_ptr_array_new_with_free_func(release_array),
        .overlaps = new_numbers(),
        .observed = new_numbers(),
        .arcs = g_ptr_array_new_with_free_func(release_array),
        .marks = g_new0(int, file->states),
    };
    g_ptr_array_set_size(cover.homes, file->states);
    for (int o = 0; o < file->observations; o++)
        g_ptr_array_add(cover.arcs, g_array_new(false, false, sizeof(WscArc)));
    g_ptr_array_add(cover.sets, new_numbers());
    for (int state = 0; state < file->states; state++)
        if (file->start[state] > 0)
            g_array_append_val(cover.sets->pdata[0], state);
    if (!grow_sets(&cover))
        use_one_set(&cover);
    return cover;
}

void wsc_cover_clear(WscCover *cover) {
    g_ptr_array_unref(cover->sets);
    g_ptr_array_unref(cover->homes);
    g_array_unref(cover->overlaps);
    g_array_unref(cover->observed);
    g_ptr_array_unref(cover->arcs);
    g_free(cover->marks);
}

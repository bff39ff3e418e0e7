/* Tarjan's algorithm, with a stack of its own so that a long path cannot overflow the program's. */
#include "base/graph.h"

typedef struct {
    int node, next_edge, arrival;
} Frame;

typedef struct {
    WscGraph graph;
    WscComponents found;
    int *low; /* the earliest arrival that a node reaches back to; 0 before its own */
    Frame *path;
    int depth, arrivals;
    int *waiting; /* nodes that are left, but not yet in a component */
    int waiting_count;
} Walk;

static void enter(Walk *walk, int node) {
    walk->low[node] = ++walk->arrivals;
    walk->path[walk->depth++] = (Frame){node, walk->graph.first[node], walk->arrivals};
}

static void leave(Walk *walk) {
    Frame frame = walk->path[--walk->depth];
    walk->waiting[walk->waiting_count++] = frame.node;
    if (walk->low[frame.node] < frame.arrival)
        return;
    int from = walk->waiting_count;
    while (from > 0 && walk->low[walk->waiting[from - 1]] >= frame.arrival)
        from--;
    WscComponents *found = &walk->found;
    int place = found->first[found->count];
    for (int i = from; i < walk->waiting_count; i++) {
        int node = walk->waiting[i];
        found->of[node] = found->count;
        found->place[node] = i - from;
        found->nodes[place++] = node;
        walk->low[node] = G_MAXINT;
    }
    found->first[++found->count] = place;
    walk->waiting_count = from;
}

WscComponents wsc_graph_components(WscGraph graph) {
    int n = graph.node_count;
    g_autofree int *low = g_new0(int, n);
    g_autofree int *waiting = g_new(int, n);
    g_autofree Frame *path = g_new(Frame, n);
    Walk walk = {.graph = graph, .low = low, .path = path, .waiting = waiting};
    walk.found =
        (WscComponents){0, g_new(int, n), g_new(int, n), g_new(int, n), g_new0(int, n + 1)};
    for (int root = 0; root < n; root++) {
        if (!low[root])
            enter(&walk, root);
        while (walk.depth > 0) {
            Frame *frame = &path[walk.depth - 1];
            if (frame->next_edge == graph.first[frame->node + 1]) {
                leave(&walk);
                continue;
            }
            int target = graph.targets[frame->next_edge];
            if (!low[target]) {
                enter(&walk, target);
                continue;
            }
            low[frame->node] = MIN(low[frame->node], low[target]);
            frame->next_edge++;
        }
    }
    return walk.found;
}

void wsc_components_clear(WscComponents *components) {
    g_clear_pointer(&components->of, g_free);
    g_clear_pointer(&components->nodes, g_free);
    g_clear_pointer(&components->place, g_free);
    g_clear_pointer(&components->first, g_free);
}

/* Directed graphs, and their strongly connected components. */
#pragma once

#include <glib.h>

/* The edges of node n lead to targets[first[n]] up to targets[first[n + 1] - 1]. */
typedef struct {
    int node_count;
    const int *first, *targets;
} WscGraph;

/* For sets that are joined by pointing one leader at another. Each node starts as its own. */
static inline int wsc_leader_of(int *leaders, int node) {
    while (leaders[node] != node)
        node = leaders[node] = leaders[leaders[node]];
    return node;
}

/* Components are numbered so that no edge leads to a higher one. Within one, a node comes after
 * the nodes that it leads to, as far as cycles allow. */
typedef struct {
    int count;
    int *of;    /* for each node */
    int *nodes; /* component by component */
    int *place; /* for each node: among those of its component */
    int *first; /* for each component, and one past the last: its place in nodes */
} WscComponents;

WscComponents wsc_graph_components(WscGraph graph);
void wsc_components_clear(WscComponents *components);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscComponents, wsc_components_clear)

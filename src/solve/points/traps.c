#include "solve/points/traps.h"

#include "base/graph.h"

#include <math.h>
#include <stdbool.h>

WscTraps wsc_traps_new(void) {
    return (WscTraps){g_array_new(false, false, sizeof(double)),
                      g_array_new(false, false, sizeof(int)),
                      g_array_new(false, false, sizeof(int))};
}

void wsc_traps_clear(WscTraps *traps) {
    g_array_unref(traps->exits);
    g_array_unref(traps->first);
    g_array_unref(traps->targets);
}

void wsc_traps_add_place(WscTraps *traps) {
    g_array_append_vals(traps->exits, &(double){INFINITY}, 1);
    g_array_append_val(traps->first, traps->targets->len);
}

void wsc_traps_add_exit(WscTraps *traps, double floor) {
    double *exit = &g_array_index(traps->exits, double, traps->exits->len - 1);
    *exit = MIN(*exit, floor);
}

void wsc_traps_add_passage(WscTraps *traps, int place) {
    g_array_append_val(traps->targets, place);
}

const double *wsc_traps_escape(WscTraps *traps) {
    g_array_append_val(traps->first, traps->targets->len);
    WscGraph graph = {(int)traps->exits->len, (void *)traps->first->data,
                      (void *)traps->targets->data};
    double *exits = (void *)traps->exits->data;
    g_auto(WscComponents) components = wsc_graph_components(graph);
    for (int c = 0; c < components.count; c++) {
        double least = INFINITY;
        for (int i = components.first[c]; i < components.first[c + 1]; i++) {
            int place = components.nodes[i];
            least = MIN(least, exits[place]);
            for (int edge = graph.first[place]; edge < graph.first[place + 1]; edge++)
                least = MIN(least, exits[graph.targets[edge]]);
        }
        for (int i = components.first[c]; i < components.first[c + 1]; i++)
            exits[components.nodes[i]] = least;
    }
    return exits;
}

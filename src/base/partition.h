/* Disjoint sets of the numbers from 0, as an array in which each leads to its set's lowest. */
#pragma once

#include <glib.h>

/* Each number on its own. The caller frees it. */
static inline int *wsc_partition_new(int count) {
    int *leaders = g_new(int, count);
    for (int i = 0; i < count; i++)
        leaders[i] = i;
    return leaders;
}

static inline int wsc_partition_leader(int *leaders, int member) {
    while (leaders[member] != member) {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    return member;
}

static inline void wsc_partition_join(int *leaders, int one, int other) {
    one = wsc_partition_leader(leaders, one);
    other = wsc_partition_leader(leaders, other);
    leaders[MAX(one, other)] = MIN(one, other);
}

/* Backups alone never lift a floor out of a cycle that costs nothing, although only plans that end
 * count. But such a plan must sooner or later take some way out. */
#pragma once

#include <glib.h>

/* Places are added in order. A passage leads from the last place to any place. */
typedef struct {
    GArray *exits, *first, *targets;
} WscTraps;

WscTraps wsc_traps_new(void);
void wsc_traps_clear(WscTraps *traps);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscTraps, wsc_traps_clear)

void wsc_traps_add_place(WscTraps *traps);
void wsc_traps_add_exit(WscTraps *traps, double floor);
void wsc_traps_add_passage(WscTraps *traps, int place);

/* For each place, the cheapest exit that passages lead to: a floor for that place. Infinite where
 * there is none. It lasts as long as the traps. */
const double *wsc_traps_escape(WscTraps *traps);

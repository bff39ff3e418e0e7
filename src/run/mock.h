/* A server inside the process that plays a world's services. */
#pragma once

#include "scenario/world.h"

#include <event2/event.h>

typedef struct WscMock WscMock;
/* The world as one run meets it: its era, its true state and its own random numbers. */
typedef struct WscMockRun WscMockRun;

/* world_path may be NULL. Listens on a free loopback port. NULL after errors. */
WscMock *wsc_mock_new(struct event_base *base, const WscScenario *scenario, const char *world_path,
                      uint64_t seed, WscDiags *diags);
void wsc_mock_free(WscMock *mock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscMock, wsc_mock_free)

const char *wsc_mock_url(const WscMock *mock);

/* Runs count from 0; a seed and a number give the same run, whatever runs beside it. inputs are
 * resolved ones. NULL after errors. */
WscMockRun *wsc_mock_run_new(WscMock *mock, int64_t number, json_object *inputs, WscDiags *diags);
void wsc_mock_run_free(WscMockRun *run);

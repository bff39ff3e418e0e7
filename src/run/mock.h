/* A server inside the process that plays a world's services. It plays time too: a call reports the
 * world's latency, and nothing waits for that, for a delay, a back-off or a rate. */
#pragma once

#include "run/machine.h"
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

/* The rest is for the calls. A run makes one at a time. */

#define WSC_MOCK_HEADER "Wsc-Mock-Run"

/* Draws what the next call will come to. Returns the value of WSC_MOCK_HEADER for its tries; NULL
 * if the service is to be out of reach, or for a local decision that is to fail. */
const char *wsc_mock_run_begin(WscMockRun *run, int service, const WscScope *scope);
/* The name of the outcome that was drawn, if the mock has no reply that gives it; else NULL. */
const char *wsc_mock_run_underived(const WscMockRun *run);
/* Moves the true state on by the call's result, and gives that the world's latency and bill. */
void wsc_mock_run_end(WscMockRun *run, WscCallResult *result);
/* The method itself, or POST for one that the server cannot parse. */
const char *wsc_mock_method(const char *method);

/* Drives the run machine against a world, with no network and on a clock of its own. */
#pragma once

#include "run/machine.h"
#include "run/recording.h"
#include "scenario/world.h"

typedef struct {
    double cost; /* with give_up and the price of time */
    bool reached_goal, wound_down;
    int calls, exploring_calls;
    int unrecorded_calls;  /* requests of a recorded run whose outcome had to be drawn */
    double predicted_cost; /* what the learner expected at the start, or NAN */
    double regret;         /* NAN for a recorded run, whose true odds are unknown */
} WscSimulatedRun;

typedef struct WscSimulator WscSimulator;

/* All are borrowed. The advisor needs whole_plans. */
WscSimulator *wsc_simulator_new(WscAdvisor *advisor, const WscWorld *world,
                                const WscAdvisorSettings *settings, int max_calls);
void wsc_simulator_free(WscSimulator *simulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscSimulator, wsc_simulator_free)

/* Plays the next run. What script does not record is drawn from the world, so it may hold nothing
 * but inputs. lessons may be NULL. False after errors. */
bool wsc_simulator_play(WscSimulator *simulator, const WscRecordedRun *script, GString *lessons,
                        WscSimulatedRun *result, WscDiags *diags);

/* After a run: fills in, for each service, how far what has been learned is from the truth. */
void wsc_simulator_divergences(WscSimulator *simulator, double *bits);

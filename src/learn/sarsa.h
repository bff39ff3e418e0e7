/* b-SARSA(lambda), as in equations 4 and 5 of Wang et al., with costs for negative rewards.
 *
 * A state is a position, with each chance of its belief rounded, and the inputs under learn_by. The
 * experience holds how far each value has moved from its start. That start is what the stated
 * figures imply: the cost of the stated plan for its own next call, and that plus a wasted call for
 * any other. So an empty table follows the stated plan. */
#pragma once

#include "learn/pilot.h"

/* What is known of the state that a run is in. */
typedef struct {
    uint64_t key;
    double stated_cost;
    int stated_service;
} WscSarsaState;

/* One run's traces. All zeros is an empty one. */
typedef struct {
    WscProblem *problem;
    GArray *traces;
    WscSarsaState state;
    bool knows_state;
    bool awaits_update; /* a call has been made, and the next is not yet chosen */
    double last_value, last_cost;
    int free_calls; /* in a row */
} WscEpisode;

/* It borrows the problem. */
void wsc_episode_start(WscEpisode *episode, WscProblem *problem);
void wsc_episode_clear(WscEpisode *episode);

/* Epsilon-greedy. Where the table says to give up, the pilot has the last word, so that an outage
 * cannot teach it to stop trying. Fails only if planning does. */
bool wsc_episode_choose(WscEpisode *episode, WscPilot *pilot, const WscPosition *position,
                        double now, WscAdvice *advice, WscDiags *diags);
/* Before the position moves on, for the call that is about to be counted. */
void wsc_episode_call(WscEpisode *episode, const WscPosition *position, int service);
/* What that call cost, with the price of its time. */
void wsc_episode_pay(WscEpisode *episode, double cost);
/* Puts the run's updates into the experience and the log, which may be NULL. */
void wsc_episode_finish(WscEpisode *episode, GString *log);

/* The greedy policy. From states that it never met, and where it would give up, it is the plan of
 * the fallback chart. NULL after errors. */
WscPlan *wsc_sarsa_plan(WscProblem *problem, WscChart *fallback, WscDiags *diags);

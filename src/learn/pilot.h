/* Chooses the calls of one run.
 *
 * It follows the best plan and, beside it, the venture's plan if there is one. Where they differ,
 * the venture's call is made and marked as exploring, unless it is to a service that must not be
 * explored or the venture has given up on the goal. Where the best plan has given up on the goal,
 * the hopeful one takes its place. */
#pragma once

#include "learn/problem.h"

typedef struct {
    WscRoute *route; /* NULL: plan again from the run's position */
    int node;
} WscCursor;

typedef struct {
    WscProblem *problem;
    WscOutlook outlook;
    WscCursor best, venture;
    double predicted_cost; /* of the best plan at the start, or NAN */
    bool hoping;           /* best is on the hopeful chart */
    bool launched;         /* it has chosen before */
} WscPilot;

typedef struct {
    int service; /* WSC_NONE to end the run */
    bool exploring;
} WscAdvice;

/* pilot is zeros, or one that has been used. It borrows the problem. */
void wsc_pilot_start(WscPilot *pilot, WscProblem *problem);
void wsc_pilot_clear(WscPilot *pilot);

/* Fails only if planning does. */
bool wsc_pilot_choose(WscPilot *pilot, const WscPosition *position, double now, WscAdvice *advice,
                      WscDiags *diags);
/* After any call, chosen or not. */
void wsc_pilot_follow(WscPilot *pilot, int service, int outcome);
/* After the position has changed in a way that no plan foresaw. It explores no more. */
void wsc_pilot_replan(WscPilot *pilot);

/* Where the last choice came from; its route may be NULL. */
WscCursor wsc_pilot_course(const WscPilot *pilot);

#include "learn/pilot.h"

#include "plan/check.h"

#include <math.h>

static void drop(WscCursor *cursor) {
    g_clear_pointer(&cursor->route, wsc_route_unref);
    cursor->node = 0;
}

static void end_venture(WscPilot *pilot) {
    drop(&pilot->venture);
    g_clear_pointer(&pilot->outlook.venture, wsc_chart_unref);
}

void wsc_pilot_replan(WscPilot *pilot) {
    drop(&pilot->best);
    end_venture(pilot);
    pilot->launched = true;
}

void wsc_pilot_clear(WscPilot *pilot) {
    wsc_pilot_replan(pilot);
    wsc_outlook_clear(&pilot->outlook);
}

void wsc_pilot_start(WscPilot *pilot, WscProblem *problem) {
    wsc_pilot_clear(pilot);
    *pilot = (WscPilot){.problem = problem, .predicted_cost = NAN};
    wsc_problem_outlook(problem, &pilot->outlook);
    if (problem->frozen)
        pilot->best.route = wsc_route_ref(problem->frozen);
}

static int service_at(const WscCursor *cursor) {
    return cursor->route->plan->nodes[cursor->node].service;
}

static bool is_resigned(const WscCursor *cursor) {
    return cursor->route->resigned[cursor->node];
}

static bool find_route(WscCursor *cursor, WscChart *chart, const WscPosition *position,
                       WscDiags *diags) {
    if (cursor->route && !wsc_plan_is_open(cursor->route->plan, cursor->node))
        return true;
    drop(cursor);
    WscRoute *route = wsc_chart_route(chart, position, diags);
    if (route)
        cursor->route = wsc_route_ref(route);
    return route != NULL;
}

static bool find_best(WscPilot *pilot, const WscPosition *position, WscDiags *diags) {
    const WscOutlook *outlook = &pilot->outlook;
    if (!find_route(&pilot->best, pilot->hoping ? outlook->hopeful : outlook->best, position,
                    diags))
        return false;
    if (pilot->hoping || !outlook->hopeful || !is_resigned(&pilot->best) ||
        pilot->best.route == pilot->problem->frozen || !wsc_position_allows_any(position))
        return true;
    pilot->hoping = true;
    drop(&pilot->best);
    return find_route(&pilot->best, outlook->hopeful, position, diags);
}

static bool consider_venture(WscPilot *pilot, const WscPosition *position, WscAdvice *advice,
                             WscDiags *diags) {
    if (!find_route(&pilot->venture, pilot->outlook.venture, position, diags))
        return false;
    int service = service_at(&pilot->venture);
    if (service == advice->service)
        return true;
    /* To probe a service that was down is to call it on its merits, so explore does not bar it. */
    bool explore = service != WSC_NONE && position->model->scenario->services[service].explore;
    if (is_resigned(&pilot->venture) || service == WSC_NONE ||
        !(explore || wsc_student_outage(pilot->problem->student, service)))
        end_venture(pilot);
    else
        *advice = (WscAdvice){service, explore};
    return true;
}

bool wsc_pilot_choose(WscPilot *pilot, const WscPosition *position, double now, WscAdvice *advice,
                      WscDiags *diags) {
    WscStudent *student = pilot->problem->student;
    if (!find_best(pilot, position, diags))
        return false;
    if (!pilot->launched && position->calls == 0 && !pilot->problem->frozen) {
        pilot->predicted_cost = pilot->best.route->expected_cost;
        pilot->outlook.venture = wsc_problem_venture(pilot->problem, now);
    }
    pilot->launched = true;

    *advice = (WscAdvice){service_at(&pilot->best), false};
    if (pilot->problem->frozen && advice->service != WSC_NONE &&
        !wsc_position_allows(position, advice->service))
        return wsc_plan_refuse_call(position->model->scenario, advice->service, WSC_NOWHERE, diags);
    if (pilot->outlook.venture && !consider_venture(pilot, position, advice, diags))
        return false;
    if (pilot->outlook.best != pilot->outlook.usual && advice->service != WSC_NONE &&
        wsc_student_outage(student, advice->service))
        student->probed[advice->service] = (WscMoment){student->experience->runs, now};
    return true;
}

static void follow(WscCursor *cursor, int service, int outcome) {
    if (cursor->route && service_at(cursor) == service)
        cursor->node = wsc_plan_next(cursor->route->plan, cursor->node, outcome);
    else
        drop(cursor);
}

void wsc_pilot_follow(WscPilot *pilot, int service, int outcome) {
    follow(&pilot->best, service, outcome);
    follow(&pilot->venture, service, outcome);
}

WscCursor wsc_pilot_course(const WscPilot *pilot) {
    return pilot->venture.route ? pilot->venture : pilot->best;
}

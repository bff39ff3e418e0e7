/* How a service's outcomes divide the replies among them. */
#include "check/parts.h"

#include "run/call/uses.h"
#include "run/example.h"

#include <string.h>

/* Bounds on the work: the first answers of a group, and the first outcomes of a scenario. */
enum { COMPARED = 64, DERIVED_EXAMPLES = 1000 };

static bool reads_run_data(const WscExpr *expr) {
    return wsc_expr_reads(expr, "input") || wsc_expr_reads(expr, "saved");
}

static bool same_expr(const WscExpr *a, const WscExpr *b) {
    if (a->kind != b->kind || a->operand_count != b->operand_count ||
        g_strcmp0(a->text, b->text) != 0 || !json_object_equal(a->value, b->value))
        return false;
    for (int i = 0; i < a->operand_count; i++)
        if (!same_expr(a->operands[i], b->operands[i]))
            return false;
    return true;
}

/* An outcome without a match leaves only other statuses and SOAP faults. */
static bool hides(const WscService *service, const WscAnswer *earlier, const WscAnswer *later) {
    if (!earlier->match)
        return !later->match ||
               (!wsc_expr_reads(later->match, "status") && !service->request->soap.wsdl);
    return later->match && same_expr(earlier->match, later->match);
}

static void check_order(const WscService *service, const WscGroup *group, WscDiags *diags) {
    for (int later = 1; later < group->answer_count; later++) {
        const WscAnswer *answer = &group->answers[later];
        for (int earlier = 0; earlier < MIN(later, COMPARED); earlier++) {
            const WscAnswer *first = &group->answers[earlier];
            if (!hides(service, first, answer))
                continue;
            wsc_warn(diags, answer->place, "no reply of %s is '%s', since '%s' takes it first",
                     service->name, answer->name, first->name);
            wsc_hint(diags, first->match ? "the two have the same match"
                                         : "an outcome without a match takes any 2xx reply: give "
                                           "it a match, or list it last");
            break;
        }
    }
}

static bool find_status_as_text(const WscExpr *expr, void *diags) {
    bool compares = expr->kind == WSC_EXPR_EQUAL || expr->kind == WSC_EXPR_UNEQUAL;
    if (!compares || !wsc_expr_is_name(expr->operands[0], "status"))
        return true;
    const WscExpr *other = expr->operands[1];
    if (other->kind == WSC_EXPR_LITERAL && !wsc_json_is_number_text(other->text)) {
        wsc_warn(diags, expr->place, "status is the HTTP status, a number, and never '%s'",
                 other->text);
        wsc_hint(diags, "for a field of the reply, type body.status");
    }
    return false;
}

static bool takes_status(const WscExpr *match, int status) {
    WscReplyView reply = {.status = status, .text = ""};
    bool takes = wsc_expr_holds(match, &(WscScope){.reply = &reply});
    wsc_reply_view_clear(&reply);
    return takes;
}

/* status != 200 takes a proxy's 504 for a refusal, and the run goes on to pay someone else. */
static void check_doubt_is_kept(const WscService *service, const WscAnswer *answer,
                                WscDiags *diags) {
    if (service->effects == WSC_NO_EFFECTS || !wsc_expr_reads(answer->match, "status") ||
        reads_run_data(answer->match) || !takes_status(answer->match, 504) ||
        !takes_status(answer->match, 400))
        return;
    wsc_warn(diags, answer->match->place,
             "this takes a 504 for '%s', though %s may then have been carried out", answer->name,
             service->name);
    wsc_hint(diags, "name the statuses that mean it, so that others leave the call in doubt");
}

/* Whether the reply alone decides between a group's first answers. */
static bool is_decided_by_reply(const WscGroup *group, int count) {
    for (int i = 0; i < count; i++)
        if (reads_run_data(group->answers[i].match))
            return false;
    return true;
}

static void check_example(const WscService *service, const WscGroup *group, int number,
                          WscDiags *diags) {
    const WscAnswer *answer = &group->answers[number];
    const WscExample *example = answer->example;
    /* An example speaks for its own group, as if the service had no other. */
    g_autofree const WscAnswer **answers = g_new(const WscAnswer *, group->answer_count);
    g_autofree WscOutcome *outcomes = g_new(WscOutcome, group->answer_count);
    for (int i = 0; i < group->answer_count; i++) {
        answers[i] = &group->answers[i];
        outcomes[i] = (WscOutcome){.answer_count = 1, .answers = &answers[i]};
    }
    WscService alone = *service;
    alone.group_count = 1;
    alone.groups = group;
    alone.outcomes = outcomes;
    WscVerdict verdict = wsc_example_classify(&alone, example, &(WscScope){0});
    json_object_put(verdict.saved);
    const WscAnswer *taker =
        verdict.outcome == WSC_NONE ? verdict.matched : answers[verdict.outcome];
    bool is_for_others = !taker && service->group_count > 1 && example->status >= 300;
    if (verdict.outcome == number || is_for_others ||
        (taker == answer && reads_run_data(verdict.lacking->expr)))
        return;
    wsc_error(diags, example->place, "this example does not match its outcome '%s'", answer->name);
    if (taker == answer)
        wsc_hint(diags, "it lacks the value to save as %s", verdict.lacking->name);
    else if (taker)
        wsc_hint(diags, "the outcome '%s' takes it", taker->name);
    else if (example->status >= 300 && !wsc_expr_reads(answer->match, "status"))
        wsc_hint(diags, "a reply outside 2xx needs a match that reads status");
}

static bool is_self_contained(const WscGroup *group) {
    for (int a = 0; a < group->answer_count; a++)
        for (int i = 0; i < group->answers[a].save_count; i++)
            if (reads_run_data(group->answers[a].saves[i].expr))
                return false;
    return is_decided_by_reply(group, group->answer_count);
}

static void check_mock(const WscScenario *scenario, const WscService *service, int *tries_left,
                       WscDiags *diags) {
    for (int g = 0; g < service->group_count; g++)
        if (!is_self_contained(&service->groups[g]))
            return;
    g_autoptr(WscArena) arena = wsc_arena_new();
    for (int o = 0; o < service->declared_count && --*tries_left >= 0; o++) {
        WscExample example;
        if (wsc_example_for(scenario, service, o, &(WscScope){0}, arena, &example))
            continue;
        wsc_note(diags, service->outcomes[o].answers[0]->place,
                 "--mock finds no reply of %s that gives '%s'", service->name,
                 service->outcomes[o].name);
        wsc_hint(diags, "if there is one, show it: example: {status: 200, body: ...}");
        return;
    }
}

static void check_group(const WscService *service, const WscGroup *group, WscDiags *diags) {
    check_order(service, group, diags);
    for (int a = 0; a < group->answer_count; a++) {
        wsc_expr_walk(group->answers[a].match, find_status_as_text, diags);
        check_doubt_is_kept(service, &group->answers[a], diags);
        if (group->answers[a].example && a < COMPARED && is_decided_by_reply(group, a + 1))
            check_example(service, group, a, diags);
    }
}

static void check_local_saves(const WscService *service, WscDiags *diags) {
    const WscAnswer *answer = service->groups->answers;
    for (int i = 0; i < answer->save_count; i++)
        if (wsc_expr_reads_reply(answer->saves[i].expr))
            wsc_warn(diags, answer->saves[i].expr->place,
                     "%s has no request, so there is no reply to save %s from", service->name,
                     answer->saves[i].name);
}

void wsc_check_replies(const WscScenario *scenario, WscDiags *diags) {
    int tries_left = DERIVED_EXAMPLES;
    for (int s = 0; s < scenario->service_count; s++) {
        const WscService *service = &scenario->services[s];
        if (!service->request) {
            check_local_saves(service, diags);
            continue;
        }
        size_t findings = wsc_diags_count(diags);
        for (int g = 0; g < service->group_count; g++)
            check_group(service, &service->groups[g], diags);
        if (wsc_diags_count(diags) == findings && tries_left > 0)
            check_mock(scenario, service, &tries_left, diags);
        if (service->latency >= service->timeout)
            wsc_warn(diags, service->place, "the latency of %s is not below its timeout",
                     service->name);
    }
}

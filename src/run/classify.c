#include "run/classify.h"

#include "run/call/soap.h"
#include "run/call/uses.h"

#include <math.h>

/* Why outcomes may take a reply. */
typedef enum { UNWELCOME, FOR_ITS_FAULT, FOR_ITS_STATUS, AS_A_SUCCESS } Welcome;

static bool finds_something(const WscExpr *match, const WscScope *scope) {
    WscScope empty = *scope;
    empty.reply = &(WscReplyView){.status = scope->reply->status, .text = ""};
    return wsc_expr_holds(match, scope) && !wsc_expr_holds(match, &empty);
}

static Welcome group_welcome(const WscGroup *group, const WscScope *scope, bool is_fault) {
    Welcome welcome = UNWELCOME;
    for (int i = 0; i < group->answer_count; i++) {
        const WscExpr *match = group->answers[i].match;
        if (wsc_expr_reads(match, "status") && wsc_expr_holds(match, scope))
            return FOR_ITS_STATUS;
        if (is_fault && match && finds_something(match, scope))
            welcome = FOR_ITS_FAULT;
    }
    return welcome;
}

/* Where another group has asked for the reply, this one reads it like a success. */
static bool takes(const WscExpr *match, const WscScope *scope, Welcome welcome) {
    if (!match)
        return welcome == AS_A_SUCCESS || welcome == UNWELCOME;
    return welcome == FOR_ITS_FAULT ? finds_something(match, scope) : wsc_expr_holds(match, scope);
}

static int first_answer(const WscGroup *group, const WscScope *scope, Welcome welcome) {
    for (int i = 0; i < group->answer_count; i++)
        if (takes(group->answers[i].match, scope, welcome))
            return i;
    return WSC_NONE;
}

static int matched_outcome(const WscService *service, const WscScope *scope) {
    bool is_fault = service->request->soap.wsdl && wsc_soap_fault(scope->reply);
    bool is_success = scope->reply->status / 100 == 2 && !is_fault;
    bool is_welcome = false;
    int outcome = 0;
    for (int i = 0; i < service->group_count; i++) {
        const WscGroup *group = &service->groups[i];
        Welcome welcome = is_success ? AS_A_SUCCESS : group_welcome(group, scope, is_fault);
        int answer = first_answer(group, scope, welcome);
        if (answer == WSC_NONE)
            return WSC_NONE;
        is_welcome = is_welcome || welcome != UNWELCOME;
        outcome = outcome * group->answer_count + answer;
    }
    return is_welcome ? outcome : WSC_NONE;
}

/* Returns the first value that the reply lacks, or NULL. A null is a value only after `??`. */
static const WscSave *save_values(const WscAnswer *answer, const WscScope *scope,
                                  json_object **saved) {
    for (int i = 0; i < answer->save_count; i++) {
        const WscSave *save = &answer->saves[i];
        WscValue value = wsc_expr_eval(save->expr, scope);
        bool has_value = value.json || (value.present && save->expr->kind == WSC_EXPR_OTHERWISE);
        if (!has_value && scope->reply && wsc_expr_reads_reply(save->expr))
            return save;
        *saved = *saved ? *saved : json_object_new_object();
        json_object_object_add(*saved, save->name, value.json);
    }
    return NULL;
}

WscVerdict wsc_classify(const WscService *service, const WscScope *scope) {
    WscVerdict verdict = {.outcome = scope->reply ? matched_outcome(service, scope) : 0,
                          .billed = NAN};
    if (verdict.outcome == WSC_NONE)
        return verdict;
    const WscOutcome *outcome = &service->outcomes[verdict.outcome];
    for (int i = 0; i < outcome->answer_count; i++) {
        const WscAnswer *answer = outcome->answers[i];
        const WscSave *lacking = save_values(answer, scope, &verdict.saved);
        if (lacking) {
            json_object_put(verdict.saved);
            return (WscVerdict){
                .outcome = WSC_NONE, .billed = NAN, .matched = answer, .lacking = lacking};
        }
        double billed = 0;
        if (answer->billed && wsc_expr_number(answer->billed, scope, &billed) && billed >= 0 &&
            isfinite(billed))
            verdict.billed = isnan(verdict.billed) ? billed : verdict.billed + billed;
    }
    return verdict;
}

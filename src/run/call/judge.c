#include "run/call/judge.h"

#include "run/call/soap.h"

#include <math.h>
#include <string.h>

/* Far more than is ever shown, so that a secret is hidden whole before the text is cut. */
enum { QUOTED_BYTES = 128 * 1024 };

static char *describe(const WscService *service, const WscHttpReply *reply, WscReplyView *view,
                      const WscVerdict *verdict) {
    if (verdict->lacking)
        return g_strdup_printf("the reply matches '%s' but has no value to save as %s",
                               verdict->matched->name, verdict->lacking->name);
    xmlNode *fault = service->request->soap.wsdl ? wsc_soap_fault(view) : NULL;
    if (fault)
        return wsc_soap_fault_text(fault);
    g_autofree char *location =
        reply->status / 100 == 3 ? wsc_http_reply_header(reply, "location") : NULL;
    if (location)
        return g_strdup_printf("HTTP %d: redirects are not followed, and this one leads to %s",
                               reply->status, location);
    return g_strdup_printf("HTTP %d%s%s%.*s", reply->status,
                           reply->status / 100 == 2 ? " matches no outcome" : "",
                           *reply->body ? ": " : "", QUOTED_BYTES, reply->body);
}

WscJudgement wsc_judge(const WscService *service, const WscHttpReply *reply, const WscScope *scope,
                       bool doubt) {
    WscJudgement judgement = {.verdict = {.outcome = WSC_NONE, .billed = NAN}};
    bool may_have_acted = reply->sent;
    if (reply->fault) {
        judgement.problem = g_strdup(reply->fault);
        judgement.may_repeat = !reply->lasting;
    } else if (doubt && reply->status == 409) {
        judgement.problem =
            g_strdup("HTTP 409: the conflict may be with an earlier try of this call");
    } else {
        judgement.verdict = wsc_classify(service, scope);
        if (judgement.verdict.outcome != WSC_NONE)
            return judgement;
        judgement.problem = describe(service, reply, scope->reply, &judgement.verdict);
        judgement.may_repeat = wsc_status_may_pass(reply->status);
        judgement.input_fault =
            !doubt && !judgement.verdict.matched && (reply->status == 400 || reply->status == 422);
        may_have_acted = reply->status / 100 != 4;
    }
    judgement.doubt = doubt || (may_have_acted && service->effects != WSC_NO_EFFECTS);
    if (judgement.doubt && service->effects == WSC_UNSAFE)
        judgement.may_repeat = false;
    return judgement;
}

#include "run/call/uses.h"

static void walk_fields(WscFields fields, WscExprVisitor *visit, void *data) {
    for (int i = 0; i < fields.count; i++)
        wsc_template_walk(fields.items[i].value, visit, data);
}

void wsc_request_walk(const WscRequest *request, WscExprVisitor *visit, void *data) {
    if (!request)
        return;
    const WscAuth *auth = &request->auth;
    const WscTls *tls = &request->tls;
    const WscTemplate *const templates[] = {
        request->url,    request->text,   auth->user,       auth->password,      auth->token,
        auth->token_url, auth->client_id, auth->scope,      auth->client_secret, tls->ca,
        tls->cert,       tls->key,        tls->key_password};
    for (size_t i = 0; i < G_N_ELEMENTS(templates); i++)
        wsc_template_walk(templates[i], visit, data);
    walk_fields(request->query, visit, data);
    walk_fields(request->headers, visit, data);
    walk_fields(request->form, visit, data);
    wsc_json_template_walk(request->json, visit, data);
}

void wsc_answers_walk(const WscService *service, WscExprVisitor *visit, void *data) {
    for (int group = 0; group < service->group_count; group++) {
        for (int i = 0; i < service->groups[group].answer_count; i++) {
            const WscAnswer *answer = &service->groups[group].answers[i];
            wsc_expr_walk(answer->match, visit, data);
            wsc_expr_walk(answer->billed, visit, data);
            for (int save = 0; save < answer->save_count; save++)
                wsc_expr_walk(answer->saves[save].expr, visit, data);
        }
    }
}

void wsc_uses_walk(const WscScenario *scenario, WscExprVisitor *visit, void *data) {
    for (int i = 0; i < scenario->service_count; i++) {
        wsc_request_walk(scenario->services[i].request, visit, data);
        wsc_answers_walk(&scenario->services[i], visit, data);
    }
    wsc_template_walk(scenario->id, visit, data);
    wsc_json_template_walk(scenario->output, visit, data);
}

bool wsc_expr_reads_reply(const WscExpr *expr) {
    static const char *const names[] = {"status", "headers", "text", "body", NULL};
    for (int i = 0; i < expr->operand_count; i++)
        if (wsc_expr_reads_reply(expr->operands[i]))
            return true;
    return expr->kind == WSC_EXPR_XPATH ||
           (expr->kind == WSC_EXPR_NAME && g_strv_contains(names, expr->text));
}

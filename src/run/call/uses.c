#include "run/call/uses.h"

typedef struct {
    WscExprVisitor *visit;
    void *data;
} Walk;

static void walk_template(const WscTemplate *template, void *data) {
    const Walk *walk = data;
    wsc_template_walk(template, walk->visit, walk->data);
}

static void walk_request(const WscRequest *request, WscExprVisitor *visit, void *data) {
    if (request)
        wsc_request_templates(request, walk_template, &(Walk){visit, data});
}

static void walk_answers(const WscService *service, WscExprVisitor *visit, void *data) {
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

typedef struct {
    const char *name;
    bool found;
} Search;

static bool look_for_name(const WscExpr *expr, void *data) {
    Search *search = data;
    search->found = search->found || wsc_expr_reads(expr, search->name);
    return false;
}

bool wsc_answers_read(const WscService *service, const char *name) {
    Search search = {name, false};
    walk_answers(service, look_for_name, &search);
    return search.found;
}

void wsc_uses_walk(const WscScenario *scenario, WscExprVisitor *visit, void *data) {
    for (int i = 0; i < scenario->service_count; i++) {
        if (scenario->services[i].calls == 0)
            continue;
        walk_request(scenario->services[i].request, visit, data);
        walk_answers(&scenario->services[i], visit, data);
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

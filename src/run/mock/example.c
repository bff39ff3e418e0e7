/* A reply is found by repair: make the wanted match hold, the earlier ones fail and the saved
 * values exist, until the real classifier agrees. The first attempt takes the plainest choices, and
 * later ones draw them. */
#include "run/example.h"

#include "run/call/uses.h"
#include "run/mock/draft.h"

#include <string.h>

enum { ATTEMPTS = 200, REPAIRS = 4 };

WscVerdict wsc_example_classify(const WscService *service, const WscExample *example,
                                const WscScope *scope) {
    const char *body = example->body ? example->body : "";
    WscReplyView view = {.status = example->status,
                         .headers = example->headers,
                         .text = body,
                         .length = strlen(body)};
    WscScope with_reply = *scope;
    with_reply.reply = &view;
    WscVerdict verdict = wsc_classify(service, &with_reply);
    wsc_reply_view_clear(&view);
    return verdict;
}

typedef struct {
    WscDraft *draft;
    const WscSave *save;
    WscArena *arena;
} Saving;

/* saved.NAME.a[0] as a path into the reply; NULL for any other expression. */
static const WscExpr *in_reply(const Saving *saving, const WscExpr *use) {
    if (g_strcmp0(wsc_expr_member_of(use, "saved"), saving->save->name) == 0)
        return saving->save->expr;
    bool leads_on =
        use->kind == WSC_EXPR_FIELD || use->kind == WSC_EXPR_INDEX || use->kind == WSC_EXPR_JSON;
    const WscExpr *whole = leads_on ? in_reply(saving, use->operands[0]) : NULL;
    if (!whole)
        return NULL;
    WscExpr *copy = wsc_arena_copy(saving->arena, use, sizeof *use);
    copy->operands =
        wsc_arena_copy(saving->arena, use->operands, use->operand_count * sizeof(WscExpr *));
    copy->operands[0] = (WscExpr *)whole;
    return copy;
}

static void supply_text(WscDraft *draft, const WscExpr *expr, const char *name) {
    g_autofree char *text = g_strconcat("mock-", name, NULL);
    wsc_draft_supply(draft, expr, text);
}

static bool takes_numbers(const WscExpr *expr) {
    if (expr->kind == WSC_EXPR_ADD)
        return !json_object_is_type(expr->operands[0]->value, json_type_string) &&
               !json_object_is_type(expr->operands[1]->value, json_type_string);
    return (expr->kind >= WSC_EXPR_LESS && expr->kind <= WSC_EXPR_GREATER_EQUAL) ||
           (expr->kind >= WSC_EXPR_NEGATE && expr->kind <= WSC_EXPR_DIVIDE) ||
           expr->kind == WSC_EXPR_NUMBER;
}

/* Gives a saved value the members, and the type, that its later uses need. */
static bool suit_use(const WscExpr *use, void *data) {
    const Saving *saving = data;
    const WscExpr *path = in_reply(saving, use);
    if (path && path != saving->save->expr)
        supply_text(saving->draft, path, use->text ? use->text : saving->save->name);
    for (int i = 0; takes_numbers(use) && i < use->operand_count; i++) {
        const WscExpr *operand = in_reply(saving, use->operands[i]);
        if (operand)
            wsc_draft_supply(saving->draft, operand, NULL);
    }
    return !path;
}

static void supply_values(WscDraft *draft, const WscScenario *scenario, const WscAnswer *answer,
                          bool optional_too) {
    g_autoptr(WscArena) arena = wsc_arena_new();
    for (int i = 0; i < answer->save_count; i++) {
        WscSave save = answer->saves[i];
        while (optional_too && save.expr->kind == WSC_EXPR_OTHERWISE)
            save.expr = save.expr->operands[0];
        if (optional_too)
            wsc_uses_walk(scenario, suit_use, &(Saving){draft, &save, arena});
        supply_text(draft, save.expr, save.name);
    }
    if (answer->billed && optional_too)
        wsc_draft_supply(draft, answer->billed, NULL);
}

static void repair(WscDraft *draft, const WscScenario *scenario, const WscService *service,
                   const WscOutcome *outcome, bool is_first) {
    for (int group = 0; group < outcome->answer_count; group++) {
        const WscAnswer *wanted = outcome->answers[group];
        if (wanted->match)
            wsc_draft_make(draft, wanted->match, true);
        const WscGroup *rivals = &service->groups[group];
        for (int i = 0; i < rivals->answer_count && &rivals->answers[i] != wanted; i++)
            if (rivals->answers[i].match)
                wsc_draft_make(draft, rivals->answers[i].match, false);
    }
    for (int group = 0; group < outcome->answer_count; group++)
        supply_values(draft, scenario, outcome->answers[group], is_first);
}

static bool gives(WscVerdict verdict, int outcome) {
    json_object_put(verdict.saved);
    return verdict.outcome == outcome;
}

/* With groups, the file's examples each cover a part of the reply. */
static void take_examples(WscDraft *draft, const WscOutcome *outcome) {
    for (int i = 0; i < outcome->answer_count; i++) {
        const WscExample *example = outcome->answers[i]->example;
        if (example)
            wsc_draft_merge(draft, example->status, example->headers, example->body);
    }
}

bool wsc_example_for(const WscScenario *scenario, const WscService *service, int outcome,
                     const WscScope *scope, WscArena *arena, WscExample *example) {
    const WscOutcome *wanted = &service->outcomes[outcome];
    for (int i = 0; i < wanted->answer_count; i++) {
        if (!wanted->answers[i]->example)
            continue;
        *example = *wanted->answers[i]->example;
        bool fits = gives(wsc_example_classify(service, example, scope), outcome);
        if (fits || wanted->answer_count == 1)
            return fits;
    }
    WscRandom random = wsc_random_seeded(0);
    bool found = false;
    for (int attempt = 0; attempt < ATTEMPTS && !found; attempt++) {
        WscDraft draft;
        wsc_draft_init(&draft, scope, service->request->soap.wsdl != NULL,
                       attempt ? &random : NULL);
        take_examples(&draft, wanted);
        for (int round = 0; round < REPAIRS && !found; round++) {
            repair(&draft, scenario, service, wanted, round == 0);
            found = gives(wsc_classify(service, &draft.scope), outcome);
        }
        if (found || attempt == 0)
            *example = (WscExample){
                service->place, draft.view.status,
                wsc_arena_adopt(arena, json_object_get(draft.headers), wsc_json_release),
                wsc_arena_copy(arena, draft.view.text, draft.view.length)};
        wsc_draft_clear(&draft);
    }
    return found;
}

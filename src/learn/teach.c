#include "learn/teach.h"

#include <math.h>
#include <string.h>

static bool key_is_hidden(const WscModel *model, int situation, bool of_odds) {
    const WscSituation *one = &model->situations[situation];
    if (!one->reads_hidden)
        return false;
    for (int s = model->first_situation[one->service]; s < model->first_situation[one->service + 1];
         s++) {
        const WscSituation *other = &model->situations[s];
        if (of_odds ? strcmp(one->odds_key, other->odds_key) != 0
                    : strcmp(one->availability_key, other->availability_key) != 0)
            return true;
    }
    return false;
}

bool wsc_odds_are_hidden(const WscModel *model, int situation) {
    return key_is_hidden(model, situation, true);
}

bool wsc_availability_is_hidden(const WscModel *model, int situation) {
    return key_is_hidden(model, situation, false);
}

WscLesson wsc_call_lesson(const WscModel *model, GStrv contexts, int situation, int outcome,
                          const char **answers) {
    const WscSituation *keys = &model->situations[situation];
    const WscService *service = &model->scenario->services[keys->service];
    WscLesson lesson = {.kind = WSC_LESSON_CALL,
                        .service = service->name,
                        .answers = answers,
                        .context = contexts[situation],
                        .at = NAN,
                        .latency = NAN,
                        .billed = NAN};
    if (!wsc_availability_is_hidden(model, situation))
        lesson.availability_key = keys->availability_key;
    const WscOutcome *seen = &service->outcomes[outcome];
    if (seen->kind != WSC_ANSWERED)
        return lesson;
    if (!wsc_odds_are_hidden(model, situation))
        lesson.odds_key = keys->odds_key;
    lesson.outcome = seen->name;
    lesson.answer_count = seen->answer_count;
    for (int group = 0; group < seen->answer_count; group++)
        answers[group] = seen->answers[group]->name;
    return lesson;
}

typedef struct {
    WscSought sought;
    bool found;
} Search;

static bool look_at(const WscExpr *expr, void *data) {
    Search *search = data;
    if (expr->kind == WSC_EXPR_VARIABLE || expr->kind == WSC_EXPR_IS)
        search->found |= search->sought.variables && search->sought.variables[expr->variable];
    else if (search->sought.input)
        search->found |= g_strcmp0(wsc_expr_member_of(expr, "input"), search->sought.input) == 0;
    return true;
}

bool wsc_amount_reads(const WscAmount *amount, WscSought sought) {
    Search search = {sought, false};
    for (int i = 0; i < amount->case_count; i++) {
        wsc_expr_walk(amount->cases[i].when, look_at, &search);
        wsc_expr_walk(amount->cases[i].value, look_at, &search);
    }
    return search.found;
}

bool wsc_odds_read(const WscService *service, WscSought sought) {
    for (int g = 0; g < service->group_count; g++) {
        for (int a = 0; a < service->groups[g].answer_count; a++) {
            if (wsc_amount_reads(&service->groups[g].answers[a].p, sought))
                return true;
        }
    }
    return false;
}

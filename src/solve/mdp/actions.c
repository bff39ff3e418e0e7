#include "solve/mdp/actions.h"

#include "base/bits.h"
#include "base/interner.h"
#include "model/condition.h"
#include "solve/mdp/oblivion.h"

#include <string.h>

typedef struct {
    WscActions *actions;
    WscArena *arena;
    WscInterner *effects, *guards;
    GString *key;
    GArray *guard_list;
    int *last_service; /* for each guard */
} Compiler;

static void append_word(GString *key, intptr_t word) {
    g_string_append_len(key, (const char *)&word, sizeof word);
}

static bool uses_up(const WscActions *actions, int number, int outcome) {
    const WscService *service = &actions->model->scenario->services[number];
    if (service->calls == 1 || (outcome == service->error && !service->again))
        return true;
    for (int i = 0; i < service->outcomes[outcome].set_count; i++) {
        const WscAssignment *set = &service->outcomes[outcome].sets[i];
        const WscVariableUse *use = &actions->digits->uses[set->variable];
        if (use->own_test && !set->expr && set->value != 0)
            return true;
    }
    return false;
}

static void find_effects(Compiler *compiler, int number) {
    WscActions *actions = compiler->actions;
    const WscService *service = &actions->model->scenario->services[number];
    WscAction *action = &actions->of[number];
    WscEffect *effects = wsc_arena_new0(compiler->arena, WscEffect, service->outcome_count);
    int *effect_of = wsc_arena_new0(compiler->arena, int, service->outcome_count);
    wsc_interner_clear(compiler->effects);
    for (int o = 0; o < service->outcome_count; o++) {
        const WscOutcome *outcome = &service->outcomes[o];
        WscEffect effect = {outcome, uses_up(actions, number, o), outcome->kind == WSC_DOUBTED};
        g_string_truncate(compiler->key, 0);
        append_word(compiler->key, 2 * effect.uses_up + effect.doubted);
        for (int i = 0; i < outcome->set_count; i++) {
            const WscAssignment *set = &outcome->sets[i];
            if (wsc_digits_target(actions->digits, set) == WSC_NONE)
                continue;
            append_word(compiler->key, set->variable);
            append_word(compiler->key, set->value);
            append_word(compiler->key, (intptr_t)set->expr);
        }
        effect_of[o] = wsc_intern(compiler->effects, compiler->key->str, compiler->key->len);
        effects[effect_of[o]] = effect;
        action->wears |= effect.uses_up || service->calls != WSC_UNLIMITED;
    }
    action->effect_count = wsc_interner_count(compiler->effects);
    action->effects = effects;
    action->effect_of = effect_of;
    action->calls = service->calls;
    actions->most_effects = MAX(actions->most_effects, action->effect_count);
}

/* Expressions with the same spelling mean the same. */
static bool spell(const WscExpr *expr, void *key) {
    bool names_variable = expr->kind == WSC_EXPR_IS || expr->kind == WSC_EXPR_VARIABLE;
    int head[] = {expr->kind, expr->operand_count, names_variable ? expr->variable : 0,
                  expr->kind == WSC_EXPR_IS ? expr->index : 0};
    const char *text = expr->kind == WSC_EXPR_LITERAL ? wsc_json_text(expr->value) : expr->text;
    g_string_append_len(key, (const char *)head, sizeof head);
    if (text)
        g_string_append_len(key, text, (gssize)strlen(text) + 1);
    return true;
}

static void join_guard(Compiler *compiler, int service) {
    WscActions *actions = compiler->actions;
    const WscExpr *when = actions->model->scenario->services[service].when;
    WscGuard guard = {0, wsc_arena_new0(compiler->arena, const WscExpr *, wsc_conjunct_count(when)),
                      actions->model->resolves_doubt[service], service};
    g_string_truncate(compiler->key, 0);
    append_word(compiler->key, guard.resolves_doubt);
    for (int i = 0; i < wsc_conjunct_count(when); i++) {
        /* Latches in company trade places, so only the service's usage tells about its own. */
        const WscVariableUse *latch =
            wsc_own_latch(actions->digits->uses, service, wsc_conjunct(when, i));
        if (latch && latch->has_company)
            continue;
        guard.conjuncts[guard.conjunct_count++] = wsc_conjunct(when, i);
        wsc_expr_walk(wsc_conjunct(when, i), spell, compiler->key);
    }
    int number = wsc_intern(compiler->guards, compiler->key->str, compiler->key->len);
    if (number == (int)compiler->guard_list->len)
        g_array_append_val(compiler->guard_list, guard);
    else
        actions->next_service[compiler->last_service[number]] = service;
    compiler->last_service[number] = service;
    actions->next_service[service] = WSC_NONE;
}

WscActions *wsc_actions_new(const WscModel *model, WscArena *arena) {
    int count = model->scenario->service_count;
    WscActions *actions = wsc_arena_new0(arena, WscActions, 1);
    actions->model = model;
    actions->digits = wsc_digits_new(model, arena);
    actions->of = wsc_arena_new0(arena, WscAction, count);
    actions->next_service = wsc_arena_new0(arena, int, count);

    g_autoptr(WscInterner) effects = wsc_interner_new();
    g_autoptr(WscInterner) guards = wsc_interner_new();
    g_autoptr(GString) key = g_string_new(NULL);
    g_autofree int *last_service = g_new(int, count + 1);
    GArray *guard_list = g_array_new(false, false, sizeof(WscGuard));
    Compiler compiler = {actions, arena, effects, guards, key, guard_list, last_service};
    for (int s = 0; s < count; s++) {
        find_effects(&compiler, s);
        join_guard(&compiler, s);
    }
    actions->guard_count = (int)guard_list->len;
    actions->guards = wsc_arena_adopt(arena, g_array_free(guard_list, false), g_free);

    /* Services with one guard are called in the same states, so their usage lies side by side. */
    int bits = 0;
    for (int g = 0; g < actions->guard_count; g++)
        for (int s = actions->guards[g].first_service; s != WSC_NONE; s = actions->next_service[s])
            actions->of[s].usage = wsc_bit_field_next(&bits, MAX(actions->of[s].calls, 1));
    actions->usage_words = wsc_bits_words(bits);
    actions->oblivion = wsc_oblivion_new(actions, arena);
    return actions;
}

int wsc_actions_allowance(const WscActions *actions, const WscPosition *position, int service) {
    const WscExpr *when = actions->model->scenario->services[service].when;
    int used = position->used[service], calls = actions->of[service].calls;
    if (used == WSC_DROPPED)
        return 0;
    for (int i = 0; i < wsc_conjunct_count(when); i++)
        if (wsc_own_latch(actions->digits->uses, service, wsc_conjunct(when, i)) &&
            !wsc_condition_holds(actions->model, wsc_conjunct(when, i), position->values))
            return 0;
    return calls == WSC_UNLIMITED ? WSC_UNLIMITED : MAX(calls - used, 0);
}

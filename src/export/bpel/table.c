/* The table form: the plan is a text with a row for each call, so the activities do not grow with
 * it. A row reads
 *
 *     ;STEP=SERVICE [!effects] [!SECONDS] OUTCOME:STEP ... *:STEP
 */
#include "base/text.h"
#include "export/bpel/direct.h"
#include "export/bpel/forms.h"
#include "export/bpel/relay.h"
#include "export/bpel/slots.h"

/* The table is put together from literals that any engine has room for. */
enum { PIECE_LENGTH = 2500 };

static void append_step(GString *table, const WscPlan *plan, int node) {
    if (plan->nodes[node].service == WSC_NONE)
        g_string_append(table, wsc_ending_name(plan->nodes[node].ending));
    else
        g_string_append_printf(table, "%d", node);
}

static void append_row(GString *table, const WscRoutes *routes, int node) {
    const WscPlan *plan = routes->plan;
    int number = plan->nodes[node].service;
    const WscService *service = &routes->scenario->services[number];
    g_string_append_printf(table, ";%d=%s ", node, routes->labels->services[number]);
    if (routes->of[number].way == WSC_BY_GATEWAY && service->effects != WSC_NO_EFFECTS)
        g_string_append(table, "!effects ");
    if (routes->of[number].way == WSC_BY_GATEWAY && wsc_process_waits(service))
        g_string_append_printf(table, "!%s ", wsc_number(service->delay).text);

    /* A miss and an error mostly lead the same way. */
    int usual = wsc_plan_next(plan, node, MAX(service->error, 0));
    for (int outcome = 0; outcome < service->outcome_count; outcome++) {
        if (wsc_plan_next(plan, node, outcome) == usual)
            continue;
        g_string_append_printf(table, "%s:", routes->labels->outcomes[number][outcome]);
        append_step(table, plan, wsc_plan_next(plan, node, outcome));
        g_string_append_c(table, ' ');
    }
    append_step(g_string_append(table, "*:"), plan, usual);
    g_string_append_c(table, ' ');
}

static WscSlot load_table(const WscRoutes *routes, WscDraft *draft) {
    g_autoptr(GString) table = g_string_new(NULL);
    for (int node = 0; node < routes->plan->node_count; node++)
        if (routes->plan->nodes[node].service != WSC_NONE)
            append_row(table, routes, node);
    g_string_append_c(table, ';');

    wsc_markup_comment(draft->setup,
                       "The plan. A row is ;STEP=SERVICE, then !effects and a pause "
                       "in seconds if it has them, then OUTCOME:STEP for each way on.");
    WscSlot slot = wsc_draft_variable(draft, "plan", "''");
    for (size_t at = 0; at < table->len; at += PIECE_LENGTH)
        wsc_draft_set(draft, draft->setup, slot,
                      wsc_arena_printf(draft->arena, "concat(%s, '%.*s')",
                                       wsc_draft_read(draft, slot), PIECE_LENGTH, table->str + at));
    return slot;
}

static const char *is_marked(WscDraft *draft, const char *row, const char *mark) {
    return wsc_arena_printf(draft->arena, "contains(%s, ' !%s ')", row, mark);
}

static void call_gateway(const WscRoutes *routes, WscDraft *draft, xmlNode *sequence,
                         const char *row, const char *label) {
    g_autoptr(GHashTable) pauses = g_hash_table_new(g_str_hash, g_str_equal);
    xmlNode *pause = NULL;
    bool has_effects = false;
    for (int i = 0; i < routes->scenario->service_count; i++) {
        const WscService *service = &routes->scenario->services[i];
        if (routes->of[i].way != WSC_BY_GATEWAY)
            continue;
        has_effects |= service->effects != WSC_NO_EFFECTS;
        const char *seconds = wsc_arena_printf(draft->arena, "%s", wsc_number(service->delay).text);
        if (wsc_process_waits(service) && g_hash_table_add(pauses, (char *)seconds)) {
            pause = pause ? pause : wsc_draft_choice(draft, sequence, "pause");
            wsc_draft_wait(draft, wsc_draft_branch(draft, pause, is_marked(draft, row, seconds)),
                           NULL, service->delay);
        }
    }
    if (has_effects)
        wsc_bpel_relay_risk(draft,
                            wsc_draft_if(draft, sequence, NULL, is_marked(draft, row, "effects")));
    wsc_bpel_relay_call(draft, sequence, "service", label);
    wsc_draft_set(draft, wsc_draft_activity(draft, sequence, "assign", NULL),
                  wsc_outcome_slot(draft), wsc_draft_read(draft, WSC_REPLY("gw:outcome")));
}

static void call_service(const WscRoutes *routes, WscDraft *draft, xmlNode *sequence,
                         const char *row) {
    const char *label = wsc_arena_printf(draft->arena, "substring-before(%s, ' ')", row);
    xmlNode *choice = NULL;
    for (int i = 0; i < routes->scenario->service_count; i++) {
        if (routes->of[i].way != WSC_BY_ENGINE)
            continue;
        const char *name = routes->labels->services[i];
        choice = choice ? choice : wsc_draft_choice(draft, sequence, "which_service");
        xmlNode *branch = wsc_draft_branch(
            draft, choice, wsc_arena_printf(draft->arena, "%s = '%s'", label, name));
        wsc_bpel_direct_call(routes, draft, wsc_draft_activity(draft, branch, "sequence", name), i);
    }
    if (routes->has_gateway && choice)
        sequence =
            wsc_draft_activity(draft, wsc_draft_branch(draft, choice, NULL), "sequence", NULL);
    if (routes->has_gateway)
        call_gateway(routes, draft, sequence, row, label);
}

const char *wsc_bpel_table_form(const WscRoutes *routes, WscDraft *draft, xmlNode *choice) {
    if (routes->plan->nodes[0].service == WSC_NONE)
        return wsc_ending_name(routes->plan->nodes[0].ending);
    const char *table = wsc_draft_read(draft, load_table(routes, draft));
    const char *step = wsc_draft_read(draft, WSC_STEP);
    xmlNode *branch = wsc_draft_branch(
        draft, choice,
        wsc_arena_printf(draft->arena, "translate(%s, '0123456789', '') = ''", step));
    xmlNode *sequence = wsc_draft_activity(draft, branch, "sequence", "table_step");

    WscSlot row_slot = wsc_draft_variable(draft, "row", "''");
    wsc_draft_set(
        draft, wsc_draft_activity(draft, sequence, "assign", "look_up_row"), row_slot,
        wsc_arena_printf(draft->arena,
                         "substring-before(substring-after(%s, concat(';', %s, '=')), ';')", table,
                         step));
    const char *row = wsc_draft_read(draft, row_slot);
    call_service(routes, draft, sequence, row);

    /* With OUTCOME:STEP added for the step of *, the first entry for the outcome is the one. */
    const char *outcome = wsc_draft_read(draft, wsc_outcome_slot(draft));
    const char *entries = wsc_arena_printf(draft->arena, "concat(%s, %s, substring-after(%s, '*'))",
                                           row, outcome, row);
    wsc_draft_set(
        draft, wsc_draft_activity(draft, sequence, "assign", "look_up_next_step"), WSC_STEP,
        wsc_arena_printf(draft->arena,
                         "substring-before(substring-after(%s, concat(' ', %s, ':')), ' ')",
                         entries, outcome));
    return "0";
}

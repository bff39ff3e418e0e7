#include "export/bpel/process.h"

#include "base/text.h"
#include "export/bpel/forms.h"
#include "export/bpel/relay.h"
#include "export/bpel/slots.h"
#include "export/bpel/standalone.h"
#include "export/caveats.h"

static void introduce(const WscRoutes *routes, WscDraft *draft) {
    wsc_markup_comment(draft->root, "The plan for %s, at an expected cost of %s. Written by wsc.",
                       routes->scenario->name,
                       wsc_rounded(routes->export->solution->expected_cost).text);
    xmlAddPrevSibling(draft->root, draft->root->last);
    wsc_draft_import(draft, "tns", routes->namespace, "process.wsdl");
    for (guint i = 0; i < routes->partners->len; i++) {
        const WscPartner *partner = routes->partners->pdata[i];
        wsc_draft_import(draft, partner->name, partner->wsdl->target_namespace, partner->file);
        wsc_draft_partner(draft, partner->name, partner->name);
    }
}

static void set_up(const WscRoutes *routes, WscDraft *draft) {
    xmlNode *result = wsc_markup_add(wsc_draft_literal(draft, draft->setup, WSC_RESULT(NULL)),
                                     "tns:runResponse", NULL);
    static const char *const FIELDS[] = {"tns:id", "tns:status", "tns:steps", "tns:output",
                                         "tns:problem"};
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        wsc_markup_add(result, FIELDS[i], NULL);
    if (routes->has_gateway)
        wsc_bpel_relay_setup(routes, draft);
    wsc_draft_variable(draft, WSC_STEP.variable, "'begin'");
    wsc_draft_variable(draft, WSC_STEPS.variable, "''");
    wsc_markup_comment(draft->setup, "The status that stands if the run stops short of an ending.");
    wsc_draft_variable(
        draft, WSC_STATUS.variable,
        wsc_arena_printf(draft->arena, "'%s'",
                         wsc_ending_name(wsc_process_first_status(routes->scenario))));
}

static void add_ending(const WscRoutes *routes, WscDraft *draft, xmlNode *choice) {
    xmlNode *branch = wsc_draft_branch(draft, choice, NULL);
    wsc_markup_comment(branch, "goal, gave_up or in_doubt");
    xmlNode *sequence = wsc_draft_activity(draft, branch, "sequence", "ending");
    /* Another instance with the same id may have gone further, which only the gateway knows. */
    bool awaits_gateway = routes->scenario->id != NULL;
    if (awaits_gateway)
        wsc_bpel_relay_end(draft, sequence);
    xmlNode *assign = wsc_draft_activity(draft, sequence, "assign", NULL);
    wsc_draft_set(draft, assign, WSC_STATUS, wsc_draft_read(draft, WSC_STEP));
    if (!routes->has_gateway)
        wsc_bpel_fill_output(routes, draft, sequence);
    else if (!awaits_gateway)
        wsc_bpel_relay_end(draft, sequence);
    wsc_draft_set_word(draft, wsc_draft_activity(draft, sequence, "assign", NULL), WSC_STEP,
                       "done");
}

static void limit_calls(const WscRoutes *routes, WscDraft *draft, xmlNode *choice, int most) {
    const char *steps = wsc_draft_read(draft, WSC_STEPS);
    const char *condition =
        wsc_arena_printf(draft->arena,
                         "string-length(%s) - string-length(translate(%s, ':', '')) >= %d and "
                         "not(contains(' goal gave_up in_doubt ', concat(' ', %s, ' ')))",
                         steps, steps, most, wsc_draft_read(draft, WSC_STEP));
    xmlNode *branch = wsc_draft_branch(draft, choice, condition);
    if (routes->has_gateway) {
        wsc_bpel_relay_hand_over(draft,
                                 wsc_draft_activity(draft, branch, "sequence", "too_many_calls"));
        return;
    }
    xmlNode *stop = wsc_draft_activity(draft, branch, "assign", "too_many_calls");
    wsc_draft_set_word(draft, stop, WSC_RESULT("tns:problem"),
                       wsc_arena_printf(draft->arena, "the run was stopped after %d calls", most));
    wsc_draft_set_word(draft, stop, WSC_STEP, "done");
}

WscDraft *wsc_bpel_process(const WscRoutes *routes, bool as_table) {
    WscDraft *draft = wsc_draft_new(routes->version, routes->name, routes->namespace);
    introduce(routes, draft);
    set_up(routes, draft);

    xmlNode *loop = wsc_draft_while(
        draft, draft->body, "follow_plan",
        wsc_arena_printf(draft->arena, "%s != 'done'", wsc_draft_read(draft, WSC_STEP)));
    xmlNode *choice = routes->has_gateway ? wsc_bpel_relay_guard(draft, loop)
                                          : wsc_draft_choice(draft, loop, "take_step");
    xmlNode *begin = wsc_draft_activity(
        draft, wsc_draft_branch(draft, choice, wsc_draft_is(draft, WSC_STEP, "begin")), "sequence",
        "beginning");
    int most_calls = wsc_process_call_limit(routes->plan);
    if (most_calls != WSC_UNLIMITED)
        limit_calls(routes, draft, choice, most_calls);
    const char *first =
        (as_table ? wsc_bpel_table_form : wsc_bpel_readable_form)(routes, draft, choice);
    if (routes->has_gateway)
        wsc_bpel_relay_begin(draft, begin, first);
    else
        wsc_bpel_check_inputs(routes, draft, begin, first);
    add_ending(routes, draft, choice);

    xmlNode *report = wsc_draft_activity(draft, draft->body, "assign", "report");
    wsc_draft_set(draft, report, WSC_RESULT("tns:status"), wsc_draft_read(draft, WSC_STATUS));
    wsc_draft_set(draft, report, WSC_RESULT("tns:steps"), wsc_draft_read(draft, WSC_STEPS));
    return draft;
}

#include "export/bpel/relay.h"

#include "export/bpel/slots.h"

/* Long enough for a gateway to be restarted. */
#define GATEWAY_TRIES "'5'"
enum { SECONDS_BETWEEN_TRIES = 2 };

void wsc_bpel_relay_setup(const WscRoutes *routes, WscDraft *draft) {
    wsc_draft_import(draft, "gw", WSC_GATEWAY_NAMESPACE, "gateway.wsdl");
    wsc_draft_partner(draft, "gateway", "gw");
    static const char *const MESSAGES[] = {"begin", "call", "end", "reply", "output"};
    for (size_t i = 0; i < G_N_ELEMENTS(MESSAGES); i++)
        wsc_draft_message(draft, MESSAGES[i], wsc_arena_printf(draft->arena, "gw:%s", MESSAGES[i]));

    xmlNode *call =
        wsc_markup_add(wsc_draft_literal(draft, draft->setup, WSC_CALL(NULL)), "gw:call", NULL);
    wsc_markup_text(wsc_markup_add(call, "gw:fit", NULL),
                    wsc_fit(routes->scenario, routes->export->model->inputs).text);
    static const char *const FIELDS[] = {"gw:run", "gw:steps", "gw:service", "gw:inputs"};
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        wsc_markup_add(call, FIELDS[i], NULL);
    xmlNode *saved = wsc_markup_add(call, "gw:saved", NULL);
    for (int i = 0; i < routes->scenario->saved_count; i++) {
        const char *name = routes->scenario->saved_names[i];
        if (wsc_routes_save(routes, WSC_BY_ENGINE, name))
            wsc_markup_add(saved, wsc_arena_printf(draft->arena, "tns:%s", name), NULL);
    }
    wsc_draft_copy(draft, draft->setup, WSC_CALL("gw:inputs"), WSC_RUN(NULL));
}

static void try_again(WscDraft *draft, xmlNode *on_fault, WscSlot tries) {
    const char *left = wsc_draft_read(draft, tries);
    wsc_markup_comment(on_fault, "The gateway failed. It never repeats a call, so ask again.");
    xmlNode *choice = wsc_draft_choice(draft, on_fault, "gateway_failed");
    xmlNode *again = wsc_draft_activity(
        draft, wsc_draft_branch(draft, choice, wsc_arena_printf(draft->arena, "%s != '1'", left)),
        "sequence", NULL);
    wsc_draft_count_down(draft, wsc_draft_activity(draft, again, "assign", NULL), tries);
    wsc_draft_wait(draft, again, "wait_for_gateway", SECONDS_BETWEEN_TRIES);

    xmlNode *stop =
        wsc_draft_activity(draft, wsc_draft_branch(draft, choice, NULL), "assign", "gateway_lost");
    wsc_draft_set_word(draft, stop, WSC_RESULT("tns:problem"), "the gateway does not answer");
    wsc_draft_set_word(draft, stop, WSC_STEP, "done");
}

xmlNode *wsc_bpel_relay_guard(WscDraft *draft, xmlNode *sequence) {
    WscSlot tries = wsc_draft_variable(draft, "gateway_tries_left", GATEWAY_TRIES);
    xmlNode *on_fault = NULL;
    sequence = wsc_draft_try(draft, sequence, "try_step", &on_fault);
    try_again(draft, on_fault, tries);
    wsc_draft_set(draft, wsc_draft_activity(draft, sequence, "assign", NULL), WSC_CALL("gw:steps"),
                  wsc_draft_read(draft, WSC_STEPS));

    xmlNode *steps = wsc_draft_choice(draft, sequence, "take_step");

    xmlNode *choice = wsc_draft_choice(draft, sequence, "check_gateway");
    const char *refused = wsc_draft_is(draft, WSC_REPLY("gw:outcome"), WSC_REFUSED);
    xmlNode *stop =
        wsc_draft_activity(draft, wsc_draft_branch(draft, choice, refused), "assign", "refused");
    wsc_draft_copy(draft, stop, WSC_RESULT("tns:problem"), WSC_REPLY("gw:problem"));
    wsc_draft_set_word(draft, stop, WSC_STEP, "done");
    wsc_draft_set(draft,
                  wsc_draft_activity(draft, wsc_draft_branch(draft, choice, NULL), "assign", NULL),
                  tries, GATEWAY_TRIES);
    return steps;
}

/* begin and end hold the same as a call, under other names. */
static void send_as(WscDraft *draft, xmlNode *sequence, const char *operation, const char *output) {
    const char *element = wsc_arena_printf(draft->arena, "gw:%s", operation);
    xmlNode *assign = wsc_draft_activity(draft, sequence, "assign", NULL);
    wsc_markup_add(wsc_draft_literal(draft, assign, (WscSlot){operation, "payload", NULL, NULL}),
                   element, NULL);
    wsc_draft_copy(draft, assign, (WscSlot){operation, "payload", element, NULL}, WSC_CALL(NULL));
    wsc_draft_invoke(draft, sequence, wsc_arena_printf(draft->arena, "%s_run", operation),
                     (WscInvocation){"gateway", "gw:Gateway", operation, operation, output});
}

/* The reply tells of a run that has ended. */
static void take_ending(WscDraft *draft, xmlNode *parent) {
    xmlNode *assign = wsc_draft_activity(draft, parent, "assign", NULL);
    wsc_draft_set(draft, assign, WSC_STEPS, wsc_draft_read(draft, WSC_REPLY("gw:steps")));
    wsc_draft_set(draft, assign, WSC_STATUS, wsc_draft_read(draft, WSC_REPLY("gw:status")));
    wsc_draft_set(draft, assign, WSC_STEP, wsc_draft_read(draft, WSC_STATUS));
}

void wsc_bpel_relay_begin(WscDraft *draft, xmlNode *sequence, const char *first) {
    send_as(draft, sequence, "begin", "reply");
    xmlNode *assign = wsc_draft_activity(draft, sequence, "assign", "keep_id");
    wsc_draft_copy(draft, assign, WSC_CALL("gw:run"), WSC_REPLY("gw:run"));
    wsc_draft_copy(draft, assign, WSC_RESULT("tns:id"), WSC_REPLY("gw:run"));

    xmlNode *choice = wsc_draft_choice(draft, sequence, NULL);
    xmlNode *branch =
        wsc_draft_branch(draft, choice, wsc_draft_is(draft, WSC_REPLY("gw:outcome"), WSC_BEGUN));
    wsc_draft_set_word(draft, wsc_draft_activity(draft, branch, "assign", NULL), WSC_STEP, first);
    branch = wsc_draft_branch(draft, choice, NULL);
    wsc_markup_comment(branch, "The inputs are invalid, or a run with this id has ended before.");
    take_ending(draft, branch);
}

static void send_call(WscDraft *draft, xmlNode *sequence, const char *name, const char *service) {
    wsc_draft_set(draft, wsc_draft_activity(draft, sequence, "assign", NULL),
                  WSC_CALL("gw:service"), service);
    wsc_draft_invoke(draft, sequence, name,
                     (WscInvocation){"gateway", "gw:Gateway", "call", "call", "reply"});
}

void wsc_bpel_relay_call(WscDraft *draft, xmlNode *sequence, const char *name,
                         const char *service) {
    send_call(draft, sequence, wsc_arena_printf(draft->arena, "call_%s", name), service);
    wsc_draft_set(draft, wsc_draft_activity(draft, sequence, "assign", NULL), WSC_STEPS,
                  wsc_draft_read(draft, WSC_REPLY("gw:steps")));
}

void wsc_bpel_relay_hand_over(WscDraft *draft, xmlNode *sequence) {
    wsc_bpel_relay_risk(draft, sequence);
    send_call(draft, sequence, "hand_over", "'" WSC_WAY_OUT "'");
    const char *has_ended = wsc_draft_is(draft, WSC_REPLY("gw:outcome"), WSC_ENDED);
    take_ending(draft, wsc_draft_if(draft, sequence, NULL, has_ended));
}

void wsc_bpel_relay_end(WscDraft *draft, xmlNode *sequence) {
    send_as(draft, sequence, "end", "output");
    wsc_draft_copy(draft, wsc_draft_activity(draft, sequence, "assign", "keep_output"),
                   WSC_RESULT("tns:output"), (WscSlot){"output", "payload", NULL, NULL});
}

void wsc_bpel_relay_risk(WscDraft *draft, xmlNode *parent) {
    wsc_draft_set_word(draft, wsc_draft_activity(draft, parent, "assign", "has_effects"),
                       WSC_STATUS, wsc_ending_name(WSC_IN_DOUBT));
}

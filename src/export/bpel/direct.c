#include "export/bpel/direct.h"

#include "export/bpel/slots.h"
#include "export/bpel/terms.h"

#include <stdlib.h>
#include <string.h>

/* A hole's number stands between two of these, a character for private use, while XML is parsed. */
#define HOLE "\xee\x80\x80"

typedef struct {
    WscTerms terms;
    WscDraft *draft;
    const WscService *service;
    const WscRoute *route;
    const char *label;
    const char *const *outcomes;
    WscSlot request, reply;
    const char *complete; /* whether the request's holes all have values; NULL if they must */
} Call;

static void fill_element(Call *call, xmlNode *assign, xmlNode *element, const char *path) {
    const WscTemplate *source = call->service->request->text;
    g_auto(GStrv) pieces = g_strsplit((const char *)element->children->content, HOLE, 0);
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(WscTemplatePart));
    for (int i = 0; pieces[i]; i++) {
        WscTemplatePart part = {pieces[i], NULL};
        if (i % 2 == 1)
            part = source->parts[strtol(pieces[i], NULL, 10)];
        if (*pieces[i])
            g_array_append_val(parts, part);
    }
    WscTerm text = wsc_term_of_template(
        &call->terms, &(WscTemplate){source->place, (int)parts->len, (void *)parts->data});
    call->complete = wsc_term_and(call->draft, call->complete, text.present);
    wsc_markup_comment(assign, "%s", (const char *)element->name);
    wsc_draft_set(call->draft, assign,
                  (WscSlot){call->request.variable, call->request.part, "*", path}, text.text);
    xmlNodeSetContent(element, NULL);
}

/* Empties each element below parent whose text has holes, and adds a copy that fills it. */
static void fill_holes(Call *call, xmlNode *assign, xmlNode *parent, const char *path) {
    int position = 0;
    for (xmlNode *child = xmlFirstElementChild(parent); child;
         child = xmlNextElementSibling(child)) {
        const char *step = wsc_arena_printf(call->draft->arena, "%s*[%d]", path, ++position);
        const xmlNode *text = child->children;
        if (text && !text->next && text->type == XML_TEXT_NODE &&
            xmlStrstr(text->content, BAD_CAST HOLE))
            fill_element(call, assign, child, step);
        else
            fill_holes(call, assign, child, wsc_arena_printf(call->draft->arena, "%s/", step));
    }
}

static xmlDoc *parse_request(Call *call) {
    const WscTemplate *source = call->service->request->text;
    g_autoptr(GString) marked = g_string_new(NULL);
    for (int i = 0; source && i < source->part_count; i++) {
        if (source->parts[i].expr) {
            g_string_append_printf(marked, HOLE "%d" HOLE, i);
        } else {
            wsc_term_check_text(call->draft, source->parts[i].text);
            g_string_append(marked, source->parts[i].text);
        }
    }
    g_autofree char *body = wsc_wsdl_body(call->route->operation, marked->str);
    return body ? wsc_xml_parse(body, strlen(body), NULL) : NULL;
}

static void build_request(Call *call, xmlNode *assign) {
    g_autoptr(xmlDoc) document = parse_request(call);
    if (!document) {
        wsc_draft_obstruct(call->draft, "its xml is well-formed only once its values are in");
        return;
    }
    xmlNode *literal = wsc_draft_literal(call->draft, assign, call->request);
    xmlNode *request =
        xmlAddChild(literal, xmlDocCopyNode(xmlDocGetRootElement(document), literal->doc, true));
    /* Names without a namespace must not fall into that of BPEL. */
    if (!xmlSearchNs(request->doc, request, NULL))
        xmlNewNs(request, BAD_CAST "", NULL);
    fill_holes(call, assign, request, "");

    g_autofree char *text = wsc_xml_text(request);
    if (strstr(text, HOLE) || strstr(text, "&#xE000;"))
        wsc_draft_obstruct(call->draft, "its xml has a value in an attribute or beside elements");
}

/* Whether the reply has all that the answer saves; NULL if it must. */
static const char *has_values(Call *call, const WscAnswer *answer) {
    const char *all = NULL;
    for (int i = 0; i < answer->save_count; i++)
        all = wsc_term_and(call->draft, all, wsc_term(&call->terms, answer->saves[i].expr).present);
    return all;
}

static void take_answer(Call *call, xmlNode *parent, int outcome) {
    const WscAnswer *answer = call->service->outcomes[outcome].answers[0];
    xmlNode *assign = wsc_draft_activity(call->draft, parent, "assign", NULL);
    for (int i = 0; i < answer->save_count; i++) {
        const WscExpr *expr = answer->saves[i].expr;
        WscTerm value = wsc_term(&call->terms, expr);
        if (wsc_expr_reads(expr, "saved"))
            wsc_draft_obstruct(call->draft, "one saved value is made from another");
        /* The gateway gets text, and can tell only from number() that it was none. */
        if (call->terms.routes->has_gateway && value.type != WSC_STRING &&
            expr->kind != WSC_EXPR_NUMBER)
            wsc_draft_obstruct(call->draft, "saved.%s would lose its type", answer->saves[i].name);
        wsc_term_save(&call->terms, assign, answer->saves[i].name, value);
    }
    wsc_draft_set_word(call->draft, assign, wsc_outcome_slot(call->draft), call->outcomes[outcome]);
}

/* The first answer that matches wins; if the reply lacks one of its values, none does. */
static void classify(Call *call, xmlNode *sequence) {
    WscDraft *draft = call->draft;
    xmlNode *choice = NULL;
    for (int outcome = 0; outcome < call->service->declared_count; outcome++) {
        const WscAnswer *answer = call->service->outcomes[outcome].answers[0];
        const char *match = answer->match ? wsc_term_holds(&call->terms, answer->match) : NULL;
        const char *values = has_values(call, answer);
        if (!choice && (match || values))
            choice = wsc_draft_choice(draft, sequence,
                                      wsc_arena_printf(draft->arena, "classify_%s", call->label));
        take_answer(call,
                    choice ? wsc_draft_branch(draft, choice, wsc_term_and(draft, match, values))
                           : sequence,
                    outcome);
        if (!match)
            return;
        if (values && outcome + 1 < call->service->declared_count)
            wsc_draft_activity(draft, wsc_draft_branch(draft, choice, match), "empty", "no_answer");
    }
}

static const char *any_left(WscDraft *draft, WscSlot tries) {
    return wsc_arena_printf(draft->arena, "%s != '0'", wsc_draft_read(draft, tries));
}

static void back_off(Call *call, xmlNode *on_fault, WscSlot tries) {
    WscDraft *draft = call->draft;
    xmlNode *sequence = wsc_draft_activity(draft, on_fault, "sequence", NULL);
    wsc_draft_count_down(draft, wsc_draft_activity(draft, sequence, "assign", NULL), tries);
    wsc_draft_wait(draft, wsc_draft_if(draft, sequence, NULL, any_left(draft, tries)), "back_off",
                   call->service->backoff);
}

/* A process cannot tell a refused connection from a lost reply, so it never tries an unsafe call
 * again, and any fault of a call with effects is a doubt. */
static void send_request(Call *call, xmlNode *sequence) {
    WscDraft *draft = call->draft;
    const WscService *service = call->service;
    if (call->complete)
        sequence = wsc_draft_activity(
            draft, wsc_draft_if(draft, sequence, "if_complete", call->complete), "sequence", NULL);
    if (service->effects != WSC_NO_EFFECTS) {
        xmlNode *assign = wsc_draft_activity(draft, sequence, "assign", "doubt_until_answered");
        wsc_draft_set_word(draft, assign, wsc_outcome_slot(draft),
                           call->outcomes[service->in_doubt]);
        wsc_draft_set_word(draft, assign, WSC_STATUS, wsc_ending_name(WSC_IN_DOUBT));
    }
    bool retries = service->retries > 0 && service->effects != WSC_UNSAFE;
    WscSlot tries = {0};
    if (retries) {
        tries = wsc_draft_variable(draft, "tries_left", "'0'");
        wsc_draft_set_word(draft, wsc_draft_activity(draft, sequence, "assign", NULL), tries,
                           wsc_arena_printf(draft->arena, "%d", service->retries + 1));
        sequence = wsc_draft_while(draft, sequence,
                                   wsc_arena_printf(draft->arena, "retry_%s", call->label),
                                   any_left(draft, tries));
    }
    xmlNode *on_fault = NULL;
    sequence = wsc_draft_try(draft, sequence, wsc_arena_printf(draft->arena, "try_%s", call->label),
                             &on_fault);
    const char *partner = call->route->partner->name;
    const WscWsdlOperation *operation = call->route->operation;
    wsc_draft_invoke(
        draft, sequence, wsc_arena_printf(draft->arena, "call_%s", call->label),
        (WscInvocation){partner,
                        wsc_arena_printf(draft->arena, "%s:%s", partner, operation->port_type.name),
                        operation->name, call->request.variable, call->reply.variable});
    if (retries) {
        wsc_draft_set_word(draft, wsc_draft_activity(draft, sequence, "assign", NULL), tries, "0");
        back_off(call, on_fault, tries);
    } else {
        wsc_draft_activity(draft, on_fault, "empty", NULL);
    }
    call->terms.reply = wsc_draft_node(draft, call->reply);
    call->terms.shape = &operation->output.element;
    classify(call, sequence);
}

static WscSlot message_slot(Call *call, const char *kind, const WscWsdlMessage *message) {
    const char *variable = wsc_arena_printf(call->draft->arena, "%s_%s", kind, call->label);
    wsc_draft_message(call->draft, variable,
                      wsc_arena_printf(call->draft->arena, "%s:%s", call->route->partner->name,
                                       message->name.name));
    return (WscSlot){variable, message->part, NULL, NULL};
}

void wsc_bpel_direct_call(const WscRoutes *routes, WscDraft *draft, xmlNode *sequence,
                          int service) {
    Call call = {.terms = {routes, draft, NULL, NULL},
                 .draft = draft,
                 .service = &routes->scenario->services[service],
                 .route = &routes->of[service],
                 .label = routes->labels->services[service],
                 .outcomes = routes->labels->outcomes[service]};
    if (call.service->group_count > 1) {
        wsc_draft_obstruct(draft, "its outcomes come in groups");
        return;
    }
    if (call.service->delay > 0)
        wsc_draft_wait(draft, sequence, wsc_arena_printf(draft->arena, "before_%s", call.label),
                       call.service->delay);
    if (call.route->partner) {
        call.request = message_slot(&call, "request", &call.route->operation->input);
        call.reply = message_slot(&call, "reply", &call.route->operation->output);
        xmlNode *assign = wsc_draft_activity(
            draft, sequence, "assign", wsc_arena_printf(draft->arena, "prepare_%s", call.label));
        build_request(&call, assign);
        wsc_draft_set_word(draft, assign, wsc_outcome_slot(draft),
                           call.outcomes[call.service->error]);
        send_request(&call, sequence);
    } else if (has_values(&call, call.service->outcomes[0].answers[0])) {
        wsc_draft_obstruct(draft, "a value that it saves may be missing");
    } else {
        take_answer(&call, sequence, 0);
    }
    wsc_draft_set(draft, wsc_draft_activity(draft, sequence, "assign", NULL), WSC_STEPS,
                  wsc_arena_printf(draft->arena, "normalize-space(concat(%s, ' %s:', %s))",
                                   wsc_draft_read(draft, WSC_STEPS), call.label,
                                   wsc_draft_read(draft, wsc_outcome_slot(draft))));
}

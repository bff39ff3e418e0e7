#include "export/bpel/draft.h"

#include <math.h>
#include <string.h>

/* Virtuoso compiles a process into one procedure, and keeps each activity in one row. */
enum { MOST_SMALL_ACTIVITIES = 210, LONGEST_SMALL_EXPRESSION = 2700 };

static const char *const LANGUAGES[] = {
    [WSC_BPEL4WS] = "http://schemas.xmlsoap.org/ws/2003/03/business-process/",
    [WSC_WSBPEL] = "http://docs.oasis-open.org/wsbpel/2.0/process/executable",
};

static void talk_to_client(WscDraft *draft, xmlNode *activity, const char *variable) {
    wsc_markup_set(activity, "partnerLink", "client");
    wsc_markup_set(activity, "portType", "tns:Process");
    wsc_markup_set(activity, "operation", "run");
    wsc_markup_set(activity, "variable", variable);
    wsc_draft_message(draft, variable, wsc_arena_printf(draft->arena, "tns:%s", variable));
}

WscDraft *wsc_draft_new(WscBpelVersion version, const char *name, const char *namespace) {
    WscDraft *draft = g_new(WscDraft, 1);
    *draft = (WscDraft){
        .version = version,
        .arena = wsc_arena_new(),
        .root = wsc_markup_root("process", "name", name, "targetNamespace", namespace, "xmlns",
                                LANGUAGES[version], "xmlns:bpws",
                                version == WSC_BPEL4WS ? LANGUAGES[version] : NULL, "xmlns:xsd",
                                "http://www.w3.org/2001/XMLSchema", NULL),
        .activities = wsc_names_new(),
        .declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    draft->links = wsc_markup_add(draft->root, "partnerLinks", NULL);
    wsc_markup_add(draft->links, "partnerLink", "name", "client", "partnerLinkType", "tns:Link",
                   "myRole", "service", NULL);
    draft->variables = wsc_markup_add(draft->root, "variables", NULL);
    draft->body = wsc_draft_activity(draft, draft->root, "sequence", "main");
    xmlNode *receive = wsc_draft_activity(draft, draft->body, "receive", "receive_inputs");
    talk_to_client(draft, receive, "run");
    wsc_markup_set(receive, "createInstance", "yes");
    draft->setup = wsc_draft_activity(draft, draft->body, "assign", "set_up");
    return draft;
}

void wsc_draft_free(WscDraft *draft) {
    if (!draft)
        return;
    if (draft->root)
        xmlFreeDoc(draft->root->doc);
    g_hash_table_unref(draft->declared);
    wsc_names_free(draft->activities);
    wsc_arena_free(draft->arena);
    g_free(draft);
}

bool wsc_draft_is_small(const WscDraft *draft) {
    return draft->size <= MOST_SMALL_ACTIVITIES && draft->longest <= LONGEST_SMALL_EXPRESSION;
}

void wsc_draft_finish(WscDraft *draft, GString *out) {
    talk_to_client(draft, wsc_draft_activity(draft, draft->body, "reply", "reply_result"),
                   "result");
    wsc_markup_finish(g_steal_pointer(&draft->root), out);
}

const char *wsc_draft_obstruct(WscDraft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!draft->obstacle)
        draft->obstacle =
            wsc_arena_adopt(draft->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    return "''";
}

void wsc_draft_import(WscDraft *draft, const char *prefix, const char *namespace,
                      const char *file) {
    wsc_markup_set(draft->root, wsc_arena_printf(draft->arena, "xmlns:%s", prefix), namespace);
    if (draft->version == WSC_WSBPEL)
        xmlAddPrevSibling(draft->links, wsc_markup_add(draft->root, "import", "namespace",
                                                       namespace, "location", file, "importType",
                                                       "http://schemas.xmlsoap.org/wsdl/", NULL));
}

void wsc_draft_partner(WscDraft *draft, const char *link, const char *prefix) {
    wsc_markup_add(draft->links, "partnerLink", "name", link, "partnerLinkType",
                   wsc_arena_printf(draft->arena, "%s:Link", prefix), "partnerRole", "service",
                   NULL);
}

static bool declare(WscDraft *draft, const char *name, const char *attribute, const char *type) {
    bool is_new = g_hash_table_add(draft->declared, g_strdup(name));
    if (is_new)
        wsc_markup_add(draft->variables, "variable", "name", name, attribute, type, NULL);
    return is_new;
}

void wsc_draft_message(WscDraft *draft, const char *variable, const char *type) {
    declare(draft, variable, "messageType", type);
}

WscSlot wsc_draft_variable(WscDraft *draft, const char *name, const char *initial) {
    if (declare(draft, name, "type", "xsd:string"))
        wsc_draft_set(draft, draft->setup, WSC_TEXT_SLOT(name), initial);
    return WSC_TEXT_SLOT(name);
}

static const char *absolute_query(WscDraft *draft, WscSlot slot) {
    if (!slot.root)
        return NULL;
    return slot.path ? wsc_arena_printf(draft->arena, "/%s/%s", slot.root, slot.path)
                     : wsc_arena_printf(draft->arena, "/%s", slot.root);
}

const char *wsc_draft_node(WscDraft *draft, WscSlot slot) {
    bool is_old = draft->version == WSC_BPEL4WS;
    if (!slot.part)
        return wsc_arena_printf(draft->arena, is_old ? "bpws:getVariableData('%s')" : "$%s",
                                slot.variable);
    if (!slot.path)
        return wsc_arena_printf(draft->arena,
                                is_old ? "bpws:getVariableData('%s', '%s')" : "$%s.%s",
                                slot.variable, slot.part);
    return wsc_arena_printf(
        draft->arena, is_old ? "bpws:getVariableData('%s', '%s', '%s')" : "$%s.%s/%s",
        slot.variable, slot.part, is_old ? absolute_query(draft, slot) : slot.path);
}

const char *wsc_draft_read(WscDraft *draft, WscSlot slot) {
    const char *node = wsc_draft_node(draft, slot);
    return draft->version == WSC_WSBPEL && !slot.part
               ? node
               : wsc_arena_printf(draft->arena, "string(%s)", node);
}

const char *wsc_draft_is(WscDraft *draft, WscSlot slot, const char *word) {
    return wsc_arena_printf(draft->arena, "%s = '%s'", wsc_draft_read(draft, slot), word);
}

xmlNode *wsc_draft_activity(WscDraft *draft, xmlNode *parent, const char *kind, const char *name) {
    draft->size += !g_str_equal(kind, "assign");
    return wsc_markup_add(parent, kind, "name",
                          name ? wsc_names_add(draft->activities, "%s", name) : NULL, NULL);
}

/* BPEL4WS has expressions in attributes, and WS-BPEL in elements. */
static xmlNode *add_expression(WscDraft *draft, xmlNode *owner, const char *name,
                               const char *text) {
    if (!text)
        return owner;
    draft->longest = MAX(draft->longest, strlen(text));
    if (draft->version == WSC_BPEL4WS)
        return wsc_markup_set(owner, name, text);
    wsc_markup_text(wsc_markup_add(owner, name, NULL), text);
    return owner;
}

xmlNode *wsc_draft_while(WscDraft *draft, xmlNode *parent, const char *name,
                         const char *condition) {
    xmlNode *loop = wsc_draft_activity(draft, parent, "while", name);
    return wsc_draft_activity(draft, add_expression(draft, loop, "condition", condition),
                              "sequence", NULL);
}

xmlNode *wsc_draft_try(WscDraft *draft, xmlNode *parent, const char *name, xmlNode **on_fault) {
    xmlNode *scope = wsc_draft_activity(draft, parent, "scope", name);
    *on_fault = wsc_markup_add(wsc_markup_add(scope, "faultHandlers", NULL), "catchAll", NULL);
    draft->size += 8; /* Virtuoso adds handlers of its own */
    return wsc_draft_activity(draft, scope, "sequence", NULL);
}

void wsc_draft_wait(WscDraft *draft, xmlNode *parent, const char *name, double seconds) {
    /* Virtuoso does not evaluate the expression, but looks for days, months and whole seconds in
     * its text. The longer form means the same to it as to the standard. */
    const char *duration =
        draft->version == WSC_BPEL4WS
            ? wsc_arena_printf(draft->arena, "substring-after(\"P0D0M PT%.0fS\", \" \")",
                               ceil(seconds))
            : wsc_arena_printf(draft->arena, "'PT%.15gS'", ceil(seconds * 1000) / 1000);
    add_expression(draft, wsc_draft_activity(draft, parent, "wait", name), "for", duration);
}

void wsc_draft_invoke(WscDraft *draft, xmlNode *parent, const char *name,
                      WscInvocation invocation) {
    xmlNode *invoke = wsc_draft_activity(draft, parent, "invoke", name);
    wsc_markup_set(invoke, "partnerLink", invocation.link);
    wsc_markup_set(invoke, "portType", invocation.port_type);
    wsc_markup_set(invoke, "operation", invocation.operation);
    wsc_markup_set(invoke, "inputVariable", invocation.input);
    wsc_markup_set(invoke, "outputVariable", invocation.output);
}

xmlNode *wsc_draft_choice(WscDraft *draft, xmlNode *parent, const char *name) {
    return wsc_draft_activity(draft, parent, draft->version == WSC_BPEL4WS ? "switch" : "if", name);
}

xmlNode *wsc_draft_branch(WscDraft *draft, xmlNode *choice, const char *condition) {
    draft->size++;
    xmlNode *branch = choice;
    if (draft->version == WSC_BPEL4WS)
        branch = wsc_markup_add(choice, condition ? "case" : "otherwise", NULL);
    else if (xmlFirstElementChild(choice))
        branch = wsc_markup_add(choice, condition ? "elseif" : "else", NULL);
    return add_expression(draft, branch, "condition", condition);
}

xmlNode *wsc_draft_if(WscDraft *draft, xmlNode *parent, const char *name, const char *condition) {
    return wsc_draft_branch(draft, wsc_draft_choice(draft, parent, name), condition);
}

static void point_at(WscDraft *draft, xmlNode *end, WscSlot slot) {
    wsc_markup_set(end, "variable", slot.variable);
    wsc_markup_set(end, "part", slot.part);
    add_expression(draft, end, "query",
                   draft->version == WSC_BPEL4WS ? absolute_query(draft, slot) : slot.path);
}

/* Returns the copy's empty `from`. */
static xmlNode *add_copy(WscDraft *draft, xmlNode *assign, WscSlot to) {
    draft->size++;
    xmlNode *copy = wsc_markup_add(assign, "copy", NULL);
    xmlNode *from = wsc_markup_add(copy, "from", NULL);
    point_at(draft, wsc_markup_add(copy, "to", NULL), to);
    return from;
}

void wsc_draft_set(WscDraft *draft, xmlNode *assign, WscSlot to, const char *expression) {
    xmlNode *from = add_copy(draft, assign, to);
    draft->longest = MAX(draft->longest, strlen(expression));
    if (draft->version == WSC_BPEL4WS)
        wsc_markup_set(from, "expression", expression);
    else
        wsc_markup_text(from, expression);
}

void wsc_draft_set_word(WscDraft *draft, xmlNode *assign, WscSlot to, const char *word) {
    wsc_draft_set(draft, assign, to, wsc_arena_printf(draft->arena, "'%s'", word));
}

void wsc_draft_count_down(WscDraft *draft, xmlNode *assign, WscSlot counter) {
    wsc_draft_set(
        draft, assign, counter,
        wsc_arena_printf(draft->arena, "string(number(%s) - 1)", wsc_draft_read(draft, counter)));
}

void wsc_draft_copy(WscDraft *draft, xmlNode *assign, WscSlot to, WscSlot from) {
    point_at(draft, add_copy(draft, assign, to), from);
}

xmlNode *wsc_draft_literal(WscDraft *draft, xmlNode *assign, WscSlot to) {
    xmlNode *from = add_copy(draft, assign, to);
    return draft->version == WSC_BPEL4WS ? from : wsc_markup_add(from, "literal", NULL);
}

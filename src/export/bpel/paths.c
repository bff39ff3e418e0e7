#include "export/bpel/paths.h"

#include <string.h>

/* How expr/xpath.c writes a name. */
#define NAME_TEST "*[local-name()='"

static bool skip(const char **at, const char *text) {
    bool is_there = g_str_has_prefix(*at, text);
    *at += is_there ? strlen(text) : 0;
    return is_there;
}

static bool skip_step(const char **at, const char *axis, const char *name) {
    g_autofree char *step = g_strconcat(axis, NAME_TEST, name, "']", NULL);
    return skip(at, step);
}

static bool starts_at_descendant(const char *at, const WscWsdlElement *element) {
    for (int i = 0; i < element->child_count; i++) {
        const char *cursor = at;
        if (skip_step(&cursor, "//", element->children[i].name.name) ||
            starts_at_descendant(at, &element->children[i]))
            return true;
    }
    return false;
}

/* Skips those steps of an absolute path that lead to the reply's element. False unless what is
 * left stays inside it. */
static bool skip_envelope(const char **at, const WscWsdlElement *shape) {
    bool in_envelope = skip_step(at, "/", "Envelope") || skip_step(at, "//", "Envelope");
    bool in_body = skip_step(at, "//", "Body") || (in_envelope && skip_step(at, "/", "Body"));
    return skip_step(at, "//", shape->name.name) ||
           (in_body && skip_step(at, "/", shape->name.name)) || starts_at_descendant(*at, shape);
}

/* Whether a path that goes on here would be the start of one, given what came before. */
static bool starts_path(const GString *before) {
    g_autofree char *text = g_strchomp(g_strdup(before->str));
    return !*text || strchr("([,|=<>+-", text[strlen(text) - 1]) ||
           g_regex_match_simple("[ )\\]'\"](and|or|div|mod|\\*)$", text, 0, 0);
}

static bool leaves_element(const char *at) {
    static const char *const WAYS_OUT[] = {"..", "parent::", "ancestor",
                                           "following::", "preceding::"};
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS_OUT); i++)
        if (g_str_has_prefix(at, WAYS_OUT[i]))
            return true;
    return false;
}

/* Virtuoso cannot test an attribute's local name, so only those without a namespace will do. */
static const char *with_plain_attributes(WscDraft *draft, const WscExpr *call, const char *path) {
    if (g_regex_match_simple("attribute\\s*::|@\\s*([\\w.-]+:|nil\\b)", call->operands[0]->text, 0,
                             0))
        return wsc_draft_obstruct(draft, "not every engine finds an attribute in a namespace");
    g_autoptr(GRegex) test = g_regex_new("@\\s*\\Q" NAME_TEST "\\E([^']+)'\\]", 0, 0, NULL);
    return wsc_arena_adopt(draft->arena, g_regex_replace(test, path, -1, 0, "@\\1", 0, NULL),
                           g_free);
}

const char *wsc_path_in_reply(WscDraft *draft, const WscExpr *call, const char *reply,
                              const WscWsdlElement *shape) {
    g_autoptr(GString) out = g_string_new(NULL);
    bool fits = g_str_is_ascii(call->text);
    bool is_anchored = false;
    int depth = 0; /* of predicates, inside which a path may be relative */
    for (const char *at = call->text; fits && *at;) {
        if (*at == '/' && starts_path(out)) {
            fits = skip_envelope(&at, shape);
            is_anchored = true;
            g_string_append(out, reply);
            continue;
        }
        bool is_relative = depth == 0 && strchr("*@.", *at) && starts_path(out);
        fits = !is_relative && !leaves_element(at);
        depth += (*at == '[') - (*at == ']');
        const char *end = (*at == '\'' || *at == '"' ? strchr(at + 1, *at) : at) + 1;
        g_string_append_len(out, at, end - at);
        at = end;
    }
    if (!fits || !is_anchored)
        return wsc_draft_obstruct(draft, "'%s' may lead outside the %s that its WSDL describes",
                                  call->operands[0]->text, shape->name.name);
    return with_plain_attributes(draft, call, out->str);
}

xmlXPathObjectType wsc_path_type(const WscExpr *call) {
    g_autoptr(xmlDoc) nothing = xmlNewDoc(NULL);
    xmlXPathContext *context = xmlXPathNewContext(nothing);
    xmlXPathObject *found = xmlXPathCompiledEval(call->compiled, context);
    xmlXPathObjectType type = found ? found->type : XPATH_UNDEFINED;
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    return type;
}

#include "expr/xpath.h"

#include "expr/lexer.h"

#include <libxml/xpath.h>
#include <string.h>

/* A path that is quadratic in a large reply must not stall every other run. */
enum { MOST_OPERATIONS = 50 * 1000 * 1000 };

static const char *const CALLABLE[] = {
    "last",
    "position",
    "count",
    "id",
    "local-name",
    "namespace-uri",
    "name",
    "string",
    "concat",
    "starts-with",
    "contains",
    "substring-before",
    "substring-after",
    "substring",
    "string-length",
    "normalize-space",
    "translate",
    "boolean",
    "not",
    "true",
    "false",
    "lang",
    "number",
    "sum",
    "floor",
    "ceiling",
    "round",
    "text",
    "node",
    "comment",
    "processing-instruction",
    NULL,
};

static const char *skip_name(const char *at) {
    at = wsc_skip_word(at);
    while (*at == '-' || *at == '.')
        at = wsc_skip_word(at + 1);
    return at;
}

/* Rewrites the name at *cursor if it tests a node. Returns whether an operand ends with it. */
static bool rewrite_name(const char **cursor, GString *out, char **unknown_function) {
    const char *start = *cursor;
    const char *end = skip_name(start);
    if (end[0] == ':' && end[1] != ':') {
        start = end + 1;
        end = *start == '*' ? start + 1 : skip_name(start);
    }
    *cursor = end;
    g_autofree char *name = g_strndup(start, end - start);
    const char *next = end + strspn(end, " \t\r\n");
    bool is_node_test = *next != '(' && *next != ':';
    g_string_append_printf(out, is_node_test && *name != '*' ? "*[local-name()='%s']" : "%s", name);
    if (*next == '(' && !g_strv_contains(CALLABLE, name) && !*unknown_function)
        *unknown_function = g_steal_pointer(&name);
    return is_node_test;
}

/* By section 3.7 of XPath 1.0, a name or a star after an operand is an operator. */
static GString *without_namespaces(const char *path, char **unknown_function) {
    GString *out = g_string_new(NULL);
    bool after_operand = false;
    for (const char *at = path; *at;) {
        bool is_name = !g_ascii_isdigit(*at) && wsc_skip_word(at) > at;
        if (is_name && !after_operand) {
            after_operand = rewrite_name(&at, out, unknown_function);
            continue;
        }
        const char *closing = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        const char *end = is_name ? wsc_skip_word(at) : (closing ? closing : at) + 1;
        if (*at == '*')
            after_operand = !after_operand;
        else if (!g_ascii_isspace(*at))
            after_operand = closing || g_ascii_isdigit(*at) || strchr(")].", *at);
        g_string_append_len(out, at, end - at);
        at = end;
    }
    return out;
}

static void ignore_error(void *data G_GNUC_UNUSED, xmlError *error G_GNUC_UNUSED) {
}

static xmlXPathContext *quiet_context(xmlDoc *document) {
    xmlXPathContext *context = xmlXPathNewContext(document);
    context->node = (xmlNode *)document;
    context->error = (xmlStructuredErrorFunc)ignore_error;
    context->opLimit = MOST_OPERATIONS;
    context->flags = XML_XPATH_NOVAR;
    return context;
}

bool wsc_xpath_compile(WscExpr *call, WscArena *arena, WscDiags *diags) {
    const WscExpr *source = call->operands[0];
    g_autofree char *unknown_function = NULL;
    g_autoptr(GString) path = without_namespaces(source->text, &unknown_function);
    if (unknown_function) {
        wsc_error(diags, source->place, "XPath 1.0 has no function '%s'", unknown_function);
        return wsc_hint_spelling(diags, unknown_function, CALLABLE, G_N_ELEMENTS(CALLABLE) - 1);
    }
    call->text = wsc_arena_text(arena, path->str);
    xmlXPathContext *context = quiet_context(NULL);
    call->compiled = wsc_arena_adopt(arena, xmlXPathCtxtCompile(context, BAD_CAST call->text),
                                     (GDestroyNotify)xmlXPathFreeCompExpr);
    xmlXPathFreeContext(context);
    return call->compiled || wsc_error(diags, source->place, "'%s' is not XPath", source->text);
}

static WscValue value_of(xmlXPathObject *found) {
    if (!found || (found->type == XPATH_NODESET && xmlXPathNodeSetIsEmpty(found->nodesetval)))
        return WSC_ABSENT;
    if (found->type == XPATH_BOOLEAN)
        return wsc_value(json_object_new_boolean(found->boolval));
    if (found->type == XPATH_NUMBER)
        return wsc_value_computed(found->floatval);
    xmlChar *text = xmlXPathCastToString(found);
    WscValue value = wsc_value(json_object_new_string((const char *)text));
    xmlFree(text);
    return value;
}

WscValue wsc_xpath_eval(const WscExpr *call, void *document) {
    xmlXPathContext *context = quiet_context(document);
    xmlXPathObject *found = xmlXPathCompiledEval(call->compiled, context);
    WscValue value = value_of(found);
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    return value;
}

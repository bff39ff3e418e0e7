/* Reads XPath as a recipe: each step makes its element, and each predicate is made true. */
#include "base/text.h"
#include "base/xml.h"
#include "run/mock/sample.h"

#include <string.h>

enum { MOST_COPIES = 1000 };

typedef struct {
    xmlDoc *document;
    bool in_envelope;
    GStringChunk *steps; /* an element's _private is the step with predicates that made it */
} Sample;

static void grant(Sample *sample, xmlNode *context, const char *wish, json_object *value);

/* The first mark that is outside quotes, brackets and parentheses; or NULL. */
static const char *find_outermost(const char *text, const char *mark) {
    for (int depth = 0; *text; text++) {
        if (depth == 0 && g_str_has_prefix(text, mark))
            return text;
        const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
        text = closing ? closing : text;
        depth += (*text == '[' || *text == '(') - (*text == ']' || *text == ')');
    }
    return NULL;
}

static char *part(const char *start, const char *end) {
    return g_strstrip(end ? g_strndup(start, end - start) : g_strdup(start));
}

static char *unquoted(const char *literal) {
    char *text = part(literal, NULL);
    size_t length = strlen(text);
    if (length >= 2 && (*text == '"' || *text == '\'')) {
        memmove(text, text + 1, length - 2);
        text[length - 2] = '\0';
    }
    return text;
}

static xmlNode *add_element(xmlNode *parent, const char *name) {
    return xmlAddChild(parent, xmlNewDocNode(parent->doc, NULL, BAD_CAST name, NULL));
}

static xmlNode *child_or_new(xmlNode *parent, const char *name) {
    xmlNode *child = wsc_xml_child(parent, name);
    return child ? child : add_element(parent, name);
}

static xmlNode *descendant(xmlNode *parent, const char *name) {
    for (xmlNode *child = xmlFirstElementChild(parent); child;
         child = xmlNextElementSibling(child)) {
        xmlNode *found = wsc_xml_is(child, name) ? child : descendant(child, name);
        if (found)
            return found;
    }
    return NULL;
}

/* Where an element that may be anywhere goes. */
static xmlNode *home_for(const Sample *sample, const char *name) {
    static const char *const of_faults[] = {"faultcode", "faultstring", "faultactor", "detail",
                                            NULL};
    xmlNode *root = xmlDocGetRootElement(sample->document);
    if (!sample->in_envelope)
        return root ? root : add_element((xmlNode *)sample->document, "reply");
    xmlNode *body = wsc_xml_child(root, "Body");
    if (g_strv_contains(of_faults, name))
        return child_or_new(body, "Fault");
    return body;
}

static char *name_in(const char *step) {
    const char *test = strstr(step, "local-name()");
    const char *quote = *step == '*' && test ? strpbrk(test, "'\"") : NULL;
    if (quote)
        return g_strndup(quote + 1, strcspn(quote + 1, "'\""));
    g_autofree char *name = part(step, strchr(step, '['));
    const char *local = strrchr(name, ':') ? strrchr(name, ':') + 1 : name + (*name == '@');
    return g_strdup(*local == '*' ? "item" : local);
}

static xmlNode *nth_child(xmlNode *parent, const char *name, double position) {
    xmlNode *child = xmlFirstElementChild(parent);
    for (int seen = 0;; child = xmlNextElementSibling(child)) {
        child = child ? child : add_element(parent, name);
        if (wsc_xml_is(child, name) && ++seen >= MIN(position, MOST_COPIES))
            return child;
    }
}

static xmlNode *take_step(Sample *sample, xmlNode *parent, const char *step, bool anywhere) {
    if (!*step || g_str_equal(step, ".") || g_str_equal(step, "text()"))
        return parent;
    if (g_str_equal(step, ".."))
        return parent->parent ? parent->parent : parent;
    g_autofree char *name = name_in(step);
    xmlNode *known = anywhere ? descendant(parent, name) : NULL;
    if (known)
        parent = known->parent;
    else if (parent->type == XML_DOCUMENT_NODE && (anywhere || *step == '@'))
        parent = home_for(sample, name);
    if (*step == '@')
        return parent->type == XML_ELEMENT_NODE
                   ? (xmlNode *)xmlSetProp(parent, BAD_CAST name, BAD_CAST "")
                   : parent;
    if (parent->type == XML_DOCUMENT_NODE && xmlFirstElementChild(parent))
        return xmlFirstElementChild(parent);

    const char *opening = strchr(step, '[');
    if (!opening || (*step == '*' && strstr(step, "local-name()")))
        return child_or_new(parent, name);
    if (g_ascii_isdigit(opening[1]))
        return nth_child(parent, name, g_ascii_strtod(opening + 1, NULL));
    char *maker = g_string_chunk_insert_const(sample->steps, step);
    for (xmlNode *child = xmlFirstElementChild(parent); child; child = xmlNextElementSibling(child))
        if (child->_private == maker)
            return child;
    xmlNode *element = add_element(parent, name);
    element->_private = maker;
    g_autoptr(json_object) truth = json_object_new_boolean(true);
    for (const char *closing; *opening == '[' && (closing = find_outermost(opening + 1, "]"));
         opening = closing + 1) {
        g_autofree char *predicate = part(opening + 1, closing);
        grant(sample, element, predicate, truth);
    }
    return element;
}

static xmlNode *make_path(Sample *sample, xmlNode *context, const char *path) {
    xmlNode *node = *path == '/' ? (xmlNode *)sample->document : context;
    for (const char *at = path; at && node->type != XML_ATTRIBUTE_NODE;) {
        size_t slashes = strspn(at, "/");
        const char *end = find_outermost(at + slashes, "/");
        g_autofree char *step = part(at + slashes, end);
        node = take_step(sample, node, step, slashes > 1);
        at = end;
    }
    return node;
}

static void grant_text(Sample *sample, xmlNode *context, const char *wish, const char *text) {
    g_autoptr(json_object) value = json_object_new_string(text);
    grant(sample, context, wish, value);
}

/* Each of the next two returns whether the wish has its form. */

static bool grant_operation(Sample *sample, xmlNode *context, const char *wish,
                            json_object *value) {
    static const char *const operators[] = {
        " or ", " and ", "|", "!=", ">=", "<=", "=", ">", "<", NULL};
    const char *const *sign = operators;
    while (*sign && !find_outermost(wish, *sign))
        sign++;
    if (!*sign)
        return false;
    const char *at = find_outermost(wish, *sign);
    g_autofree char *left = part(wish, at);
    g_autofree char *right = part(at + strlen(*sign), NULL);
    g_autofree char *literal = unquoted(right);
    if (**sign == ' ' || **sign == '|') {
        grant(sample, context, left, value);
        if (g_str_equal(*sign, " and "))
            grant(sample, context, right, value);
    } else if (json_object_get_boolean(value)) {
        bool may_equal = **sign != '!' && strchr(*sign, '=');
        double beyond = g_ascii_strtod(literal, NULL) + (**sign == '<' ? -1 : 1);
        grant_text(sample, context, left, may_equal ? literal : wsc_number(beyond).text);
    }
    return true;
}

static bool grant_function(Sample *sample, xmlNode *context, const char *wish, json_object *value) {
    size_t length = strspn(wish, "abcdefghijklmnopqrstuvwxyz-");
    const char *closing = wish[length] == '(' ? find_outermost(wish + length + 1, ")") : NULL;
    if (!closing || g_str_equal(wish, "text()"))
        return false;
    g_autofree char *arguments = part(wish + length + 1, closing);
    const char *comma = find_outermost(arguments, ",");
    g_autofree char *first = part(arguments, comma);
    if (length == 0 && closing[1] == '/') {
        g_autofree char *whole = g_strconcat(first, closing + 1, NULL);
        grant(sample, context, whole, value);
    } else if (g_str_has_prefix(wish, "count(")) {
        xmlNode *node =
            json_object_get_double(value) >= 1 ? make_path(sample, context, first) : NULL;
        bool may_copy =
            node && node->type == XML_ELEMENT_NODE && node->parent->type == XML_ELEMENT_NODE;
        for (int i = 1; may_copy && i < MIN(json_object_get_double(value), MOST_COPIES); i++)
            xmlAddNextSibling(node, xmlCopyNode(node, 1));
    } else if (g_str_has_prefix(wish, "not(")) {
        g_autoptr(json_object) opposite = json_object_new_boolean(!json_object_get_boolean(value));
        grant(sample, context, first, opposite);
    } else if (comma && json_object_is_type(value, json_type_boolean)) {
        g_autofree char *literal = unquoted(comma + 1);
        if (json_object_get_boolean(value))
            grant_text(sample, context, first, literal);
    } else if (*first) {
        grant(sample, context, first, value);
    }
    return true;
}

/* For a path, true means that it finds something and false that it does not. */
static void grant(Sample *sample, xmlNode *context, const char *wish, json_object *value) {
    if (grant_operation(sample, context, wish, value) ||
        grant_function(sample, context, wish, value))
        return;
    bool is_truth = json_object_is_type(value, json_type_boolean);
    xmlNode *node =
        is_truth && !json_object_get_boolean(value) ? NULL : make_path(sample, context, wish);
    if (node && !is_truth && node->type != XML_DOCUMENT_NODE)
        xmlAddChild(node, xmlNewDocText(sample->document, BAD_CAST wsc_json_plain_text(value)));
}

static void add_envelope(xmlDoc *document) {
    xmlNode *envelope = add_element((xmlNode *)document, "Envelope");
    xmlSetNs(envelope, xmlNewNs(envelope, BAD_CAST "http://schemas.xmlsoap.org/soap/envelope/",
                                BAD_CAST "soap"));
    xmlSetNs(add_element(envelope, "Body"), envelope->ns);
}

char *wsc_sample_xml(json_object *wishes, const char *note, bool in_envelope, bool *is_fault) {
    g_autoptr(xmlDoc) document = xmlNewDoc(BAD_CAST "1.0");
    Sample sample = {document, in_envelope, g_string_chunk_new(256)};
    if (in_envelope)
        add_envelope(document);
    /* Paths from the root come first, since they name it. */
    for (int anywhere = 0; anywhere <= 1; anywhere++) {
        json_object_iter wish;
        json_object_object_foreachC(wishes, wish) {
            const char *slash = strchr(wish.key, '/');
            g_autofree char *path = part(wish.key, NULL);
            if ((slash && slash[1] == '/') == anywhere)
                grant(&sample, (xmlNode *)document, path, wish.val);
        }
    }
    xmlNode *home = home_for(&sample, "note");
    if (note)
        xmlNewTextChild(home, NULL, BAD_CAST "note", BAD_CAST note);
    *is_fault = in_envelope && wsc_xml_child(home, "Fault");
    g_string_chunk_free(sample.steps);
    return wsc_xml_text(xmlDocGetRootElement(document));
}

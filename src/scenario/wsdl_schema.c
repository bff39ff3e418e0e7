#include "scenario/wsdl_schema.h"

#include <string.h>

enum { DEEPEST_TYPE = 100 };

const char *wsc_wsdl_attribute(const xmlNode *node, const char *name) {
    const xmlAttr *attribute = node ? xmlHasNsProp(node, BAD_CAST name, NULL) : NULL;
    if (!attribute || attribute->type != XML_ATTRIBUTE_NODE)
        return NULL;
    return attribute->children && attribute->children->content
               ? (const char *)attribute->children->content
               : "";
}

static const xmlNode *home_of(const xmlNode *node) {
    while (node && !wsc_xml_is(node, "schema") && !wsc_xml_is(node, "definitions"))
        node = node->parent;
    return node;
}

WscQName wsc_wsdl_name(const xmlNode *definition) {
    const char *uri = wsc_wsdl_attribute(home_of(definition), "targetNamespace");
    return (WscQName){uri ? uri : "", wsc_wsdl_attribute(definition, "name")};
}

static WscQName reference_in(const xmlNode *node, const char *attribute) {
    const char *text = wsc_wsdl_attribute(node, attribute);
    if (!text)
        return (WscQName){"", NULL};
    const char *colon = strchr(text, ':');
    g_autofree char *prefix = colon ? g_strndup(text, colon - text) : NULL;
    const xmlNs *space = xmlSearchNs(node->doc, (xmlNode *)node, BAD_CAST prefix);
    return (WscQName){space && space->href ? (const char *)space->href : "",
                      colon ? colon + 1 : text};
}

static char *key_for(const char *kind, WscQName name) {
    return g_strjoin(" ", kind, name.uri, name.name, NULL);
}

void wsc_wsdl_define(WscWsdlIndex *index, xmlNode *definition) {
    WscQName name = wsc_wsdl_name(definition);
    if (name.name)
        g_hash_table_insert(index->definitions, key_for((const char *)definition->name, name),
                            definition);
}

xmlNode *wsc_wsdl_find(const WscWsdlIndex *index, const char *kind, const xmlNode *node,
                       const char *attribute) {
    WscQName name = reference_in(node, attribute);
    g_autofree char *key = name.name ? key_for(kind, name) : NULL;
    return key ? g_hash_table_lookup(index->definitions, key) : NULL;
}

static WscWsdlElement element_at(WscWsdlIndex *index, const xmlNode *node, int depth);

static bool is_optional(const xmlNode *node) {
    return g_strcmp0(wsc_wsdl_attribute(node, "minOccurs"), "0") == 0 ||
           wsc_xml_is(node->parent, "choice");
}

static bool is_repeated(const xmlNode *node) {
    const char *most = wsc_wsdl_attribute(node, "maxOccurs");
    return most && strcmp(most, "1") != 0;
}

static const WscWsdlElement *content_of(WscWsdlIndex *index, const xmlNode *type, int depth);

static void collect_children(WscWsdlIndex *index, const xmlNode *parent, GArray *children,
                             int depth) {
    static const char *const containers[] = {"sequence",  "all",         "choice", "complexContent",
                                             "extension", "restriction", NULL};
    for (xmlNode *node = xmlFirstElementChild((xmlNode *)parent); node;
         node = xmlNextElementSibling(node)) {
        guint first = children->len;
        const xmlNode *base = wsc_xml_is(node, "extension")
                                  ? wsc_wsdl_find(index, "complexType", node, "base")
                                  : NULL;
        const xmlNode *shared =
            wsc_xml_is(node, "group") ? wsc_wsdl_find(index, "group", node, "ref") : base;
        if (shared) {
            const WscWsdlElement *content = content_of(index, shared, depth + 1);
            g_array_append_vals(children, content->children, content->child_count);
        }
        if (wsc_xml_is(node, "element")) {
            WscWsdlElement child = element_at(index, node, depth + 1);
            g_array_append_vals(children, &child, child.name.name ? 1 : 0);
        } else if (g_strv_contains(containers, (const char *)node->name)) {
            collect_children(index, node, children, depth);
        }
        for (guint i = first; i < children->len; i++) {
            g_array_index(children, WscWsdlElement, i).optional |= is_optional(node);
            g_array_index(children, WscWsdlElement, i).repeated |= is_repeated(node);
        }
    }
}

/* A type that is met again while it is being read has no children there. */
static const WscWsdlElement *content_of(WscWsdlIndex *index, const xmlNode *type, int depth) {
    enum { MOST_CHILDREN = 10000 };
    WscWsdlElement *content = g_hash_table_lookup(index->by_type, type);
    if (content)
        return content;
    content = wsc_arena_new0(index->arena, WscWsdlElement, 1);
    g_hash_table_insert(index->by_type, (void *)type, content);
    g_autoptr(GArray) children = g_array_new(false, false, sizeof(WscWsdlElement));
    if (depth < DEEPEST_TYPE)
        collect_children(index, type, children, depth);
    content->child_count = (int)MIN(children->len, MOST_CHILDREN);
    content->children =
        wsc_arena_copy(index->arena, children->data, content->child_count * sizeof(WscWsdlElement));
    return content;
}

static const char *built_in_type(const WscWsdlIndex *index, const xmlNode *node) {
    const char *attribute = "type";
    for (int depth = 0; node && depth < DEEPEST_TYPE; depth++, attribute = "base") {
        WscQName name = reference_in(node, attribute);
        if (name.name && g_str_has_suffix(name.uri, "/XMLSchema"))
            return name.name;
        const xmlNode *type = name.name ? wsc_wsdl_find(index, "simpleType", node, attribute)
                                        : wsc_xml_child(node, "simpleType");
        node = wsc_xml_child(type, "restriction");
    }
    return "string";
}

static bool is_qualified(const xmlNode *element) {
    const char *form = wsc_wsdl_attribute(element, "form");
    return wsc_xml_is(element->parent, "schema") ||
           g_strcmp0(form ? form : wsc_wsdl_attribute(home_of(element), "elementFormDefault"),
                     "qualified") == 0;
}

static WscWsdlElement element_at(WscWsdlIndex *index, const xmlNode *node, int depth) {
    const char *pointer = wsc_xml_is(node, "part") ? "element" : "ref";
    if (wsc_wsdl_attribute(node, pointer)) {
        const xmlNode *declaration = wsc_wsdl_find(index, "element", node, pointer);
        if (!declaration)
            return (WscWsdlElement){.name = reference_in(node, pointer)};
        node = declaration;
    }
    WscWsdlElement element = {.name = wsc_wsdl_name(node)};
    if (!is_qualified(node))
        element.name.uri = "";
    const xmlNode *type = wsc_wsdl_find(index, "complexType", node, "type");
    type = type ? type : wsc_xml_child(node, "complexType");
    if (!type || wsc_xml_child(type, "simpleContent")) {
        element.type = built_in_type(index, node);
        return element;
    }
    const WscWsdlElement *content = content_of(index, type, depth);
    element.child_count = content->child_count;
    element.children = content->children;
    return element;
}

WscWsdlElement wsc_wsdl_element(WscWsdlIndex *index, const xmlNode *node) {
    return element_at(index, node, 0);
}

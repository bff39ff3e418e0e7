/* Puts a request's XML in the namespaces that the operation's schema asks for. */
#include "scenario/wsdl.h"

#include <string.h>

static const WscWsdlElement *declared_child(const WscWsdlElement *parent, const xmlNode *node) {
    for (int i = 0; parent && i < parent->child_count; i++)
        if (wsc_xml_is(node, parent->children[i].name.name))
            return &parent->children[i];
    return NULL;
}

static void put_in_namespace(xmlNode *node, const char *uri) {
    if (node->ns || !*uri)
        return;
    node->ns = xmlSearchNsByHref(node->doc, node, BAD_CAST uri);
    for (int number = 1; !node->ns; number++) {
        g_autofree char *prefix = g_strdup_printf("ns%d", number);
        if (!xmlSearchNs(node->doc, node, BAD_CAST prefix))
            node->ns = xmlNewNs(node, BAD_CAST uri, BAD_CAST prefix);
    }
}

/* An element that the schema does not tell of goes where its siblings do, or else its parent. */
static void qualify(xmlNode *node, const WscWsdlElement *declared, const char *usual_uri) {
    const char *uri = declared ? declared->name.uri : usual_uri;
    put_in_namespace(node, uri);
    if (declared && declared->child_count)
        uri = declared->children[0].name.uri;
    for (xmlNode *child = xmlFirstElementChild(node); child; child = xmlNextElementSibling(child))
        qualify(child, declared_child(declared, child), uri);
}

static bool is_whole(const WscWsdlElement *element, xmlNode *wrapper) {
    xmlNode *first = xmlFirstElementChild(wrapper);
    if (!wsc_xml_is(first, element->name.name))
        return false;
    /* An operation may have a parameter of its own name. */
    return !declared_child(element, first) ||
           (first->ns || declared_child(element, xmlFirstElementChild(first)));
}

char *wsc_wsdl_body(const WscWsdlOperation *operation, const char *xml) {
    const WscWsdlElement *element = &operation->input.element;
    const char *declaration_end = g_str_has_prefix(xml, "<?xml ") ? strstr(xml, "?>") : NULL;
    xml = declaration_end ? declaration_end + 2 : xml;
    if (!element->name.name)
        return g_strdup(xml);
    g_autofree char *wrapped =
        g_strdup_printf("<%s>%s</%s>", element->name.name, xml, element->name.name);
    g_autoptr(xmlDoc) document = wsc_xml_parse(wrapped, strlen(wrapped), NULL);
    if (!document)
        return g_steal_pointer(&wrapped);

    xmlNode *first = xmlDocGetRootElement(document);
    first = is_whole(element, first) ? xmlFirstElementChild(first) : first;
    qualify(first, element, "");
    if (operation->encoded) {
        xmlNs *soap = xmlNewNs(first, BAD_CAST "http://schemas.xmlsoap.org/soap/envelope/",
                               BAD_CAST "envelope");
        xmlSetNsProp(first, soap, BAD_CAST "encodingStyle",
                     BAD_CAST "http://schemas.xmlsoap.org/soap/encoding/");
    }
    return wsc_xml_text(first);
}

#include "base/xml.h"

#include <libxml/parser.h>

/* Entities read local files and expand without bound, so the first declaration ends the parse. */
static void refuse_entity(void *context, const xmlChar *name G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                          const xmlChar *public_id G_GNUC_UNUSED,
                          const xmlChar *system_id G_GNUC_UNUSED, xmlChar *content G_GNUC_UNUSED) {
    xmlStopParser(context);
}

static void ignore_error(void *data G_GNUC_UNUSED, xmlError *error G_GNUC_UNUSED) {
}

xmlDoc *wsc_xml_parse(const char *text, size_t length, WscXmlFault *fault) {
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->sax->entityDecl = refuse_entity;
    /* Faults of encoding are printed whatever the parser's options say. */
    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)ignore_error);
    xmlDoc *document =
        xmlCtxtReadMemory(parser, text, (int)MIN(length, (size_t)G_MAXINT), NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    xmlSetStructuredErrorFunc(NULL, NULL);
    bool refused = parser->errNo == XML_ERR_USER_STOP;
    if (refused)
        g_clear_pointer(&document, xmlFreeDoc);
    if (!document && fault) {
        const xmlError *error = xmlCtxtGetLastError(parser);
        const char *reason = error && error->message ? error->message : "the document is empty";
        g_strlcpy(fault->reason, refused ? "entity declarations are not allowed" : reason,
                  sizeof fault->reason);
        g_strchomp(fault->reason);
        fault->line = error ? error->line : 0;
    }
    xmlFreeParserCtxt(parser);
    return document;
}

bool wsc_xml_is(const xmlNode *node, const char *name) {
    return node && node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

xmlNode *wsc_xml_child(const xmlNode *parent, const char *name) {
    xmlNode *child = parent ? parent->children : NULL;
    while (child && !wsc_xml_is(child, name))
        child = child->next;
    return child;
}

char *wsc_xml_text(xmlNode *first) {
    xmlBuffer *buffer = xmlBufferCreate();
    for (xmlNode *node = first; node; node = xmlNextElementSibling(node))
        xmlNodeDump(buffer, node->doc, node, 0, 0);
    char *text = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return text;
}

#include "base/xml.h"

#include <libxml/parser.h>
#include <stdbool.h>

/* Entities read local files and expand without bound, so the first declaration ends the parse. */
static void refuse_entity(void *context, const xmlChar *name G_GNUC_UNUSED, int type G_GNUC_UNUSED,
                          const xmlChar *public_id G_GNUC_UNUSED,
                          const xmlChar *system_id G_GNUC_UNUSED, xmlChar *content G_GNUC_UNUSED) {
    xmlStopParser(context);
}

xmlDoc *wsc_xml_parse(const char *text, size_t length, WscXmlFault *fault) {
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->sax->entityDecl = refuse_entity;
    xmlDoc *document =
        xmlCtxtReadMemory(parser, text, (int)MIN(length, (size_t)G_MAXINT), NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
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

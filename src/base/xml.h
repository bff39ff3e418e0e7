/* XML from outside, read without touching files or the network. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

typedef struct {
    char reason[160];
    int line;
} WscXmlFault;

/* NULL if the text is malformed or declares an entity. fault may be NULL. */
xmlDoc *wsc_xml_parse(const char *text, size_t length, WscXmlFault *fault);

/* XML from outside, read without touching files or the network. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

typedef struct {
    char reason[160];
    int line;
} WscXmlFault;

/* NULL if the text is malformed or declares an entity. fault may be NULL. */
xmlDoc *wsc_xml_parse(const char *text, size_t length, WscXmlFault *fault);

/* These go by local names, whatever the namespace. A node may be NULL. */
bool wsc_xml_is(const xmlNode *node, const char *name);
xmlNode *wsc_xml_child(const xmlNode *parent, const char *name);

/* An element and those that follow it, as text. The caller frees it. */
char *wsc_xml_text(xmlNode *first);

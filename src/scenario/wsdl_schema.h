/* Within the WSDL reader: finding definitions across files, and elements from their schemas. */
#pragma once

#include "scenario/wsdl.h"

typedef struct {
    WscArena *arena;
    GHashTable *definitions; /* by kind and qualified name */
    GHashTable *by_type;     /* a complex type's node to the element that holds its children */
} WscWsdlIndex;

/* NULL if the node is, or has no such attribute. The text belongs to the document. */
const char *wsc_wsdl_attribute(const xmlNode *node, const char *name);
/* The name of a definition, in its file's target namespace. */
WscQName wsc_wsdl_name(const xmlNode *definition);

void wsc_wsdl_define(WscWsdlIndex *index, xmlNode *definition);
/* The definition of a kind (message, element, ...) that an attribute names, or NULL. */
xmlNode *wsc_wsdl_find(const WscWsdlIndex *index, const char *kind, const xmlNode *node,
                       const char *attribute);

/* node is an element of a schema, or a part of a message. */
WscWsdlElement wsc_wsdl_element(WscWsdlIndex *index, const xmlNode *node);

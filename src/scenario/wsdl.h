/* The SOAP operations that a WSDL 1.1 file describes. Imports are read from local files only. */
#pragma once

#include "base/xml.h"
#include "scenario/scenario.h"

typedef struct {
    const char *uri; /* "" for no namespace */
    const char *name;
} WscQName;

/* An element as the WSDL's schemas declare it; children stop where a type contains itself. */
typedef struct WscWsdlElement WscWsdlElement;
struct WscWsdlElement {
    WscQName name;
    const char *type; /* of a leaf: a built-in type's local name, such as int; else NULL */
    bool optional, repeated;
    int child_count;
    const WscWsdlElement *children;
};

typedef struct {
    WscQName name;    /* name.name is NULL for the output of a one-way operation */
    const char *part; /* the name of its first part, or NULL */
    int part_count;
    /* What the SOAP body holds: the first part's element or, in RPC style, the operation's. */
    WscWsdlElement element;
} WscWsdlMessage;

typedef struct {
    const char *name, *documentation;
    WscQName port_type, binding, service; /* service.name is NULL if no port offers it */
    const char *port, *address;           /* or NULL */
    const char *action;                   /* "" if it has none */
    bool soap12, rpc, encoded;
    WscWsdlMessage input, output;
    int fault_count;
    const char *const *faults; /* their names */
} WscWsdlOperation;

typedef struct {
    WscArena *arena;
    const char *path, *target_namespace;
    xmlDoc *document;
    int file_count; /* this file, then the WSDLs and schemas that it imports */
    const char *const *files;
    int operation_count; /* each name once; SOAP 1.1 is preferred */
    const WscWsdlOperation *operations;
} WscWsdl;

/* place is where the file was named. NULL after errors. */
WscWsdl *wsc_wsdl_load(const char *path, WscPlace place, WscDiags *diags);
void wsc_wsdl_free(WscWsdl *wsdl);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscWsdl, wsc_wsdl_free)

/* NULL after reporting, at place, that there is none of that name. */
const WscWsdlOperation *wsc_wsdl_operation(const WscWsdl *wsdl, const char *name, WscPlace place,
                                           WscDiags *diags);

/* What goes inside soap:Body for a request's `xml`. That may be the operation's element, whose
 * namespace can be left out, or only its children. The caller frees it. */
char *wsc_wsdl_body(const WscWsdlOperation *operation, const char *xml);

#include "scenario/wsdl.h"

#include "base/file.h"
#include "scenario/wsdl_schema.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WSDL_BYTES = 32 << 20, MOST_FILES = 500 };

#define SOAP_1_1 "http://schemas.xmlsoap.org/wsdl/soap/"
#define SOAP_1_2 "http://schemas.xmlsoap.org/wsdl/soap12/"

typedef struct {
    WscWsdlIndex index;
    GPtrArray *files, *bindings, *services;
    GArray *operations;
    const char *remote_import; /* the first that was left out */
    WscDiags *diags;
} Reader;

static xmlDoc *read_file(Reader *reader, const char *path, WscPlace named_at);

static bool read_import(Reader *reader, const xmlNode *node, const char *path) {
    const char *location = wsc_wsdl_attribute(
        node, wsc_xml_is(node->parent, "schema") ? "schemaLocation" : "location");
    if (!location || strstr(location, "://")) {
        reader->remote_import = reader->remote_import ? reader->remote_import : location;
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *absolute_folder = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_uri_unescape_string(location, NULL);
    g_autofree char *imported = g_canonicalize_filename(name ? name : location, absolute_folder);
    for (guint i = 0; i < reader->files->len; i++) {
        g_autofree char *known = g_canonicalize_filename(reader->files->pdata[i], NULL);
        if (strcmp(known, imported) == 0)
            return true;
    }
    return read_file(reader, imported, (WscPlace){path, (int)xmlGetLineNo(node), 0}) != NULL;
}

static bool read_definitions(Reader *reader, xmlNode *parent, const char *path) {
    for (xmlNode *node = xmlFirstElementChild(parent); node; node = xmlNextElementSibling(node)) {
        bool is_import = wsc_xml_is(node, "import") || wsc_xml_is(node, "include");
        bool holds_more = wsc_xml_is(node, "types") || wsc_xml_is(node, "schema");
        if ((is_import && !read_import(reader, node, path)) ||
            (holds_more && !read_definitions(reader, node, path)))
            return false;
        wsc_wsdl_define(&reader->index, node);
        if (wsc_xml_is(node, "binding"))
            g_ptr_array_add(reader->bindings, node);
        if (wsc_xml_is(node, "service"))
            g_ptr_array_add(reader->services, node);
    }
    return true;
}

static xmlDoc *read_file(Reader *reader, const char *path, WscPlace named_at) {
    if (access(path, R_OK) != 0 || reader->files->len == MOST_FILES) {
        wsc_error(reader->diags, named_at, "cannot open %s: %s", path,
                  reader->files->len == MOST_FILES ? "too many imports" : g_strerror(errno));
        if (strstr(path, ":/"))
            wsc_hint(reader->diags, "download the WSDL, and name the file");
        return NULL;
    }
    path = wsc_arena_text(reader->index.arena, path);
    g_ptr_array_add(reader->files, (char *)path);
    g_autoptr(GBytes) bytes = wsc_file_read(path, MOST_WSDL_BYTES, reader->diags);
    if (!bytes)
        return NULL;
    WscXmlFault fault;
    xmlDoc *document =
        wsc_xml_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &fault);
    if (!document) {
        WscPlace place = {path, fault.line, 0};
        wsc_error(reader->diags, place, "this is not XML: %s", fault.reason);
        return NULL;
    }
    wsc_arena_adopt(reader->index.arena, document, (GDestroyNotify)xmlFreeDoc);
    return read_definitions(reader, xmlDocGetRootElement(document), path) ? document : NULL;
}

static WscWsdlMessage read_message(Reader *reader, const WscWsdlOperation *operation,
                                   const xmlNode *abstract, const xmlNode *bound,
                                   const char *suffix) {
    xmlNode *definition = wsc_wsdl_find(&reader->index, "message", abstract, "message");
    if (!definition)
        return (WscWsdlMessage){0};
    const xmlNode *body = wsc_xml_child(bound, "body");
    const char *listed = wsc_wsdl_attribute(body, "parts");
    g_auto(GStrv) in_body = listed ? g_strsplit(listed, " ", -1) : NULL;
    WscWsdlMessage message = {.name = wsc_wsdl_name(definition)};
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(WscWsdlElement));
    for (xmlNode *part = xmlFirstElementChild(definition); part;
         part = xmlNextElementSibling(part)) {
        const char *name = wsc_xml_is(part, "part") ? wsc_wsdl_attribute(part, "name") : NULL;
        message.part_count += name != NULL;
        if (!name || (in_body && !g_strv_contains((const char *const *)in_body, name)))
            continue;
        WscWsdlElement element = wsc_wsdl_element(&reader->index, part);
        g_array_append_val(parts, element);
        message.part = message.part ? message.part : name;
    }
    WscArena *arena = reader->index.arena;
    const WscWsdlElement *elements =
        wsc_arena_copy(arena, parts->data, parts->len * sizeof(WscWsdlElement));
    if (operation->rpc) {
        const char *uri = wsc_wsdl_attribute(body, "namespace");
        char *name = wsc_arena_adopt(arena, g_strconcat(operation->name, suffix, NULL), g_free);
        message.element = (WscWsdlElement){.name = {uri ? uri : operation->port_type.uri, name},
                                           .child_count = (int)parts->len,
                                           .children = elements};
    } else if (parts->len) {
        message.element = elements[0];
    }
    return message;
}

static xmlNode *abstract_operation(xmlNode *port_type, const char *name) {
    xmlNode *node = xmlFirstElementChild(port_type);
    while (node && !(wsc_xml_is(node, "operation") &&
                     g_strcmp0(wsc_wsdl_attribute(node, "name"), name) == 0))
        node = xmlNextElementSibling(node);
    return node;
}

static void read_notes(WscArena *arena, xmlNode *abstract, WscWsdlOperation *operation) {
    const char **faults = wsc_arena_new0(arena, const char *, xmlChildElementCount(abstract));
    operation->faults = faults;
    for (xmlNode *node = xmlFirstElementChild(abstract); node; node = xmlNextElementSibling(node))
        if (wsc_xml_is(node, "fault") && wsc_wsdl_attribute(node, "name"))
            faults[operation->fault_count++] = wsc_wsdl_attribute(node, "name");
    xmlChar *documentation = xmlNodeGetContent(wsc_xml_child(abstract, "documentation"));
    if (documentation)
        operation->documentation = g_strstrip(wsc_arena_text(arena, (char *)documentation));
    xmlFree(documentation);
}

static bool is_known(const Reader *reader, const char *name) {
    for (guint i = 0; i < reader->operations->len; i++)
        if (strcmp(g_array_index(reader->operations, WscWsdlOperation, i).name, name) == 0)
            return true;
    return false;
}

/* port is NULL for a binding that no service offers. */
static void read_binding(Reader *reader, xmlNode *binding, const xmlNode *port,
                         const char *version) {
    const xmlNode *soap = wsc_xml_child(binding, "binding");
    xmlNode *port_type = wsc_wsdl_find(&reader->index, "portType", binding, "type");
    if (!soap || !soap->ns || !xmlStrEqual(soap->ns->href, BAD_CAST version) || !port_type)
        return;
    for (xmlNode *bound = xmlFirstElementChild(binding); bound;
         bound = xmlNextElementSibling(bound)) {
        const char *name =
            wsc_xml_is(bound, "operation") ? wsc_wsdl_attribute(bound, "name") : NULL;
        xmlNode *abstract =
            name && !is_known(reader, name) ? abstract_operation(port_type, name) : NULL;
        if (!abstract)
            continue;
        const xmlNode *details = wsc_xml_child(bound, "operation"),
                      *input = wsc_xml_child(bound, "input");
        const char *action = wsc_wsdl_attribute(details, "soapAction");
        const char *style = wsc_wsdl_attribute(details, "style");
        WscWsdlOperation operation = {
            .name = name,
            .port_type = wsc_wsdl_name(port_type),
            .binding = wsc_wsdl_name(binding),
            .service = wsc_wsdl_name(port ? port->parent : NULL),
            .port = wsc_wsdl_attribute(port, "name"),
            .address = wsc_wsdl_attribute(wsc_xml_child(port, "address"), "location"),
            .action = action
                          ? g_strdelimit(wsc_arena_text(reader->index.arena, action), "\r\n", ' ')
                          : "",
            .soap12 = strcmp(version, SOAP_1_2) == 0,
            .rpc = g_strcmp0(style ? style : wsc_wsdl_attribute(soap, "style"), "rpc") == 0,
            .encoded =
                g_strcmp0(wsc_wsdl_attribute(wsc_xml_child(input, "body"), "use"), "encoded") == 0,
        };
        operation.input =
            read_message(reader, &operation, wsc_xml_child(abstract, "input"), input, "");
        operation.output = read_message(reader, &operation, wsc_xml_child(abstract, "output"),
                                        wsc_xml_child(bound, "output"), "Response");
        read_notes(reader->index.arena, abstract, &operation);
        g_array_append_val(reader->operations, operation);
    }
}

static void read_operations(Reader *reader) {
    static const char *const versions[] = {SOAP_1_1, SOAP_1_2};
    for (size_t v = 0; v < G_N_ELEMENTS(versions); v++)
        for (guint i = 0; i < reader->services->len; i++)
            for (xmlNode *port = xmlFirstElementChild(reader->services->pdata[i]); port;
                 port = xmlNextElementSibling(port))
                read_binding(reader, wsc_wsdl_find(&reader->index, "binding", port, "binding"),
                             port, versions[v]);
    for (size_t v = 0; v < G_N_ELEMENTS(versions); v++)
        for (guint i = 0; i < reader->bindings->len; i++)
            read_binding(reader, reader->bindings->pdata[i], NULL, versions[v]);
}

WscWsdl *wsc_wsdl_load(const char *path, WscPlace place, WscDiags *diags) {
    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(GHashTable) definitions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_type = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) bindings = g_ptr_array_new();
    g_autoptr(GPtrArray) services = g_ptr_array_new();
    g_autoptr(GArray) operations = g_array_new(false, false, sizeof(WscWsdlOperation));
    Reader reader = {
        {arena, definitions, by_type}, files, bindings, services, operations, NULL, diags};
    xmlDoc *document = read_file(&reader, path, place);
    if (!document)
        return NULL;
    read_operations(&reader);
    if (!operations->len) {
        wsc_error(diags, place, "%s describes no SOAP operation in WSDL 1.1", path);
        if (reader.remote_import)
            wsc_hint(diags, "it imports %s: download that, and import the file instead",
                     reader.remote_import);
        return NULL;
    }
    WscWsdl *wsdl = wsc_arena_new0(arena, WscWsdl, 1);
    *wsdl = (WscWsdl){
        .path = files->pdata[0],
        .target_namespace = wsc_wsdl_name(xmlDocGetRootElement(document)).uri,
        .document = document,
        .file_count = (int)files->len,
        .files = wsc_arena_copy(arena, files->pdata, files->len * sizeof(char *)),
        .operation_count = (int)operations->len,
        .operations =
            wsc_arena_copy(arena, operations->data, operations->len * sizeof(WscWsdlOperation)),
    };
    wsdl->arena = g_steal_pointer(&arena);
    return wsdl;
}

void wsc_wsdl_free(WscWsdl *wsdl) {
    if (wsdl)
        wsc_arena_free(wsdl->arena);
}

const WscWsdlOperation *wsc_wsdl_operation(const WscWsdl *wsdl, const char *name, WscPlace place,
                                           WscDiags *diags) {
    g_autofree const char **names = g_new(const char *, wsdl->operation_count);
    for (int i = 0; i < wsdl->operation_count; i++) {
        names[i] = wsdl->operations[i].name;
        if (strcmp(names[i], name) == 0)
            return &wsdl->operations[i];
    }
    wsc_error(diags, place, "%s has no operation '%s'", wsdl->path, name);
    wsc_hint_spelling(diags, name, names, wsdl->operation_count);
    return NULL;
}

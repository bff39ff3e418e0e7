/* Services from the operations of a WSDL. */
#include "import/skeleton.h"

#include "scenario/wsdl.h"

#include <string.h>

enum { MOST_ELEMENTS = 60, MOST_SAVES = 5, DEEPEST = 8 };

static WscInputType input_type(const char *type) {
    static const char *const integers[] = {
        "int",         "integer",      "long", "short", "nonNegativeInteger", "positiveInteger",
        "unsignedInt", "unsignedLong", NULL,
    };
    static const char *const numbers[] = {"decimal", "double", "float", NULL};
    if (g_strcmp0(type, "boolean") == 0)
        return WSC_BOOLEAN;
    if (type && g_strv_contains(integers, type))
        return WSC_INTEGER;
    return type && g_strv_contains(numbers, type) ? WSC_NUMBER : WSC_STRING;
}

typedef struct {
    WscSkeleton *skeleton;
    GHashTable *used_names;
    GString *left_out;
    int room;
} Body;

static bool is_xml_name(const char *name) {
    return name && xmlValidateNCName(BAD_CAST name, false) == 0;
}

/* Where all children are optional, as .NET declares them, the call still needs some. */
static void write_element(Body *body, const WscWsdlElement *element, const char *parent,
                          int depth) {
    WscSkeleton *skeleton = body->skeleton;
    const char *name = element->name.name;
    if (element->child_count == 0 && (depth > 0 || element->type)) {
        bool is_new = g_hash_table_add(body->used_names, (char *)name);
        const char *input = is_new ? name : wsc_skeleton_format(skeleton, "%s_%s", parent, name);
        wsc_skeleton_line(
            skeleton, 2 + depth, "<%s>%s</%s>", name,
            wsc_skeleton_input(skeleton, input, input_type(element->type), NULL, NULL), name);
        return;
    }
    bool any_required = false;
    for (int i = 0; i < element->child_count; i++)
        any_required |= !element->children[i].optional;
    wsc_skeleton_line(skeleton, 2 + depth, "<%s>", name);
    for (int i = 0; i < element->child_count; i++) {
        const WscWsdlElement *child = &element->children[i];
        bool is_wanted = !child->optional || (!any_required && depth <= 1);
        if (is_wanted && depth < DEEPEST && is_xml_name(child->name.name) && body->room-- > 0)
            write_element(body, child, name, depth + 1);
        else if (child->name.name)
            g_string_append_printf(body->left_out, " %s", child->name.name);
    }
    wsc_skeleton_line(skeleton, 2 + depth, "</%s>", name);
}

static void write_body(WscSkeleton *skeleton, const WscWsdlElement *element) {
    if (!is_xml_name(element->name.name))
        return;
    g_autoptr(GHashTable) used_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) left_out = g_string_new(NULL);
    wsc_skeleton_line(skeleton, 1, "xml: |");
    write_element(&(Body){skeleton, used_names, left_out, MOST_ELEMENTS}, element, "", 0);
    if (left_out->len > 0)
        wsc_skeleton_remark(skeleton, 1, "Left out:%s", left_out->str);
}

static void list_saves(WscSkeleton *skeleton, const WscWsdlElement *element, int *room) {
    if (element->child_count == 0 && is_xml_name(element->name.name) && element->type) {
        if ((*room)-- == MOST_SAVES)
            wsc_skeleton_remark(skeleton, 2, "save:");
        wsc_skeleton_remark(skeleton, 2, "  %s: xpath(\"//%s\")",
                            wsc_skeleton_identifier(skeleton, element->name.name),
                            element->name.name);
    }
    for (int i = 0; *room > 0 && i < element->child_count; i++)
        list_saves(skeleton, &element->children[i], room);
}

static bool is_http(const char *address) {
    return address &&
           (g_str_has_prefix(address, "http://") || g_str_has_prefix(address, "https://"));
}

static void write_operation(WscSkeleton *skeleton, const WscOperation *listed, const void *path) {
    const WscWsdlOperation *operation = listed->data;
    wsc_skeleton_remark(skeleton, 0,
                        "effects: none # if it only reads, so that it can be tried again");
    wsc_skeleton_line(skeleton, 0, "request:");
    if (!is_http(operation->address))
        wsc_skeleton_line(skeleton, 1, "url: %s", wsc_skeleton_env(skeleton, "base", "_URL"));
    wsc_skeleton_line(skeleton, 1, "soap: {wsdl: %s, operation: %s}",
                      wsc_skeleton_quote(skeleton, path),
                      wsc_skeleton_quote(skeleton, operation->name));
    write_body(skeleton, &operation->input.element);
    wsc_skeleton_line(skeleton, 0, "outcomes:");
    for (int i = 0; i < operation->fault_count; i++)
        wsc_skeleton_remark(skeleton, 1, "%s: {match: 'xpath(\"//Fault//%s\")'}",
                            wsc_skeleton_identifier(skeleton, operation->faults[i]),
                            operation->faults[i]);
    wsc_skeleton_line(skeleton, 1, "ok:");
    wsc_skeleton_success(skeleton, 2);
    int room = MOST_SAVES;
    if (operation->output.name.name)
        list_saves(skeleton, &operation->output.element, &room);
}

/* Relative to the scenario if it is known to lie beside it or below; else absolute. */
static char *path_from(const char *directory, const char *path) {
    g_autofree char *base = directory ? g_canonicalize_filename(directory, NULL) : NULL;
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    bool is_below = base && g_str_has_prefix(whole, base) && whole[strlen(base)] == '/';
    return g_strdup(is_below ? whole + strlen(base) + 1 : whole);
}

bool wsc_import_wsdl(const WscImport *import, GString *out, WscDiags *diags) {
    g_autoptr(WscWsdl) wsdl = wsc_wsdl_load(import->path, WSC_NOWHERE, diags);
    if (!wsdl)
        return false;
    g_autoptr(GArray) operations = g_array_new(false, false, sizeof(WscOperation));
    for (int i = 0; i < wsdl->operation_count; i++) {
        const WscWsdlOperation *operation = &wsdl->operations[i];
        bool only_reads = g_ascii_strncasecmp(operation->name, "get", strlen("get")) == 0;
        WscOperation listed = {operation->name, operation->documentation, only_reads, operation};
        g_array_append_val(operations, listed);
    }
    g_autofree char *path = path_from(import->directory, import->path);
    const char *title = wsdl->operation_count ? wsdl->operations->service.name : NULL;
    return wsc_skeleton_scenario(&(WscApi){title, operations, write_operation, path}, import, out,
                                 diags);
}

#include "export/bpel/interfaces.h"

#include "base/file.h"

#include <string.h>

enum { MOST_SCHEMA_BYTES = 64 * 1024 * 1024 };

typedef struct {
    const char *name;
    const char *input, *output; /* messages */
} Operation;

typedef struct {
    const char *name, *element;
} Message;

/* A SOAP service of ours. Its lists end in an entry without a name. */
typedef struct {
    const char *file, *name, *namespace, *address;
    const Message *messages;
    const Operation *operations;
    void (*declare)(xmlNode *schema, const WscScenario *scenario);
} Interface;

/* Engines look for it before a WSDL's other content. port_type has the prefix `own`. */
static void add_link_type(xmlNode *definitions, WscBpelVersion version, const char *namespace,
                          const char *port_type) {
    static const char *const LANGUAGES[] = {
        [WSC_BPEL4WS] = "http://schemas.xmlsoap.org/ws/2003/05/partner-link/",
        [WSC_WSBPEL] = "http://docs.oasis-open.org/wsbpel/2.0/plnktype",
    };
    g_autofree char *name = g_strconcat("own:", port_type, NULL);
    xmlNode *first = xmlFirstElementChild(definitions);
    if (wsc_xml_is(first, "documentation"))
        first = xmlNextElementSibling(first);
    xmlNode *type = wsc_markup_add(definitions, "plnk:partnerLinkType", "name", "Link",
                                   "xmlns:plnk", LANGUAGES[version], "xmlns:own", namespace, NULL);
    xmlNode *role = wsc_markup_add(type, "plnk:role", "name", "service", NULL);
    if (version == WSC_BPEL4WS)
        wsc_markup_add(role, "plnk:portType", "name", name, NULL);
    else
        wsc_markup_set(role, "portType", name);
    if (first)
        xmlAddPrevSibling(first, type);
}

/* Returns the type's sequence. */
static xmlNode *add_record(xmlNode *parent, const char *name) {
    xmlNode *element = wsc_markup_add(parent, "xsd:element", "name", name, NULL);
    return wsc_markup_add(wsc_markup_add(element, "xsd:complexType", NULL), "xsd:sequence", NULL);
}

static void add_texts(xmlNode *sequence, const char *names) {
    g_auto(GStrv) words = g_strsplit(names, " ", 0);
    for (int i = 0; words[i]; i++)
        wsc_markup_add(sequence, "xsd:element", "name", words[i], "type", "xsd:string", NULL);
}

/* An element with a child for each of some values. */
static void add_values(xmlNode *parent, const char *name) {
    xmlNode *sequence = add_record(parent, name);
    wsc_markup_set(sequence->parent, "mixed", "true");
    wsc_markup_add(sequence, "xsd:any", "processContents", "skip", "minOccurs", "0", "maxOccurs",
                   "unbounded", NULL);
}

static void declare_process(xmlNode *schema, const WscScenario *scenario) {
    static const char *const TYPES[] = {
        [WSC_STRING] = "xsd:string",   [WSC_INTEGER] = "xsd:integer", [WSC_NUMBER] = "xsd:decimal",
        [WSC_BOOLEAN] = "xsd:boolean", [WSC_JSON] = "xsd:string",
    };
    xmlNode *run = add_record(schema, "run");
    xmlNodeSetName(run, BAD_CAST "xsd:all");
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        g_autofree char *name = wsc_element_name(input->name);
        if (input->description)
            wsc_markup_comment(run, "%s", input->description);
        wsc_markup_add(run, "xsd:element", "name", name, "type", TYPES[input->type], "minOccurs",
                       input->required ? NULL : "0", NULL);
    }
    xmlNode *response = add_record(schema, "runResponse");
    add_texts(response, "id status steps");
    add_values(response, "output");
    add_texts(response, "problem");
}

/* The same as schemas/gateway.xsd, which explains the fields. */
static void declare_gateway(xmlNode *schema, const WscScenario *scenario G_GNUC_UNUSED) {
    static const char *const REQUESTS[] = {"begin", "call", "end"};
    for (size_t i = 0; i < G_N_ELEMENTS(REQUESTS); i++)
        wsc_markup_add(schema, "xsd:element", "name", REQUESTS[i], "type", "tns:request", NULL);
    xmlNode *request = wsc_markup_add(
        wsc_markup_add(schema, "xsd:complexType", "name", "request", NULL), "xsd:sequence", NULL);
    add_texts(request, "fit run steps service");
    add_values(request, "inputs");
    add_values(request, "saved");
    add_texts(add_record(schema, "reply"), "run outcome steps status problem");
    add_values(schema, "output");
}

static void refer(xmlNode *element, const char *attribute, const char *name, const char *suffix) {
    g_autofree char *reference = g_strconcat("tns:", name, suffix, NULL);
    wsc_markup_set(element, attribute, reference);
}

static void add_operations(xmlNode *root, const Interface *interface) {
    g_autofree char *binding_name = g_strconcat(interface->name, "Binding", NULL);
    xmlNode *port_type = wsc_markup_add(root, "portType", "name", interface->name, NULL);
    xmlNode *binding = wsc_markup_add(root, "binding", "name", binding_name, NULL);
    refer(binding, "type", interface->name, NULL);
    wsc_markup_add(binding, "soap:binding", "style", "document", "transport",
                   "http://schemas.xmlsoap.org/soap/http", NULL);
    for (const Operation *operation = interface->operations; operation->name; operation++) {
        xmlNode *abstract = wsc_markup_add(port_type, "operation", "name", operation->name, NULL);
        refer(wsc_markup_add(abstract, "input", NULL), "message", operation->input, NULL);
        refer(wsc_markup_add(abstract, "output", NULL), "message", operation->output, NULL);
        xmlNode *bound = wsc_markup_add(binding, "operation", "name", operation->name, NULL);
        wsc_markup_add(bound, "soap:operation", "soapAction", operation->name, "style", "document",
                       NULL);
        wsc_markup_add(wsc_markup_add(bound, "input", NULL), "soap:body", "use", "literal", NULL);
        wsc_markup_add(wsc_markup_add(bound, "output", NULL), "soap:body", "use", "literal", NULL);
    }
}

static void add_interface(const WscRoutes *routes, const Interface *interface, GPtrArray *package) {
    xmlNode *root = wsc_markup_root(
        "definitions", "targetNamespace", interface->namespace, "xmlns",
        "http://schemas.xmlsoap.org/wsdl/", "xmlns:soap", "http://schemas.xmlsoap.org/wsdl/soap/",
        "xmlns:xsd", "http://www.w3.org/2001/XMLSchema", "xmlns:tns", interface->namespace, NULL);
    add_link_type(root, routes->version, interface->namespace, interface->name);
    interface->declare(wsc_markup_add(wsc_markup_add(root, "types", NULL), "xsd:schema",
                                      "targetNamespace", interface->namespace, "elementFormDefault",
                                      "qualified", NULL),
                       routes->scenario);
    for (const Message *message = interface->messages; message->name; message++) {
        xmlNode *declared = wsc_markup_add(root, "message", "name", message->name, NULL);
        refer(wsc_markup_add(declared, "part", "name", "payload", NULL), "element",
              message->element, NULL);
    }
    add_operations(root, interface);
    g_autofree char *service = g_strconcat(interface->name, "Service", NULL);
    xmlNode *port = wsc_markup_add(wsc_markup_add(root, "service", "name", service, NULL), "port",
                                   "name", "port", NULL);
    refer(port, "binding", interface->name, "Binding");
    wsc_markup_add(port, "soap:address", "location", interface->address, NULL);
    wsc_markup_finish(root, wsc_package_add(package, interface->file));
}

/* In every port, as Virtuoso cannot be told which to take. */
static void set_address(xmlNode *parent, const char *address) {
    for (xmlNode *child = xmlFirstElementChild(parent); child;
         child = xmlNextElementSibling(child)) {
        if (wsc_xml_is(child, "service") || wsc_xml_is(child, "port"))
            set_address(child, address);
        else if (wsc_xml_is(child, "address"))
            wsc_markup_set(child, "location", address);
    }
}

/* The partner's own WSDL, with a link type and the scenario's address, and the files it imports. */
static bool add_partner(const WscRoutes *routes, const WscPartner *partner, GPtrArray *package,
                        WscDiags *diags) {
    const WscWsdl *wsdl = partner->wsdl;
    xmlNode *root = xmlDocGetRootElement(xmlCopyDoc(wsdl->document, true));
    add_link_type(root, routes->version, wsdl->target_namespace, partner->port->port_type.name);
    set_address(root, partner->address);
    wsc_markup_finish(root, wsc_package_add(package, partner->file));

    for (int i = 1; i < wsdl->file_count; i++) {
        g_autoptr(GBytes) bytes = wsc_file_read(wsdl->files[i], MOST_SCHEMA_BYTES, diags);
        if (!bytes)
            return false;
        g_autofree char *path = wsc_path_beside_wsdl(wsdl, i);
        g_autofree char *name = g_build_filename(partner->name, path, NULL);
        g_string_append_len(wsc_package_add(package, name), g_bytes_get_data(bytes, NULL),
                            (gssize)g_bytes_get_size(bytes));
    }
    return true;
}

bool wsc_bpel_add_interfaces(const WscRoutes *routes, GPtrArray *package, WscDiags *diags) {
    const WscExport *export = routes->export;
    /* Where Virtuoso and Apache ODE serve a process of this name, as they are installed. */
    g_autofree char *usual =
        g_strconcat(routes->version == WSC_BPEL4WS ? "http://localhost:8890/"
                                                   : "http://localhost:8080/ode/processes/",
                    routes->name, NULL);
    add_interface(routes,
                  &(Interface){"process.wsdl", "Process", routes->namespace,
                               export->address ? export->address : usual,
                               (Message[]){{"run", "run"}, {"result", "runResponse"}, {0}},
                               (Operation[]){{"run", "run", "result"}, {0}}, declare_process},
                  package);
    static const Message MESSAGES[] = {{"begin", "begin"}, {"call", "call"},     {"end", "end"},
                                       {"reply", "reply"}, {"output", "output"}, {0}};
    static const Operation OPERATIONS[] = {
        {"begin", "begin", "reply"}, {"call", "call", "reply"}, {"end", "end", "output"}, {0}};
    if (routes->has_gateway)
        add_interface(routes,
                      &(Interface){"gateway.wsdl", "Gateway", WSC_GATEWAY_NAMESPACE,
                                   export->gateway ? export->gateway : WSC_DEFAULT_GATEWAY,
                                   MESSAGES, OPERATIONS, declare_gateway},
                      package);
    for (guint i = 0; i < routes->partners->len; i++)
        if (!add_partner(routes, routes->partners->pdata[i], package, diags))
            return false;
    return true;
}

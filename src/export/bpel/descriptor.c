/* Deployment descriptors: bpel.xml as Virtuoso and Oracle read it, deploy.xml for Apache ODE. */
#include "export/bpel/interfaces.h"

typedef struct {
    const char *link, *file;
    const char *namespace, *service, *port;
} Binding;

/* The first is the client's. */
static GArray *list_bindings(const WscRoutes *routes) {
    GArray *bindings = g_array_new(false, false, sizeof(Binding));
    const Binding own[] = {
        {"client", "process.wsdl", routes->namespace, "ProcessService", "port"},
        {"gateway", "gateway.wsdl", WSC_GATEWAY_NAMESPACE, "GatewayService", "port"},
    };
    g_array_append_vals(bindings, own, routes->has_gateway ? 2 : 1);
    for (guint i = 0; i < routes->partners->len; i++) {
        const WscPartner *partner = routes->partners->pdata[i];
        Binding binding = {partner->name, partner->file, partner->port->service.uri,
                           partner->port->service.name, partner->port->port};
        g_array_append_val(bindings, binding);
    }
    return bindings;
}

static xmlNode *suitcase(const WscRoutes *routes, const GArray *bindings) {
    xmlNode *root = wsc_markup_root("BPELSuitcase", NULL);
    xmlNode *process =
        wsc_markup_add(root, "BPELProcess", "id", routes->name, "src", "process.bpel", NULL);
    xmlNode *list = wsc_markup_add(process, "partnerLinkBindings", NULL);
    for (guint i = 0; i < bindings->len; i++) {
        const Binding *binding = &g_array_index(bindings, Binding, i);
        xmlNode *entry = wsc_markup_add(list, "partnerLinkBinding", "name", binding->link, NULL);
        wsc_markup_text(wsc_markup_add(entry, "property", "name", "wsdlLocation", NULL),
                        binding->file);
    }
    return root;
}

static xmlNode *deployment(const WscRoutes *routes, const GArray *bindings) {
    xmlNode *root =
        wsc_markup_root("deploy", "xmlns", "http://www.apache.org/ode/schemas/dd/2007/03", NULL);
    g_autofree char *name = g_strconcat("client:", routes->name, NULL);
    xmlNode *process = wsc_markup_add(root, "process", "name", name, NULL);
    wsc_markup_text(wsc_markup_add(process, "active", NULL), "true");
    for (guint i = 0; i < bindings->len; i++) {
        const Binding *binding = &g_array_index(bindings, Binding, i);
        g_autofree char *prefix = g_strconcat("xmlns:", binding->link, NULL);
        g_autofree char *service = g_strconcat(binding->link, ":", binding->service, NULL);
        wsc_markup_set(root, prefix, binding->namespace);
        xmlNode *entry = wsc_markup_add(process, i == 0 ? "provide" : "invoke", "partnerLink",
                                        binding->link, NULL);
        wsc_markup_add(entry, "service", "name", service, "port", binding->port, NULL);
        if (i == 0)
            continue;
        /* Without this, a refused connection passes catchAll by and the run hangs. */
        xmlNode *handling = wsc_markup_add(entry, "failureHandling", "xmlns",
                                           "http://ode.apache.org/activityRecovery", NULL);
        wsc_markup_text(wsc_markup_add(handling, "faultOnFailure", NULL), "true");
    }
    return root;
}

void wsc_bpel_add_descriptor(const WscRoutes *routes, GPtrArray *package) {
    g_autoptr(GArray) bindings = list_bindings(routes);
    if (routes->version == WSC_BPEL4WS)
        wsc_markup_finish(suitcase(routes, bindings), wsc_package_add(package, "bpel.xml"));
    else
        wsc_markup_finish(deployment(routes, bindings), wsc_package_add(package, "deploy.xml"));
}

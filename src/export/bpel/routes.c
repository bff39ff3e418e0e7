#include "export/bpel/routes.h"

#include "export/bpel/direct.h"
#include "export/bpel/standalone.h"

#include <string.h>

bool wsc_routes_any(const WscRoutes *routes, WscWay way) {
    for (int i = 0; i < routes->scenario->service_count; i++)
        if (routes->of[i].way == way)
            return true;
    return false;
}

const WscSave *wsc_routes_save(const WscRoutes *routes, WscWay way, const char *name) {
    for (int i = 0; i < routes->scenario->service_count; i++) {
        const WscService *service = &routes->scenario->services[i];
        for (int j = 0; routes->of[i].way == way && j < service->group_count; j++) {
            for (int k = 0; k < service->groups[j].answer_count; k++) {
                const WscAnswer *answer = &service->groups[j].answers[k];
                for (int n = 0; n < answer->save_count; n++)
                    if (strcmp(answer->saves[n].name, name) == 0)
                        return &answer->saves[n];
            }
        }
    }
    return NULL;
}

static void detour(WscRoutes *routes, int service, const char *reason, WscDiags *diags) {
    const WscService *declared = &routes->scenario->services[service];
    routes->of[service] = (WscRoute){WSC_BY_GATEWAY, NULL, NULL};
    routes->has_gateway = true;
    if (declared->request && declared->request->soap.wsdl && reason)
        wsc_note(diags, declared->place, "'%s' is called through the gateway: %s", declared->name,
                 reason);
}

/* The URL, if it is plain text; else NULL. */
static const char *address_of(const WscRequest *request, const WscWsdlOperation *operation) {
    if (!request->url)
        return operation->address;
    bool is_plain = request->url->part_count == 1 && !request->url->parts[0].expr;
    return is_plain ? request->url->parts[0].text : NULL;
}

static const char *request_obstacle(const WscScenario *scenario, const WscService *service) {
    const WscRequest *request = service->request;
    if (scenario->id)
        return "only the gateway can tell that it has seen a run's id before";
    if (request->auth.kind != WSC_NO_AUTH || request->tls.ca || request->tls.cert)
        return "a package holds no credentials";
    if (request->headers.count || request->query.count || request->idempotency_key)
        return "BPEL cannot set HTTP headers or a query";
    if (service->rate > 0 || service->concurrency > 0)
        return "BPEL has no caps that runs share";
    return NULL;
}

char *wsc_path_beside_wsdl(const WscWsdl *wsdl, int file) {
    g_autofree char *own = g_canonicalize_filename(wsdl->path, NULL);
    g_autofree char *path = g_canonicalize_filename(wsdl->files[file], NULL);
    size_t folder_length = strrchr(own, '/') + 1 - own;
    return strncmp(own, path, folder_length) == 0 ? g_strdup(path + folder_length) : NULL;
}

static const char *wsdl_obstacle(const WscWsdl *wsdl, const WscWsdlOperation *operation) {
    if (operation->soap12 || operation->rpc || operation->encoded ||
        operation->input.part_count != 1 || operation->output.part_count != 1)
        return "engines agree only on SOAP 1.1, document/literal, with one part each way";
    if (!*wsdl->target_namespace)
        return "its WSDL has no namespace";
    const WscQName names[] = {operation->service, operation->port_type, operation->input.name,
                              operation->output.name};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (!names[i].name || strcmp(names[i].uri, wsdl->target_namespace) != 0)
            return "its WSDL does not hold the service, the port type and the messages itself";
    for (int i = 1; i < wsdl->file_count; i++) {
        g_autofree char *path = wsc_path_beside_wsdl(wsdl, i);
        if (!path)
            return "its WSDL imports a file from outside its folder";
    }
    return NULL;
}

/* NULL if another port has taken the namespace, which a process can import only once. */
static const WscPartner *partner_for(WscRoutes *routes, WscPartner wanted) {
    for (guint i = 0; i < routes->partners->len; i++) {
        const WscPartner *known = routes->partners->pdata[i];
        if (strcmp(known->wsdl->target_namespace, wanted.wsdl->target_namespace) != 0)
            continue;
        bool is_same = strcmp(known->wsdl->path, wanted.wsdl->path) == 0 &&
                       strcmp(known->port->port, wanted.port->port) == 0 &&
                       strcmp(known->address, wanted.address) == 0;
        return is_same ? known : NULL;
    }
    WscPartner *partner = wsc_arena_copy(routes->arena, &wanted, sizeof wanted);
    char *name = g_strdup_printf("partner%u", routes->partners->len + 1);
    partner->name = wsc_arena_adopt(routes->arena, name, g_free);
    g_autofree char *file = g_path_get_basename(wanted.wsdl->path);
    partner->file = wsc_arena_adopt(routes->arena, g_build_filename(name, file, NULL), g_free);
    g_ptr_array_add(routes->partners, partner);
    return partner;
}

/* Returns the obstacle, or NULL once the service has its partner or an error is reported. */
static const char *connect_service(WscRoutes *routes, int service, WscDiags *diags) {
    const WscRequest *request = routes->scenario->services[service].request;
    WscWsdl *wsdl = wsc_wsdl_load(request->soap.wsdl, request->soap.place, diags);
    if (!wsdl)
        return NULL;
    wsc_arena_adopt(routes->arena, wsdl, (GDestroyNotify)wsc_wsdl_free);
    WscRoute *route = &routes->of[service];
    route->operation =
        wsc_wsdl_operation(wsdl, request->soap.operation, request->soap.place, diags);
    if (!route->operation)
        return NULL;
    const char *obstacle = wsdl_obstacle(wsdl, route->operation);
    if (obstacle)
        return obstacle;
    const char *address = address_of(request, route->operation);
    if (!address)
        return "its url is known only when it runs (without one, the WSDL's address serves)";
    if (strchr(address, '@'))
        return "a package holds no credentials";
    route->partner = partner_for(
        routes, (WscPartner){.wsdl = wsdl, .port = route->operation, .address = address});
    return route->partner ? NULL : "another port has the namespace of its WSDL";
}

static void choose_way(WscRoutes *routes, int service, WscDiags *diags) {
    const WscService *declared = &routes->scenario->services[service];
    routes->of[service].way = WSC_BY_ENGINE;
    if (routes->export->gateway_only || (declared->request && !declared->request->soap.wsdl)) {
        detour(routes, service, NULL, diags);
    } else if (declared->request) {
        const char *obstacle = request_obstacle(routes->scenario, declared);
        obstacle = obstacle ? obstacle : connect_service(routes, service, diags);
        if (obstacle)
            detour(routes, service, obstacle, diags);
    }
}

/* Writes each of the engine's calls into a draft that is thrown away, to find what BPEL cannot say.
 * Returns whether one was sent through the gateway, which may take what another needs with it. */
static bool rehearse(WscRoutes *routes, WscDiags *diags) {
    bool changed = false;
    for (int i = 0; i < routes->scenario->service_count; i++) {
        if (routes->of[i].way != WSC_BY_ENGINE)
            continue;
        g_autoptr(WscDraft) draft = wsc_draft_new(routes->version, routes->name, routes->namespace);
        wsc_bpel_direct_call(routes, draft, draft->body, i);
        if (draft->obstacle || (routes->has_gateway && !routes->of[i].partner)) {
            detour(routes, i, draft->obstacle, diags);
            changed = true;
        }
    }
    if (changed || routes->has_gateway)
        return changed;
    g_autoptr(WscDraft) draft = wsc_draft_new(routes->version, routes->name, routes->namespace);
    wsc_bpel_check_inputs(routes, draft, draft->body, "done");
    wsc_bpel_fill_output(routes, draft, draft->body);
    if (draft->obstacle)
        wsc_note(diags, WSC_NOWHERE, "the gateway begins and ends each run: %s", draft->obstacle);
    routes->has_gateway = draft->obstacle != NULL;
    return routes->has_gateway;
}

static void drop_idle_partners(WscRoutes *routes) {
    for (guint i = routes->partners->len; i-- > 0;) {
        bool is_called = false;
        for (int service = 0; service < routes->scenario->service_count; service++)
            is_called |= routes->of[service].partner == routes->partners->pdata[i];
        if (!is_called)
            g_ptr_array_remove_index(routes->partners, i);
    }
}

WscRoutes *wsc_routes_new(const WscExport *export, WscBpelVersion version, WscDiags *diags) {
    const WscScenario *scenario = export->model->scenario;
    WscArena *arena = wsc_arena_new();
    g_autoptr(WscNames) names = wsc_names_new();
    g_autoptr(WscRoutes) routes = wsc_arena_new0(arena, WscRoutes, 1);
    *routes = (WscRoutes){
        .export = export,
        .scenario = scenario,
        .plan = export->solution->plan,
        .version = version,
        .arena = arena,
        .labels = wsc_arena_adopt(arena, wsc_labels_new(scenario), (GDestroyNotify)wsc_labels_free),
        .name = wsc_arena_text(arena, wsc_names_add(names, "%s", scenario->name)),
        .namespace = wsc_arena_adopt(arena, wsc_process_namespace(scenario), g_free),
        .of = wsc_arena_new0(arena, WscRoute, scenario->service_count),
        .partners = wsc_arena_adopt(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref),
        .has_gateway = export->gateway_only || scenario->id,
    };
    for (int node = 0; node < routes->plan->node_count; node++) {
        int service = routes->plan->nodes[node].service;
        if (service != WSC_NONE && routes->of[service].way == WSC_UNUSED)
            choose_way(routes, service, diags);
    }
    if (wsc_diags_errors(diags))
        return NULL;
    while (rehearse(routes, diags))
        continue;
    drop_idle_partners(routes);
    return g_steal_pointer(&routes);
}

void wsc_routes_free(WscRoutes *routes) {
    if (routes)
        wsc_arena_free(routes->arena);
}

#include "export/bpel/bpel.h"

#include "export/bpel/interfaces.h"
#include "export/bpel/process.h"

/* No plan with more nodes has a small readable form. */
enum { MOST_SMALL_NODES = 32 };
/* Apache ODE's compiler overflows its stack somewhere beyond this many branches of one `if`. */
enum { MOST_ODE_BRANCHES = 300 };

static WscDraft *draft_in_best_form(const WscRoutes *routes) {
    WscProcessForm form = routes->export->form;
    if (form != WSC_FORM_BY_SIZE || routes->plan->node_count > MOST_SMALL_NODES)
        return wsc_bpel_process(routes, form != WSC_FORM_READABLE);
    g_autoptr(WscDraft) readable = wsc_bpel_process(routes, false);
    g_autoptr(WscDraft) table = wsc_bpel_process(routes, true);
    bool will_do = wsc_draft_is_small(readable) ||
                   (!wsc_draft_is_small(table) && readable->size <= table->size);
    return will_do ? g_steal_pointer(&readable) : g_steal_pointer(&table);
}

static void say_what_is_lost(const WscRoutes *routes, const WscDraft *draft, WscDiags *diags) {
    for (int i = 0; i < routes->scenario->service_count; i++) {
        const WscService *service = &routes->scenario->services[i];
        if (!routes->of[i].partner)
            continue;
        wsc_note(diags, WSC_NOWHERE, "the engine calls '%s' itself, with its own time-out%s%s",
                 service->name, routes->has_gateway ? "" : "; nothing is learned",
                 service->effects == WSC_NO_EFFECTS
                     ? ""
                     : "; any fault is in_doubt, even a refused connection");
    }
    bool is_for_virtuoso = routes->version == WSC_BPEL4WS;
    bool is_readable = routes->export->form == WSC_FORM_READABLE;
    if (is_for_virtuoso && routes->partners->len > 0)
        wsc_note(diags, WSC_NOWHERE,
                 "Virtuoso garbles text outside ASCII in such calls; --gateway-only keeps it");
    if (is_for_virtuoso ? wsc_draft_is_small(draft)
                        : !is_readable || routes->plan->node_count <= MOST_ODE_BRANCHES)
        return;
    wsc_warn(diags, WSC_NOWHERE, "the process may be too large for %s",
             is_for_virtuoso ? "Virtuoso" : "Apache ODE");
    if (routes->export->form != WSC_FORM_BY_SIZE)
        wsc_hint(diags, "without --form, it is made to fit");
}

static bool export_bpel(const WscExport *export, WscBpelVersion version, GPtrArray *package,
                        WscDiags *diags) {
    g_autoptr(WscRoutes) routes = wsc_routes_new(export, version, diags);
    if (!routes)
        return false;
    g_autoptr(WscDraft) draft = draft_in_best_form(routes);
    if (version == WSC_BPEL4WS && export->form == WSC_FORM_BY_SIZE && !export->gateway_only &&
        !wsc_draft_is_small(draft) && wsc_routes_any(routes, WSC_BY_ENGINE)) {
        wsc_note(diags, WSC_NOWHERE,
                 "the gateway makes all calls, as Virtuoso has no room to make so many itself");
        wsc_hint(diags, "for another engine, --form table leaves them to it");
        WscExport smaller = *export;
        smaller.gateway_only = true;
        return export_bpel(&smaller, version, package, diags);
    }
    say_what_is_lost(routes, draft, diags);
    wsc_draft_finish(draft, wsc_package_add(package, "process.bpel"));
    wsc_bpel_add_descriptor(routes, package);
    return wsc_bpel_add_interfaces(routes, package, diags);
}

bool wsc_export_bpel4ws(const WscExport *export, GPtrArray *package, WscDiags *diags) {
    return export_bpel(export, WSC_BPEL4WS, package, diags);
}

bool wsc_export_wsbpel(const WscExport *export, GPtrArray *package, WscDiags *diags) {
    return export_bpel(export, WSC_WSBPEL, package, diags);
}

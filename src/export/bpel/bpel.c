#include "export/bpel/bpel.h"

#include "export/bpel/interfaces.h"
#include "export/bpel/process.h"

/* No plan with more nodes has a readable form of portable size. */
enum { MOST_READABLE_NODES = 32 };

static WscDraft *draft_in_best_form(const WscRoutes *routes) {
    WscProcessForm form = routes->export->form;
    if (form != WSC_FORM_BY_SIZE || routes->plan->node_count > MOST_READABLE_NODES)
        return wsc_bpel_process(routes, form != WSC_FORM_READABLE);
    g_autoptr(WscDraft) readable = wsc_bpel_process(routes, false);
    g_autoptr(WscDraft) table = wsc_bpel_process(routes, true);
    bool will_do = readable->size <= MAX(WSC_BPEL_PORTABLE_SIZE, table->size);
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
    if (routes->version != WSC_BPEL4WS)
        return;
    if (routes->partners->len > 0)
        wsc_note(diags, WSC_NOWHERE,
                 "Virtuoso garbles text outside ASCII in such calls; --gateway-only keeps it");
    if (draft->size > WSC_BPEL_PORTABLE_SIZE) {
        wsc_warn(diags, WSC_NOWHERE, "the process has %d activities; Virtuoso takes about %d",
                 draft->size, WSC_BPEL_PORTABLE_SIZE);
        if (routes->partners->len > 0 || routes->export->form == WSC_FORM_READABLE)
            wsc_hint(diags, "--form table --gateway-only makes the smallest process");
    }
}

static bool export_bpel(const WscExport *export, WscBpelVersion version, GPtrArray *package,
                        WscDiags *diags) {
    g_autoptr(WscRoutes) routes = wsc_routes_new(export, version, diags);
    if (!routes)
        return false;
    g_autoptr(WscDraft) draft = draft_in_best_form(routes);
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

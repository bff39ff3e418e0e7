/* From the file's entries under `services` to one mapping for each service: the short form of an
 * outcome is spelt out, providers are unfolded, and defaults are merged under each. */
#include "scenario/loader.h"
#include "scenario/merge.h"

typedef struct {
    WscLoader *loader;
    WscService *services;
    /* A service that declares its own outcomes does not inherit a short one. */
    WscTree defaults, defaults_without_ok;
    bool has_defaults;
    size_t errors_before;
} Unfolder;

static bool is_short_form(const char *key) {
    static const char *const keys[] = {"set", "save", "match", "billed", "example"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (wsc_same_text(keys[i], key))
            return true;
    return false;
}

/* Whether a service declares outcomes, none of which is the one that the short form stands for. */
static bool declares_other_outcomes(const WscTree *service) {
    const WscTree *outcomes = wsc_tree_get(service, "outcomes");
    if (!outcomes)
        return false;
    bool declares = outcomes->kind == WSC_LIST;
    for (int i = 0; i < wsc_tree_pair_count(outcomes); i++)
        declares |= !wsc_is_built_in_outcome(outcomes->pairs[i].key.text);
    return declares && !wsc_tree_get(outcomes, "ok");
}

/* The keys of the short form, or all the others. */
static WscTree select_keys(const WscTree *service, bool short_form, WscArena *arena) {
    g_autofree WscPair *pairs = g_new(WscPair, service->count);
    int count = 0;
    for (int i = 0; i < service->count; i++)
        if (is_short_form(service->pairs[i].key.text) == short_form)
            pairs[count++] = service->pairs[i];
    return wsc_tree_mapping(pairs, count, service->place, arena);
}

static WscTree spelt_out(WscLoader *loader, const WscTree *service) {
    const WscTree *first = NULL;
    for (int i = wsc_tree_pair_count(service) - 1; i >= 0; i--)
        if (is_short_form(service->pairs[i].key.text))
            first = &service->pairs[i].key;
    if (!first)
        return *service;
    WscArena *arena = loader->scratch;
    WscTree rest = select_keys(service, false, arena);
    if (declares_other_outcomes(service)) {
        wsc_error(loader->diags, first->place, "'%s' cannot stand beside outcomes", first->text);
        wsc_hint(loader->diags, "move it into the outcome that it belongs to");
        return rest;
    }
    WscTree ok = wsc_tree_single("ok", select_keys(service, true, arena), first->place, arena);
    WscTree outcomes = wsc_tree_single("outcomes", ok, first->place, arena);
    return wsc_merge_service(&outcomes, &rest, arena);
}

static void refuse_providers(WscLoader *loader, const WscTree *node, const char *where) {
    const WscTree *providers = wsc_tree_get(node, "providers");
    if (providers)
        wsc_error(loader->diags, providers->place, "%s cannot have providers", where);
}

static void add_service(Unfolder *unfolder, const WscTree *key, WscTree own) {
    WscLoader *loader = unfolder->loader;
    WscScenario *scenario = loader->scenario;
    const char *name = wsc_read_name(loader, key, "a service's name");
    if (!name || wsc_diags_errors(loader->diags) - unfolder->errors_before >= WSC_MAX_DIAGS ||
        *loader->weight > WSC_MAX_YAML_WEIGHT)
        return;
    int earlier = wsc_scenario_service(scenario, name);
    if (earlier != WSC_NONE) {
        wsc_error(loader->diags, key->place, "two services are named '%s', on line %d and line %d",
                  name, scenario->services[earlier].place.line, key->place.line);
        wsc_hint(loader->diags, "each provider becomes a service, so it needs a name of its own");
    }
    WscService *service = &unfolder->services[scenario->service_count++];
    g_hash_table_insert(scenario->service_numbers, (char *)name,
                        GINT_TO_POINTER(scenario->service_count));
    service->name = name;
    service->place = key->place;
    WscTree node = own;
    if (unfolder->has_defaults)
        node = wsc_merge_service(declares_other_outcomes(&node) ? &unfolder->defaults_without_ok
                                                                : &unfolder->defaults,
                                 &node, loader->scratch);
    wsc_read_service(loader, &node, &own, service);
}

static void unfold(Unfolder *unfolder, const WscPair *entry) {
    WscLoader *loader = unfolder->loader;
    const WscTree *providers = wsc_tree_get(&entry->value, "providers");
    WscTree shared = spelt_out(loader, &entry->value);
    int count = wsc_read_pair_count(loader, providers, "providers by name");
    if (count == 0)
        add_service(unfolder, &entry->key, shared);
    for (int i = 0; i < count; i++) {
        const WscPair *provider = &providers->pairs[i];
        refuse_providers(loader, &provider->value, "a provider");
        WscTree own = spelt_out(loader, &provider->value);
        add_service(unfolder, &provider->key, wsc_merge_service(&shared, &own, loader->scratch));
    }
}

/* How many services there will be; 0 after reporting that they pass a limit. */
static int count_services(WscLoader *loader, const WscTree *entries, const WscTree *defaults) {
    size_t count = 0;
    size_t repeated = 0;
    for (int i = 0; i < wsc_tree_pair_count(entries); i++) {
        const WscTree *entry = &entries->pairs[i].value;
        const WscTree *providers = wsc_tree_get(entry, "providers");
        size_t copies = MAX(wsc_tree_pair_count(providers), 1);
        count += copies;
        repeated += providers ? (copies - 1) * (entry->weight - providers->weight) : 0;
    }
    if (count > WSC_MAX_SERVICES)
        return wsc_error(loader->diags, entries->place, "these pass the limit of %d services",
                         WSC_MAX_SERVICES);
    repeated += defaults ? count * defaults->weight : 0;
    return count && wsc_add_weight(loader, repeated, entries->place) ? (int)count : 0;
}

void wsc_read_services(WscLoader *loader, const WscTree *services, const WscTree *defaults) {
    Unfolder unfolder = {.loader = loader, .errors_before = wsc_diags_errors(loader->diags)};
    unfolder.has_defaults = wsc_read_pair_count(loader, defaults, "defaults") > 0;
    if (unfolder.has_defaults) {
        refuse_providers(loader, defaults, "defaults");
        unfolder.defaults = spelt_out(loader, defaults);
        unfolder.defaults_without_ok = select_keys(defaults, false, loader->scratch);
    }
    int entry_count = wsc_read_pair_count(loader, services, "services by name");
    int count = count_services(loader, services, defaults);
    loader->scenario->services = unfolder.services =
        wsc_arena_new0(loader->arena, WscService, count);
    for (int i = 0; i < entry_count && count > 0; i++)
        unfold(&unfolder, &services->pairs[i]);
}

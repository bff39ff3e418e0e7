/* The top level of a scenario file. */
#include "scenario/loader.h"

#include "base/file.h"

enum {
    NAME,
    INPUTS,
    VARIABLES,
    GOAL,
    GIVE_UP,
    DEFAULTS,
    SERVICES,
    OUTPUT,
    DESCRIPTION,
    ID,
    HIDDEN,
    HORIZON,
    COST_PER_SECOND,
    KEY_COUNT
};

static const char *const KEYS[KEY_COUNT + 1] = {
    "name",   "inputs",      "variables", "goal",   "give_up", "defaults",        "services",
    "output", "description", "id",        "hidden", "horizon", "cost_per_second", NULL,
};

static GHashTable *new_table(WscArena *arena) {
    return wsc_arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                           (GDestroyNotify)g_hash_table_unref);
}

static GPtrArray *new_list(WscArena *arena) {
    return wsc_arena_adopt(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

static const char *stem_of(const char *path, WscArena *arena) {
    g_autofree char *file = g_filename_display_basename(path);
    char *dot = strrchr(file, '.');
    return wsc_arena_copy(arena, file, dot && dot > file ? (size_t)(dot - file) : strlen(file));
}

static void require_keys(WscLoader *loader, const WscTree *root, const WscTree *const *found) {
    static const struct {
        int key;
        const char *hint;
    } required[] = {
        {GOAL, "say when a run is done, as in goal: shipped"},
        {GIVE_UP, "say what it costs to end without the goal, as in give_up: 100"},
        {SERVICES, "list what can be called, under services:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(required); i++) {
        if (found[required[i].key])
            continue;
        wsc_error(loader->diags, root->place, "the scenario has no '%s'", KEYS[required[i].key]);
        wsc_hint(loader->diags, "%s", required[i].hint);
    }
}

static const WscTemplate *read_id(WscLoader *loader, const WscTree *node) {
    const WscTemplate *id = wsc_read_template(loader, node, WSC_IN_ID);
    if (id && !*node->text)
        wsc_expected(loader, node, "a template such as ${input.order}");
    return id;
}

static void check_saved_reads(WscLoader *loader) {
    const GPtrArray *names = loader->saved.list;
    for (guint i = 0; i < loader->saved_reads->len; i++) {
        const WscExpr *read = loader->saved_reads->pdata[i];
        const char *name = wsc_expr_member_of(read, "saved");
        if (g_hash_table_contains(loader->saved.known, name))
            continue;
        wsc_error(loader->diags, read->place, "no outcome saves '%s'", name);
        wsc_hint(loader->diags, "add save: {%s: body.%s} to the outcome that brings it", name,
                 name);
        wsc_hint_spelling(loader->diags, name, (const char *const *)names->pdata, names->len);
    }
}

static void read_scenario(WscLoader *loader, const WscTree *root) {
    WscScenario *scenario = loader->scenario;
    const WscTree *found[KEY_COUNT] = {0};
    size_t errors = wsc_diags_errors(loader->diags);
    wsc_read_keys(loader, root, "a scenario", KEYS, found);
    /* A missing key is most often the misspelt one. */
    if (wsc_diags_errors(loader->diags) == errors)
        require_keys(loader, root, found);

    scenario->name = found[NAME] ? wsc_read_name(loader, found[NAME], "a name")
                                 : stem_of(scenario->path, loader->arena);
    scenario->description = wsc_read_description(loader, found[DESCRIPTION]);
    wsc_read_inputs(loader, found[INPUTS]);
    scenario->id = read_id(loader, found[ID]);
    wsc_read_variables(loader, found[VARIABLES], found[HIDDEN]);
    scenario->goal = wsc_read_condition(loader, found[GOAL], WSC_IN_CONDITION);
    scenario->give_up = wsc_read_amount(loader, found[GIVE_UP], WSC_COST);
    scenario->horizon = wsc_read_cap(loader, found[HORIZON], WSC_UNLIMITED);
    scenario->cost_per_second = wsc_read_number(loader, found[COST_PER_SECOND], 0);
    wsc_read_services(loader, found[SERVICES], found[DEFAULTS]);
    scenario->output = wsc_read_json_template(loader, found[OUTPUT], WSC_IN_OUTPUT);
    /* After an error, the save may stand in what could not be read. */
    if (wsc_diags_errors(loader->diags) == errors)
        check_saved_reads(loader);

    scenario->env_count = (int)loader->env.list->len;
    scenario->env_names = (const char *const *)loader->env.list->pdata;
    scenario->saved_count = (int)loader->saved.list->len;
    scenario->saved_names = (const char *const *)loader->saved.list->pdata;
}

WscScenario *wsc_scenario_from_tree(const WscTree *root, const char *path,
                                    const WscScenario *stated, size_t *weight, WscDiags *diags) {
    WscArena *arena = wsc_arena_new();
    g_autoptr(WscArena) scratch = wsc_arena_new();
    g_autoptr(WscScenario) scenario = wsc_arena_new0(arena, WscScenario, 1);
    *scenario = (WscScenario){
        .arena = arena,
        .path = path,
        .directory = wsc_arena_adopt(arena, g_path_get_dirname(path), g_free),
        .input_numbers = new_table(arena),
        .variable_numbers = new_table(arena),
        .service_numbers = new_table(arena),
    };
    WscLoader loader = {
        .scenario = scenario,
        .stated = stated,
        .arena = arena,
        .scratch = scratch,
        .diags = diags,
        .weight = weight,
        .env = {new_list(arena), new_table(scratch)},
        .saved = {new_list(arena), new_table(scratch)},
        .saved_reads = new_list(scratch),
    };
    size_t errors = wsc_diags_errors(diags);
    if (!wsc_add_weight(&loader, root->weight, root->place))
        return NULL;
    size_t first = wsc_diags_count(diags);
    read_scenario(&loader, root);
    wsc_diags_sort(diags, first);
    scenario->digest = wsc_tree_digest(root, arena);
    return wsc_diags_errors(diags) == errors ? g_steal_pointer(&scenario) : NULL;
}

static WscScenario *load_bytes(GBytes *source, const char *given_path, WscDiags *diags) {
    g_autoptr(WscArena) scratch = wsc_arena_new();
    g_autofree char *path = g_strdup(given_path);
    const WscTree *root = wsc_tree_parse(source, path, scratch, diags);
    if (!root)
        return NULL;
    if (wsc_tree_is_null(root)) {
        wsc_error(diags, root->place, "the file is empty");
        wsc_hint(diags, "a scenario needs variables, goal, give_up and services: see "
                        "wsc-scenario(5)");
        return NULL;
    }
    if (wsc_tree_get(root, "openapi") || wsc_tree_get(root, "swagger")) {
        wsc_error(diags, root->place, "this is an OpenAPI document, not a scenario");
        wsc_hint(diags, "wsc import makes a scenario of it");
        return NULL;
    }
    size_t weight = 0;
    WscScenario *scenario = wsc_scenario_from_tree(root, path, NULL, &weight, diags);
    if (!scenario)
        return NULL;
    wsc_arena_adopt(scenario->arena, g_steal_pointer(&path), g_free);
    scenario->source =
        wsc_arena_adopt(scenario->arena, g_bytes_ref(source), (GDestroyNotify)g_bytes_unref);
    return scenario;
}

WscScenario *wsc_scenario_load(const char *path, WscDiags *diags) {
    g_autoptr(GBytes) source = wsc_file_read(path, WSC_MAX_YAML_BYTES, diags);
    return source ? load_bytes(source, path, diags) : NULL;
}

WscScenario *wsc_scenario_parse(const char *text, size_t length, const char *path,
                                WscDiags *diags) {
    g_autoptr(GBytes) source = g_bytes_new(text, length);
    return load_bytes(source, path, diags);
}

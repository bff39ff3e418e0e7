#include "scenario/world.h"

#include "base/file.h"
#include "scenario/loader.h"
#include "scenario/merge.h"

#include <stdlib.h>

enum { MAX_CHANGES = 10000 };

typedef struct {
    int at, position;
    const WscTree *node;
} Change;

typedef struct {
    WscLoader loader; /* for its plain readers: it has no scenario of its own */
    WscWorld *world;
    WscTree merged;
    GHashTable *parents; /* a provider's name to that of its entry under services */
    size_t weight;
} Builder;

static void index_providers(Builder *builder) {
    const WscTree *entries = wsc_tree_get(&builder->merged, "services");
    for (int i = 0; i < wsc_tree_pair_count(entries); i++) {
        const WscPair *entry = &entries->pairs[i];
        const WscTree *providers = wsc_tree_get(&entry->value, "providers");
        for (int k = 0; k < wsc_tree_pair_count(providers); k++)
            g_hash_table_insert(builder->parents, (char *)providers->pairs[k].key.text,
                                (char *)entry->key.text);
    }
    for (int i = 0; i < wsc_tree_pair_count(entries); i++)
        g_hash_table_insert(builder->parents, (char *)entries->pairs[i].key.text, NULL);
}

static void report_unknown_service(Builder *builder, const WscTree *key) {
    const WscScenario *stated = builder->loader.stated;
    wsc_error(builder->loader.diags, key->place, "the scenario has no service '%s'", key->text);
    wsc_hint_among(builder->loader.diags, key->text, stated->services, stated->service_count);
}

static void merge_services(Builder *builder, WscTree services) {
    WscArena *arena = builder->loader.scratch;
    WscTree overlay = wsc_tree_single("services", services, services.place, arena);
    builder->merged = wsc_merge_scenario(&builder->merged, &overlay, arena);
}

/* A world may name a provider as the service that it becomes. */
static void lay_services(Builder *builder, const WscTree *services) {
    WscArena *arena = builder->loader.scratch;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(WscPair));
    g_autoptr(GHashTable) by_parent =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    int count = wsc_read_pair_count(&builder->loader, services, "services by name");
    for (int i = 0; i < count; i++) {
        const WscPair *pair = &services->pairs[i];
        void *parent = NULL;
        if (!g_hash_table_lookup_extended(builder->parents, pair->key.text, NULL, &parent)) {
            report_unknown_service(builder, &pair->key);
            return;
        }
        if (parent && !g_hash_table_contains(by_parent, parent))
            g_hash_table_insert(by_parent, parent, g_array_new(false, false, sizeof(WscPair)));
        g_array_append_vals(parent ? g_hash_table_lookup(by_parent, parent) : entries, pair, 1);
    }
    WscPlace place = services->place;
    merge_services(builder,
                   wsc_tree_mapping((WscPair *)entries->data, (int)entries->len, place, arena));

    g_array_set_size(entries, 0);
    GHashTableIter each;
    void *parent = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, by_parent);
         g_hash_table_iter_next(&each, &parent, &value);) {
        const GArray *pairs = value;
        WscTree providers = wsc_tree_mapping((WscPair *)pairs->data, (int)pairs->len, place, arena);
        WscPair entry = {wsc_tree_scalar(parent, place),
                         wsc_tree_single("providers", providers, place, arena)};
        g_array_append_val(entries, entry);
    }
    merge_services(builder,
                   wsc_tree_mapping((WscPair *)entries->data, (int)entries->len, place, arena));
}

/* own_key is the one key of the overlay that is no part of a scenario. */
static void lay_over(Builder *builder, const WscTree *overlay, const char *own_key) {
    WscArena *arena = builder->loader.scratch;
    int count = wsc_read_pair_count(&builder->loader, overlay, "a part of a scenario");
    g_autofree WscPair *pairs = g_new(WscPair, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const WscPair *pair = &overlay->pairs[i];
        if (wsc_same_text(pair->key.text, "services"))
            lay_services(builder, &pair->value);
        else if (!wsc_same_text(pair->key.text, own_key))
            pairs[kept++] = *pair;
    }
    WscTree rest = wsc_tree_mapping(pairs, kept, overlay->place, arena);
    builder->merged = wsc_merge_scenario(&builder->merged, &rest, arena);
}

static bool same_values(const WscVariable *a, const WscVariable *b) {
    if (strcmp(a->name, b->name) != 0 || a->value_count != b->value_count || a->low != b->low ||
        !a->values != !b->values)
        return false;
    for (int i = 0; a->values && b->values && i < a->value_count; i++)
        if (strcmp(a->values[i], b->values[i]) != 0)
            return false;
    return true;
}

static bool check_outcomes(const WscService *stated, const WscService *real, WscDiags *diags) {
    for (int i = 0; i < MAX(real->outcome_count, stated->outcome_count); i++) {
        const WscOutcome *outcome = i < real->outcome_count ? &real->outcomes[i] : NULL;
        if (outcome && i < stated->outcome_count &&
            strcmp(outcome->name, stated->outcomes[i].name) == 0)
            continue;
        if (!outcome || wsc_service_outcome(stated, outcome->name) != WSC_NONE)
            return wsc_error(diags, real->place, "a world must keep the outcomes of %s, in order",
                             real->name);
        wsc_error(diags, outcome->answer_count ? outcome->answers[0]->place : real->place,
                  "in the scenario, %s has no outcome '%s'", real->name, outcome->name);
        return wsc_hint_among(diags, outcome->name, stated->outcomes, stated->outcome_count);
    }
    return true;
}

static bool check_shape(const WscScenario *stated, const WscScenario *real, WscDiags *diags) {
    for (int i = 0; i < real->variable_count; i++)
        if (i >= stated->variable_count || !same_values(&stated->variables[i], &real->variables[i]))
            return wsc_error(diags, real->variables[i].place,
                             "a world cannot add or change a variable such as %s",
                             real->variables[i].name);
    for (int i = 0; i < real->service_count; i++)
        if (wsc_scenario_service(stated, real->services[i].name) != i)
            return wsc_error(diags, real->services[i].place, "the scenario has no service '%s'",
                             real->services[i].name);
    bool same = true;
    for (int i = 0; i < real->service_count; i++)
        same &= check_outcomes(&stated->services[i], &real->services[i], diags);
    return same;
}

static void complete_answer(const WscAnswer *stated, WscAnswer *real) {
    real->match = real->match ? real->match : stated->match;
    real->billed = real->billed ? real->billed : stated->billed;
    real->example = real->example ? real->example : stated->example;
    if (real->save_count == 0) {
        real->save_count = stated->save_count;
        real->saves = stated->saves;
    }
}

/* A world's list of groups replaces the scenario's whole. If it gives only figures, its outcomes
 * must still be the same replies with the same effects. The world is not yet shared, so it can be
 * changed. */
static void complete_outcomes(const WscService *stated, const WscService *real) {
    for (int o = 0; o < stated->outcome_count; o++) {
        const WscOutcome *model = &stated->outcomes[o];
        WscOutcome *outcome = (WscOutcome *)&real->outcomes[o];
        if (outcome->set_count == 0) {
            outcome->set_count = model->set_count;
            outcome->sets = model->sets;
        }
        for (int i = 0; i < MIN(model->answer_count, outcome->answer_count); i++)
            complete_answer(model->answers[i], (WscAnswer *)outcome->answers[i]);
    }
}

static bool add_era(Builder *builder, int first_run) {
    const WscScenario *stated = builder->loader.stated;
    WscDiags *diags = builder->loader.diags;
    WscWorld *world = builder->world;
    WscScenario *real =
        wsc_scenario_from_tree(&builder->merged, stated->path, stated, &builder->weight, diags);
    if (!wsc_arena_adopt(world->arena, real, (GDestroyNotify)wsc_scenario_free))
        return false;
    world->eras[world->era_count++] = (WscEra){first_run, real};
    if (!check_shape(stated, real, diags))
        return false;
    for (int i = 0; i < real->service_count; i++)
        complete_outcomes(&stated->services[i], &real->services[i]);
    return true;
}

static int compare_changes(const void *a, const void *b) {
    const Change *left = a;
    const Change *right = b;
    return left->at != right->at ? left->at - right->at : left->position - right->position;
}

/* In the order in which they come into force. */
static GArray *read_changes(WscLoader *loader, const WscTree *list) {
    GArray *changes = g_array_new(false, false, sizeof(Change));
    if (!list || wsc_tree_is_null(list))
        return changes;
    if (list->kind != WSC_LIST)
        wsc_expected(loader, list, "a list of changes: [{at: 2000, services: ...}]");
    else if (list->count > MAX_CHANGES)
        wsc_error(loader->diags, list->place, "these pass the limit of %d changes", MAX_CHANGES);
    for (int i = 0; list->kind == WSC_LIST && i < MIN(list->count, MAX_CHANGES); i++) {
        const WscTree *at = wsc_tree_get(&list->items[i], "at");
        if (!at)
            wsc_error(loader->diags, list->items[i].place,
                      "a change needs 'at', the number of the first run that it holds for");
        Change change = {wsc_read_count(loader, at, 0, 0), i, &list->items[i]};
        g_array_append_val(changes, change);
    }
    g_array_sort(changes, compare_changes);
    return changes;
}

static bool read_eras(Builder *builder, const WscTree *root) {
    WscDiags *diags = builder->loader.diags;
    size_t errors = wsc_diags_errors(diags);
    g_autoptr(GArray) changes = read_changes(&builder->loader, wsc_tree_get(root, "changes"));
    builder->world->eras = wsc_arena_new0(builder->world->arena, WscEra, changes->len + 1);
    index_providers(builder);
    lay_over(builder, root, "changes");
    int first_run = 0;
    for (guint i = 0; i < changes->len && wsc_diags_errors(diags) == errors; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->at > first_run && !add_era(builder, first_run))
            return false;
        first_run = change->at;
        lay_over(builder, change->node, "at");
    }
    return wsc_diags_errors(diags) == errors && add_era(builder, first_run);
}

WscWorld *wsc_world_load(const WscScenario *scenario, const char *path, WscDiags *diags) {
    WscArena *arena = wsc_arena_new();
    g_autoptr(WscWorld) world = wsc_arena_new0(arena, WscWorld, 1);
    world->arena = arena;
    if (!path) {
        world->eras = wsc_arena_new0(arena, WscEra, 1);
        world->eras[world->era_count++].scenario = scenario;
        return g_steal_pointer(&world);
    }
    g_autoptr(WscArena) scratch = wsc_arena_new();
    g_autoptr(GBytes) text = wsc_file_read(path, WSC_MAX_YAML_BYTES, diags);
    const WscTree *root =
        text ? wsc_tree_parse(text, wsc_arena_text(arena, path), scratch, diags) : NULL;
    const WscTree *base =
        root ? wsc_tree_parse(scenario->source, scenario->path, scratch, diags) : NULL;
    if (!base)
        return NULL;
    g_autoptr(GHashTable) parents = g_hash_table_new(g_str_hash, g_str_equal);
    Builder builder = {.loader = {.stated = scenario, .scratch = scratch, .diags = diags},
                       .world = world,
                       .merged = *base,
                       .parents = parents};
    return read_eras(&builder, root) ? g_steal_pointer(&world) : NULL;
}

void wsc_world_free(WscWorld *world) {
    if (world)
        wsc_arena_free(world->arena);
}

int wsc_world_era(const WscWorld *world, int64_t run) {
    int era = world->era_count - 1;
    while (era > 0 && world->eras[era].first_run > run)
        era--;
    return era;
}

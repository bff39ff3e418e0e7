#include "solve/mdp/scenes.h"

#include "model/condition.h"
#include "solve/mdp/oblivion.h"

#include <string.h>

/* A doubt is worth clearing up even where that saves nothing. */
static const double DOUBT_SURCHARGE = 1e-10;

typedef struct {
    WscScenes *graph;
    const WscModel *model;
    const WscDigits *digits;
    WscBudget *budget;
    GArray *scenes, *offers, *targets;
    int32_t *values, *other_values;
    uint64_t *key, *next_key;
    size_t key_size;
    int most_depth;
    int goals; /* scenes found in which the goal holds */
} Explorer;

static WscScene *scene_at(const Explorer *explorer, int number) {
    return &g_array_index(explorer->scenes, WscScene, number);
}

/* values is room for a state. */
static void forget(const WscActions *actions, uint64_t *key, int32_t *values) {
    if (!actions->oblivion)
        return;
    wsc_digits_unpack(actions->digits, key, values);
    if (wsc_oblivion_apply(actions->oblivion, values))
        wsc_digits_pack(actions->digits, values, key);
}

static double unmet_part(const WscModel *model, const int32_t *values) {
    const WscExpr *goal = model->scenario->goal;
    int unmet = 0;
    for (int i = 0; i < wsc_conjunct_count(goal); i++)
        unmet += !wsc_condition_holds(model, wsc_conjunct(goal, i), values);
    return (double)unmet / wsc_conjunct_count(goal);
}

static int scene_of(Explorer *explorer, uint64_t *key, int depth) {
    int known = wsc_interner_find(explorer->graph->keys, key, explorer->key_size);
    if (known >= 0)
        return known;
    forget(explorer->graph->actions, key, explorer->other_values);
    int number = wsc_intern(explorer->graph->keys, key, explorer->key_size);
    if (number < (int)explorer->scenes->len)
        return number;
    const WscModel *model = explorer->model;
    int32_t *values = explorer->other_values;
    wsc_digits_unpack(explorer->digits, key, values);
    double unmet = unmet_part(model, values);
    bool at_goal = unmet == 0;
    explorer->goals += at_goal;
    WscScene scene = {.depth = depth,
                      .unmet = unmet,
                      .ending = at_goal ? WSC_GOAL : WSC_GAVE_UP,
                      .unexplored = !at_goal && depth < explorer->most_depth,
                      .price = at_goal ? 0 : wsc_model_give_up(model, values)};
    if (wsc_model_in_doubt(model, values)) {
        scene.ending = WSC_IN_DOUBT;
        scene.price += at_goal ? 0 : DOUBT_SURCHARGE * (scene.price + DOUBT_SURCHARGE);
    }
    g_array_append_val(explorer->scenes, scene);
    return number;
}

static int target_of(Explorer *explorer, int scene, const WscOutcome *outcome) {
    if (wsc_model_strands(explorer->model, outcome))
        return WSC_STRANDED;
    memcpy(explorer->next_key, explorer->key, explorer->key_size);
    for (int i = 0; i < outcome->set_count; i++)
        if (wsc_digits_target(explorer->digits, &outcome->sets[i]) != WSC_NONE)
            wsc_digits_apply(explorer->digits, &outcome->sets[i], explorer->values,
                             explorer->next_key);
    if (memcmp(explorer->next_key, explorer->key, explorer->key_size) == 0)
        return scene;
    return scene_of(explorer, explorer->next_key, scene_at(explorer, scene)->depth + 1);
}

/* A call that cannot change the scene only spends money and calls, so it is not offered. */
static void add_offer(Explorer *explorer, int scene, int service) {
    const WscAction *action = &explorer->graph->actions->of[service];
    WscOffer offer = {service, 0, (int)explorer->targets->len};
    g_array_set_size(explorer->targets, offer.first_target + action->effect_count);
    bool leaves = false;
    for (int e = 0; e < action->effect_count; e++) {
        int target = target_of(explorer, scene, action->effects[e].outcome);
        g_array_index(explorer->targets, int, offer.first_target + e) = target;
        leaves |= target != scene && !action->effects[e].doubted;
    }
    explorer->budget->work += action->effect_count;
    if (!leaves) {
        g_array_set_size(explorer->targets, offer.first_target);
        return;
    }
    offer.situation = wsc_model_situation(explorer->model, service, explorer->values);
    g_array_append_val(explorer->offers, offer);
}

static bool guard_holds(const Explorer *explorer, const WscGuard *guard) {
    for (int i = 0; i < guard->conjunct_count; i++)
        if (!wsc_condition_holds(explorer->model, guard->conjuncts[i], explorer->values))
            return false;
    return true;
}

static void expand(Explorer *explorer, int scene) {
    if (!scene_at(explorer, scene)->unexplored)
        return;
    const WscActions *actions = explorer->graph->actions;
    memcpy(explorer->key, wsc_interner_key(explorer->graph->keys, scene), explorer->key_size);
    wsc_digits_unpack(explorer->digits, explorer->key, explorer->values);
    bool in_doubt = scene_at(explorer, scene)->ending == WSC_IN_DOUBT;
    int first_offer = (int)explorer->offers->len;
    for (int g = 0; g < actions->guard_count; g++) {
        const WscGuard *guard = &actions->guards[g];
        if ((in_doubt && !guard->resolves_doubt) || !guard_holds(explorer, guard))
            continue;
        for (int s = guard->first_service; s != WSC_NONE; s = actions->next_service[s])
            add_offer(explorer, scene, s);
    }
    explorer->budget->work += actions->guard_count / 8;
    WscScene *expanded = scene_at(explorer, scene);
    expanded->unexplored = false;
    expanded->first_offer = first_offer;
    expanded->offer_count = (int)explorer->offers->len - first_offer;
}

static void update_graph(const Explorer *explorer) {
    WscScenes *graph = explorer->graph;
    graph->count = (int)explorer->scenes->len;
    graph->offer_count = (int)explorer->offers->len;
    graph->target_count = (int)explorer->targets->len;
}

/* With the survey and the tables that a search makes for the graph. */
size_t wsc_scenes_bytes(const WscScenes *scenes) {
    return wsc_interner_bytes(scenes->keys) + 200 * (size_t)scenes->count +
           56 * (size_t)scenes->offer_count + 28 * (size_t)scenes->target_count;
}

static bool may_go_on(const Explorer *explorer) {
    update_graph(explorer);
    explorer->budget->progress.states = explorer->graph->count;
    return wsc_budget_spend(explorer->budget, 1) &&
           wsc_scenes_bytes(explorer->graph) < explorer->budget->memory_limit / 2;
}

/* Breadth first, a graph that is cut short may never reach the goal. So it is then continued depth
 * first, from the root, which leaves a corridor for the plan. */
static void dig_corridor(Explorer *explorer, size_t steps) {
    size_t start = explorer->budget->work;
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) seen = g_array_new(false, true, sizeof(bool));
    explorer->most_depth = G_MAXINT;
    explorer->goals = 0;
    g_array_append_vals(stack, &(int){0}, 1);
    while (stack->len && explorer->budget->work - start < steps * (explorer->goals ? 1 : 20)) {
        int scene = g_array_index(stack, int, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        g_array_set_size(seen, explorer->scenes->len);
        if (g_array_index(seen, bool, scene))
            continue;
        g_array_index(seen, bool, scene) = true;
        expand(explorer, scene);
        const WscScene *at = scene_at(explorer, scene);
        for (int i = at->offer_count; i-- > 0;) {
            const WscOffer *offer = &g_array_index(explorer->offers, WscOffer, at->first_offer + i);
            const WscAction *action = wsc_offer_action(explorer->graph, offer);
            for (int e = action->effect_count; e-- > 0;)
                if (!action->effects[e].doubted)
                    g_array_append_val(
                        stack, g_array_index(explorer->targets, int, offer->first_target + e));
        }
    }
}

/* No run makes more calls than this, so deeper scenes need no offers. */
static int most_calls(const WscModel *model) {
    const WscScenario *scenario = model->scenario;
    gint64 total = 0;
    for (int s = 0; s < scenario->service_count; s++)
        total +=
            scenario->services[s].calls == WSC_UNLIMITED ? G_MAXINT : scenario->services[s].calls;
    return (int)MIN(total, scenario->horizon == WSC_UNLIMITED ? G_MAXINT : scenario->horizon);
}

WscScenes *wsc_scenes_explore(const WscActions *actions, const WscPosition *root, WscBudget *budget,
                              size_t corridor_steps) {
    const WscModel *model = actions->model;
    int variables = model->scenario->variable_count, words = actions->digits->words;
    WscScenes *graph = g_new0(WscScenes, 1);
    graph->actions = actions;
    graph->keys = wsc_interner_new();
    g_autofree int32_t *values = g_new0(int32_t, 2 * variables + 1);
    g_autofree uint64_t *keys = g_new0(uint64_t, 2 * words);
    Explorer explorer = {
        .graph = graph,
        .model = model,
        .digits = actions->digits,
        .budget = budget,
        .scenes = g_array_new(false, false, sizeof(WscScene)),
        .offers = g_array_sized_new(false, false, sizeof(WscOffer), 1),
        .targets = g_array_sized_new(false, false, sizeof(int), 1),
        .values = values,
        .other_values = values + variables,
        .key = keys,
        .next_key = keys + words,
        .key_size = words * sizeof(uint64_t),
        .most_depth = most_calls(model),
    };
    wsc_digits_pack(actions->digits, root->values, explorer.key);
    int scene = scene_of(&explorer, explorer.key, 0);
    do
        expand(&explorer, scene++);
    while (scene < (int)explorer.scenes->len && may_go_on(&explorer));
    if (corridor_steps)
        dig_corridor(&explorer, corridor_steps);

    update_graph(&explorer);
    graph->scenes = (void *)g_array_free(explorer.scenes, false);
    graph->offers = (void *)g_array_free(explorer.offers, false);
    graph->targets = (void *)g_array_free(explorer.targets, false);
    graph->whole = true;
    for (scene = 0; scene < graph->count; scene++)
        graph->whole &= !graph->scenes[scene].unexplored;
    return graph;
}

void wsc_scenes_free(WscScenes *scenes) {
    if (!scenes)
        return;
    wsc_interner_free(scenes->keys);
    g_free(scenes->scenes);
    g_free(scenes->offers);
    g_free(scenes->targets);
    g_free(scenes);
}

int wsc_scenes_find(const WscScenes *scenes, const int32_t *values) {
    const WscDigits *digits = scenes->actions->digits;
    g_autofree uint64_t *key = g_new(uint64_t, digits->words);
    g_autofree int32_t *room = g_new(int32_t, digits->model->scenario->variable_count + 1);
    wsc_digits_pack(digits, values, key);
    forget(scenes->actions, key, room);
    return wsc_interner_find(scenes->keys, key, digits->words * sizeof *key);
}

/* A scene's offers are in the order of their usage fields. */
const WscOffer *wsc_scenes_offer(const WscScenes *scenes, int scene, int service) {
    const WscOffer *offers = scenes->offers + scenes->scenes[scene].first_offer;
    WscBitField wanted = scenes->actions->of[service].usage;
    for (int low = 0, high = scenes->scenes[scene].offer_count; low < high;) {
        int middle = (low + high) / 2;
        if (offers[middle].service == service)
            return &offers[middle];
        WscBitField field = wsc_offer_action(scenes, &offers[middle])->usage;
        if (field.word != wanted.word ? field.word < wanted.word : field.shift < wanted.shift)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

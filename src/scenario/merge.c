#include "scenario/merge.h"

#include "scenario/loader.h"

/* What a mapping stands for decides how its values merge. */
typedef enum {
    WHOLE,
    SCENARIO,
    SERVICES,
    SERVICE,
    OUTCOMES,
    OUTCOME,
    REQUEST,
    AUTH,
    HEADERS,
    MEMBERS, /* each value is replaced whole */
    DATA,    /* JSON: merged at every depth, and null is a value */
} Role;

static const struct {
    Role parent;
    const char *key; /* NULL for any */
    Role role;
} ROLES[] = {
    {SCENARIO, "services", SERVICES},
    {SCENARIO, "defaults", SERVICE},
    {SCENARIO, "inputs", DATA},
    {SCENARIO, "variables", MEMBERS},
    {SCENARIO, "hidden", MEMBERS},
    {SCENARIO, "output", DATA},
    {SERVICES, NULL, SERVICE},
    {SERVICE, "request", REQUEST},
    {SERVICE, "outcomes", OUTCOMES},
    {SERVICE, "providers", SERVICES},
    {SERVICE, "set", MEMBERS},
    {SERVICE, "save", MEMBERS},
    {SERVICE, "example", DATA},
    {OUTCOMES, NULL, OUTCOME},
    {OUTCOME, "set", MEMBERS},
    {OUTCOME, "save", MEMBERS},
    {OUTCOME, "example", DATA},
    {REQUEST, "query", MEMBERS},
    {REQUEST, "headers", HEADERS},
    {REQUEST, "form", MEMBERS},
    {REQUEST, "json", DATA},
    {REQUEST, "auth", AUTH},
    {REQUEST, "tls", MEMBERS},
    {REQUEST, "soap", MEMBERS},
    {AUTH, NULL, MEMBERS},
    {DATA, NULL, DATA},
};

bool wsc_is_built_in_outcome(const char *name) {
    return wsc_same_text(name, "error") || wsc_same_text(name, "in_doubt");
}

static Role role_of(Role parent, const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++)
        if (ROLES[i].parent == parent && (!ROLES[i].key || wsc_same_text(ROLES[i].key, key)))
            return ROLES[i].role;
    return WHOLE;
}

static bool is_body_key(const char *key) {
    static const char *const bodies[] = {"json", "form", "xml", "body", NULL};
    return g_strv_contains(bodies, key);
}

/* A request has one body and one kind of auth, and a header's name has no case. */
static bool displaces(Role role, const char *key, const char *inherited) {
    if (role == HEADERS)
        return g_ascii_strcasecmp(key, inherited) == 0;
    if (role == AUTH)
        return !g_str_has_prefix(key, "x-");
    return is_body_key(key) && is_body_key(inherited);
}

static bool is_displaced(Role role, const char *inherited, const WscTree *over) {
    if (role != HEADERS && role != AUTH && role != REQUEST)
        return false;
    /* A mapping with more keys is refused later. */
    for (int i = 0; i < MIN(over->count, WSC_MAX_HEADERS); i++)
        if (displaces(role, over->pairs[i].key.text, inherited))
            return true;
    return false;
}

static bool takes_any_reply(const WscPair *outcome) {
    return !wsc_is_built_in_outcome(outcome->key.text) && !wsc_tree_get(&outcome->value, "match");
}

/* An added outcome with a match would never be reached behind an inherited one without. */
static void lift_added_outcomes(WscPair *pairs, int inherited, int count) {
    int first_open = 0;
    while (first_open < inherited && !takes_any_reply(&pairs[first_open]))
        first_open++;
    if (first_open == inherited)
        return;
    g_autofree WscPair *old = g_memdup2(pairs, count * sizeof *pairs);
    int next = first_open;
    for (int i = inherited; i < count; i++)
        if (!takes_any_reply(&old[i]))
            pairs[next++] = old[i];
    for (int i = first_open; i < count; i++)
        if (i < inherited || takes_any_reply(&old[i]))
            pairs[next++] = old[i];
}

static WscTree merge(Role role, const WscTree *base, const WscTree *over, WscArena *arena) {
    if (role != WHOLE && role != DATA && wsc_tree_is_null(over) && base->kind != WSC_SCALAR)
        return *base;
    if (role == WHOLE || base->kind != WSC_MAPPING || over->kind != WSC_MAPPING)
        return *over;

    g_autofree WscPair *pairs = g_new(WscPair, base->count + over->count);
    g_autofree bool *merged = g_new0(bool, over->count);
    g_auto(WscKeyIndex) index = {0};
    int count = 0;
    for (int i = 0; i < base->count; i++) {
        const WscPair *inherited = &base->pairs[i];
        const char *key = inherited->key.text;
        int own = wsc_key_index_find(&index, over->pairs, over->count, key);
        if (own >= 0) {
            const WscPair *pair = &over->pairs[own];
            WscTree value = merge(role_of(role, key), &inherited->value, &pair->value, arena);
            pairs[count++] = (WscPair){pair->key, value};
            merged[own] = true;
        } else if (!is_displaced(role, key, over)) {
            pairs[count++] = *inherited;
        }
    }
    int inherited_count = count;
    for (int i = 0; i < over->count; i++)
        if (!merged[i])
            pairs[count++] = over->pairs[i];
    if (role == OUTCOMES && count > inherited_count)
        lift_added_outcomes(pairs, inherited_count, count);
    return wsc_tree_mapping(pairs, count, over->place, arena);
}

WscTree wsc_merge_scenario(const WscTree *base, const WscTree *over, WscArena *arena) {
    return merge(SCENARIO, base, over, arena);
}

WscTree wsc_merge_service(const WscTree *base, const WscTree *over, WscArena *arena) {
    return merge(SERVICE, base, over, arena);
}

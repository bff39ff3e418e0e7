#include "scenario/tree.h"

#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>

enum { FEW_KEYS = 16 };

bool wsc_tree_is_word(const WscTree *node, const char *text) {
    return node && node->kind == WSC_SCALAR && node->style == WSC_PLAIN &&
           wsc_same_text(node->text, text);
}

bool wsc_tree_is_null(const WscTree *node) {
    return wsc_tree_is_word(node, "") || wsc_tree_is_word(node, "~") ||
           wsc_tree_is_word(node, "null");
}

bool wsc_tree_is_typed(const WscTree *node) {
    return node->style == WSC_PLAIN &&
           (wsc_tree_is_null(node) || wsc_tree_is_word(node, "true") ||
            wsc_tree_is_word(node, "false") || wsc_json_is_number_text(node->text));
}

static json_object *scalar_json(const WscTree *node) {
    if (!wsc_tree_is_typed(node))
        return json_object_new_string(node->text);
    if (wsc_tree_is_null(node))
        return NULL;
    return g_ascii_isalpha(*node->text) ? json_object_new_boolean(*node->text == 't')
                                        : wsc_json_number_from_text(node->text);
}

json_object *wsc_tree_json(const WscTree *node) {
    if (node->kind == WSC_SCALAR)
        return scalar_json(node);
    bool is_list = node->kind == WSC_LIST;
    json_object *whole = is_list ? json_object_new_array() : json_object_new_object();
    for (int i = 0; i < node->count; i++) {
        if (is_list)
            json_object_array_add(whole, wsc_tree_json(&node->items[i]));
        else
            json_object_object_add(whole, node->pairs[i].key.text,
                                   wsc_tree_json(&node->pairs[i].value));
    }
    return whole;
}

int wsc_tree_pair_count(const WscTree *node) {
    return node && node->kind == WSC_MAPPING ? node->count : 0;
}

static uint64_t digest(uint64_t hash, const WscTree *node) {
    static const uint64_t FNV_PRIME = 0x100000001b3;
    hash = wsc_mix(hash + node->kind + 1);
    for (const char *at = node->kind == WSC_SCALAR ? node->text : ""; *at; at++)
        hash = (hash ^ (unsigned char)*at) * FNV_PRIME;
    for (int i = 0; node->kind == WSC_LIST && i < node->count; i++)
        hash = digest(hash, &node->items[i]);
    for (int i = 0; i < wsc_tree_pair_count(node); i++)
        hash = digest(digest(hash, &node->pairs[i].key), &node->pairs[i].value);
    return wsc_mix(hash);
}

const char *wsc_tree_digest(const WscTree *node, WscArena *arena) {
    char text[2 * sizeof(uint64_t) + 1];
    snprintf(text, sizeof text, "%016" PRIx64, digest(0, node));
    return wsc_arena_text(arena, text);
}

const WscTree *wsc_tree_get(const WscTree *node, const char *key) {
    for (int i = 0; i < wsc_tree_pair_count(node); i++)
        if (wsc_same_text(node->pairs[i].key.text, key))
            return &node->pairs[i].value;
    return NULL;
}

unsigned wsc_tree_weight(size_t weight) {
    return MIN(weight, (size_t)WSC_MAX_YAML_WEIGHT + 1);
}

WscTree wsc_tree_scalar(const char *text, WscPlace place) {
    return (WscTree){.place = place, .text = text, .kind = WSC_SCALAR, .weight = 1};
}

WscTree wsc_tree_mapping(const WscPair *pairs, int count, WscPlace place, WscArena *arena) {
    WscPair *copy = wsc_arena_new0(arena, WscPair, count);
    size_t weight = 1;
    for (int i = 0; i < count; i++) {
        copy[i] = pairs[i];
        weight += pairs[i].key.weight + pairs[i].value.weight;
    }
    return (WscTree){.place = place,
                     .pairs = copy,
                     .count = count,
                     .kind = WSC_MAPPING,
                     .weight = wsc_tree_weight(weight)};
}

WscTree wsc_tree_single(const char *key, WscTree value, WscPlace place, WscArena *arena) {
    return wsc_tree_mapping(&(WscPair){wsc_tree_scalar(key, place), value}, 1, place, arena);
}

int wsc_key_index_find(WscKeyIndex *index, const WscPair *pairs, int count, const char *key) {
    if (count <= FEW_KEYS) {
        for (int i = 0; i < count; i++)
            if (wsc_same_text(pairs[i].key.text, key))
                return i;
        return -1;
    }
    if (!index->numbers)
        index->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (; index->indexed < count; index->indexed++) {
        char *known = (char *)pairs[index->indexed].key.text;
        if (!g_hash_table_contains(index->numbers, known))
            g_hash_table_insert(index->numbers, known, GINT_TO_POINTER(index->indexed + 1));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(index->numbers, key)) - 1;
}

void wsc_key_index_clear(WscKeyIndex *index) {
    g_clear_pointer(&index->numbers, g_hash_table_unref);
}

/* A YAML document as a tree of text, with aliases and << already resolved. Subtrees are shared
 * and never change. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"
#include "base/json.h"

#include <string.h>

enum {
    WSC_MAX_YAML_BYTES = 64 << 20,
    WSC_MAX_YAML_DEPTH = 100,
    WSC_MAX_YAML_WEIGHT = 10 * 1000 * 1000,
    WSC_BYTES_PER_WEIGHT = 64,
};

typedef enum { WSC_SCALAR, WSC_LIST, WSC_MAPPING } WscTreeKind;
typedef enum { WSC_PLAIN, WSC_QUOTED, WSC_BLOCK } WscScalarStyle;

typedef struct WscTree WscTree;
typedef struct WscPair WscPair;

struct WscTree {
    WscPlace place;
    union {
        const char *text;
        const WscTree *items;
        const WscPair *pairs;
    };
    int count; /* of items or pairs */
    unsigned kind : 2;
    unsigned style : 2;
    unsigned spans_lines : 1;
    unsigned
        weight : 27; /* values in it, were every shared one written out; long text is several */
};

struct WscPair {
    WscTree key; /* a scalar */
    WscTree value;
};

/* The one document in text. path must outlive it. NULL after errors. */
const WscTree *wsc_tree_parse(GBytes *text, const char *path, WscArena *arena, WscDiags *diags);

/* Whether a scalar is, where JSON is due, a number, true, false or null. */
bool wsc_tree_is_typed(const WscTree *node);
/* A new reference to the JSON that a node stands for. */
json_object *wsc_tree_json(const WscTree *node);

/* Whether this is the scalar `text`, without quotes. node may be NULL here and below. */
bool wsc_tree_is_word(const WscTree *node, const char *text);
/* Nothing, ~ or null. */
bool wsc_tree_is_null(const WscTree *node);
/* The number of a mapping's pairs; 0 for anything else. */
int wsc_tree_pair_count(const WscTree *node);
/* A mapping's value for a key, or NULL. */
const WscTree *wsc_tree_get(const WscTree *node, const char *key);

/* Hexadecimal, and the same whatever the comments, layout and quotes were. */
const char *wsc_tree_digest(const WscTree *node, WscArena *arena);

WscTree wsc_tree_scalar(const char *text, WscPlace place);
/* A mapping of a copy of these pairs. */
WscTree wsc_tree_mapping(const WscPair *pairs, int count, WscPlace place, WscArena *arena);
/* The mapping {key: value}. */
WscTree wsc_tree_single(const char *key, WscTree value, WscPlace place, WscArena *arena);
/* A weight, held to one more than the limit. */
unsigned wsc_tree_weight(size_t weight);

/* Finds keys among a growing array of pairs, in constant time once there are many. */
typedef struct {
    GHashTable *numbers;
    int indexed;
} WscKeyIndex;

/* The number of the first pair with that key, or -1. count must never shrink between calls. */
int wsc_key_index_find(WscKeyIndex *index, const WscPair *pairs, int count, const char *key);
void wsc_key_index_clear(WscKeyIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscKeyIndex, wsc_key_index_clear)

/* Most comparisons of keys fail at the first letter. */
static inline bool wsc_same_text(const char *a, const char *b) {
    return *a == *b && strcmp(a, b) == 0;
}

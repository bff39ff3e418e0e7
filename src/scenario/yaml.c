/* Builds the tree from libyaml's events. libyaml itself sets no limits, resolves no <<, and
 * accepts duplicate keys. */
#include "scenario/syntax.h"
#include "scenario/tree.h"

enum { FIRST_STACK_ROOM = 64 };

typedef struct {
    WscTree node;
    int height;
} Anchored;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    GBytes *text;
    const char *path;
    WscArena *arena;
    WscDiags *diags;
    GHashTable *anchors;
    /* The finished children of every collection that is still open. */
    WscTree *stack;
    size_t stack_size, stack_room;
    size_t weight;
    int deepest;
} Reader;

static bool read_node(Reader *reader, int depth);

static bool next_event(Reader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) ||
           wsc_report_yaml_error(&reader->parser, reader->text, reader->path, reader->diags);
}

static WscPlace here(const Reader *reader) {
    return wsc_yaml_place(reader->path, reader->event.start_mark);
}

static void push(Reader *reader, WscTree node) {
    if (reader->stack_size == reader->stack_room) {
        reader->stack_room *= 2;
        reader->stack = g_renew(WscTree, reader->stack, reader->stack_room);
    }
    reader->stack[reader->stack_size++] = node;
}

static bool within_limits(Reader *reader, size_t added_weight, int depth) {
    reader->weight += added_weight;
    reader->deepest = MAX(reader->deepest, depth);
    if (depth > WSC_MAX_YAML_DEPTH)
        return wsc_error(reader->diags, here(reader), "the file nests deeper than the limit of %d",
                         WSC_MAX_YAML_DEPTH);
    return reader->weight <= WSC_MAX_YAML_WEIGHT ||
           wsc_error(reader->diags, here(reader),
                     "with its aliases written out, the file passes the limit of %d values",
                     WSC_MAX_YAML_WEIGHT);
}

static void check_tag(Reader *reader, const yaml_char_t *tag) {
    static const char *const standard[] = {
        YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
        YAML_NULL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG,   NULL,
    };
    if (!tag || g_strv_contains(standard, (const char *)tag))
        return;
    wsc_error(reader->diags, here(reader), "'%s' is a YAML tag, which means nothing here", tag);
    wsc_hint(reader->diags, "type not to negate a condition, ${env.NAME} to read the environment, "
                            "or put the value in quotes");
}

static bool read_scalar(Reader *reader, int depth) {
    const yaml_event_t *event = &reader->event;
    size_t length = event->data.scalar.length;
    const char *tag = (const char *)event->data.scalar.tag;
    WscTree node = wsc_tree_scalar(wsc_arena_copy(reader->arena, event->data.scalar.value, length),
                                   here(reader));
    node.weight += length / WSC_BYTES_PER_WEIGHT;
    node.spans_lines = event->end_mark.line > event->start_mark.line;
    if (event->data.scalar.style >= YAML_LITERAL_SCALAR_STYLE)
        node.style = WSC_BLOCK;
    else if (tag ? strcmp(tag, YAML_STR_TAG) == 0
                 : event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        node.style = WSC_QUOTED;
    check_tag(reader, event->data.scalar.tag);
    if (strlen(node.text) < length)
        wsc_error(reader->diags, node.place, "text cannot hold the character \\0");
    push(reader, node);
    return within_limits(reader, node.weight, depth);
}

static bool read_alias(Reader *reader, int depth) {
    const yaml_char_t *name = reader->event.data.alias.anchor;
    const Anchored *anchored = g_hash_table_lookup(reader->anchors, name);
    if (!anchored) {
        wsc_error(reader->diags, here(reader), "no anchor &%s ends before this alias", name);
        return wsc_hint(reader->diags, "define it above, or put text that starts with * in quotes");
    }
    push(reader, anchored->node);
    return within_limits(reader, anchored->node.weight, depth + anchored->height);
}

static bool check_keys(Reader *reader, const WscPair *pairs, int count) {
    g_auto(WscKeyIndex) index = {0};
    for (int i = 0; i < count; i++) {
        const WscTree *key = &pairs[i].key;
        if (key->kind == WSC_MAPPING) {
            wsc_error(reader->diags, key->place, "YAML reads {{...}} as a mapping in a mapping");
            return wsc_hint(reader->diags, "a template is written \"${input.name}\"");
        }
        if (key->kind == WSC_LIST) {
            wsc_error(reader->diags, key->place, "a key cannot be a list");
            return wsc_hint(reader->diags, "put the whole key in quotes");
        }
        int first = wsc_key_index_find(&index, pairs, i, key->text);
        if (first < 0)
            continue;
        wsc_error(reader->diags, key->place, "duplicate key '%s', on line %d and line %d",
                  key->text, pairs[first].key.place.line, key->place.line);
        wsc_hint(reader->diags, "rename or delete one of them");
    }
    return true;
}

/* The keys of the merged mappings stand where << does. The mapping's own values win, and then
 * those of the first mapping to have the key. */
static WscTree resolve_merge(Reader *reader, WscTree own, int merge_at) {
    const WscTree *merged = &own.pairs[merge_at].value;
    bool is_list = merged->kind == WSC_LIST;
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(WscPair));
    g_array_append_vals(all, own.pairs, merge_at);
    g_auto(WscKeyIndex) index = {0};
    for (int i = 0; i < (is_list ? merged->count : 1); i++) {
        const WscTree *source = is_list ? &merged->items[i] : merged;
        if (source->kind != WSC_MAPPING && !wsc_tree_is_null(source)) {
            wsc_error(reader->diags, own.pairs[merge_at].key.place, "<< merges only mappings");
            wsc_hint(reader->diags, "type <<: *name, where &name marks a mapping");
        }
        for (int k = 0; k < wsc_tree_pair_count(source); k++) {
            const char *key = source->pairs[k].key.text;
            if (wsc_key_index_find(&index, (WscPair *)all->data, (int)all->len, key) < 0)
                g_array_append_vals(all, &source->pairs[k], 1);
        }
    }
    for (int i = merge_at + 1; i < own.count; i++) {
        const WscPair *pair = &own.pairs[i];
        int known = wsc_key_index_find(&index, (WscPair *)all->data, (int)all->len, pair->key.text);
        if (known < 0)
            g_array_append_vals(all, pair, 1);
        else
            g_array_index(all, WscPair, known) = *pair;
    }
    return wsc_tree_mapping((WscPair *)all->data, (int)all->len, own.place, reader->arena);
}

static bool close_mapping(Reader *reader, size_t first, WscPlace place) {
    const WscPair *pairs = (const WscPair *)(reader->stack + first);
    int count = (int)(reader->stack_size - first) / 2;
    if (!check_keys(reader, pairs, count))
        return false;
    WscTree node = wsc_tree_mapping(pairs, count, place, reader->arena);
    for (int i = 0; i < count; i++) {
        if (wsc_tree_is_word(&pairs[i].key, "<<")) {
            node = resolve_merge(reader, node, i);
            break;
        }
    }
    reader->stack_size = first;
    push(reader, node);
    return true;
}

static bool read_collection(Reader *reader, int depth) {
    bool is_list = reader->event.type == YAML_SEQUENCE_START_EVENT;
    WscTree list = {.place = here(reader), .kind = WSC_LIST};
    size_t first = reader->stack_size;
    size_t weight_before = reader->weight;
    check_tag(reader, is_list ? reader->event.data.sequence_start.tag
                              : reader->event.data.mapping_start.tag);
    if (!within_limits(reader, 1, depth))
        return false;
    for (;;) {
        if (!next_event(reader))
            return false;
        if (reader->event.type == (is_list ? YAML_SEQUENCE_END_EVENT : YAML_MAPPING_END_EVENT))
            break;
        if (!read_node(reader, depth + 1))
            return false;
    }
    if (!is_list)
        return close_mapping(reader, first, list.place);
    list.count = (int)(reader->stack_size - first);
    list.items = wsc_arena_copy(reader->arena, reader->stack + first, list.count * sizeof list);
    list.weight = wsc_tree_weight(reader->weight - weight_before);
    reader->stack_size = first;
    push(reader, list);
    return true;
}

static const char *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_SEQUENCE_START_EVENT
                              ? event->data.sequence_start.anchor
                              : event->data.mapping_start.anchor);
}

/* Pushes the node that the current event starts. */
static bool read_node(Reader *reader, int depth) {
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);
    const char *anchor = anchor_of(&reader->event);
    char *name = anchor ? wsc_arena_text(reader->arena, anchor) : NULL;
    int deepest_before = reader->deepest;
    reader->deepest = depth;
    bool is_scalar = reader->event.type == YAML_SCALAR_EVENT;
    if (!(is_scalar ? read_scalar(reader, depth) : read_collection(reader, depth)))
        return false;
    if (name) {
        Anchored anchored = {reader->stack[reader->stack_size - 1], reader->deepest - depth};
        g_hash_table_insert(reader->anchors, name,
                            wsc_arena_copy(reader->arena, &anchored, sizeof anchored));
    }
    reader->deepest = MAX(reader->deepest, deepest_before);
    return true;
}

static const WscTree *read_stream(Reader *reader) {
    if (!next_event(reader))
        return NULL;
    if (reader->event.data.stream_start.encoding == YAML_UTF8_ENCODING)
        wsc_diags_add_source(reader->diags, reader->path, reader->text);
    WscTree *root = wsc_arena_new0(reader->arena, WscTree, 1);
    *root = wsc_tree_scalar("", (WscPlace){reader->path, 1, 1});
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return root;
        WscPlace start = here(reader);
        if (!next_event(reader) || !read_node(reader, 0) || !next_event(reader))
            return NULL;
        const WscTree *document = &reader->stack[--reader->stack_size];
        if (wsc_tree_is_null(document))
            continue;
        if (!wsc_tree_is_null(root)) {
            wsc_error(reader->diags, start, "a second YAML document starts here");
            wsc_hint(reader->diags, "delete the ---, or give each document a file of its own");
            return NULL;
        }
        *root = *document;
    }
    return NULL;
}

const WscTree *wsc_tree_parse(GBytes *text, const char *path, WscArena *arena, WscDiags *diags) {
    Reader reader = {.text = text, .path = path, .arena = arena, .diags = diags};
    if (!yaml_parser_initialize(&reader.parser)) {
        wsc_report_yaml_error(&reader.parser, text, path, diags);
        return NULL;
    }
    size_t length = 0;
    const unsigned char *bytes = g_bytes_get_data(text, &length);
    yaml_parser_set_input_string(&reader.parser, length ? bytes : (const unsigned char *)"",
                                 length);
    reader.anchors = g_hash_table_new(g_str_hash, g_str_equal);
    reader.stack_room = FIRST_STACK_ROOM;
    reader.stack = g_new0(WscTree, reader.stack_room);
    size_t errors = wsc_diags_errors(diags);

    const WscTree *root = read_stream(&reader);

    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    g_hash_table_unref(reader.anchors);
    g_free(reader.stack);
    return wsc_diags_errors(diags) == errors ? root : NULL;
}

/* Scalars as expressions and templates, and trees as templates of JSON. */
#include "scenario/loader.h"

/* Columns are known only where the text stands on one line. */
static WscPlace place_of_text(const WscTree *node) {
    WscPlace place = node->place;
    place.line += node->style == WSC_BLOCK;
    place.column = node->spans_lines ? 0 : place.column + (node->style == WSC_QUOTED);
    return place;
}

/* Aliases, defaults and providers repeat the very same scalars, so each is parsed once. */
static GHashTable *parsed_before(WscLoader *loader, WscSetting setting, WscReading reading) {
    GHashTable **table = &loader->parsed[setting][reading];
    if (!*table)
        *table = wsc_arena_adopt(loader->scratch, g_hash_table_new(NULL, NULL),
                                 (GDestroyNotify)g_hash_table_unref);
    return *table;
}

static bool count_node(const WscExpr *expr G_GNUC_UNUSED, void *count) {
    ++*(size_t *)count;
    return true;
}

static bool bind(WscLoader *loader, WscExpr *expr, WscSetting setting, WscReading reading) {
    size_t count = 0;
    wsc_expr_walk(expr, count_node, &count);
    return wsc_add_weight(loader, count, expr->place) &&
           wsc_bind(loader, expr, setting, reading == WSC_AS_CONDITION);
}

static void *parse(WscLoader *loader, const WscTree *node, WscSetting setting, WscReading reading) {
    WscPlace place = place_of_text(node);
    if (reading != WSC_AS_TEMPLATE) {
        WscExpr *expr = wsc_expr_parse(node->text, place, loader->arena, loader->diags);
        return expr && bind(loader, expr, setting, reading) ? expr : NULL;
    }
    WscTemplate *template = wsc_template_parse(node->text, place, loader->arena, loader->diags);
    bool bound = true;
    for (int i = 0; template && i < template->part_count; i++)
        if (template->parts[i].expr)
            bound &= bind(loader, template->parts[i].expr, setting, reading);
    return bound ? template : NULL;
}

static void *read_scalar(WscLoader *loader, const WscTree *node, WscSetting setting,
                         WscReading reading) {
    static const char *const due[] = {"a condition", "an expression", "text"};
    const char *text = wsc_peek_text(loader, node, due[reading]);
    if (!text && node && reading == WSC_AS_CONDITION)
        wsc_hint(loader->diags, "type it as one expression: a == yes and not b");
    if (!text || *loader->weight > WSC_MAX_YAML_WEIGHT)
        return NULL;
    GHashTable *parsed = parsed_before(loader, setting, reading);
    void *result = NULL;
    if (g_hash_table_lookup_extended(parsed, text, NULL, &result))
        return result;
    if (!*text && reading != WSC_AS_TEMPLATE)
        wsc_expected(loader, node, due[reading]);
    else if (strlen(text) > WSC_MAX_EXPR_BYTES &&
             (reading != WSC_AS_TEMPLATE || strstr(text, "${")))
        wsc_error(loader->diags, node->place,
                  "this passes the limit of %d bytes for an expression or a template",
                  WSC_MAX_EXPR_BYTES);
    else
        result = parse(loader, node, setting, reading);
    g_hash_table_insert(parsed, (char *)text, result);
    return result;
}

const WscExpr *wsc_read_condition(WscLoader *loader, const WscTree *node, WscSetting setting) {
    return read_scalar(loader, node, setting, WSC_AS_CONDITION);
}

const WscExpr *wsc_read_expr(WscLoader *loader, const WscTree *node, WscSetting setting) {
    return read_scalar(loader, node, setting, WSC_AS_VALUE);
}

WscTemplate *wsc_read_template(WscLoader *loader, const WscTree *node, WscSetting setting) {
    return read_scalar(loader, node, setting, WSC_AS_TEMPLATE);
}

static void read_json(WscLoader *loader, const WscTree *node, WscSetting setting,
                      WscJsonTemplate *template) {
    if (node->kind == WSC_SCALAR && setting != WSC_IN_OUTPUT && wsc_tree_is_typed(node)) {
        template->kind = WSC_JSON_CONSTANT;
        template->constant = wsc_arena_adopt(loader->arena, wsc_tree_json(node), wsc_json_release);
        return;
    }
    if (node->kind == WSC_SCALAR) {
        template->kind = WSC_JSON_TEXT;
        template->text = wsc_read_template(loader, node, setting);
        return;
    }
    bool is_list = node->kind == WSC_LIST;
    template->kind = is_list ? WSC_JSON_LIST : WSC_JSON_OBJECT;
    template->item_count = node->count;
    template->items = wsc_arena_new0(loader->arena, WscJsonTemplate, node->count);
    for (int i = 0; i < node->count; i++) {
        WscJsonTemplate *item = &template->items[i];
        if (!is_list)
            item->key = wsc_read_template(loader, &node->pairs[i].key, setting);
        read_json(loader, is_list ? &node->items[i] : &node->pairs[i].value, setting, item);
    }
}

const WscJsonTemplate *wsc_read_json_template(WscLoader *loader, const WscTree *node,
                                              WscSetting setting) {
    if (!node)
        return NULL;
    WscJsonTemplate *template = wsc_arena_new0(loader->arena, WscJsonTemplate, 1);
    if (setting == WSC_IN_OUTPUT ? wsc_tree_is_null(node) : wsc_tree_is_word(node, ""))
        template->kind = WSC_JSON_OBJECT;
    else
        read_json(loader, node, setting, template);
    return template;
}

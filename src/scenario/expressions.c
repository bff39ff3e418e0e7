/* Scalars as expressions and templates, and trees as templates of JSON. */
#include "scenario/loader.h"

/* Columns are known only where the text stands on one line. */
static WscPlace place_of_text(const WscTree *node) {
    WscPlace place = node->place;
    place.line += node->style == WSC_BLOCK;
    place.column = node->spans_lines ? 0 : place.column + (node->style == WSC_QUOTED);
    return place;
}

static const WscExpr *read_expr(WscLoader *loader, const WscTree *node, WscSetting setting,
                                bool is_condition) {
    const char *due = is_condition ? "a condition" : "an expression";
    const char *text = wsc_peek_text(loader, node, due);
    if (text && !*text)
        wsc_expected(loader, node, due);
    if (!text && node && is_condition)
        wsc_hint(loader->diags, "type it as one expression: a == yes and not b");
    if (!text || !*text)
        return NULL;
    WscExpr *expr = wsc_expr_parse(text, place_of_text(node), loader->arena, loader->diags);
    return expr && wsc_bind(loader, expr, setting, is_condition) ? expr : NULL;
}

const WscExpr *wsc_read_condition(WscLoader *loader, const WscTree *node, WscSetting setting) {
    return read_expr(loader, node, setting, true);
}

const WscExpr *wsc_read_expr(WscLoader *loader, const WscTree *node, WscSetting setting) {
    return read_expr(loader, node, setting, false);
}

WscTemplate *wsc_read_template(WscLoader *loader, const WscTree *node, WscSetting setting) {
    const char *text = wsc_peek_text(loader, node, "text");
    WscTemplate *template =
        text ? wsc_template_parse(text, place_of_text(node), loader->arena, loader->diags) : NULL;
    bool bound = true;
    for (int i = 0; template && i < template->part_count; i++)
        if (template->parts[i].expr)
            bound &= wsc_bind(loader, template->parts[i].expr, setting, false);
    return bound ? template : NULL;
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

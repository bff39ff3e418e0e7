/* YAML where JSON is due. Only here do unquoted numbers, true, false and null have a type. */
#include "scenario/loader.h"

static bool is_typed(const WscTree *node) {
    return node->style == WSC_PLAIN &&
           (wsc_tree_is_null(node) || wsc_tree_is_word(node, "true") ||
            wsc_tree_is_word(node, "false") || wsc_json_is_number_text(node->text));
}

static json_object *read_scalar(WscLoader *loader, const WscTree *node) {
    if (!is_typed(node)) {
        const char *text = wsc_peek_text(loader, node, "text");
        return json_object_new_string(text ? text : "");
    }
    if (wsc_tree_is_null(node))
        return NULL;
    return g_ascii_isalpha(*node->text) ? json_object_new_boolean(*node->text == 't')
                                        : wsc_json_number_from_text(node->text);
}

json_object *wsc_read_json(WscLoader *loader, const WscTree *node) {
    if (node->kind == WSC_SCALAR)
        return read_scalar(loader, node);
    bool is_list = node->kind == WSC_LIST;
    json_object *whole = is_list ? json_object_new_array() : json_object_new_object();
    for (int i = 0; i < node->count; i++) {
        if (is_list)
            json_object_array_add(whole, wsc_read_json(loader, &node->items[i]));
        else
            json_object_object_add(whole, node->pairs[i].key.text,
                                   wsc_read_json(loader, &node->pairs[i].value));
    }
    return whole;
}

static void read_template(WscLoader *loader, const WscTree *node, WscSetting setting,
                          WscJsonTemplate *template) {
    if (node->kind == WSC_SCALAR && setting != WSC_IN_OUTPUT && is_typed(node)) {
        template->kind = WSC_JSON_CONSTANT;
        template->constant =
            wsc_arena_adopt(loader->arena, read_scalar(loader, node), wsc_json_release);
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
        read_template(loader, is_list ? &node->items[i] : &node->pairs[i].value, setting, item);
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
        read_template(loader, node, setting, template);
    return template;
}

/* Templates in the shape of JSON: a request's json, and the output. */
#include "scenario/loader.h"

static void read_template(WscLoader *loader, const WscTree *node, WscSetting setting,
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

#include "expr/template.h"

#include "expr/lexer.h"

#include <string.h>

/* The brace that closes a hole, or NULL. One within quotes does not. */
static const char *closing_brace(const char *at) {
    for (; *at && *at != '}'; at++) {
        if (*at == '"' || *at == '\'')
            at = wsc_closing_quote(at);
        if (!*at)
            break;
    }
    return *at ? at : NULL;
}

static void add_plain(GArray *parts, const char *start, const char *end, WscArena *arena) {
    if (end == start)
        return;
    WscTemplatePart part = {wsc_arena_copy(arena, start, end - start), NULL};
    g_array_append_val(parts, part);
}

static void move_place(WscPlace *place, const char *from, const char *to) {
    if (place->column)
        place->column += (int)g_utf8_strlen(from, to - from);
}

WscTemplate *wsc_template_parse(const char *text, WscPlace place, WscArena *arena,
                                WscDiags *diags) {
    WscTemplate *template = wsc_arena_new0(arena, WscTemplate, 1);
    template->place = place;
    g_autoptr(GArray) parts = g_array_new(false, false, sizeof(WscTemplatePart));
    const char *at = text;
    for (const char *opening; (opening = strstr(at, "${"));) {
        add_plain(parts, at, opening, arena);
        if (opening > at && opening[-1] == '$') {
            move_place(&place, at, opening + 1);
            at = opening + 1;
            continue;
        }
        const char *source = opening + 2;
        const char *closing = closing_brace(source);
        move_place(&place, at, source);
        if (!closing) {
            wsc_error(diags, place, "this ${ is never closed");
            wsc_hint(diags, "close it with }, or type $${ for a plain ${");
            return NULL;
        }
        WscTemplatePart hole = {wsc_arena_copy(arena, source, closing - source), NULL};
        hole.expr = wsc_expr_parse(hole.text, place, arena, diags);
        if (!hole.expr)
            return NULL;
        g_array_append_val(parts, hole);
        at = closing + 1;
        move_place(&place, source, at);
    }
    add_plain(parts, at, at + strlen(at), arena);
    template->part_count = (int)parts->len;
    template->parts = wsc_arena_copy(arena, parts->data, parts->len * sizeof(WscTemplatePart));
    return template;
}

static bool report_no_value(const WscTemplatePart *hole, WscDiags *diags) {
    wsc_error(diags, hole->expr->place, "${%s} has no value", hole->text);
    return wsc_hint(diags, "if it is optional, type ${%s ?? \"\"}", hole->text);
}

static bool fill_hole(const WscTemplatePart *hole, const WscScope *scope, WscEscape *escape,
                      void *data, GString *out, WscDiags *diags) {
    g_auto(WscValue) value = wsc_expr_eval(hole->expr, scope);
    if (!value.json)
        return report_no_value(hole, diags);
    const char *text = wsc_json_plain_text(value.json);
    size_t length = json_object_is_type(value.json, json_type_string)
                        ? (size_t)json_object_get_string_len(value.json)
                        : strlen(text);
    if (escape)
        return escape(out, hole, text, length, data, diags);
    g_string_append_len(out, text, (gssize)length);
    return true;
}

bool wsc_template_fill(const WscTemplate *template, const WscScope *scope, WscEscape *escape,
                       void *data, GString *out, WscDiags *diags) {
    for (int i = 0; i < template->part_count; i++) {
        const WscTemplatePart *part = &template->parts[i];
        if (!part->expr)
            g_string_append(out, part->text);
        else if (!fill_hole(part, scope, escape, data, out, diags))
            return false;
    }
    return true;
}

const WscExpr *wsc_template_sole_expr(const WscTemplate *template) {
    return template->part_count == 1 ? template->parts[0].expr : NULL;
}

static bool has_every_value(const WscTemplate *template, const WscScope *scope) {
    for (int i = 0; i < template->part_count; i++) {
        if (!template->parts[i].expr)
            continue;
        g_auto(WscValue) value = wsc_expr_eval(template->parts[i].expr, scope);
        if (!value.json)
            return false;
    }
    return true;
}

static bool fill_string(const WscTemplate *template, const WscScope *scope, bool absent_is_null,
                        json_object **value, WscDiags *diags) {
    if (wsc_template_sole_expr(template)) {
        WscValue typed = wsc_expr_eval(template->parts[0].expr, scope);
        *value = typed.json;
        return typed.present || absent_is_null || report_no_value(&template->parts[0], diags);
    }
    if (absent_is_null && !has_every_value(template, scope))
        return true;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!wsc_template_fill(template, scope, NULL, NULL, text, diags))
        return false;
    *value = json_object_new_string_len(text->str, (int)text->len);
    return true;
}

bool wsc_json_template_fill(const WscJsonTemplate *template, const WscScope *scope,
                            bool absent_is_null, json_object **value, WscDiags *diags) {
    *value = NULL;
    if (template->kind == WSC_JSON_CONSTANT) {
        *value = json_object_get(template->constant);
        return true;
    }
    if (template->kind == WSC_JSON_TEXT)
        return fill_string(template->text, scope, absent_is_null, value, diags);

    bool is_list = template->kind == WSC_JSON_LIST;
    g_autoptr(json_object) whole = is_list ? json_object_new_array() : json_object_new_object();
    g_autoptr(GString) key = g_string_new(NULL);
    for (int i = 0; i < template->item_count; i++) {
        const WscJsonTemplate *item = &template->items[i];
        json_object *filled = NULL;
        g_string_truncate(key, 0);
        if ((!is_list && !wsc_template_fill(item->key, scope, NULL, NULL, key, diags)) ||
            !wsc_json_template_fill(item, scope, absent_is_null, &filled, diags))
            return false;
        if (is_list)
            json_object_array_add(whole, filled);
        else
            json_object_object_add(whole, key->str, filled);
    }
    *value = g_steal_pointer(&whole);
    return true;
}

void wsc_template_walk(const WscTemplate *template, WscExprVisitor *visit, void *data) {
    for (int i = 0; template && i < template->part_count; i++)
        wsc_expr_walk(template->parts[i].expr, visit, data);
}

void wsc_json_template_walk(const WscJsonTemplate *template, WscExprVisitor *visit, void *data) {
    if (!template)
        return;
    wsc_template_walk(template->key, visit, data);
    wsc_template_walk(template->text, visit, data);
    for (int i = 0; i < template->item_count; i++)
        wsc_json_template_walk(&template->items[i], visit, data);
}

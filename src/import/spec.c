#include "import/spec.h"

#include <string.h>

/* References may form cycles. */
enum { MOST_HOPS = 20, MOST_PARTS = 50, MOST_PROPERTIES = 200 };

const char *wsc_spec_text(json_object *parent, const char *key) {
    return json_object_get_string(wsc_json_member(parent, key, json_type_string));
}

bool wsc_spec_flag(json_object *parent, const char *key) {
    return json_object_get_boolean(wsc_json_member(parent, key, json_type_boolean));
}

json_object *wsc_spec_resolve(json_object *document, json_object *value) {
    for (int hops = 0; hops < MOST_HOPS; hops++) {
        const char *reference = wsc_spec_text(value, "$ref");
        if (!reference)
            return value;
        g_autofree char *pointer = g_uri_unescape_string(reference, NULL);
        if (!pointer || *pointer != '#' || json_pointer_get(document, pointer + 1, &value) != 0)
            return NULL;
    }
    return NULL;
}

json_object *wsc_spec_object(json_object *document, json_object *parent, const char *key) {
    json_object *value = wsc_spec_resolve(document, wsc_json_member(parent, key, json_type_object));
    return json_object_is_type(value, json_type_object) ? value : NULL;
}

size_t wsc_spec_length(json_object *parent, const char *key) {
    json_object *list = wsc_json_member(parent, key, json_type_array);
    return list ? json_object_array_length(list) : 0;
}

json_object *wsc_spec_item(json_object *document, json_object *parent, const char *key, size_t n) {
    json_object *list = wsc_json_member(parent, key, json_type_array);
    return list ? wsc_spec_resolve(document, json_object_array_get_idx(list, n)) : NULL;
}

struct lh_entry *wsc_spec_first(json_object *object) {
    return json_object_is_type(object, json_type_object) ? json_object_get_object(object)->head
                                                         : NULL;
}

static json_object *first_choice(json_object *document, json_object *schema) {
    json_object *choice = wsc_spec_item(document, schema, "oneOf", 0);
    return choice ? choice : wsc_spec_item(document, schema, "anyOf", 0);
}

WscInputType wsc_schema_type(json_object *document, json_object *schema) {
    for (int hops = 0; schema && hops < MOST_HOPS; hops++) {
        const char *type = wsc_spec_text(schema, "type");
        type = type ? type : json_object_get_string(wsc_spec_item(document, schema, "type", 0));
        for (int known = WSC_STRING; type && known < WSC_JSON; known++)
            if (strcmp(type, wsc_input_type_names[known]) == 0)
                return known;
        if (type || json_object_object_get(schema, "properties"))
            return WSC_JSON;
        json_object *choice = first_choice(document, schema);
        schema = choice ? choice : wsc_spec_item(document, schema, "allOf", 0);
    }
    return WSC_STRING;
}

static WscProperty *find_property(GArray *properties, const char *name) {
    for (guint i = 0; name && i < properties->len; i++)
        if (strcmp(g_array_index(properties, WscProperty, i).name, name) == 0)
            return &g_array_index(properties, WscProperty, i);
    return NULL;
}

GArray *wsc_schema_properties(json_object *document, json_object *schema) {
    GArray *properties = g_array_new(false, false, sizeof(WscProperty));
    json_object *parts[MOST_PARTS] = {schema};
    int count = 1;
    for (int i = 0; i < count; i++) {
        for (size_t k = 0; k < wsc_spec_length(parts[i], "allOf") && count < MOST_PARTS; k++)
            parts[count++] = wsc_spec_item(document, parts[i], "allOf", k);
        if (first_choice(document, parts[i]) && count < MOST_PARTS)
            parts[count++] = first_choice(document, parts[i]);
        WSC_SPEC_EACH (entry, wsc_json_member(parts[i], "properties", json_type_object)) {
            WscProperty property = {wsc_spec_key(entry),
                                    wsc_spec_resolve(document, wsc_spec_value(entry)), false};
            if (properties->len < MOST_PROPERTIES && !find_property(properties, property.name))
                g_array_append_val(properties, property);
        }
    }
    for (int i = 0; i < count; i++) {
        for (size_t k = 0; k < wsc_spec_length(parts[i], "required"); k++) {
            const char *name =
                json_object_get_string(wsc_spec_item(document, parts[i], "required", k));
            WscProperty *property = find_property(properties, name);
            if (property)
                property->required = true;
        }
    }
    return properties;
}

struct lh_entry *wsc_spec_media(json_object *document, json_object *body, const char *part) {
    WSC_SPEC_EACH (entry, wsc_spec_object(document, body, "content"))
        if (strstr(wsc_spec_key(entry), part))
            return entry;
    return NULL;
}

/* Finding one's way in an OpenAPI document. Real ones break its rules freely, so whatever has the
 * wrong type counts as absent, and any argument but the document may be NULL. */
#pragma once

#include "scenario/scenario.h"

/* What a value stands for, after its $refs. NULL for one into another file. */
json_object *wsc_spec_resolve(json_object *document, json_object *value);

/* A member, resolved, if it has that type. */
json_object *wsc_spec_object(json_object *document, json_object *parent, const char *key);
const char *wsc_spec_text(json_object *parent, const char *key);
bool wsc_spec_flag(json_object *parent, const char *key);
/* The nth item of a member that is a list, resolved. */
size_t wsc_spec_length(json_object *parent, const char *key);
json_object *wsc_spec_item(json_object *document, json_object *parent, const char *key, size_t n);

/* Loops over the members of what may be an object. */
struct lh_entry *wsc_spec_first(json_object *object);
#define WSC_SPEC_EACH(entry, object)                                                               \
    for (struct lh_entry * (entry) = wsc_spec_first(object); (entry); (entry) = (entry)->next)

static inline const char *wsc_spec_key(const struct lh_entry *entry) {
    return entry->k;
}

static inline json_object *wsc_spec_value(const struct lh_entry *entry) {
    return (json_object *)entry->v;
}

WscInputType wsc_schema_type(json_object *document, json_object *schema);

typedef struct {
    const char *name;
    json_object *schema;
    bool required;
} WscProperty;

/* The WscProperty items of an object's schema: its own, those of allOf, and those of the first
 * choice of oneOf or anyOf. The caller frees the array. */
GArray *wsc_schema_properties(json_object *document, json_object *schema);

/* The first entry of a body's content whose media type holds part, or NULL. */
struct lh_entry *wsc_spec_media(json_object *document, json_object *body, const char *part);

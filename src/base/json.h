/* JSON through json-c, with every number's digits kept. JSON null is the NULL pointer. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

enum { WSC_MAX_JSON_DEPTH = 200 };

void wsc_json_release(void *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, wsc_json_release)

typedef struct {
    const char *reason;
    size_t offset;
} WscJsonFault;

/* Parses one whole value, which the caller releases. fault may be NULL. */
bool wsc_json_parse(const char *text, size_t length, json_object **value, WscJsonFault *fault);
/* The same for what wsc has written, which may wrap a value that was as deep as is allowed. */
bool wsc_json_read_back(const char *text, size_t length, json_object **value);

/* Whether the whole text is a number as JSON writes them: not 01234, +47 or .5. */
bool wsc_json_is_number_text(const char *text);
/* The number that such a text stands for, with its digits. */
json_object *wsc_json_number_from_text(const char *text);
/* A computed number in its shortest form; null if it is not finite. */
json_object *wsc_json_number(double value);
bool wsc_json_is_number(const json_object *value);

/* An object's member if it has that type, else NULL. */
json_object *wsc_json_member(json_object *object, const char *name, json_type type);

/* Add a member to an object. A number that is not finite is null; a NULL text is left out. */
void wsc_json_add_number(json_object *object, const char *name, double number);
void wsc_json_add_text(json_object *object, const char *name, const char *text);

/* Compact text on one line. It belongs to the value, and lasts until the next call on it. */
const char *wsc_json_text(json_object *value);
/* The same, but a string goes without its quotes. */
const char *wsc_json_plain_text(json_object *value);
/* Appends text as a JSON string. */
void wsc_json_append_string(GString *out, const char *text);
/* Append an opening, such as ,"name": and the value; or nothing, for NULL or what is not finite. */
void wsc_json_append_text(GString *out, const char *opening, const char *text);
void wsc_json_append_number(GString *out, const char *opening, double number);

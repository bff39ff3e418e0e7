/* The request of an OpenAPI operation. What is required reads an input; what is optional is left
 * as a remark. */
#include "import/openapi.h"

#include <string.h>

enum { MOST_PARAMETERS = 100, MOST_FIELDS = 60, DEEPEST = 4, LONGEST_KEY = 100 };

typedef struct {
    WscSkeleton *skeleton;
    const WscEndpoint *endpoint;
    json_object *document;
    GPtrArray *parameters;
    GPtrArray *schemes; /* the lh_entry of each security scheme that applies */
    int room;           /* for further fields of the body */
} Request;

static bool is_in(json_object *parameter, const char *location) {
    return g_strcmp0(wsc_spec_text(parameter, "in"), location) == 0 &&
           wsc_spec_text(parameter, "name");
}

static json_object *find_parameter(const Request *request, const char *location, const char *name) {
    for (guint i = 0; i < request->parameters->len; i++) {
        json_object *parameter = request->parameters->pdata[i];
        if (is_in(parameter, location) && strcmp(wsc_spec_text(parameter, "name"), name) == 0)
            return parameter;
    }
    return NULL;
}

static void add_parameters(Request *request, json_object *owner) {
    for (size_t i = 0; i < MIN(wsc_spec_length(owner, "parameters"), (size_t)MOST_PARAMETERS);
         i++) {
        json_object *parameter = wsc_spec_item(request->document, owner, "parameters", i);
        const char *name = wsc_spec_text(parameter, "name");
        const char *location = wsc_spec_text(parameter, "in");
        if (name && location && !find_parameter(request, location, name))
            g_ptr_array_add(request->parameters, parameter);
    }
}

static const char *input_for(Request *request, const char *name, json_object *schema,
                             json_object *described, bool is_json) {
    WscInputType type = wsc_schema_type(request->document, schema);
    return wsc_skeleton_input(
        request->skeleton, name, type == WSC_JSON && !is_json ? WSC_STRING : type,
        json_object_object_get(schema, "default"), wsc_spec_text(described, "description"));
}

static const char *parameter_input(Request *request, const char *name, json_object *parameter) {
    return input_for(request, name, wsc_spec_object(request->document, parameter, "schema"),
                     parameter, false);
}

typedef const char *Filler(Request *request, const char *name, json_object *server);

static const char *fill_from_server(Request *request, const char *name, json_object *server) {
    json_object *variables = wsc_spec_object(request->document, server, "variables");
    json_object *value =
        json_object_object_get(wsc_spec_object(request->document, variables, name), "default");
    return value ? wsc_skeleton_literal(request->skeleton, json_object_get_string(value))
                 : wsc_skeleton_env(request->skeleton, name, "");
}

static const char *fill_from_input(Request *request, const char *name,
                                   json_object *server G_GNUC_UNUSED) {
    return parameter_input(request, name, find_parameter(request, "path", name));
}

/* Replaces each {name}. */
static void append_filled(Request *request, const char *text, Filler *fill, json_object *server,
                          GString *url) {
    for (const char *at = text; *at && *at != '#'; at++) {
        const char *closing = *at == '{' ? strchr(at, '}') : NULL;
        if (closing) {
            g_autofree char *name = g_strndup(at + 1, closing - at - 1);
            g_string_append(url, fill(request, name, server));
            at = closing;
        } else if (*at == '$' && at[1] == '{') {
            g_string_append(url, "%24");
        } else {
            g_string_append_c(url, *at);
        }
    }
}

static void write_url(Request *request) {
    const WscEndpoint *endpoint = request->endpoint;
    json_object *owners[] = {endpoint->operation, endpoint->path_item, request->document};
    json_object *server = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(owners) && !server; i++)
        server = wsc_spec_item(request->document, owners[i], "servers", 0);
    g_autoptr(GString) url = g_string_new(NULL);
    const char *base = wsc_spec_text(server, "url");
    append_filled(request, base ? base : "", fill_from_server, server, url);
    if (!g_str_has_prefix(url->str, "http://") && !g_str_has_prefix(url->str, "https://")) {
        if (*url->str != '/' || url->str[1] == '/')
            g_string_truncate(url, 0);
        g_string_prepend(url, wsc_skeleton_env(request->skeleton, "base", "_URL"));
    }
    g_string_truncate(url, url->len - g_str_has_suffix(url->str, "/"));
    append_filled(request, endpoint->path, fill_from_input, NULL, url);
    wsc_skeleton_line(request->skeleton, 1, "url: %s",
                      wsc_skeleton_quote(request->skeleton, url->str));
}

static void find_schemes(Request *request) {
    json_object *document = request->document;
    json_object *operation = request->endpoint->operation;
    json_object *owner = json_object_object_get(operation, "security") ? operation : document;
    json_object *declared = wsc_spec_object(
        document, wsc_spec_object(document, document, "components"), "securitySchemes");
    WSC_SPEC_EACH (wanted, wsc_spec_item(document, owner, "security", 0)) {
        struct lh_entry *entry =
            declared ? lh_table_lookup_entry(json_object_get_object(declared), wanted->k) : NULL;
        if (entry && request->schemes->len < MOST_PARAMETERS)
            g_ptr_array_add(request->schemes, entry);
    }
}

static json_object *scheme_at(const Request *request, guint index) {
    return wsc_spec_resolve(request->document, wsc_spec_value(request->schemes->pdata[index]));
}

static const char *secret(Request *request, guint index, const char *suffix) {
    const char *name = wsc_spec_key(request->schemes->pdata[index]);
    return wsc_skeleton_quote(request->skeleton, wsc_skeleton_env(request->skeleton, name, suffix));
}

static bool write_auth(Request *request, guint index) {
    WscSkeleton *skeleton = request->skeleton;
    json_object *scheme = scheme_at(request, index);
    const char *type = wsc_spec_text(scheme, "type");
    const char *kind = wsc_spec_text(scheme, "scheme");
    json_object *flows = wsc_spec_object(request->document, scheme, "flows");
    const char *token_url =
        wsc_spec_text(wsc_spec_object(request->document, flows, "clientCredentials"), "tokenUrl");
    if (!type || strcmp(type, "apiKey") == 0 || strcmp(type, "mutualTLS") == 0)
        return false;
    if (token_url && g_str_has_prefix(token_url, "https://")) {
        wsc_skeleton_line(skeleton, 1, "auth:");
        wsc_skeleton_line(skeleton, 2, "oauth2:");
        wsc_skeleton_line(skeleton, 3, "token_url: %s",
                          wsc_skeleton_quote(skeleton, wsc_skeleton_literal(skeleton, token_url)));
        wsc_skeleton_line(skeleton, 3, "client_id: %s", secret(request, index, "_CLIENT_ID"));
        wsc_skeleton_line(skeleton, 3, "client_secret: %s",
                          secret(request, index, "_CLIENT_SECRET"));
    } else if (kind && g_ascii_strcasecmp(kind, "basic") == 0) {
        wsc_skeleton_line(skeleton, 1, "auth: {basic: {user: %s, password: %s}}",
                          secret(request, index, "_USER"), secret(request, index, "_PASSWORD"));
    } else {
        wsc_skeleton_line(skeleton, 1, "auth: {bearer: %s}", secret(request, index, "_TOKEN"));
    }
    return true;
}

static void write_optional(WscSkeleton *skeleton, int depth, const char *name) {
    wsc_skeleton_remark(skeleton, depth, "%s: \"${input.%s}\"", wsc_skeleton_quote(skeleton, name),
                        wsc_skeleton_identifier(skeleton, name));
}

static bool is_usable_key(const char *name) {
    return *name && strlen(name) <= LONGEST_KEY;
}

/* Whether a field of this name can be added to a query or to headers; the first opens them. */
static bool open_field(Request *request, const char *key, const char *name, GHashTable *written) {
    bool is_header = strcmp(key, "headers") == 0;
    if (!is_usable_key(name) || (is_header && !wsc_is_http_token(name)) ||
        !g_hash_table_add(written, is_header ? g_ascii_strdown(name, -1) : g_strdup(name)))
        return false;
    if (g_hash_table_size(written) == 1)
        wsc_skeleton_line(request->skeleton, 1, "%s:", key);
    return true;
}

static bool is_idempotency_key(json_object *parameter) {
    const char *name = wsc_spec_text(parameter, "name");
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return is_in(parameter, "header") && strstr(lower, "idempotency") && wsc_is_http_token(name);
}

static void write_fields(Request *request, const char *key, const char *location,
                         const char *content_type) {
    WscSkeleton *skeleton = request->skeleton;
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (content_type && open_field(request, key, "Content-Type", written))
        wsc_skeleton_line(
            skeleton, 2, "Content-Type: %s",
            wsc_skeleton_quote(skeleton, wsc_skeleton_literal(skeleton, content_type)));
    for (guint i = 0; i < request->schemes->len; i++) {
        const char *name = wsc_spec_text(scheme_at(request, i), "name");
        if (is_in(scheme_at(request, i), location) && open_field(request, key, name, written))
            wsc_skeleton_line(skeleton, 2, "%s: %s", wsc_skeleton_quote(skeleton, name),
                              secret(request, i, ""));
    }
    for (guint i = 0; i < request->parameters->len; i++) {
        json_object *parameter = request->parameters->pdata[i];
        const char *name = wsc_spec_text(parameter, "name");
        if (!is_in(parameter, location) || is_idempotency_key(parameter) ||
            !open_field(request, key, name, written))
            continue;
        if (wsc_spec_flag(parameter, "required"))
            wsc_skeleton_line(skeleton, 2, "%s: \"%s\"", wsc_skeleton_quote(skeleton, name),
                              parameter_input(request, name, parameter));
        else
            write_optional(skeleton, 2, name);
    }
}

static bool has_required(const GArray *properties) {
    for (guint i = 0; i < properties->len; i++)
        if (g_array_index(properties, WscProperty, i).required)
            return true;
    return false;
}

/* A nested field's input is named after its parent too: address.city reads address_city. */
static void write_properties(Request *request, const GArray *properties, const char *prefix,
                             int depth, bool is_json) {
    WscSkeleton *skeleton = request->skeleton;
    for (guint i = 0; i < properties->len; i++) {
        const WscProperty *property = &g_array_index(properties, WscProperty, i);
        if (wsc_spec_flag(property->schema, "readOnly") || !is_usable_key(property->name))
            continue;
        if (!property->required) {
            if (i < MOST_FIELDS)
                write_optional(skeleton, depth, property->name);
            continue;
        }
        const char *key = wsc_skeleton_quote(
            skeleton, is_json ? wsc_skeleton_literal(skeleton, property->name) : property->name);
        const char *name = wsc_skeleton_format(skeleton, "%s %s", prefix, property->name);
        g_autoptr(GArray) inner = wsc_schema_properties(request->document, property->schema);
        if (is_json && depth < DEEPEST && has_required(inner) && --request->room > 0) {
            wsc_skeleton_line(skeleton, depth, "%s:", key);
            write_properties(request, inner, name, depth + 1, true);
        } else {
            wsc_skeleton_line(
                skeleton, depth, "%s: \"%s\"", key,
                input_for(request, name, property->schema, property->schema, is_json));
        }
    }
}

/* Returns the media type where the body's key does not imply it. */
static const char *write_body(Request *request) {
    json_object *document = request->document;
    json_object *body = wsc_spec_object(document, request->endpoint->operation, "requestBody");
    struct lh_entry *json = wsc_spec_media(document, body, "json");
    struct lh_entry *form = wsc_spec_media(document, body, "x-www-form-urlencoded");
    struct lh_entry *media = json ? json : form;
    media = media ? media : wsc_spec_media(document, body, "");
    if (!media)
        return NULL;
    json_object *schema = wsc_spec_object(document, wsc_spec_value(media), "schema");
    g_autoptr(GArray) properties = wsc_schema_properties(document, schema);
    if (json ? properties->len > 0 : form != NULL) {
        wsc_skeleton_line(request->skeleton, 1, json ? "json:" : "form:");
        write_properties(request, properties, "", 2, json);
    } else {
        wsc_skeleton_line(request->skeleton, 1, "%s: \"%s\"", json ? "json" : "body",
                          wsc_skeleton_input(request->skeleton, "body",
                                             json ? WSC_JSON : WSC_STRING, NULL,
                                             wsc_spec_text(body, "description")));
    }
    const char *type = wsc_spec_key(media);
    bool is_implied = media == form || strcmp(type, "application/json") == 0;
    return is_implied || strpbrk(type, "*\r\n") ? NULL : type;
}

void wsc_write_openapi_request(WscSkeleton *skeleton, const WscEndpoint *endpoint) {
    g_autoptr(GPtrArray) parameters = g_ptr_array_new();
    g_autoptr(GPtrArray) schemes = g_ptr_array_new();
    Request request = {skeleton, endpoint, endpoint->document, parameters, schemes, MOST_FIELDS};
    add_parameters(&request, endpoint->operation);
    add_parameters(&request, endpoint->path_item);
    find_schemes(&request);

    g_autofree char *method = g_ascii_strup(endpoint->method, -1);
    wsc_skeleton_line(skeleton, 1, "method: %s", method);
    write_url(&request);
    write_fields(&request, "query", "query", NULL);
    write_fields(&request, "headers", "header", write_body(&request));
    for (guint i = 0; i < schemes->len; i++)
        if (write_auth(&request, i))
            break;
    for (guint i = 0; i < parameters->len; i++) {
        if (is_idempotency_key(parameters->pdata[i])) {
            wsc_skeleton_line(
                skeleton, 1, "idempotency_key: %s",
                wsc_skeleton_quote(skeleton, wsc_spec_text(parameters->pdata[i], "name")));
            break;
        }
    }
}

/* Services from the operations of an OpenAPI 3 document. */
#include "import/openapi.h"

#include "scenario/tree.h"

enum { MOST_SAVES = 5 };

/* Statuses that are answers. The others are faults of the caller or the server: the built-in
 * outcome error stands for those. */
static const struct {
    const char *status, *name;
} ANSWERS[] = {
    {"200", "ok"},       {"201", "created"},   {"202", "accepted"}, {"204", "no_content"},
    {"402", "declined"}, {"404", "not_found"}, {"409", "conflict"}, {"410", "gone"},
};

static void list_saves(WscSkeleton *skeleton, json_object *document, json_object *response) {
    struct lh_entry *media = wsc_spec_media(document, response, "json");
    json_object *schema = media ? wsc_spec_object(document, wsc_spec_value(media), "schema") : NULL;
    g_autoptr(GArray) properties = wsc_schema_properties(document, schema);
    int count = 0;
    for (guint i = 0; i < properties->len && count < MOST_SAVES; i++) {
        const char *name = g_array_index(properties, WscProperty, i).name;
        if (!wsc_is_identifier(name))
            continue;
        if (count++ == 0)
            wsc_skeleton_remark(skeleton, 2, "save:");
        wsc_skeleton_remark(skeleton, 2, "  %s: body.%s", wsc_skeleton_identifier(skeleton, name),
                            name);
    }
}

static void write_outcomes(WscSkeleton *skeleton, const WscEndpoint *endpoint) {
    json_object *document = endpoint->document;
    json_object *responses = wsc_spec_object(document, endpoint->operation, "responses");
    json_object *success = NULL;
    bool can_fail = false;
    wsc_skeleton_line(skeleton, 0, "outcomes:");
    for (size_t i = 0; i < G_N_ELEMENTS(ANSWERS); i++) {
        json_object *response = wsc_spec_object(document, responses, ANSWERS[i].status);
        if (*ANSWERS[i].status == '2') {
            success = success ? success : response;
        } else if (json_object_object_get_ex(responses, ANSWERS[i].status, NULL)) {
            wsc_skeleton_line(skeleton, 1, "%s: {match: status == %s}", ANSWERS[i].name,
                              ANSWERS[i].status);
            can_fail = true;
        }
    }
    wsc_skeleton_line(skeleton, 1, "ok: # any 2xx reply");
    if (can_fail)
        wsc_skeleton_line(skeleton, 2, "p: 90%%");
    wsc_skeleton_success(skeleton, 2);
    list_saves(skeleton, document, success);
}

static void write_operation(WscSkeleton *skeleton, const WscOperation *operation,
                            const void *source G_GNUC_UNUSED) {
    wsc_skeleton_line(skeleton, 0, "request:");
    wsc_write_openapi_request(skeleton, operation->data);
    write_outcomes(skeleton, operation->data);
}

static void add_operations(WscEndpoint endpoint, GArray *operations, WscArena *arena) {
    static const char *const methods[] = {"get",  "put",     "post",  "delete",
                                          "head", "options", "patch", NULL};
    WSC_SPEC_EACH (entry, endpoint.path_item) {
        endpoint.method = wsc_spec_key(entry);
        endpoint.operation = wsc_spec_value(entry);
        if (!g_strv_contains(methods, endpoint.method))
            continue;
        const char *id = wsc_spec_text(endpoint.operation, "operationId");
        const char *summary = wsc_spec_text(endpoint.operation, "summary");
        if (!id)
            id = wsc_arena_adopt(arena, g_strconcat(endpoint.method, " ", endpoint.path, NULL),
                                 g_free);
        WscOperation operation = {
            .id = id,
            .summary = summary ? summary : wsc_spec_text(endpoint.operation, "description"),
            .is_harmless = strcmp(endpoint.method, "get") == 0,
            .data = wsc_arena_copy(arena, &endpoint, sizeof endpoint),
        };
        g_array_append_val(operations, operation);
    }
}

/* libyaml refuses some JSON, such as the pairs of escapes that stand for an emoji. */
static json_object *parse(const char *path, GBytes *bytes, WscDiags *diags) {
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    json_object *document = NULL;
    if (wsc_json_parse(text, length, &document, NULL))
        return document;
    g_autoptr(WscArena) arena = wsc_arena_new();
    const WscTree *root = wsc_tree_parse(bytes, path, arena, diags);
    return root ? wsc_tree_json(root) : NULL;
}

bool wsc_import_openapi(const WscImport *import, GBytes *text, GString *out, WscDiags *diags) {
    WscPlace place = {import->path, 0, 0};
    size_t errors = wsc_diags_errors(diags);
    g_autoptr(json_object) document = parse(import->path, text, diags);
    if (wsc_diags_errors(diags) > errors)
        return false;
    if (json_object_object_get(document, "swagger")) {
        wsc_error(diags, place, "this is a Swagger 2.0 document");
        return wsc_hint(diags, "convert it to OpenAPI 3 first");
    }
    if (!json_object_object_get(document, "openapi"))
        return wsc_error(diags, place, "this is neither an OpenAPI 3 document nor a WSDL");

    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(GArray) operations = g_array_new(false, false, sizeof(WscOperation));
    WSC_SPEC_EACH (entry, wsc_spec_object(document, document, "paths")) {
        WscEndpoint endpoint = {.document = document,
                                .path_item = wsc_spec_resolve(document, wsc_spec_value(entry)),
                                .path = wsc_spec_key(entry)};
        const char *reference = wsc_spec_text(wsc_spec_value(entry), "$ref");
        if (reference && !endpoint.path_item) {
            wsc_warn(diags, place, "%s is left out: '%s' is not in this file", endpoint.path,
                     reference);
            wsc_hint(diags, "bundle the document into one file first");
        }
        if (*endpoint.path == '/')
            add_operations(endpoint, operations, arena);
    }
    const char *title = wsc_spec_text(wsc_spec_object(document, document, "info"), "title");
    return wsc_skeleton_scenario(&(WscApi){title, operations, write_operation, NULL}, import, out,
                                 diags);
}

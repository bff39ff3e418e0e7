#include "run/openapi.h"

/* json-c reads single quotes, which keep these texts legible. */
#define SCHEMA(name) "{'$ref': '#/components/schemas/" name "'}"
#define CONTENT(schema) "'content': {'application/json': {'schema': " schema "}}"
#define REPLY(status, words, schema)                                                               \
    "'" status "': {'description': '" words "', " CONTENT(schema) "}"

// clang-format off
static const char PATHS[] =
    "{'/runs': {'post': {"
    "  'operationId': 'startRun', 'summary': 'Start a run, resume it, or recall its result',"
    "  'parameters': ["
    "    {'name': 'Idempotency-Key', 'in': 'header', 'schema': {'type': 'string'},"
    "     'description': 'The id of the run. A run is never started twice.'},"
    "    {'name': 'wait', 'in': 'query', 'schema': {'type': 'boolean', 'default': true},"
    "     'description': 'With false, the reply comes as soon as the run is stored.'}],"
    "  'requestBody': {" CONTENT(SCHEMA("Inputs")) "},"
    "  'responses': {"
         REPLY("200", "The run has ended", SCHEMA("Result")) ","
         REPLY("202", "The run goes on at Location", SCHEMA("Pending")) ","
         REPLY("400", "The inputs are invalid", SCHEMA("Result")) ","
         REPLY("409", "The id belongs to a run with other inputs", SCHEMA("Result")) ","
         REPLY("503", "The server is full or stopping", SCHEMA("Refusal")) "}}},"
    " '/runs/{id}': {'get': {"
    "  'operationId': 'getRun', 'summary': 'The result of a run, or how it stands',"
    "  'parameters': [{'name': 'id', 'in': 'path', 'required': true, 'schema': {'type': 'string'}}],"
    "  'responses': {"
         REPLY("200", "The run", "{'oneOf': [" SCHEMA("Result") "," SCHEMA("Pending") "]}") ","
         REPLY("404", "There is no such run", SCHEMA("Refusal")) "}}},"
    " '/healthz': {'get': {'operationId': 'getHealth', 'security': [],"
    "  'responses': {'200': {'description': 'The server takes requests'}}}},"
    " '/metrics': {'get': {'operationId': 'getMetrics',"
    "  'responses': {'200': {'description': 'Totals for Prometheus', 'content': {'text/plain': {}}}}}}}";

static const char COMPONENTS[] =
    "{'securitySchemes': {'token': {'type': 'http', 'scheme': 'bearer'}},"
    " 'schemas': {"
    "  'Result': {'type': 'object',"
    "    'required': ['id', 'status', 'cost', 'steps', 'state', 'output'],"
    "    'properties': {"
    "      'id': {'type': ['string', 'null']},"
    "      'status': {'enum': ['goal', 'gave_up', 'in_doubt', 'invalid']},"
    "      'cost': {'type': 'number'},"
    "      'steps': {'type': 'array', 'items': {'type': 'object', 'required': ['service', 'outcome'],"
    "        'properties': {'service': {'type': 'string'}, 'outcome': {'type': 'string'}}}},"
    "      'state': {'type': 'object'}, 'output': {}, 'error': {'type': 'string'}}},"
    "  'Pending': {'type': 'object', 'required': ['id', 'status'], 'properties': {"
    "      'id': {'type': 'string'}, 'status': {'enum': ['queued', 'running', 'interrupted']}}},"
    "  'Refusal': {'type': 'object', 'properties': {'error': {'type': 'string'}}}}}";
// clang-format on

static json_object *input_schema(const WscInput *input) {
    static const char *const types[] = {[WSC_STRING] = "string",
                                        [WSC_INTEGER] = "integer",
                                        [WSC_NUMBER] = "number",
                                        [WSC_BOOLEAN] = "boolean",
                                        [WSC_JSON] = NULL};
    json_object *schema = json_object_new_object();
    wsc_json_add_text(schema, "type", types[input->type]);
    wsc_json_add_text(schema, "description", input->description);
    if (input->secret)
        wsc_json_add_text(schema, "format", "password");
    else if (input->default_value)
        json_object_object_add(schema, "default", json_object_get(input->default_value));
    return schema;
}

static json_object *inputs_schema(const WscScenario *scenario) {
    json_object *schema = json_tokener_parse(
        "{'type': 'object', 'additionalProperties': false, 'required': [], 'properties': {"
        "  'id': {'type': 'string', 'description': 'Names the run, like Idempotency-Key.'}}}");
    for (int i = 0; i < scenario->input_count; i++) {
        const WscInput *input = &scenario->inputs[i];
        json_object_object_add(json_object_object_get(schema, "properties"), input->name,
                               input_schema(input));
        if (input->required)
            json_object_array_add(json_object_object_get(schema, "required"),
                                  json_object_new_string(input->name));
    }
    return schema;
}

json_object *wsc_openapi(const WscScenario *scenario, bool needs_token) {
    json_object *info = json_object_new_object();
    wsc_json_add_text(info, "title", scenario->name);
    wsc_json_add_text(info, "description", scenario->description);
    wsc_json_add_text(info, "version", scenario->digest);
    json_object *components = json_tokener_parse(COMPONENTS);
    json_object_object_add(json_object_object_get(components, "schemas"), "Inputs",
                           inputs_schema(scenario));

    json_object *document = json_object_new_object();
    wsc_json_add_text(document, "openapi", "3.1.0");
    json_object_object_add(document, "info", info);
    json_object_object_add(document, "security",
                           json_tokener_parse(needs_token ? "[{'token': []}]" : "[]"));
    json_object_object_add(document, "paths", json_tokener_parse(PATHS));
    json_object_object_add(document, "components", components);
    return document;
}

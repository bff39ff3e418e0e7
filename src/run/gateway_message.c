#include "run/gateway_message.h"

#include "export/markup.h"

#include <string.h>

#define SOAP_NAMESPACE "http://schemas.xmlsoap.org/soap/envelope/"

static const char *const ACTIONS[] = {"begin", "call", "end"};

static bool add_text(json_object *object, xmlNode *element, WscDiags *diags) {
    const char *name = (const char *)element->name;
    if (json_object_object_get_ex(object, name, NULL))
        return wsc_error(diags, WSC_NOWHERE, "'%s' is given twice", name);
    if (xmlFirstElementChild(element))
        return wsc_error(diags, WSC_NOWHERE, "'%s' holds elements, not text", name);
    xmlChar *text = xmlNodeGetContent(element);
    json_object_object_add(object, name, json_object_new_string(text ? (const char *)text : ""));
    xmlFree(text);
    return true;
}

/* The request's element as the object that its JSON form would be. */
static json_object *object_of(xmlNode *message, WscDiags *diags) {
    g_autoptr(json_object) object = json_object_new_object();
    json_object_object_add(object, "action", json_object_new_string((const char *)message->name));
    for (xmlNode *field = xmlFirstElementChild(message); field;
         field = xmlNextElementSibling(field)) {
        const char *name = (const char *)field->name;
        if (strcmp(name, "inputs") != 0 && strcmp(name, "saved") != 0) {
            if (!add_text(object, field, diags))
                return NULL;
            continue;
        }
        json_object *values = json_object_new_object();
        json_object_object_add(object, name, values);
        for (xmlNode *value = xmlFirstElementChild(field); value;
             value = xmlNextElementSibling(value))
            if (!add_text(values, value, diags))
                return NULL;
    }
    return g_steal_pointer(&object);
}

static json_object *read_soap(const char *body, size_t length, WscDiags *diags) {
    /* Virtuoso sends Latin-1 and calls it UTF-8. */
    g_autofree char *recoded = NULL;
    if (!g_utf8_validate_len(body, length, NULL))
        recoded = g_convert(body, (gssize)length, "UTF-8", "ISO-8859-1", NULL, &length, NULL);
    WscXmlFault fault;
    g_autoptr(xmlDoc) document = wsc_xml_parse(recoded ? recoded : body, length, &fault);
    if (!document) {
        wsc_error(diags, WSC_NOWHERE, "the request is not XML: %s", fault.reason);
        return NULL;
    }
    xmlNode *message =
        xmlFirstElementChild(wsc_xml_child(wsc_xml_child((xmlNode *)document, "Envelope"), "Body"));
    if (message && message->ns && xmlStrEqual(message->ns->href, BAD_CAST WSC_GATEWAY_NAMESPACE))
        return object_of(message, diags);
    wsc_error(diags, WSC_NOWHERE, "the request is no SOAP message in " WSC_GATEWAY_NAMESPACE);
    return NULL;
}

static json_object *read_json(const char *body, size_t length, WscDiags *diags) {
    g_autoptr(json_object) object = NULL;
    if (wsc_json_parse(body, length, &object, NULL) &&
        json_object_is_type(object, json_type_object))
        return g_steal_pointer(&object);
    wsc_error(diags, WSC_NOWHERE, "the request is no JSON object");
    return NULL;
}

static const char *text_field(json_object *source, const char *name, WscDiags *diags) {
    json_object *value = json_object_object_get(source, name);
    if (json_object_is_type(value, json_type_string))
        return json_object_get_string(value);
    if (value)
        wsc_error(diags, WSC_NOWHERE, "'%s' must be text", name);
    return "";
}

static json_object *object_field(json_object *source, const char *name, WscDiags *diags) {
    if (!json_object_object_get(source, name))
        json_object_object_add(source, name, json_object_new_object());
    json_object *value = json_object_object_get(source, name);
    if (!json_object_is_type(value, json_type_object))
        wsc_error(diags, WSC_NOWHERE, "'%s' must be an object", name);
    return value;
}

WscGatewayRequest *wsc_gateway_request_parse(const char *body, size_t length, bool is_json,
                                             WscDiags *diags) {
    size_t earlier_errors = wsc_diags_errors(diags);
    json_object *source = (is_json ? read_json : read_soap)(body, length, diags);
    if (!source)
        return NULL;
    g_autoptr(WscGatewayRequest) request = g_new(WscGatewayRequest, 1);
    *request = (WscGatewayRequest){
        .is_json = is_json,
        .fit = text_field(source, "fit", diags),
        .run = text_field(source, "run", diags),
        .steps = text_field(source, "steps", diags),
        .service = text_field(source, "service", diags),
        .inputs = object_field(source, "inputs", diags),
        .saved = object_field(source, "saved", diags),
        .source = source,
    };
    const char *action = text_field(source, "action", diags);
    while (request->action < WSC_GATEWAY_END && strcmp(ACTIONS[request->action], action) != 0)
        request->action++;
    if (strcmp(ACTIONS[request->action], action) != 0)
        wsc_error(diags, WSC_NOWHERE, "the action is '%s', not begin, call or end", action);
    return wsc_diags_errors(diags) > earlier_errors ? NULL : g_steal_pointer(&request);
}

void wsc_gateway_request_free(WscGatewayRequest *request) {
    if (request)
        json_object_put(request->source);
    g_free(request);
}

/* Returns the body's one element. */
static xmlNode *new_envelope(const char *name, const char *namespace) {
    xmlNode *envelope = wsc_markup_root("soap:Envelope", "xmlns:soap", SOAP_NAMESPACE, NULL);
    return wsc_markup_add(wsc_markup_add(envelope, "soap:Body", NULL), name, "xmlns", namespace,
                          NULL);
}

static void finish_envelope(xmlNode *message, GString *out) {
    wsc_markup_finish(xmlDocGetRootElement(message->doc), out);
}

void wsc_gateway_write_reply(GString *out, bool is_json, const WscGatewayReply *reply) {
    const char *const fields[][2] = {{"run", reply->run},
                                     {"outcome", reply->outcome},
                                     {"steps", reply->steps},
                                     {"status", reply->status},
                                     {"problem", reply->problem}};
    xmlNode *message = is_json ? NULL : new_envelope("reply", WSC_GATEWAY_NAMESPACE);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *text = fields[i][1] ? fields[i][1] : "";
        if (is_json) {
            g_string_append_printf(out, "%c\"%s\":", i == 0 ? '{' : ',', fields[i][0]);
            wsc_json_append_string(out, text);
        } else {
            wsc_markup_text(wsc_markup_add(message, fields[i][0], NULL), text);
        }
    }
    if (is_json)
        g_string_append(out, "}\n");
    else
        finish_envelope(message, out);
}

void wsc_gateway_write_output(GString *out, bool is_json, const WscScenario *scenario,
                              json_object *output) {
    if (is_json) {
        g_string_append_printf(out, "{\"output\":%s}\n", wsc_json_text(output));
        return;
    }
    xmlNode *message = new_envelope("output", WSC_GATEWAY_NAMESPACE);
    g_autofree char *namespace = wsc_process_namespace(scenario);
    if (json_object_is_type(output, json_type_object)) {
        json_object_object_foreach(output, key, value) {
            g_autofree char *name = wsc_element_name(key);
            if (value)
                wsc_markup_text(wsc_markup_add(message, name, "xmlns", namespace, NULL),
                                wsc_json_plain_text(value));
        }
    } else if (output) {
        wsc_markup_text(message, wsc_json_plain_text(output));
    }
    finish_envelope(message, out);
}

void wsc_gateway_write_fault(GString *out, bool is_json, bool is_clients, const char *reason) {
    if (is_json) {
        wsc_json_append_string(g_string_append(out, "{\"error\":"), reason);
        g_string_append(out, "}\n");
        return;
    }
    xmlNode *fault = new_envelope("soap:Fault", NULL);
    wsc_markup_text(wsc_markup_add(fault, "faultcode", NULL),
                    is_clients ? "soap:Client" : "soap:Server");
    wsc_markup_text(wsc_markup_add(fault, "faultstring", NULL), reason);
    finish_envelope(fault, out);
}

#include "run/call/soap.h"

#include <string.h>

void wsc_soap_append_envelope(GString *out, const WscWsdlOperation *operation, const char *xml) {
    g_autoptr(xmlDoc) whole =
        strstr(xml, "Envelope") ? wsc_xml_parse(xml, strlen(xml), NULL) : NULL;
    if (wsc_xml_is(xmlDocGetRootElement(whole), "Envelope")) {
        g_string_append(out, xml);
        return;
    }
    g_autofree char *body = wsc_wsdl_body(operation, xml);
    g_string_append_printf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<soap:Envelope xmlns:soap=\"%s\"><soap:Body>%s</soap:Body></soap:Envelope>",
        operation->soap12 ? "http://www.w3.org/2003/05/soap-envelope"
                          : "http://schemas.xmlsoap.org/soap/envelope/",
        body);
}

char *wsc_soap_content_type(const WscWsdlOperation *operation) {
    if (!operation->soap12)
        return g_strdup("text/xml; charset=utf-8");
    if (!*operation->action)
        return g_strdup("application/soap+xml; charset=utf-8");
    return g_strdup_printf("application/soap+xml; charset=utf-8; action=\"%s\"", operation->action);
}

xmlNode *wsc_soap_fault(WscReplyView *reply) {
    xmlNode *envelope = xmlDocGetRootElement(wsc_reply_view_document(reply));
    return wsc_xml_is(envelope, "Envelope")
               ? wsc_xml_child(wsc_xml_child(envelope, "Body"), "Fault")
               : NULL;
}

static char *text_of(xmlNode *fault, const char *name_1_1, const char *name_1_2) {
    xmlNode *element = wsc_xml_child(fault, name_1_1);
    xmlChar *text =
        xmlNodeGetContent(element ? element : xmlFirstElementChild(wsc_xml_child(fault, name_1_2)));
    char *copy = g_strstrip(g_strdup(text ? (char *)text : ""));
    xmlFree(text);
    return copy;
}

char *wsc_soap_fault_text(xmlNode *fault) {
    g_autofree char *code = text_of(fault, "faultcode", "Code");
    g_autofree char *reason = text_of(fault, "faultstring", "Reason");
    return g_strdup_printf("SOAP fault %s: %s", code, reason);
}

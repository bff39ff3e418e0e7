#include "run/call/request.h"

#include "run/call/escapes.h"
#include "run/call/soap.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool has_header(const GString *headers, const char *name) {
    size_t length = strlen(name);
    for (const char *line = headers->str; *line; line = strchr(line, '\n') + 1)
        if (g_ascii_strncasecmp(line, name, length) == 0 && line[length] == ':')
            return true;
    return false;
}

void wsc_headers_add(GString *headers, const char *name, const char *value) {
    if (has_header(headers, name))
        return;
    g_string_append(g_string_append(g_string_append(headers, name), ": "), value);
    g_string_append_c(headers, '\n');
}

char *wsc_basic_credentials(const char *user, const char *password) {
    g_autofree char *pair = g_strconcat(user, ":", password, NULL);
    g_autofree char *digits = g_base64_encode((const guchar *)pair, strlen(pair));
    return g_strconcat("Basic ", digits, NULL);
}

char *wsc_filled_text(const WscTemplate *template, const WscScope *scope, WscDiags *diags) {
    GString *text = g_string_new(NULL);
    return g_string_free(text,
                         template && !wsc_template_fill(template, scope, NULL, NULL, text, diags));
}

/* A field that is just an optional value is left out where that is null. */
static bool is_left_out(const WscField *field, const WscScope *scope) {
    const WscExpr *expr = wsc_template_sole_expr(field->value);
    g_auto(WscValue) value = expr ? wsc_expr_eval(expr, scope) : WSC_ABSENT;
    return value.present && !value.json;
}

static bool append_pairs(WscFields fields, const WscFilling *filling, char first_separator,
                         GString *out, WscDiags *diags) {
    char separator = first_separator;
    for (const WscField *field = fields.items; field < fields.items + fields.count; field++) {
        if (is_left_out(field, filling->scope))
            continue;
        g_autoptr(GString) value = g_string_new(NULL);
        if (!wsc_template_fill(field->value, filling->scope, NULL, NULL, value, diags))
            return false;
        if (separator)
            g_string_append_c(out, separator);
        separator = '&';
        wsc_append_escaped(out, field->name, strlen(field->name), WSC_FOR_URL);
        g_string_append_c(out, '=');
        bool has_mask = filling->masked && strstr(value->str, "${");
        wsc_append_escaped(out, value->str, value->len, has_mask ? WSC_AS_IS : WSC_FOR_URL);
    }
    return true;
}

bool wsc_request_fill_url(const WscEndpoint *endpoint, const WscFilling *filling, GString *url,
                          WscDiags *diags) {
    return wsc_url_fill(endpoint->url, filling, url, diags) &&
           append_pairs(endpoint->request->query, filling, strchr(url->str, '?') ? '&' : '?', url,
                        diags);
}

static bool append_header(GString *headers, const char *name, const char *prefix,
                          const WscTemplate *template, const WscScope *scope, WscDiags *diags) {
    g_string_append(g_string_append(g_string_append(headers, name), ": "), prefix);
    size_t start = headers->len;
    if (!wsc_template_fill(template, scope, NULL, NULL, headers, diags))
        return false;
    while (headers->len > start && g_ascii_isspace(headers->str[headers->len - 1]))
        g_string_truncate(headers, headers->len - 1);
    for (size_t at = start; at < headers->len; at++)
        if (g_ascii_iscntrl(headers->str[at]) && headers->str[at] != '\t')
            return wsc_error(diags, template->place,
                             "the header %s cannot hold a line break or a control character", name);
    g_string_append_c(headers, '\n');
    return true;
}

static bool fill_headers(const WscRequest *request, const WscFilling *filling, GString *headers,
                         WscDiags *diags) {
    const WscScope *scope = filling->scope;
    for (int i = 0; i < request->headers.count; i++) {
        const WscField *field = &request->headers.items[i];
        if (!is_left_out(field, scope) &&
            !append_header(headers, field->name, "", field->value, scope, diags))
            return false;
    }
    if (has_header(headers, "Authorization"))
        return true;
    const WscAuth *auth = &request->auth;
    if (auth->kind == WSC_BEARER)
        return append_header(headers, "Authorization", "Bearer ", auth->token, scope, diags);
    if (auth->kind != WSC_BASIC)
        return true;
    g_autofree char *user = wsc_filled_text(auth->user, scope, diags);
    g_autofree char *password = wsc_filled_text(auth->password, scope, diags);
    if (!user || !password)
        return false;
    g_autofree char *value =
        filling->masked ? g_strdup("Basic ${auth.basic}") : wsc_basic_credentials(user, password);
    wsc_headers_add(headers, "Authorization", value);
    return true;
}

static bool escape_xml(GString *out, const WscTemplatePart *hole, const char *text, size_t length,
                       void *data G_GNUC_UNUSED, WscDiags *diags) {
    for (size_t at = 0; at < length; at++)
        if ((unsigned char)text[at] < ' ' && text[at] != '\t' && text[at] != '\n' &&
            text[at] != '\r')
            return wsc_error(diags, hole->expr->place,
                             "${%s} has a control character, which XML cannot hold", hole->text);
    const char *section = g_strrstr(out->str, "<![CDATA[");
    bool in_section = section && !strstr(section, "]]>");
    g_string_append(out, in_section ? "]]>" : "");
    wsc_append_escaped(out, text, length, WSC_FOR_XML);
    g_string_append(out, in_section ? "<![CDATA[" : "");
    return true;
}

static bool fill_soap(const WscEndpoint *endpoint, const WscScope *scope, WscFilledRequest *filled,
                      WscDiags *diags) {
    const WscWsdlOperation *operation = endpoint->operation;
    const WscTemplate *template = endpoint->request->text;
    g_autoptr(GString) xml = g_string_new(NULL);
    if (template && !wsc_template_fill(template, scope, escape_xml, NULL, xml, diags))
        return false;
    wsc_soap_append_envelope(filled->body, operation, xml->str);
    g_autofree char *type = wsc_soap_content_type(operation);
    g_autofree char *action = g_strdup_printf("\"%s\"", operation->action);
    wsc_headers_add(filled->headers, "Content-Type", type);
    if (!operation->soap12)
        wsc_headers_add(filled->headers, "SOAPAction", action);
    return true;
}

static bool fill_body(const WscEndpoint *endpoint, const WscFilling *filling,
                      WscFilledRequest *filled, WscDiags *diags) {
    static const char *const types[] = {
        [WSC_JSON_BODY] = "application/json",
        [WSC_FORM_BODY] = "application/x-www-form-urlencoded",
        [WSC_XML_BODY] = "application/xml; charset=utf-8",
        [WSC_TEXT_BODY] = "text/plain; charset=utf-8",
    };
    const WscRequest *request = endpoint->request;
    if (request->body_kind == WSC_NO_BODY && !endpoint->operation)
        return true;
    filled->body = g_string_new(NULL);
    if (endpoint->operation)
        return fill_soap(endpoint, filling->scope, filled, diags);
    wsc_headers_add(filled->headers, "Content-Type", types[request->body_kind]);
    if (request->body_kind == WSC_FORM_BODY)
        return append_pairs(request->form, filling, '\0', filled->body, diags);
    if (request->body_kind != WSC_JSON_BODY)
        return wsc_template_fill(request->text, filling->scope,
                                 request->body_kind == WSC_XML_BODY ? escape_xml : NULL, NULL,
                                 filled->body, diags);
    g_autoptr(json_object) value = NULL;
    if (!wsc_json_template_fill(request->json, filling->scope, false, &value, diags))
        return false;
    g_string_append(filled->body, wsc_json_text(value));
    return true;
}

/* With a directory, the text is a file's name. */
static bool fill_setting(const WscTemplate *template, const WscScope *scope, const char *directory,
                         const char **setting, WscDiags *diags) {
    if (!template)
        return true;
    g_autofree char *text = wsc_filled_text(template, scope, diags);
    if (!text || !*text)
        return text != NULL;
    *setting = directory && !g_path_is_absolute(text) ? g_build_filename(directory, text, NULL)
                                                      : g_strdup(text);
    return true;
}

static bool fill_tls(const WscEndpoint *endpoint, const WscScope *scope, WscHttpTls *filled,
                     WscDiags *diags) {
    const WscTls *tls = &endpoint->request->tls;
    return fill_setting(tls->ca, scope, endpoint->directory, &filled->ca, diags) &&
           fill_setting(tls->cert, scope, endpoint->directory, &filled->cert, diags) &&
           fill_setting(tls->key, scope, endpoint->directory, &filled->key, diags) &&
           fill_setting(tls->key_password, scope, NULL, &filled->key_password, diags);
}

bool wsc_request_fill(const WscEndpoint *endpoint, const WscFilling *filling,
                      WscFilledRequest *filled, WscDiags *diags) {
    *filled = (WscFilledRequest){.url = g_string_new(NULL), .headers = g_string_sized_new(255)};
    return wsc_request_fill_url(endpoint, filling, filled->url, diags) &&
           fill_headers(endpoint->request, filling, filled->headers, diags) &&
           fill_body(endpoint, filling, filled, diags) &&
           fill_tls(endpoint, filling->scope, &filled->tls, diags);
}

void wsc_filled_request_clear(WscFilledRequest *filled) {
    GString *texts[] = {filled->url, filled->headers, filled->body};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i])
            g_string_free(texts[i], true);
    g_free((char *)filled->tls.ca);
    g_free((char *)filled->tls.cert);
    g_free((char *)filled->tls.key);
    g_free((char *)filled->tls.key_password);
    *filled = (WscFilledRequest){0};
}

static bool check_file(const WscTemplate *template, const WscScope *scope, const char *directory,
                       WscDiags *diags) {
    g_autoptr(WscDiags) unfilled = wsc_diags_new();
    g_autofree const char *path = NULL;
    if (!fill_setting(template, scope, directory, &path, unfilled) || !path ||
        access(path, R_OK) == 0)
        return true;
    wsc_error(diags, template->place, "cannot open this file: %s", g_strerror(errno));
    return wsc_hint(diags, "a relative name starts from the scenario's folder");
}

bool wsc_endpoint_check(const WscEndpoint *endpoint, const WscScope *scope, WscDiags *diags) {
    const WscTls *tls = &endpoint->request->tls;
    return wsc_url_check(endpoint->url, scope, diags) &&
           wsc_url_check(endpoint->request->auth.token_url, scope, diags) &&
           check_file(tls->ca, scope, endpoint->directory, diags) &&
           check_file(tls->cert, scope, endpoint->directory, diags) &&
           check_file(tls->key, scope, endpoint->directory, diags);
}

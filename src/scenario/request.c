/* The HTTP call of a service. */
#include "scenario/loader.h"

enum {
    URL,
    METHOD,
    QUERY,
    HEADERS,
    JSON,
    FORM,
    XML,
    BODY,
    AUTH,
    TLS,
    IDEMPOTENCY_KEY,
    SOAP,
    KEY_COUNT
};

static const char *const KEYS[] = {
    "url",  "method", "query", "headers",         "json", "form", "xml",
    "body", "auth",   "tls",   "idempotency_key", "soap", NULL,
};

static const WscTemplate *read_template(WscLoader *loader, const WscTree *node) {
    return wsc_read_template(loader, node, WSC_IN_REQUEST);
}

static const WscTree *require(WscLoader *loader, const WscTree *parent, const WscTree *node,
                              const char *what, const char *key) {
    if (!node && (parent->kind == WSC_MAPPING || wsc_tree_is_null(parent)))
        wsc_error(loader->diags, parent->place, "%s needs '%s'", what, key);
    return node;
}

static void check_header_name(WscLoader *loader, const WscTree *name) {
    if (!wsc_is_http_token(name->text))
        wsc_expected(loader, name, "a header's name, such as X-Api-Key");
}

void wsc_check_header(WscLoader *loader, const WscPair *header) {
    check_header_name(loader, &header->key);
    if (header->value.kind == WSC_SCALAR && strpbrk(header->value.text, "\r\n")) {
        wsc_error(loader->diags, header->value.place, "a header cannot hold a line break");
        wsc_hint(loader->diags, "keep it on one line, or start a folded block with >-");
    }
}

static void check_headers(WscLoader *loader, const WscTree *node) {
    for (int i = 0; i < MIN(wsc_tree_pair_count(node), WSC_MAX_HEADERS); i++) {
        const WscTree *name = &node->pairs[i].key;
        wsc_check_header(loader, &node->pairs[i]);
        for (int k = 0; k < i; k++)
            if (g_ascii_strcasecmp(node->pairs[k].key.text, name->text) == 0)
                wsc_error(loader->diags, name->place,
                          "duplicate header '%s', on line %d and line %d", name->text,
                          node->pairs[k].key.place.line, name->place.line);
    }
}

static WscFields read_fields(WscLoader *loader, const WscTree *node, size_t limit) {
    int name_count = wsc_read_pair_count(loader, node, "names and their values");
    if (name_count == 0)
        return (WscFields){0};
    size_t count = 0;
    for (int i = 0; i < name_count; i++)
        count += node->pairs[i].value.kind == WSC_LIST ? node->pairs[i].value.count : 1;
    if (count > limit) {
        wsc_error(loader->diags, node->place, "these fields pass the limit of %zu", limit);
        return (WscFields){0};
    }
    WscField *fields = wsc_arena_new0(loader->arena, WscField, count);
    WscField *next = fields;
    for (int i = 0; i < name_count; i++) {
        const char *name = wsc_read_name(loader, &node->pairs[i].key, "a name");
        const WscTree *value = &node->pairs[i].value;
        bool is_list = value->kind == WSC_LIST;
        for (int k = 0; k < (is_list ? value->count : 1); k++)
            *next++ = (WscField){name, read_template(loader, is_list ? &value->items[k] : value)};
    }
    return (WscFields){(int)count, fields};
}

static const WscTemplate *read_url(WscLoader *loader, const WscTree *node) {
    const WscTemplate *url = read_template(loader, node);
    if (!url)
        return NULL;
    /* A hole may stand for any part of the scheme. */
    size_t plain = strcspn(node->text, "$");
    size_t known = node->text[plain] ? plain : SIZE_MAX;
    if (g_ascii_strncasecmp(node->text, "http://", MIN(known, strlen("http://"))) != 0 &&
        g_ascii_strncasecmp(node->text, "https://", MIN(known, strlen("https://"))) != 0) {
        wsc_expected(loader, node, "a URL that starts with http:// or https://");
        wsc_hint(loader->diags, "type the whole URL, or start it with ${env.NAME}");
    } else if (*node->text == '$' && node->text[1] != '{') {
        wsc_expected(loader, node, "a URL");
        wsc_hint(loader->diags, "the environment is read with ${env.NAME}");
    }
    return url;
}

static void read_basic(WscLoader *loader, const WscTree *node, WscAuth *auth) {
    enum { USER, USERNAME, PASSWORD, COUNT };
    static const char *const keys[] = {"user", "username", "password", NULL};
    const WscTree *found[COUNT] = {0};
    wsc_read_keys(loader, node, "basic auth", keys, found);
    if (node->kind == WSC_SCALAR && !wsc_tree_is_null(node))
        wsc_hint(loader->diags, "type basic: {user: USER, password: PASSWORD}");
    if (found[USER] && found[USERNAME])
        wsc_error(loader->diags, found[USERNAME]->place, "basic auth has either user or username");
    const WscTree *user = found[USER] ? found[USER] : found[USERNAME];
    WscTree empty = wsc_tree_scalar("", node->place);
    auth->kind = WSC_BASIC;
    auth->user = read_template(loader, require(loader, node, user, "basic auth", "user"));
    auth->password = read_template(loader, found[PASSWORD] ? found[PASSWORD] : &empty);
}

static void read_oauth2(WscLoader *loader, const WscTree *node, WscAuth *auth) {
    static const char *const keys[] = {"token_url", "client_id", "client_secret", "scope", NULL};
    const WscTree *found[4] = {0};
    wsc_read_keys(loader, node, "oauth2", keys, found);
    auth->kind = WSC_OAUTH2;
    auth->token_url = read_url(loader, require(loader, node, found[0], "oauth2", keys[0]));
    auth->client_id = read_template(loader, require(loader, node, found[1], "oauth2", keys[1]));
    auth->client_secret = read_template(loader, require(loader, node, found[2], "oauth2", keys[2]));
    auth->scope = read_template(loader, found[3]);
}

static WscAuth read_auth(WscLoader *loader, const WscTree *node) {
    enum { BASIC, BEARER, OAUTH2, KIND_COUNT };
    static const char *const keys[] = {"basic", "bearer", "oauth2", NULL};
    const WscTree *found[KIND_COUNT] = {0};
    WscAuth auth = {0};
    if (!node || wsc_tree_is_word(node, "none"))
        return auth;
    size_t errors = wsc_diags_errors(loader->diags);
    wsc_read_keys(loader, node, "auth", keys, found);
    if (!!found[BASIC] + !!found[BEARER] + !!found[OAUTH2] > 1)
        wsc_error(loader->diags, node->place, "a request has one kind of auth");
    if (wsc_diags_errors(loader->diags) > errors)
        wsc_hint(loader->diags,
                 "type {bearer: TOKEN}, {basic: {user: USER, password: PASSWORD}} or "
                 "{oauth2: {token_url: URL, client_id: ID, client_secret: SECRET}}");
    else if (found[BASIC])
        read_basic(loader, found[BASIC], &auth);
    else if (found[OAUTH2])
        read_oauth2(loader, found[OAUTH2], &auth);
    else if (found[BEARER])
        auth = (WscAuth){.kind = WSC_BEARER, .token = read_template(loader, found[BEARER])};
    return auth;
}

static WscTls read_tls(WscLoader *loader, const WscTree *node) {
    static const char *const keys[] = {"ca", "cert", "key", "key_password", NULL};
    const WscTree *found[4] = {0};
    wsc_read_keys(loader, node, "tls", keys, found);
    if (found[2])
        require(loader, node, found[1], "a client's key", keys[1]);
    WscTls tls = {0};
    tls.ca = read_template(loader, found[0]);
    tls.cert = read_template(loader, found[1]);
    tls.key = read_template(loader, found[2]);
    tls.key_password = read_template(loader, found[3]);
    return tls;
}

static WscSoap read_soap(WscLoader *loader, const WscTree *node) {
    static const char *const keys[] = {"wsdl", "operation", NULL};
    const WscTree *found[2] = {0};
    wsc_read_keys(loader, node, "soap", keys, found);
    WscSoap soap = {.place = node->place};
    const char *wsdl =
        wsc_read_name(loader, require(loader, node, found[0], "soap", keys[0]), "a file's name");
    soap.operation = wsc_read_name(loader, require(loader, node, found[1], "soap", keys[1]),
                                   "an operation's name");
    if (wsdl && strstr(wsdl, "://")) {
        wsc_error(loader->diags, found[0]->place, "a WSDL is read from a file, not from a URL");
        wsc_hint(loader->diags, "save it beside the scenario, and name that file");
    } else if (wsdl && !g_path_is_absolute(wsdl)) {
        wsdl = wsc_arena_adopt(loader->arena,
                               g_build_filename(loader->scenario->directory, wsdl, NULL), g_free);
    }
    soap.wsdl = wsdl;
    return soap;
}

static void read_body(WscLoader *loader, const WscTree *const *found, WscRequest *request) {
    static const WscBodyKind kinds[KEY_COUNT] = {[JSON] = WSC_JSON_BODY,
                                                 [FORM] = WSC_FORM_BODY,
                                                 [XML] = WSC_XML_BODY,
                                                 [BODY] = WSC_TEXT_BODY};
    for (int key = JSON; key <= BODY; key++) {
        if (!found[key])
            continue;
        if (request->body_kind != WSC_NO_BODY)
            wsc_error(loader->diags, found[key]->place,
                      "a request has only one of json, form, xml and body");
        else if (found[SOAP] && key != XML)
            wsc_error(loader->diags, found[key]->place, "the body of a SOAP call is given as xml");
        request->body_kind = kinds[key];
    }
    request->json = wsc_read_json_template(loader, found[JSON], WSC_IN_REQUEST);
    request->form = read_fields(loader, found[FORM], WSC_MAX_FIELDS);
    request->text = read_template(loader, found[XML] ? found[XML] : found[BODY]);
    if (found[BODY] && !found[XML] && found[BODY]->kind != WSC_SCALAR)
        wsc_hint(loader->diags, "body is sent as it is typed; to send JSON, call it json");
    if (found[SOAP] && request->body_kind == WSC_NO_BODY) {
        WscTree empty = wsc_tree_scalar("", found[SOAP]->place);
        request->body_kind = WSC_XML_BODY;
        request->text = read_template(loader, &empty);
    }
}

static const char *read_method(WscLoader *loader, const WscTree *node, bool has_body) {
    if (!node)
        return has_body ? "POST" : "GET";
    if (node->kind != WSC_SCALAR || !wsc_is_http_token(node->text)) {
        wsc_expected(loader, node, "an HTTP method, such as GET or POST");
        return "GET";
    }
    g_autofree char *method = g_ascii_strup(node->text, -1);
    return wsc_arena_text(loader->arena, method);
}

const WscRequest *wsc_read_request(WscLoader *loader, const WscTree *node) {
    const WscTree *found[KEY_COUNT] = {0};
    size_t errors = wsc_diags_errors(loader->diags);
    wsc_read_keys(loader, node, "a request", KEYS, found);
    if (node->kind == WSC_SCALAR && !wsc_tree_is_null(node))
        wsc_hint(loader->diags, "type request: {url: \"...\"}");
    if (!found[SOAP] && wsc_diags_errors(loader->diags) == errors)
        require(loader, node, found[URL], "a request", "url");

    WscRequest *request = wsc_arena_new0(loader->arena, WscRequest, 1);
    request->place = node->place;
    request->digest = wsc_tree_digest(node, loader->arena);
    request->url = read_url(loader, found[URL]);
    request->query = read_fields(loader, found[QUERY], WSC_MAX_FIELDS);
    request->headers = read_fields(loader, found[HEADERS], WSC_MAX_HEADERS);
    check_headers(loader, found[HEADERS]);
    read_body(loader, found, request);
    request->method = read_method(loader, found[METHOD], request->body_kind != WSC_NO_BODY);
    request->auth = read_auth(loader, found[AUTH]);
    request->tls = read_tls(loader, found[TLS]);
    if (found[SOAP])
        request->soap = read_soap(loader, found[SOAP]);

    const WscTree *key = found[IDEMPOTENCY_KEY];
    if (!key || wsc_tree_is_word(key, "none"))
        return request;
    request->idempotency_key = wsc_read_name(loader, key, "a header's name");
    /* A header named "true" would be ignored, and a retry would then pay twice. */
    if (request->idempotency_key &&
        (!wsc_is_http_token(key->text) || wsc_is_keyword(key->text) || wsc_tree_is_null(key) ||
         wsc_tree_is_word(key, "yes") || wsc_tree_is_word(key, "no"))) {
        wsc_expected(loader, key, "the name of the header that carries the key");
        wsc_hint(loader->diags, "type Idempotency-Key, say; each call gets its own value");
    }
    return request;
}

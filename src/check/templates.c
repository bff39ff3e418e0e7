/* Slips in requests, the id and the output: secrets in the wrong place, holes written the way of
 * other tools, and files that are not there. */
#include "check/parts.h"

#include "scenario/wsdl.h"

#include <string.h>

typedef struct {
    const WscScenario *scenario;
    WscDiags *diags;
    GHashTable *wsdls; /* by path; NULL for one that cannot be read */
    GHashTable *saved_names;
} Checker;

static bool has_hole(const WscTemplate *template) {
    for (int i = 0; i < template->part_count; i++)
        if (template->parts[i].expr)
            return true;
    return false;
}

/* {{input.x}}, {input.x} or $input.x. */
static void check_foreign_holes(const WscTemplate *template, void *data) {
    static const char *const roots[] = {"input.", "saved.", "env."};
    const Checker *checker = data;
    for (int i = 0; i < template->part_count; i++) {
        const char *text = template->parts[i].text;
        /* What $${ leaves behind is meant. */
        bool is_escaped = i > 0 && !template->parts[i - 1].expr;
        for (const char *at = text; !template->parts[i].expr && (at = strpbrk(at, "{$")); at++) {
            const char *word = at + 1 + strspn(at + 1, " ");
            for (size_t k = 0; k < G_N_ELEMENTS(roots); k++) {
                if (!g_str_has_prefix(word, roots[k]) || (is_escaped && at == text))
                    continue;
                wsc_warn(checker->diags, template->place,
                         "this is no template, and stays as it is typed");
                wsc_hint(checker->diags, "a template is written ${%sNAME}", roots[k]);
                return;
            }
        }
    }
}

static void check_secret(const Checker *checker, const WscTemplate *secret) {
    if (!secret || secret->part_count == 0 || has_hole(secret))
        return;
    /* A place with a line would have that line shown. */
    wsc_warn(checker->diags, (WscPlace){secret->place.file, 0, 0},
             "line %d holds a secret, for all who read the file to see", secret->place.line);
    wsc_hint(checker->diags, "type ${env.NAME}, whose value is hidden wherever it turns up");
}

static void check_encryption(const Checker *checker, const WscTemplate *url) {
    const char *start = url && url->part_count && !url->parts[0].expr ? url->parts[0].text : "";
    if (g_ascii_strncasecmp(start, "http://", strlen("http://")) != 0)
        return;
    const char *host = start + strlen("http://");
    if (!*host || g_str_has_prefix(host, "127.") || g_str_has_prefix(host, "localhost") ||
        g_str_has_prefix(host, "[::1]"))
        return;
    wsc_warn(checker->diags, url->place, "credentials go to this URL unencrypted");
    wsc_hint(checker->diags, "type https://");
}

static void check_opening(const Checker *checker, const WscTemplate *url) {
    const WscExpr *first = url && url->part_count ? url->parts[0].expr : NULL;
    if (!first || !wsc_expr_member_of(first, "input"))
        return;
    wsc_error(checker->diags, first->place,
              "an input cannot open a URL, since it could send the request anywhere");
    wsc_hint(checker->diags, "open it with https:// or with ${env.NAME}");
}

/* The key that escapes values for a body of this type, or NULL. */
static const char *key_for_type(const WscField *header) {
    static const char *const keys[] = {"json", "xml", "form"};
    if (g_ascii_strcasecmp(header->name, "Content-Type") != 0 || !header->value->part_count)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (strstr(header->value->parts[0].text, keys[i]))
            return keys[i];
    return NULL;
}

static void check_raw_body(const Checker *checker, const WscRequest *request) {
    if (request->body_kind != WSC_TEXT_BODY || !has_hole(request->text) ||
        wsc_template_sole_expr(request->text))
        return;
    for (int i = 0; i < request->headers.count; i++) {
        const char *key = key_for_type(&request->headers.items[i]);
        if (!key)
            continue;
        wsc_warn(checker->diags, request->text->place,
                 "values go into body unescaped, so one may break it or change its meaning");
        wsc_hint(checker->diags, "give it as %s", key);
    }
}

static void check_file(const Checker *checker, const WscTemplate *name) {
    if (!name || name->part_count != 1 || has_hole(name))
        return;
    const char *given = name->parts[0].text;
    g_autofree char *beside = g_build_filename(checker->scenario->directory, given, NULL);
    const char *path = g_path_is_absolute(given) ? given : beside;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        wsc_warn(checker->diags, name->place, "there is no file %s", path);
}

static void check_soap(const Checker *checker, const WscSoap *soap) {
    if (!g_hash_table_contains(checker->wsdls, soap->wsdl))
        g_hash_table_insert(checker->wsdls, (char *)soap->wsdl,
                            wsc_wsdl_load(soap->wsdl, soap->place, checker->diags));
    const WscWsdl *wsdl = g_hash_table_lookup(checker->wsdls, soap->wsdl);
    if (wsdl)
        wsc_wsdl_operation(wsdl, soap->operation, soap->place, checker->diags);
}

static void check_request(Checker *checker, const WscRequest *request) {
    wsc_request_templates(request, check_foreign_holes, checker);
    check_opening(checker, request->url);
    check_raw_body(checker, request);
    check_secret(checker, request->auth.password);
    check_secret(checker, request->auth.token);
    check_secret(checker, request->auth.client_secret);
    check_secret(checker, request->tls.key_password);
    if (request->auth.kind != WSC_NO_AUTH)
        check_encryption(checker, request->url);
    check_encryption(checker, request->auth.token_url);
    check_file(checker, request->tls.ca);
    check_file(checker, request->tls.cert);
    check_file(checker, request->tls.key);
    if (request->soap.wsdl)
        check_soap(checker, &request->soap);
}

static bool check_output_read(const WscExpr *expr, void *data) {
    const Checker *checker = data;
    const WscScenario *scenario = checker->scenario;
    const char *saved = wsc_expr_member_of(expr, "saved");
    const char *input = wsc_expr_member_of(expr, "input");
    if (saved && !g_hash_table_contains(checker->saved_names, saved)) {
        wsc_warn(checker->diags, expr->place, "no outcome saves '%s', so this is always null",
                 saved);
        wsc_hint_spelling(checker->diags, saved, scenario->saved_names, scenario->saved_count);
    }
    if (wsc_expr_member_of(expr, "env") ||
        (input && scenario->inputs[wsc_scenario_input(scenario, input)].secret))
        wsc_warn(checker->diags, expr->place, "this is a secret, which no result shows");
    return true;
}

static void free_wsdl(void *wsdl) {
    if (wsdl)
        wsc_wsdl_free(wsdl);
}

void wsc_check_templates(const WscScenario *scenario, WscDiags *diags) {
    g_autoptr(GHashTable) wsdls = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_wsdl);
    g_autoptr(GHashTable) saved_names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < scenario->saved_count; i++)
        g_hash_table_add(saved_names, (char *)scenario->saved_names[i]);
    Checker checker = {scenario, diags, wsdls, saved_names};
    if (scenario->id && !has_hole(scenario->id)) {
        wsc_warn(diags, scenario->id->place,
                 "every run has this id, so later runs only repeat the first one's result");
        wsc_hint(diags, "build it from an input: ${input.NAME}");
    }
    for (int s = 0; s < scenario->service_count; s++)
        if (scenario->services[s].request)
            check_request(&checker, scenario->services[s].request);
    if (scenario->output) {
        wsc_json_templates(scenario->output, check_foreign_holes, &checker);
        wsc_json_template_walk(scenario->output, check_output_read, &checker);
    }
}

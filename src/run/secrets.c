#include "run/secrets.h"

#include "base/file.h"
#include "run/call/redactor.h"
#include "run/call/uses.h"

#include <json_visit.h>
#include <string.h>

enum { MOST_SECRET_BYTES = 64 * 1024 };
/* An env value of three bytes is likely a currency, and a secret input a card's security code. */
enum { SHORTEST_HIDDEN_ENV = 4, SHORTEST_HIDDEN_INPUT = 3 };

struct WscSecrets {
    const WscScenario *scenario;
    json_object *env, *masked_env;
    WscRedactor *redactor;
    bool has_secret_inputs;
};

static const char *variable(const char *name) {
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

bool wsc_secret_read(const char *name, char **value, WscDiags *diags) {
    g_autofree char *file_variable = g_strconcat(name, "_FILE", NULL);
    const char *path = variable(file_variable);
    *value = g_strdup(variable(name));
    if (*value || !path)
        return true;
    g_autoptr(GBytes) bytes = wsc_file_read(path, MOST_SECRET_BYTES, diags);
    if (!bytes)
        return wsc_hint(diags, "%s names this file", file_variable);
    WscPlace place = {path, 0, 0};
    size_t length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    if (!g_utf8_validate_len(text, length, NULL)) {
        wsc_error(diags, place, "the file that %s names is not UTF-8 text", file_variable);
        return wsc_hint(diags, "save it as UTF-8");
    }
    *value = g_strchomp(g_strdup(g_str_has_prefix(text, "\ufeff") ? g_utf8_next_char(text) : text));
    if (**value)
        return true;
    g_clear_pointer(value, g_free);
    return wsc_error(diags, place, "the file that %s names is empty", file_variable);
}

static WscSecrets *secrets_new(const WscScenario *scenario) {
    WscSecrets *secrets = g_new0(WscSecrets, 1);
    secrets->scenario = scenario;
    secrets->env = json_object_new_object();
    secrets->masked_env = json_object_new_object();
    secrets->redactor = wsc_redactor_new(NULL, SHORTEST_HIDDEN_ENV);
    for (int i = 0; i < scenario->input_count; i++)
        secrets->has_secret_inputs = secrets->has_secret_inputs || scenario->inputs[i].secret;
    return secrets;
}

static json_object *mask(const char *root, const char *name) {
    g_autofree char *text = g_strdup_printf("${%s.%s}", root, name);
    return json_object_new_string(text);
}

static void set_env(WscSecrets *secrets, const char *name, const char *value) {
    json_object_object_add(secrets->env, name, json_object_new_string(value));
    json_object_object_add(secrets->masked_env, name, mask("env", name));
}

typedef struct {
    WscScope scope;
    GHashTable *reported;
    WscDiags *diags;
} Search;

static bool report_missing(const WscExpr *expr, void *data) {
    Search *search = data;
    if (expr->kind == WSC_EXPR_OTHERWISE) {
        g_auto(WscValue) first = wsc_expr_eval(expr->operands[0], &search->scope);
        if (!first.json)
            wsc_expr_walk(expr->operands[1], report_missing, data);
        return false;
    }
    const char *name = wsc_expr_member_of(expr, "env");
    if (name && !json_object_object_get(search->scope.env, name) &&
        g_hash_table_add(search->reported, (char *)name)) {
        wsc_error(search->diags, expr->place, "the environment variable %s is %s", name,
                  g_getenv(name) ? "empty" : "not set");
        wsc_hint(search->diags,
                 "set %s, or %s_FILE to a file that holds it; or try the scenario with --mock",
                 name, name);
    }
    return expr->kind != WSC_EXPR_EXISTS;
}

WscSecrets *wsc_secrets_load(const WscScenario *scenario, WscDiags *diags) {
    g_autoptr(WscSecrets) secrets = secrets_new(scenario);
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < scenario->env_count; i++) {
        const char *name = scenario->env_names[i];
        g_autofree char *value = NULL;
        if (!wsc_secret_read(name, &value, diags))
            g_hash_table_add(reported, (char *)name);
        if (!value)
            continue;
        g_autofree char *label = g_strconcat("env.", name, NULL);
        set_env(secrets, name, value);
        wsc_redactor_add(secrets->redactor, label, value);
    }
    wsc_uses_walk(scenario, report_missing, &(Search){{.env = secrets->env}, reported, diags});
    return g_hash_table_size(reported) ? NULL : g_steal_pointer(&secrets);
}

/* Digits serve wherever a value may go: as text, in a URL and in arithmetic. */
WscSecrets *wsc_secrets_pretend(const WscScenario *scenario) {
    WscSecrets *secrets = secrets_new(scenario);
    for (int i = 0; i < scenario->env_count; i++)
        set_env(secrets, scenario->env_names[i], "1");
    return secrets;
}

void wsc_secrets_free(WscSecrets *secrets) {
    if (!secrets)
        return;
    json_object_put(secrets->env);
    json_object_put(secrets->masked_env);
    wsc_redactor_free(secrets->redactor);
    g_free(secrets);
}

json_object *wsc_secrets_env(const WscSecrets *secrets) {
    return secrets->env;
}

json_object *wsc_secrets_masked_env(const WscSecrets *secrets) {
    return secrets->masked_env;
}

void wsc_secrets_add(WscSecrets *secrets, const char *name, const char *value) {
    wsc_redactor_add(secrets->redactor, name, value);
    wsc_redactor_trim(secrets->redactor, name);
}

json_object *wsc_secrets_masked_inputs(const WscSecrets *secrets, json_object *inputs) {
    if (!secrets->has_secret_inputs)
        return json_object_get(inputs);
    json_object *masked = json_object_new_object();
    for (int i = 0; i < secrets->scenario->input_count; i++) {
        const WscInput *input = &secrets->scenario->inputs[i];
        json_object *value = json_object_object_get(inputs, input->name);
        json_object_object_add(masked, input->name,
                               value && input->secret ? mask("input", input->name)
                                                      : json_object_get(value));
    }
    return masked;
}

typedef struct {
    WscRedactor *redactor;
    const char *name;
} SecretInput;

static int add_leaf(json_object *value, int flags G_GNUC_UNUSED, json_object *parent G_GNUC_UNUSED,
                    const char *key G_GNUC_UNUSED, size_t *index G_GNUC_UNUSED, void *data) {
    const SecretInput *input = data;
    if (json_object_is_type(value, json_type_string) || wsc_json_is_number(value))
        wsc_redactor_add(input->redactor, input->name, wsc_json_plain_text(value));
    return JSON_C_VISIT_RETURN_CONTINUE;
}

/* A redactor that also knows a run's secret inputs; NULL if there are none. */
static WscRedactor *redactor_for(const WscSecrets *secrets, json_object *inputs) {
    if (!secrets->has_secret_inputs || !inputs)
        return NULL;
    WscRedactor *redactor = wsc_redactor_new(secrets->redactor, SHORTEST_HIDDEN_INPUT);
    for (int i = 0; i < secrets->scenario->input_count; i++) {
        const WscInput *input = &secrets->scenario->inputs[i];
        g_autofree char *name = input->secret ? g_strconcat("input.", input->name, NULL) : NULL;
        if (name)
            json_c_visit(json_object_object_get(inputs, input->name), 0, add_leaf,
                         &(SecretInput){redactor, name});
    }
    return redactor;
}

char *wsc_secrets_hide(const WscSecrets *secrets, json_object *inputs, const char *text) {
    if (!text)
        return NULL;
    g_autoptr(WscRedactor) own = redactor_for(secrets, inputs);
    char *hidden =
        wsc_redact_text(own ? own : secrets->redactor, WSC_HIDE, text, &(size_t){strlen(text)});
    return hidden ? hidden : g_strdup(text);
}

static json_object *redact(const WscSecrets *secrets, json_object *inputs, WscRedaction redaction,
                           json_object *value) {
    g_autoptr(WscRedactor) own = value ? redactor_for(secrets, inputs) : NULL;
    return wsc_redact_json(own ? own : secrets->redactor, redaction, value);
}

json_object *wsc_secrets_hide_json(const WscSecrets *secrets, json_object *inputs,
                                   json_object *value) {
    return redact(secrets, inputs, WSC_HIDE, value);
}

json_object *wsc_secrets_seal(const WscSecrets *secrets, json_object *inputs, json_object *value) {
    return redact(secrets, inputs, WSC_SEAL, value);
}

json_object *wsc_secrets_unseal(const WscSecrets *secrets, json_object *inputs,
                                json_object *value) {
    return redact(secrets, inputs, WSC_UNSEAL, value);
}

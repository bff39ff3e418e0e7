#include "run/call/oauth.h"

#include "base/clock.h"
#include "expr/value.h"

#include <math.h>
#include <string.h>

enum { MOST_IDLE_GRANTS = 1024, EARLY_SECONDS = 60 };

struct WscTokens {
    WscHttpClient *client;
    WscSecrets *secrets;
    WscTokenHook *hook;
    GHashTable *grants;
};

struct WscGrant {
    WscTokens *tokens;
    WscArena *arena;
    int users;
    const char *key, *secret_name;
    /* The standard sends the credentials as basic authentication; some servers want them in the
     * body. The one that worked comes first. */
    WscHttpRequest ways[2];
    bool tried_both;
    WscTransfer *transfer;
    GQueue waiting;
    char *token;
    double expires;
};

static void free_grant(void *data) {
    WscGrant *grant = data;
    if (grant->transfer)
        wsc_http_cancel(grant->transfer);
    wsc_arena_free(grant->arena);
    g_free(grant->token);
    g_free(grant);
}

WscTokens *wsc_tokens_new(WscHttpClient *client, WscSecrets *secrets, WscTokenHook *hook) {
    WscTokens *tokens = g_new(WscTokens, 1);
    *tokens = (WscTokens){client, secrets, hook,
                          g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_grant)};
    return tokens;
}

void wsc_tokens_free(WscTokens *tokens) {
    g_hash_table_unref(tokens->grants);
    g_free(tokens);
}

static char *escaped_text(const WscTemplate *template, const WscScope *scope, WscDiags *diags) {
    g_autofree char *text = wsc_filled_text(template, scope, diags);
    return text ? g_uri_escape_string(text, NULL, false) : NULL;
}

static const char *kept(WscGrant *grant, char *text) {
    return text ? wsc_arena_adopt(grant->arena, text, g_free) : NULL;
}

static void set_ways(WscGrant *grant, WscHttpRequest request, const char *id, const char *secret,
                     const char *scope) {
    static const char headers[] =
        "Content-Type: application/x-www-form-urlencoded\nAccept: application/json\n";
    g_autofree char *credentials = wsc_basic_credentials(id, secret);
    const char *form = kept(
        grant, g_strconcat("grant_type=client_credentials", *scope ? "&scope=" : "", scope, NULL));
    grant->ways[0] = grant->ways[1] = request;
    grant->ways[0].headers =
        kept(grant, g_strconcat(headers, "Authorization: ", credentials, "\n", NULL));
    grant->ways[0].body = form;
    grant->ways[1].headers = headers;
    grant->ways[1].body =
        kept(grant, g_strconcat(form, "&client_id=", id, "&client_secret=", secret, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(grant->ways); i++)
        grant->ways[i].length = strlen(grant->ways[i].body);
}

WscGrant *wsc_tokens_grant(WscTokens *tokens, const WscService *service, const WscScope *scope,
                           const WscHttpTls *tls, WscDiags *diags) {
    const WscAuth *auth = &service->request->auth;
    g_autoptr(GString) url = g_string_new(NULL);
    g_autofree char *id = escaped_text(auth->client_id, scope, diags);
    g_autofree char *secret = escaped_text(auth->client_secret, scope, diags);
    g_autofree char *scopes = escaped_text(auth->scope, scope, diags);
    if (!id || !secret || !scopes ||
        !wsc_url_fill(auth->token_url, &(WscFilling){.scope = scope}, url, diags))
        return NULL;
    g_autofree char *key = g_strjoin(" ", id, secret, scopes, url->str, tls->cert, NULL);
    WscGrant *grant = g_hash_table_lookup(tokens->grants, key);
    if (!grant) {
        grant = g_new0(WscGrant, 1);
        grant->tokens = tokens;
        grant->arena = wsc_arena_new();
        grant->key = kept(grant, g_strdup(key));
        grant->secret_name =
            kept(grant, g_strdup_printf("auth.token%u", g_hash_table_size(tokens->grants) + 1));
        WscHttpRequest request = {
            .method = "POST",
            .url = kept(grant, g_strdup(url->str)),
            .timeout = service->timeout,
            .repeatable = true,
            .tls = {kept(grant, g_strdup(tls->ca)), kept(grant, g_strdup(tls->cert)),
                    kept(grant, g_strdup(tls->key)), kept(grant, g_strdup(tls->key_password))}};
        set_ways(grant, request, id, secret, scopes);
        g_hash_table_insert(tokens->grants, (char *)grant->key, grant);
    }
    grant->users++;
    return grant;
}

/* Credentials that come from inputs would otherwise pile up without end. */
void wsc_grant_release(WscGrant *grant) {
    if (grant && --grant->users == 0 && g_hash_table_size(grant->tokens->grants) > MOST_IDLE_GRANTS)
        g_hash_table_remove(grant->tokens->grants, grant->key);
}

static bool take_token(WscGrant *grant, json_object *body, double age) {
    json_object *member = json_object_object_get(body, "access_token");
    const char *token =
        json_object_is_type(member, json_type_string) ? json_object_get_string(member) : "";
    for (const char *at = token; *at; at++)
        if (!g_ascii_isprint(*at))
            return false;
    if (!*token)
        return false;
    g_auto(WscValue) stated = wsc_value_number(json_object_object_get(body, "expires_in"));
    double life = stated.present ? json_object_get_double(stated.json) : INFINITY;
    grant->token = g_strdup(token);
    grant->expires = wsc_clock() - age + life - fmin(life / 10, EARLY_SECONDS);
    wsc_secrets_add(grant->tokens->secrets, grant->secret_name, token);
    return true;
}

static char *describe_refusal(const WscHttpReply *reply, json_object *body) {
    if (reply->fault)
        return g_strconcat("no access token: ", reply->fault, NULL);
    const char *error = json_object_get_string(json_object_object_get(body, "error"));
    return g_strdup_printf("no access token: token_url answered %d%s%s", reply->status,
                           error ? " " : "", error ? error : "");
}

static void fetch(WscGrant *grant);

static void on_reply(const WscHttpReply *reply, void *data) {
    WscGrant *grant = data;
    grant->transfer = NULL;
    if (reply->status == 400 || reply->status == 401) {
        WscHttpRequest refused = grant->ways[0];
        grant->ways[0] = grant->ways[1];
        grant->ways[1] = refused;
        if (!grant->tried_both) {
            grant->tried_both = true;
            fetch(grant);
            return;
        }
    }
    g_autoptr(json_object) body = NULL;
    wsc_json_parse(reply->body, reply->length, &body, NULL);
    bool granted = reply->status / 100 == 2 && take_token(grant, body, reply->seconds);
    g_autofree char *token = g_strdup(grant->token);
    g_autofree char *reason = granted ? NULL : describe_refusal(reply, body);
    WscHttpReply refusal = {.fault = reason,
                            .headers = reply->headers,
                            .body = "",
                            .seconds = reply->seconds,
                            .lasting = reply->fault ? reply->lasting
                                                    : !wsc_status_may_pass(reply->status)};
    grant->users++;
    for (guint left = grant->waiting.length; left > 0 && grant->waiting.length; left--)
        grant->tokens->hook(g_queue_pop_head_link(&grant->waiting)->data, token, &refusal);
    wsc_grant_release(grant);
}

static void fetch(WscGrant *grant) {
    static const WscHttpHooks hooks = {.done = on_reply};
    grant->transfer = wsc_http_send(grant->tokens->client, &grant->ways[0], &hooks, grant);
}

const char *wsc_grant_token(WscGrant *grant, GList *ticket) {
    if (grant->token && wsc_clock() < grant->expires)
        return grant->token;
    g_clear_pointer(&grant->token, g_free);
    g_queue_push_tail_link(&grant->waiting, ticket);
    if (!grant->transfer) {
        grant->tried_both = false;
        fetch(grant);
    }
    return NULL;
}

void wsc_grant_withdraw(WscGrant *grant, GList *ticket) {
    g_queue_unlink(&grant->waiting, ticket);
}

void wsc_grant_discard(WscGrant *grant, const char *token) {
    if (g_strcmp0(grant->token, token) == 0)
        g_clear_pointer(&grant->token, g_free);
}

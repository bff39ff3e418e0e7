#include "run/call/url.h"

#include "run/call/escapes.h"

#include <string.h>

typedef struct {
    const WscTemplate *template;
    const WscFilling *filling;
} Url;

static bool is_mask(const WscFilling *filling, const char *text) {
    return filling->masked && g_str_has_prefix(text, "${");
}

static size_t origin_length(const char *url) {
    size_t scheme = strcspn(url, "/?#");
    size_t host = scheme && strncmp(url + scheme - 1, "://", 3) == 0 ? scheme + 2 : 0;
    return host + strcspn(url + host, "/?#");
}

static bool is_run_data(const WscExpr *expr) {
    return wsc_expr_reads(expr, "input") || wsc_expr_reads(expr, "saved") ||
           wsc_expr_reads(expr, "run");
}

/* The side of each `??` that gives the value. */
static const WscExpr *chosen_side(const WscExpr *expr, const WscScope *scope) {
    while (expr->kind == WSC_EXPR_OTHERWISE) {
        g_auto(WscValue) first = wsc_expr_eval(expr->operands[0], scope);
        expr = expr->operands[first.json ? 0 : 1];
    }
    return expr;
}

static const char *saved_root(const WscExpr *expr) {
    const char *name = wsc_expr_member_of(expr, "saved");
    bool leads_on = expr->kind == WSC_EXPR_FIELD || expr->kind == WSC_EXPR_INDEX ||
                    expr->kind == WSC_EXPR_OTHERWISE;
    return name || !leads_on ? name : saved_root(expr->operands[0]);
}

const char *wsc_url_opener(const WscTemplate *template) {
    const WscExpr *first = template && template->part_count ? template->parts[0].expr : NULL;
    return first ? saved_root(first) : NULL;
}

static int port_of(GUri *uri) {
    int usual = g_str_equal(g_uri_get_scheme(uri), "https") ? 443 : 80;
    return g_uri_get_port(uri) < 0 ? usual : g_uri_get_port(uri);
}

static bool share_origin(GUri *a, GUri *b) {
    return g_str_equal(g_uri_get_scheme(a), g_uri_get_scheme(b)) && g_uri_get_host(a) &&
           g_uri_get_host(b) && g_ascii_strcasecmp(g_uri_get_host(a), g_uri_get_host(b)) == 0 &&
           port_of(a) == port_of(b);
}

static bool open_with_link(const Url *url, GString *out, const WscTemplatePart *hole,
                           const char *link, WscDiags *diags) {
    enum { FLAGS = G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED };
    g_autofree char *key = g_strconcat(WSC_SOURCE_MARK, wsc_url_opener(url->template), NULL);
    const char *source =
        json_object_get_string(json_object_object_get(url->filling->scope->saved, key));
    g_autoptr(GUri) base = source ? g_uri_parse(source, (GUriFlags)FLAGS, NULL) : NULL;
    g_autoptr(GUri) target = base ? g_uri_parse_relative(base, link, (GUriFlags)FLAGS, NULL) : NULL;
    if (!base)
        return wsc_error(diags, hole->expr->place, "${%s} opens a URL but came from no reply",
                         hole->text);
    if (!target || (!url->filling->origin && !share_origin(base, target)))
        return wsc_error(diags, hole->expr->place,
                         "${%s} leads away from the origin that it came from: %s", hole->text,
                         link);
    /* The origin is the source's own text, so no two parsers can disagree about it. */
    g_string_append_len(out, source, (gssize)origin_length(source));
    g_string_append(out, *g_uri_get_path(target) ? g_uri_get_path(target) : "/");
    if (g_uri_get_query(target))
        g_string_append(g_string_append_c(out, '?'), g_uri_get_query(target));
    return true;
}

static const char *text_after(const Url *url, const WscTemplatePart *hole) {
    bool is_last = hole + 1 == url->template->parts + url->template->part_count;
    return is_last || hole[1].expr ? "" : hole[1].text;
}

static bool open_url(const Url *url, GString *out, const WscTemplatePart *hole, const char *text,
                     WscDiags *diags) {
    const WscExpr *source = chosen_side(hole->expr, url->filling->scope);
    if (!is_run_data(source)) {
        g_autofree char *trimmed = g_strstrip(g_strdup(text));
        g_string_append(out, trimmed);
    } else if (g_strcmp0(saved_root(source), wsc_url_opener(url->template)) != 0 ||
               !saved_root(source)) {
        wsc_error(diags, hole->expr->place,
                  "${%s} cannot open a URL: it could send the request anywhere", hole->text);
        return wsc_hint(diags,
                        "open it with http://, https:// or an env value such as ${env.BASE}");
    } else if (!open_with_link(url, out, hole, text, diags)) {
        return false;
    }
    bool ends_in_slash = out->len > 1 && out->str[out->len - 1] == '/';
    if (ends_in_slash && *text_after(url, hole) == '/')
        g_string_truncate(out, out->len - 1);
    return true;
}

static bool is_credential(const Url *url, const WscTemplatePart *hole) {
    for (; hole < url->template->parts + url->template->part_count; hole++) {
        const char *mark = hole->expr ? NULL : strpbrk(hole->text, "@/?#");
        if (mark)
            return *mark == '@';
    }
    return false;
}

static bool add_to_origin(const Url *url, GString *out, const WscTemplatePart *hole,
                          const char *text, WscDiags *diags) {
    const char *next = text_after(url, hole);
    bool is_glued = out->len && !strchr("./:@-", out->str[out->len - 1]);
    if (!is_run_data(chosen_side(hole->expr, url->filling->scope))) {
        /* ${env.HOST}${env.PATH} is the author's own URL, but a password is escaped. */
        wsc_append_escaped(out, text, strlen(text),
                           is_credential(url, hole) ? WSC_FOR_URL : WSC_AS_IS);
        return true;
    }
    /* A stand-in for an env value may stand for one that ends in a slash. */
    bool follows_stand_in = hole == url->template->parts + 1 && hole[-1].expr &&
                            (url->filling->origin || url->filling->masked);
    if (follows_stand_in && url->filling->origin)
        g_string_append_c(out, '/');
    if (is_glued && !follows_stand_in && *text && *next != '.' && *next != '-') {
        wsc_error(diags, hole->expr->place, "${%s} would become part of the host's name",
                  hole->text);
        return wsc_hint(diags, "type a / before it, or let a saved link open the URL");
    }
    wsc_append_escaped(out, text, strlen(text), WSC_FOR_URL);
    return true;
}

/* Whether the path segment that the hole ends in, with the plain text after it, is . or .. */
static bool makes_dot_segment(const Url *url, const GString *out, const WscTemplatePart *hole) {
    const char *slash = strrchr(out->str, '/');
    const char *next = text_after(url, hole);
    bool goes_on = !*next && hole + 1 < url->template->parts + url->template->part_count;
    if (!slash || goes_on || strpbrk(out->str, "?#"))
        return false;
    size_t before = strlen(slash + 1), after = strcspn(next, "/?#");
    return strspn(slash + 1, ".") == before && strspn(next, ".") == after && before + after >= 1 &&
           before + after <= 2;
}

static bool escape_hole(GString *out, const WscTemplatePart *hole, const char *text, size_t length,
                        void *data, WscDiags *diags) {
    const Url *url = data;
    if (is_mask(url->filling, text)) {
        g_string_append(out, text);
        return true;
    }
    if (hole == url->template->parts)
        return open_url(url, out, hole, text, diags);
    if (origin_length(out->str) == out->len)
        return add_to_origin(url, out, hole, text, diags);
    wsc_append_escaped(out, text, length, WSC_FOR_URL);
    return !makes_dot_segment(url, out, hole) ||
           wsc_error(diags, hole->expr->place, "${%s} would make the path segment . or ..",
                     hole->text);
}

/* Escapes what people type in a path or a query and HTTP does not allow there. */
static void tidy(GString *url, size_t start, bool masked) {
    g_string_truncate(url, strcspn(url->str, "#"));
    while (url->len > start && g_ascii_isspace(url->str[url->len - 1]))
        g_string_truncate(url, url->len - 1);
    for (size_t at = start; at < url->len; at++) {
        unsigned char byte = url->str[at];
        if (byte > ' ' && byte < 0x7f && !strchr(masked ? "\"<>\\^`|" : "\"<>\\^`|{}", byte))
            continue;
        char escape[4];
        g_snprintf(escape, sizeof escape, "%%%02X", byte);
        g_string_insert(g_string_erase(url, (gssize)at, 1), (gssize)at, escape);
    }
}

bool wsc_url_fill(const WscTemplate *template, const WscFilling *filling, GString *url,
                  WscDiags *diags) {
    if (!wsc_template_fill(template, filling->scope, escape_hole, &(Url){template, filling}, url,
                           diags))
        return false;
    if (filling->origin) {
        g_string_erase(url, 0, (gssize)origin_length(url->str));
        g_string_prepend(url, filling->origin);
    }
    tidy(url, origin_length(url->str), filling->masked);
    if (g_ascii_strncasecmp(url->str, "http://", 7) == 0 ||
        g_ascii_strncasecmp(url->str, "https://", 8) == 0 || is_mask(filling, url->str))
        return true;
    const WscTemplatePart *first = template->parts;
    if (template->part_count && first->expr)
        return wsc_error(diags, first->expr->place, "${%s} must start with http:// or https://",
                         first->text);
    return wsc_error(diags, template->place, "the URL must start with http:// or https://");
}

bool wsc_url_check(const WscTemplate *template, const WscScope *scope, WscDiags *diags) {
    if (!template)
        return true;
    WscTemplate opening = {template->place, 0, template->parts};
    for (; opening.part_count < template->part_count; opening.part_count++) {
        const WscExpr *expr = template->parts[opening.part_count].expr;
        g_auto(WscValue) value =
            expr && !is_run_data(expr) ? wsc_expr_eval(expr, scope) : WSC_ABSENT;
        if (expr && !value.json)
            break;
    }
    g_autoptr(GString) url = g_string_new(NULL);
    return !opening.part_count || wsc_url_fill(&opening, &(WscFilling){.scope = scope}, url, diags);
}

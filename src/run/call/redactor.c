#include "run/call/redactor.h"

#include "run/call/escapes.h"

#include <string.h>

enum { SHORTEST_NUMBER = 4, SHORTEST_WITHIN_WORDS = 8, SHORTEST_CREDENTIAL = 16, KEPT_FORMS = 48 };

/* A seal reads ${NAME} or ${NAME:FORM:STYLE}. A plain ${ is sealed as ${}, so that no text from a
 * service is ever unsealed into a secret. */
#define AS_NUMBER 4 /* as a STYLE: the secret came as a JSON number */
G_STATIC_ASSERT(AS_NUMBER == WSC_ESCAPE_STYLES);

/* A secret itself, a part of it, or either in base 64 or 16. */
typedef struct {
    char *name, *text;
    size_t length;
    int number; /* among the forms of its name */
} Form;

struct WscRedactor {
    const WscRedactor *outer;
    size_t shortest;
    GArray *forms;
    bool starts[256];
};

static void clear_form(void *data) {
    Form *form = data;
    g_free(form->name);
    g_free(form->text);
}

WscRedactor *wsc_redactor_new(const WscRedactor *outer, size_t shortest) {
    WscRedactor *redactor = g_new0(WscRedactor, 1);
    if (outer)
        *redactor = *outer;
    redactor->outer = outer;
    redactor->shortest = shortest;
    redactor->forms = g_array_new(false, false, sizeof(Form));
    g_array_set_clear_func(redactor->forms, clear_form);
    for (const char *start = WSC_ESCAPE_STARTS; *start; start++)
        redactor->starts[(unsigned char)*start] = true;
    return redactor;
}

void wsc_redactor_free(WscRedactor *redactor) {
    if (redactor)
        g_array_unref(redactor->forms);
    g_free(redactor);
}

static Form *form_at(const WscRedactor *redactor, guint index) {
    return &g_array_index(redactor->forms, Form, index);
}

static bool add_form(WscRedactor *redactor, const char *name, const char *text, size_t shortest) {
    Form form = {.length = strlen(text)};
    for (guint i = 0; i < redactor->forms->len; i++) {
        const Form *other = form_at(redactor, i);
        if (strcmp(other->name, name) != 0)
            continue;
        if (strcmp(other->text, text) == 0)
            return false;
        form.number = other->number + 1;
    }
    if (form.length < shortest)
        return false;
    form.name = g_strdup(name);
    form.text = g_strdup(text);
    g_array_append_val(redactor->forms, form);
    redactor->starts[(unsigned char)*text] = true;
    return true;
}

/* Within a longer text, a value's digits in base 64 depend on where it starts. */
static void add_base64(WscRedactor *redactor, const char *name, const char *value) {
    for (size_t lead = 0; lead < 3; lead++) {
        g_autofree char *shifted = g_strdup_printf("%*s%s", (int)lead, "", value);
        size_t length = strlen(shifted);
        g_autofree char *digits = g_base64_encode((const guchar *)shifted, length);
        char *own = digits + (lead * 8 + 5) / 6;
        digits[length * 8 / 6] = '\0';
        add_form(redactor, name, own, SHORTEST_WITHIN_WORDS);
        g_strdelimit(g_strdelimit(own, "+", '-'), "/", '_');
        add_form(redactor, name, own, SHORTEST_WITHIN_WORDS);
    }
}

static void add_value(WscRedactor *redactor, const char *name, const char *value) {
    if (!add_form(redactor, name, value, redactor->shortest))
        return;
    add_base64(redactor, name, value);
    g_autoptr(GString) digits = g_string_new(NULL);
    for (const unsigned char *at = (const unsigned char *)value; *at; at++)
        g_string_append_c(g_string_append_c(digits, "0123456789abcdef"[*at >> 4]),
                          "0123456789abcdef"[*at & 15]);
    add_form(redactor, name, digits->str, SHORTEST_CREDENTIAL);
    add_form(redactor, name, g_string_ascii_up(digits)->str, SHORTEST_CREDENTIAL);
}

/* Long, and no plain word. */
static bool looks_random(const char *text) {
    return strlen(text) >= SHORTEST_CREDENTIAL &&
           strpbrk(text + 1, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static void add_random_parts(WscRedactor *redactor, const char *name, const char *text,
                             const char *separators) {
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    for (char **part = parts; *part; part++)
        if (looks_random(*part))
            add_value(redactor, name, *part);
}

static void add_url_credentials(WscRedactor *redactor, const char *name, GUri *url) {
    if (g_uri_get_password(url))
        add_value(redactor, name, g_uri_get_password(url));
    add_random_parts(redactor, name, g_uri_get_path(url), "/:");
    g_auto(GStrv) fields = g_strsplit(g_uri_get_query(url) ? g_uri_get_query(url) : "", "&", -1);
    for (char **field = fields; *field; field++) {
        const char *value = strchr(*field, '=') ? strchr(*field, '=') + 1 : *field;
        if (strlen(value) >= SHORTEST_WITHIN_WORDS)
            add_value(redactor, name, value);
    }
}

/* A service may echo only the credential within a URL or within "Bearer TOKEN". */
static void add_credentials(WscRedactor *redactor, const char *name, const char *value) {
    g_autoptr(GUri) url =
        g_uri_parse(value, G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (url && g_uri_get_host(url))
        add_url_credentials(redactor, name, url);
    else if (g_str_has_prefix(value, "Bearer ") || g_str_has_prefix(value, "Basic "))
        add_value(redactor, name, strchr(value, ' ') + 1);
    else
        add_random_parts(redactor, name, value, " :\r\n");
}

void wsc_redactor_add(WscRedactor *redactor, const char *name, const char *value) {
    add_value(redactor, name, value);
    g_autofree char *trimmed = g_strstrip(g_strdup(value));
    add_value(redactor, name, trimmed);
    add_credentials(redactor, name, trimmed);
}

void wsc_redactor_trim(WscRedactor *redactor, const char *name) {
    int kept = 0;
    for (guint i = redactor->forms->len; i-- > 0;)
        if (strcmp(form_at(redactor, i)->name, name) == 0 && ++kept > KEPT_FORMS)
            g_array_remove_index(redactor->forms, i);
}

static bool starts_word(const char *text, const char *at) {
    bool follows_escape = (at - text >= 3 && at[-3] == '%') || (at - text >= 2 && at[-2] == '\\');
    return at == text || !g_ascii_isalnum(at[-1]) || follows_escape;
}

/* The form with the longest spelling at a place in text, or NULL. */
static const Form *find_form(const WscRedactor *redactor, const char *text, const char *at,
                             size_t *length) {
    const Form *found = NULL;
    bool may_be_escape = strchr(WSC_ESCAPE_STARTS, *at);
    *length = 0;
    for (; redactor; redactor = redactor->outer) {
        for (guint i = 0; i < redactor->forms->len; i++) {
            const Form *form = form_at(redactor, i);
            size_t spelt =
                may_be_escape || *at == *form->text ? wsc_spelling_length(at, form->text) : 0;
            if (spelt > *length && (form->length >= SHORTEST_WITHIN_WORDS ||
                                    (starts_word(text, at) && !g_ascii_isalnum(at[spelt])))) {
                found = form;
                *length = spelt;
            }
        }
    }
    return found;
}

static WscEscapeStyle style_of(const Form *form, const char *spelling, size_t length) {
    if (length == form->length && memcmp(spelling, form->text, length) == 0)
        return WSC_AS_IS;
    if (memchr(spelling, '\\', length))
        return WSC_FOR_JSON;
    return memchr(spelling, '&', length) ? WSC_FOR_XML : WSC_FOR_URL;
}

static void append_seal(GString *out, const Form *form, int style) {
    if (form->number == 0 && style == WSC_AS_IS)
        g_string_append_printf(out, "${%s}", form->name);
    else
        g_string_append_printf(out, "${%s:%d:%d}", form->name, form->number, style);
}

/* Each of the next two appends what replaces the text at `at`, and returns the length that it
 * replaces; 0 if there is nothing to replace. */

static size_t cover(const WscRedactor *redactor, bool sealing, const char *text, const char *at,
                    GString *out) {
    size_t length = 0;
    const Form *form =
        redactor->starts[(unsigned char)*at] ? find_form(redactor, text, at, &length) : NULL;
    if (form && sealing) {
        append_seal(out, form, (int)style_of(form, at, length));
    } else if (form) {
        g_string_append_printf(out, "${%s}", form->name);
    } else if (sealing && at[0] == '$' && at[1] == '{') {
        g_string_append(out, "${}");
        length = 2;
    }
    return length;
}

static size_t uncover(const WscRedactor *redactor, const char *at, GString *out) {
    enum { LONGEST_SEAL = 256 };
    const char *closing =
        at[0] == '$' && at[1] == '{' ? memchr(at, '}', strnlen(at, LONGEST_SEAL)) : NULL;
    if (!closing)
        return 0;
    if (closing == at + 2) {
        g_string_append(out, "${");
        return 3;
    }
    g_autofree char *seal = g_strndup(at + 2, closing - at - 2);
    g_auto(GStrv) fields = g_strsplit(seal, ":", 3);
    bool is_plain = g_strv_length(fields) < 3;
    gint64 number = is_plain ? 0 : g_ascii_strtoll(fields[1], NULL, 10);
    guint64 style =
        is_plain ? WSC_AS_IS : g_ascii_strtoull(fields[2], NULL, 10) % WSC_ESCAPE_STYLES;
    for (; redactor; redactor = redactor->outer) {
        for (guint i = 0; i < redactor->forms->len; i++) {
            const Form *form = form_at(redactor, i);
            if (form->number == number && strcmp(form->name, fields[0]) == 0) {
                wsc_append_escaped(out, form->text, form->length, (WscEscapeStyle)style);
                return closing + 1 - at;
            }
        }
    }
    return 0;
}

char *wsc_redact_text(const WscRedactor *redactor, WscRedaction redaction, const char *text,
                      size_t *length) {
    GString *out = NULL;
    g_autoptr(GString) replacement = NULL;
    const char *copied = text, *end = text + *length;
    for (const char *at = text; at < end;) {
        if (*at != '$' && (redaction == WSC_UNSEAL || !redactor->starts[(unsigned char)*at])) {
            at++;
            continue;
        }
        replacement = replacement ? g_string_truncate(replacement, 0) : g_string_new(NULL);
        size_t replaced = redaction == WSC_UNSEAL
                              ? uncover(redactor, at, replacement)
                              : cover(redactor, redaction == WSC_SEAL, text, at, replacement);
        if (replaced) {
            out = g_string_append_len(out ? out : g_string_new(NULL), copied, at - copied);
            g_string_append(out, replacement->str);
            copied = at + replaced;
        }
        at += MAX(replaced, 1);
    }
    if (!out)
        return NULL;
    *length = g_string_append_len(out, copied, end - copied)->len;
    return g_string_free(out, false);
}

static json_object *redact_string(const WscRedactor *redactor, WscRedaction redaction,
                                  json_object *value) {
    const char *old = json_object_get_string(value);
    size_t length = json_object_get_string_len(value);
    g_autofree char *text = wsc_redact_text(redactor, redaction, old, &length);
    if (!text)
        return json_object_get(value);
    if (redaction == WSC_UNSEAL && g_str_has_suffix(old, ":" G_STRINGIFY(AS_NUMBER) "}") &&
        wsc_json_is_number_text(text))
        return wsc_json_number_from_text(text);
    return json_object_new_string_len(text, (int)length);
}

static json_object *redact_number(const WscRedactor *redactor, WscRedaction redaction,
                                  json_object *value) {
    const char *digits = wsc_json_text(value);
    size_t length = 0;
    const Form *form =
        redaction == WSC_UNSEAL ? NULL : find_form(redactor, digits, digits, &length);
    if (!form || digits[length] || length < SHORTEST_NUMBER)
        return json_object_get(value);
    g_autoptr(GString) text = g_string_new(NULL);
    append_seal(text, form, redaction == WSC_SEAL ? AS_NUMBER : WSC_AS_IS);
    return json_object_new_string(text->str);
}

static json_object *redact_list(const WscRedactor *redactor, WscRedaction redaction,
                                json_object *value) {
    size_t count = json_object_array_length(value);
    g_autoptr(json_object) copy = json_object_new_array_ext((int)count + 1);
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        json_object *old = json_object_array_get_idx(value, i);
        json_object *item = wsc_redact_json(redactor, redaction, old);
        changed = changed || item != old;
        json_object_array_add(copy, item);
    }
    return json_object_get(changed ? copy : value);
}

static json_object *redact_object(const WscRedactor *redactor, WscRedaction redaction,
                                  json_object *value) {
    g_autoptr(json_object) copy = json_object_new_object();
    bool changed = false;
    json_object_iter old;
    json_object_object_foreachC(value, old) {
        g_autofree char *key =
            wsc_redact_text(redactor, redaction, old.key, &(size_t){strlen(old.key)});
        json_object *member = wsc_redact_json(redactor, redaction, old.val);
        changed = changed || key || member != old.val;
        json_object_object_add(copy, key ? key : old.key, member);
    }
    return json_object_get(changed ? copy : value);
}

json_object *wsc_redact_json(const WscRedactor *redactor, WscRedaction redaction,
                             json_object *value) {
    switch (json_object_get_type(value)) {
    case json_type_string:
        return redact_string(redactor, redaction, value);
    case json_type_int:
    case json_type_double:
        return redact_number(redactor, redaction, value);
    case json_type_array:
        return redact_list(redactor, redaction, value);
    case json_type_object:
        return redact_object(redactor, redaction, value);
    default:
        return json_object_get(value);
    }
}

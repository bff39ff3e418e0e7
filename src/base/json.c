#include "base/json.h"

#include "base/text.h"

#include <json_visit.h>
#include <math.h>
#include <string.h>

/* json-c clamps an integer past 64 bits but keeps the text of a decimal. So a long integer is
 * given this exponent before parsing, and loses it afterwards. */
static const char LONG_INTEGER_MARK[] = "E-0000000";
enum { SAFE_INTEGER_DIGITS = 18 };
static const char DIGITS[] = "0123456789";

void wsc_json_release(void *value) {
    json_object_put(value);
}

static bool overflows_int64(const char *number, size_t length) {
    if (length <= SAFE_INTEGER_DIGITS)
        return false;
    g_autofree char *text = g_strndup(number, length);
    const char *digits = text + (*text == '-');
    return !digits[strspn(digits, DIGITS)] &&
           !g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, NULL, NULL);
}

/* Each of the next three returns the end of what starts at `at`, or NULL if it is not there. */

static const char *skip_digits(const char *at, const char *end) {
    const char *start = at;
    while (at < end && g_ascii_isdigit(*at))
        at++;
    return at > start ? at : NULL;
}

static const char *skip_number(const char *at, const char *end) {
    at += at < end && *at == '-';
    const char *digits = at;
    at = skip_digits(at, end);
    if (!at || (*digits == '0' && at > digits + 1))
        return NULL;
    if (at < end && *at == '.')
        at = skip_digits(at + 1, end);
    if (at && at < end && (*at == 'e' || *at == 'E'))
        at = skip_digits(at + 1 + (at + 1 < end && (at[1] == '+' || at[1] == '-')), end);
    return at;
}

/* Even when strict, json-c takes NaN, Infinity, 1., -01 and single quotes, and would write those
 * numbers out again as they came. */
static const char *skip_token(const char *at, const char *end) {
    if (*at == '-' || g_ascii_isdigit(*at))
        return skip_number(at, end);
    if (*at != '"')
        return *at == 'N' || *at == 'I' || *at == '\'' ? NULL : at + 1;
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

/* Finds what json-c would let pass. *marked is the text with its long integers marked, or stays
 * NULL if it has none. */
static bool screen(const char *text, size_t length, GString **marked, WscJsonFault *fault) {
    const char *copied = text, *end = NULL;
    if (!g_utf8_validate_len(text, length, &end)) {
        *fault = (WscJsonFault){*end ? "invalid UTF-8" : "unexpected character", end - text};
        return false;
    }
    for (const char *at = text, *next; at < end; at = next) {
        next = skip_token(at, end);
        if (!next) {
            bool is_number = *at == '-' || g_ascii_isdigit(*at);
            *fault =
                (WscJsonFault){is_number ? "malformed number" : "unexpected character", at - text};
            return false;
        }
        if (*at == '"' || !overflows_int64(at, next - at))
            continue;
        *marked = *marked ? *marked : g_string_sized_new(length);
        g_string_append(g_string_append_len(*marked, copied, next - copied), LONG_INTEGER_MARK);
        copied = next;
    }
    if (*marked)
        g_string_append_len(*marked, copied, end - copied);
    return true;
}

static int unmark(json_object *value, int flags G_GNUC_UNUSED, json_object *parent G_GNUC_UNUSED,
                  const char *key G_GNUC_UNUSED, size_t *index G_GNUC_UNUSED,
                  void *data G_GNUC_UNUSED) {
    char *text =
        json_object_is_type(value, json_type_double) ? json_object_get_userdata(value) : NULL;
    if (text && g_str_has_suffix(text, LONG_INTEGER_MARK))
        text[strlen(text) - strlen(LONG_INTEGER_MARK)] = '\0';
    return JSON_C_VISIT_RETURN_CONTINUE;
}

/* A tokener zeroes a stack as deep as it may need, which for a short text is most of the work. */
static int depth_to_allow(const char *text, size_t length, int deepest) {
    int depth = 1;
    for (size_t at = 0; at < length && depth < deepest; at++)
        depth += text[at] == '{' || text[at] == '[';
    return depth;
}

static bool parse(const char *text, size_t length, int deepest, json_object **value,
                  WscJsonFault *fault) {
    WscJsonFault unwanted;
    fault = fault ? fault : &unwanted;
    *value = NULL;
    g_autoptr(GString) marked = NULL;
    if (!screen(text, length, &marked, fault))
        return false;
    size_t given_length = length;
    if (marked) {
        text = marked->str;
        length = marked->len;
    }
    json_tokener *tokener = json_tokener_new_ex(depth_to_allow(text, length, deepest));
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    *value = json_tokener_parse_ex(tokener, text, (int)MIN(length, (size_t)G_MAXINT));
    size_t end = json_tokener_get_parse_end(tokener);
    if (json_tokener_get_error(tokener) == json_tokener_continue)
        *value = json_tokener_parse_ex(tokener, "", 1);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    json_tokener_free(tokener);
    if (error == json_tokener_success && end < length)
        error = json_tokener_error_parse_unexpected;
    if (error != json_tokener_success) {
        g_clear_pointer(value, wsc_json_release);
        *fault = (WscJsonFault){json_tokener_error_desc(error), MIN(end, given_length)};
        return false;
    }
    if (marked)
        json_c_visit(*value, 0, unmark, NULL);
    return true;
}

bool wsc_json_parse(const char *text, size_t length, json_object **value, WscJsonFault *fault) {
    return parse(text, length, WSC_MAX_JSON_DEPTH, value, fault);
}

bool wsc_json_read_back(const char *text, size_t length, json_object **value) {
    return parse(text, length, G_MAXINT, value, NULL);
}

bool wsc_json_is_number_text(const char *text) {
    const char *end = text + strlen(text);
    return skip_number(text, end) == end;
}

json_object *wsc_json_number_from_text(const char *text) {
    gint64 integer = 0;
    if (g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
        return json_object_new_int64(integer);
    return json_object_new_double_s(g_ascii_strtod(text, NULL), text);
}

json_object *wsc_json_number(double value) {
    if (!isfinite(value))
        return NULL;
    if (fabs(value) < 0x1p53 && value == floor(value))
        return json_object_new_int64((int64_t)value);
    return json_object_new_double_s(value, wsc_number(value).text);
}

bool wsc_json_is_number(const json_object *value) {
    json_type type = json_object_get_type(value);
    return type == json_type_int || type == json_type_double;
}

const char *wsc_json_text(json_object *value) {
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *wsc_json_plain_text(json_object *value) {
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value)
                                                        : wsc_json_text(value);
}

void wsc_json_append_string(GString *out, const char *text) {
    size_t plain = 0;
    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (!text[plain]) {
        g_string_append_c(g_string_append_len(g_string_append_c(out, '"'), text, (gssize)plain),
                          '"');
        return;
    }
    g_autoptr(json_object) string = json_object_new_string(text);
    g_string_append(out, wsc_json_text(string));
}

json_object *wsc_json_member(json_object *object, const char *name, json_type type) {
    json_object *value = json_object_object_get(object, name);
    return json_object_is_type(value, type) ? value : NULL;
}

void wsc_json_add_number(json_object *object, const char *name, double number) {
    json_object_object_add(object, name, wsc_json_number(number));
}

void wsc_json_add_text(json_object *object, const char *name, const char *text) {
    if (text)
        json_object_object_add(object, name, json_object_new_string(text));
}

void wsc_json_append_text(GString *out, const char *opening, const char *text) {
    if (text)
        wsc_json_append_string(g_string_append(out, opening), text);
}

void wsc_json_append_number(GString *out, const char *opening, double number) {
    if (isfinite(number))
        g_string_append(g_string_append(out, opening), wsc_number(number).text);
}

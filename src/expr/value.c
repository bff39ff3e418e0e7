#include "expr/value.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool is_text(const json_object *value) {
    return json_object_is_type(value, json_type_string);
}

static bool is_integer(const json_object *value) {
    return json_object_is_type(value, json_type_int);
}

/* The digits of an integer past 64 bits, which JSON parsing keeps as text; else NULL. */
static const char *long_integer(json_object *number) {
    const char *text = is_integer(number) ? NULL : json_object_get_userdata(number);
    return text && !strpbrk(text, ".eE") ? text : NULL;
}

/* A new reference to the number that a value counts as, or NULL. */
static json_object *as_number(json_object *value) {
    if (wsc_json_is_number(value))
        return json_object_get(value);
    if (!is_text(value))
        return NULL;
    g_autofree char *text = g_strstrip(g_strdup(json_object_get_string(value)));
    return wsc_json_is_number_text(text) ? wsc_json_number_from_text(text) : NULL;
}

WscValue wsc_value_computed(double number) {
    json_object *json = wsc_json_number(number);
    return (WscValue){json != NULL, json};
}

bool wsc_value_holds(json_object *value) {
    switch (json_object_get_type(value)) {
    case json_type_array:
        return json_object_array_length(value) > 0;
    case json_type_object:
        return json_object_object_length(value) > 0;
    case json_type_string:
        return json_object_get_string_len(value) > 0 &&
               strcmp(json_object_get_string(value), "false") != 0 &&
               strcmp(json_object_get_string(value), "no") != 0;
    default:
        return json_object_get_boolean(value);
    }
}

static long double exactly(const json_object *number) {
    return is_integer(number) ? (long double)json_object_get_int64(number)
                              : json_object_get_double(number);
}

static int order_numbers(json_object *left, json_object *right) {
    long double a = exactly(left);
    long double b = exactly(right);
    const char *left_digits = long_integer(left);
    const char *right_digits = long_integer(right);
    if (a != b || !left_digits || !right_digits)
        return (a > b) - (a < b);
    int by_length = (int)strlen(left_digits) - (int)strlen(right_digits);
    int by_size = by_length ? by_length : strcmp(left_digits, right_digits);
    return a < 0 ? -by_size : by_size;
}

bool wsc_value_order(json_object *left, json_object *right, int *order) {
    g_autoptr(json_object) a = as_number(left);
    g_autoptr(json_object) b = as_number(right);
    if (a && b)
        *order = order_numbers(a, b);
    else if (is_text(left) && is_text(right))
        *order = strcmp(json_object_get_string(left), json_object_get_string(right));
    else
        return false;
    return true;
}

bool wsc_value_equal(json_object *left, json_object *right) {
    int order = 0;
    if (wsc_json_is_number(left) || wsc_json_is_number(right))
        return wsc_value_order(left, right, &order) && order == 0;
    if (is_text(right) && !is_text(left))
        return wsc_value_equal(right, left);
    if (is_text(left) && json_object_is_type(right, json_type_boolean))
        return strcmp(json_object_get_string(left), json_object_get_string(right)) == 0;
    return json_object_equal(left, right);
}

bool wsc_value_contains(json_object *whole, json_object *part) {
    if (json_object_is_type(whole, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(whole); i++)
            if (wsc_value_equal(json_object_array_get_idx(whole, i), part))
                return true;
        return false;
    }
    if (!is_text(part) && !wsc_json_is_number(part))
        return false;
    if (is_text(whole))
        return strstr(json_object_get_string(whole), wsc_json_plain_text(part)) != NULL;
    return json_object_object_get_ex(whole, wsc_json_plain_text(part), NULL);
}

WscValue wsc_value_number(json_object *value) {
    if (!is_text(value))
        return wsc_json_is_number(value) ? wsc_value(json_object_get(value)) : WSC_ABSENT;
    g_autofree char *text = g_strstrip(g_strdup(json_object_get_string(value)));
    const char *digits = text + (*text == '+');
    while (digits[0] == '0' && g_ascii_isdigit(digits[1]))
        digits++;
    if (wsc_json_is_number_text(digits))
        return wsc_value(wsc_json_number_from_text(digits));
    double number = 0;
    return wsc_parse_number(text, &number) ? wsc_value_computed(number) : WSC_ABSENT;
}

WscValue wsc_value_length(json_object *value) {
    switch (json_object_get_type(value)) {
    case json_type_array:
        return wsc_value_computed((double)json_object_array_length(value));
    case json_type_object:
        return wsc_value_computed(json_object_object_length(value));
    case json_type_string:
        return wsc_value_computed((double)g_utf8_strlen(json_object_get_string(value),
                                                        json_object_get_string_len(value)));
    default:
        return WSC_ABSENT;
    }
}

WscValue wsc_value_member(json_object *whole, const char *name) {
    json_object *member = NULL;
    return json_object_object_get_ex(whole, name, &member) ? wsc_value(json_object_get(member))
                                                           : WSC_ABSENT;
}

WscValue wsc_value_item(json_object *whole, json_object *key) {
    if (!json_object_is_type(whole, json_type_array))
        return key ? wsc_value_member(whole, wsc_json_plain_text(key)) : WSC_ABSENT;
    int64_t length = (int64_t)json_object_array_length(whole);
    int64_t index = json_object_get_int64(key);
    if (!is_integer(key) || index < -length || index >= length)
        return WSC_ABSENT;
    return wsc_value(json_object_get(json_object_array_get_idx(whole, (index + length) % length)));
}

/* How many digits follow the point; more than a double holds if there is an exponent. */
static int decimal_places(json_object *number) {
    const char *text = is_integer(number) ? "" : wsc_json_text(number);
    const char *point = strchr(text, '.');
    if (strpbrk(text, "eE"))
        return DBL_DIG + 1;
    return point ? (int)strlen(point + 1) : 0;
}

/* Short decimals are counted in units of their last place, so that 19.99 * 100 is 1999. */
static WscValue calculate(WscExprKind operation, json_object *left, json_object *right) {
    long double a = exactly(left);
    long double b = exactly(right);
    int places = MAX(decimal_places(left), decimal_places(right));
    double units = pow(10, places);
    if (places <= DBL_DIG && fmaxl(fabsl(a), fabsl(b)) * units < pow(10, DBL_DIG)) {
        a = roundl(a * units);
        b = roundl(b * units);
    } else {
        units = 1;
    }
    if (operation == WSC_EXPR_DIVIDE)
        return wsc_value_computed((double)a / (double)b);
    bool multiplies = operation == WSC_EXPR_MULTIPLY;
    long double result = multiplies ? a * b : a + (operation == WSC_EXPR_ADD ? b : -b);
    if (!is_integer(left) || !is_integer(right))
        return wsc_value_computed((double)result / (multiplies ? units * units : units));
    bool fits = result >= -0x1p63L && result < 0x1p63L;
    return fits ? wsc_value(json_object_new_int64((int64_t)result)) : WSC_ABSENT;
}

WscValue wsc_value_arithmetic(WscExprKind operation, json_object *left, json_object *right) {
    g_autoptr(json_object) a = as_number(left);
    g_autoptr(json_object) b = as_number(right);
    if (a && b)
        return long_integer(a) || long_integer(b) ? WSC_ABSENT : calculate(operation, a, b);
    if (operation != WSC_EXPR_ADD || !is_text(left) || !is_text(right))
        return WSC_ABSENT;
    g_autofree char *joined =
        g_strconcat(json_object_get_string(left), json_object_get_string(right), NULL);
    return wsc_value(json_object_new_string(joined));
}

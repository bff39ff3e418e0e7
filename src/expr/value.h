/* Values, and what the operators make of them. Headers, XML and forms have only text, so text that
 * is wholly a JSON number, true or false also counts as that beside a number or a boolean. */
#pragma once

#include "expr/expr.h"

typedef struct {
    bool present;
    json_object *json; /* a reference that the holder releases; NULL is JSON null */
} WscValue;

#define WSC_ABSENT ((WscValue){false, NULL})

/* Takes over the reference. */
static inline WscValue wsc_value(json_object *json) {
    return (WscValue){true, json};
}

static inline void wsc_value_clear(WscValue *value) {
    json_object_put(value->json);
    *value = WSC_ABSENT;
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WscValue, wsc_value_clear)

/* Absent if the number is not finite. */
WscValue wsc_value_computed(double number);

bool wsc_value_holds(json_object *value);
bool wsc_value_equal(json_object *left, json_object *right);
/* False unless both are numbers or both are text. */
bool wsc_value_order(json_object *left, json_object *right, int *order);
/* An item of a list, a key of an object, or a part of a text. */
bool wsc_value_contains(json_object *whole, json_object *part);

WscValue wsc_value_number(json_object *value);
WscValue wsc_value_length(json_object *value);
/* key is a member's name, or an index that counts from the end if it is negative. */
WscValue wsc_value_item(json_object *whole, json_object *key);
WscValue wsc_value_member(json_object *whole, const char *name);
/* + - * /. An integer result past 64 bits is absent, never rounded. */
WscValue wsc_value_arithmetic(WscExprKind operation, json_object *left, json_object *right);

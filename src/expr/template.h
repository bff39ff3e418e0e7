/* Text with ${expression} holes; $${ stands for a plain ${. */
#pragma once

#include "expr/eval.h"

typedef struct {
    const char *text; /* plain text, or the source of expr */
    WscExpr *expr;    /* NULL for plain text */
} WscTemplatePart;

typedef struct {
    WscPlace place;
    int part_count;
    WscTemplatePart *parts;
} WscTemplate;

WscTemplate *wsc_template_parse(const char *text, WscPlace place, WscArena *arena, WscDiags *diags);

/* Appends the value of one hole, escaped for its place; false after reporting a refusal. */
typedef bool WscEscape(GString *out, const WscTemplatePart *part, const char *text, size_t length,
                       void *data, WscDiags *diags);

/* Appends the filled text. escape may be NULL. A hole that is absent or null is an error. */
bool wsc_template_fill(const WscTemplate *template, const WscScope *scope, WscEscape *escape,
                       void *data, GString *out, WscDiags *diags);

/* The expression, if the template is exactly one hole; else NULL. */
const WscExpr *wsc_template_sole_expr(const WscTemplate *template);

/* A JSON value whose strings and keys are templates. */
typedef struct WscJsonTemplate WscJsonTemplate;
struct WscJsonTemplate {
    enum { WSC_JSON_CONSTANT, WSC_JSON_TEXT, WSC_JSON_LIST, WSC_JSON_OBJECT } kind;
    json_object *constant;
    WscTemplate *text;
    WscTemplate *key; /* of a member of an object */
    int item_count;
    WscJsonTemplate *items;
};

/* A string that is exactly one hole keeps the value's type. Where such a value is absent,
 * absent_is_null makes the string null; otherwise that is an error. */
bool wsc_json_template_fill(const WscJsonTemplate *template, const WscScope *scope,
                            bool absent_is_null, json_object **value, WscDiags *diags);

/* Walks the expression of every hole. template may be NULL. */
void wsc_template_walk(const WscTemplate *template, WscExprVisitor *visit, void *data);
void wsc_json_template_walk(const WscJsonTemplate *template, WscExprVisitor *visit, void *data);

/* Evaluation. It never fails: what has no value, such as a missing field or 1 / 0, is absent. */
#pragma once

#include "expr/value.h"

/* A reply as expressions see it. The body is parsed on first use. */
typedef struct {
    int status;
    json_object *headers; /* lowercase name to text; borrowed */
    const char *text;
    size_t length;

    bool json_tried, xml_tried;
    WscValue body;
    void *document;
} WscReplyView;

/* The body as an xmlDoc; NULL if it is no XML. */
void *wsc_reply_view_document(WscReplyView *reply);
/* Frees what parsing made. */
void wsc_reply_view_clear(WscReplyView *reply);

/* What names stand for. Any member may be NULL, and its names are then absent. */
typedef struct {
    json_object *input, *saved, *env; /* objects, borrowed */
    const char *run_id;
    WscReplyView *reply;

    const int32_t *values; /* for each variable, the number of its present value */
    /* A new reference to the value with that number. */
    json_object *(*variable_value)(const void *owner, int variable, int index);
    const void *owner;
} WscScope;

WscValue wsc_expr_eval(const WscExpr *expr, const WscScope *scope);
/* As a condition. Absent, null, false, "false", "no", 0, "" and empty lists or objects do not hold.
 */
bool wsc_expr_holds(const WscExpr *expr, const WscScope *scope);
/* False if the value is no number. */
bool wsc_expr_number(const WscExpr *expr, const WscScope *scope, double *number);

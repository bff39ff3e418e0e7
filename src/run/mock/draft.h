/* A reply in the making. It is changed by evaluating backwards: name the value that an expression
 * is to have, and the part of the reply that it reads is set to suit. */
#pragma once

#include "base/random.h"
#include "expr/eval.h"

typedef struct {
    WscScope scope; /* its reply is the draft as it stands */
    WscReplyView view;
    bool soap;
    WscRandom *random; /* NULL: each choice is the plainest */

    int status;                    /* 0 until something needs one */
    json_object *headers, *wishes; /* wishes maps XPath to values */
    WscValue body;
    char *text, *written;
} WscDraft;

void wsc_draft_init(WscDraft *draft, const WscScope *scope, bool soap, WscRandom *random);
void wsc_draft_clear(WscDraft *draft);

/* Takes over a status other than 200, headers, and the members of a JSON body. Either of the
 * last two may be NULL. */
void wsc_draft_merge(WscDraft *draft, int status, json_object *headers, const char *body);

/* A number below count. */
int wsc_draft_choose(WscDraft *draft, int count);

/* Like wsc_expr_eval, but `text` is only what has been assigned to it. */
WscValue wsc_draft_value(const WscDraft *draft, const WscExpr *expr);
/* Takes over the value; an absent one removes what the expression reads. */
void wsc_draft_assign(WscDraft *draft, const WscExpr *expr, WscValue value);
/* Gives each part that the expression reads and lacks a value: this text, or where that is NULL
 * or will not do, a number. */
void wsc_draft_supply(WscDraft *draft, const WscExpr *expr, const char *text);

/* In draft_logic.c: one step towards a condition's holding, or not. It may undo earlier ones. */
void wsc_draft_make(WscDraft *draft, const WscExpr *condition, bool truth);

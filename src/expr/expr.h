/* The expression language: text in, a tree out. Planning, reply matching, templates and the
 * XPath of exports all read the same tree. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"
#include "base/json.h"

enum { WSC_MAX_EXPR_DEPTH = 200 };

typedef enum {
    WSC_EXPR_LITERAL, /* value; text is as typed, without quotes */
    WSC_EXPR_LIST,    /* [operands...] */
    WSC_EXPR_NAME,    /* a bare word in text: input, body, status, or a variable not yet bound */
    WSC_EXPR_FIELD,   /* operands[0].text */
    WSC_EXPR_INDEX,   /* operands[0][operands[1]] */

    /* Never parsed: the scenario rewrites names into these. */
    WSC_EXPR_VARIABLE, /* the value of variable */
    WSC_EXPR_IS,       /* variable has its value number `index` */

    WSC_EXPR_NOT,
    WSC_EXPR_AND, /* two or more operands */
    WSC_EXPR_OR,  /* two or more operands */
    WSC_EXPR_EQUAL,
    WSC_EXPR_UNEQUAL,
    WSC_EXPR_LESS,
    WSC_EXPR_LESS_EQUAL,
    WSC_EXPR_GREATER,
    WSC_EXPR_GREATER_EQUAL,
    WSC_EXPR_IN, /* `a not in b` is NOT of this */
    WSC_EXPR_NEGATE,
    WSC_EXPR_ADD,
    WSC_EXPR_SUBTRACT,
    WSC_EXPR_MULTIPLY,
    WSC_EXPR_DIVIDE,
    WSC_EXPR_OTHERWISE, /* a ?? b */

    WSC_EXPR_COUNT,
    WSC_EXPR_EXISTS,
    WSC_EXPR_LENGTH,
    WSC_EXPR_NUMBER,
    WSC_EXPR_CONTAINS,
    WSC_EXPR_MATCHES, /* operands[1] is a literal pattern */
    WSC_EXPR_JSON,
    WSC_EXPR_XPATH, /* operands[0] is a literal path; text is that path, free of namespaces */
} WscExprKind;

typedef struct WscExpr WscExpr;
struct WscExpr {
    WscExprKind kind;
    int operand_count;
    WscExpr **operands;
    WscPlace place;
    const char *text;
    json_object *value;
    int variable;
    int index;
    void *compiled; /* the pattern or the path */
};

/* place is that of the text's first character. NULL after an error. */
WscExpr *wsc_expr_parse(const char *text, WscPlace place, WscArena *arena, WscDiags *diags);

/* Whether this node is the bare word `name`. */
bool wsc_expr_is_name(const WscExpr *expr, const char *name);
/* x if this node is root.x or root["x"], else NULL. */
const char *wsc_expr_member_of(const WscExpr *expr, const char *root);

/* Visits a node and then, if visit returns true, its operands. expr may be NULL. */
typedef bool WscExprVisitor(const WscExpr *expr, void *data);
void wsc_expr_walk(const WscExpr *expr, WscExprVisitor *visit, void *data);
/* Whether the bare word `name` occurs: true for status in `status == 404`, not in `body.status`. */
bool wsc_expr_reads(const WscExpr *expr, const char *name);

/* Letters of any script, digits and underscores, not starting with a digit. */
bool wsc_is_identifier(const char *text);
/* Whether the grammar takes this word for itself: and, or, not, in, true, false, null. */
bool wsc_is_keyword(const char *text);

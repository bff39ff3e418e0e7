/* The scenario's expressions as the XPath 1.0 of a process. What XPath cannot say with the same
 * meaning becomes the draft's obstacle. */
#pragma once

#include "export/bpel/routes.h"

typedef struct {
    const WscRoutes *routes;
    WscDraft *draft;
    /* Where there is a reply: an expression for its element, and what the WSDL says of that. */
    const char *reply;
    const WscWsdlElement *shape;
} WscTerms;

/* A value, as expressions. */
typedef struct {
    WscInputType type;
    const char *text;
    const char *present; /* a condition; NULL if the value is always there */
} WscTerm;

/* A value to send or to save, whose text must be the one that a run would have. */
WscTerm wsc_term(const WscTerms *terms, const WscExpr *expr);
const char *wsc_term_holds(const WscTerms *terms, const WscExpr *expr);
/* The text of a template, which is present if all its holes are. */
WscTerm wsc_term_of_template(const WscTerms *terms, const WscTemplate *template);

WscTerm wsc_term_of_input(const WscTerms *terms, const WscInput *input);
WscTerm wsc_term_of_saved(const WscTerms *terms, const char *name);
/* Adds the copy that saves a value. */
void wsc_term_save(const WscTerms *terms, xmlNode *assign, const char *name, WscTerm value);

/* Text that not every engine keeps as it is in a process becomes the obstacle. */
void wsc_term_check_text(WscDraft *draft, const char *text);
const char *wsc_term_quote(WscDraft *draft, const char *text);
/* Whether an expression's text is a number. */
const char *wsc_term_is_number(WscDraft *draft, const char *text);
/* Both conditions, of which either may be NULL for one that always holds. */
const char *wsc_term_and(WscDraft *draft, const char *first, const char *second);

/* What a reply means: which outcome it is, and what it saves and bills. */
#pragma once

#include "scenario/scenario.h"

typedef struct {
    int outcome;        /* a declared one, or WSC_NONE if the reply is no answer */
    json_object *saved; /* the caller releases it; NULL if nothing is saved */
    double billed;      /* or NAN */
    /* Where a reply matched but is no answer: the outcome, and the value that the reply lacks. */
    const WscAnswer *matched;
    const WscSave *lacking;
} WscVerdict;

/* scope->reply is the reply; it is NULL for a local decision, which saves what it can. A reply
 * outside 2xx needs a match that reads status and holds. Failing that, a SOAP fault is taken only
 * by a match that finds something in it: one that holds for the fault and not for an empty reply.
 */
WscVerdict wsc_classify(const WscService *service, const WscScope *scope);

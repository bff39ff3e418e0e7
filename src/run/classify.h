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

/* scope->reply is the reply; it is NULL for a local decision. */
WscVerdict wsc_classify(const WscService *service, const WscScope *scope);

/* The number of the answer that one group gives to the reply, or WSC_NONE. */
int wsc_classify_group(const WscService *service, int group, const WscScope *scope);

/* Conditions and assignments in PRISM's language, with the inputs filled in. A variable holds the
 * number of its value. */
#pragma once

#include "model/model.h"

typedef struct {
    const WscModel *model;
    GString *out;
    int32_t *unknown; /* a state of which nothing is known, and room to try values */
    bool too_long;    /* some term had to be spelt out value by value, and was cut short */
} WscPrismWriter;

/* An identifier that is unique by its prefix and number, and recalls the name. */
void wsc_prism_name(const WscPrismWriter *writer, char prefix, int number, const char *name);
void wsc_prism_variable(const WscPrismWriter *writer, int variable);

/* A NULL condition holds. */
void wsc_prism_condition(WscPrismWriter *writer, const WscExpr *condition);
/* That this case is the first of its table to hold. */
void wsc_prism_case(WscPrismWriter *writer, const WscAmount *table, const WscCase *chosen);
void wsc_prism_assigned_value(WscPrismWriter *writer, const WscAssignment *set);

/* From calls to lessons. */
#pragma once

#include "learn/lesson.h"
#include "model/model.h"

/* The lesson of a call that met this situation. If the situation reads hidden state, any of those
 * that fit the visible state will do: what depends on which it was is left out, for hindsight.
 * answers has room for one name for each group. The caller adds the measurements. */
WscLesson wsc_call_lesson(const WscModel *model, GStrv contexts, int situation, int outcome,
                          const char **answers);

/* Whether a service's odds, or its availability, differ between situations that it cannot see. */
bool wsc_odds_are_hidden(const WscModel *model, int situation);
bool wsc_availability_is_hidden(const WscModel *model, int situation);

/* Either may be NULL. */
typedef struct {
    const bool *variables; /* for each: whether it is sought */
    const char *input;
} WscSought;

bool wsc_amount_reads(const WscAmount *amount, WscSought sought);
/* Whether the p of any outcome does. */
bool wsc_odds_read(const WscService *service, WscSought sought);

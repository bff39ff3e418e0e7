/* The variables packed into words, with all left out that no condition can tell. A digit is one
 * variable's value, or the number of a tally's latches that have one value. */
#pragma once

#include "solve/mdp/latches.h"

/* Some bits of one word in an array. */
typedef struct {
    int word, shift;
    uint64_t ones; /* before the shift */
} WscBitField;

/* The next field that can hold 0..most. bits counts those given out. */
WscBitField wsc_bit_field_next(int *bits, int most);

static inline int wsc_bit_field_get(WscBitField field, const uint64_t *words) {
    return (int)(words[field.word] >> field.shift & field.ones);
}

typedef struct {
    WscBitField field;
    int variable; /* for a tally, its first latch */
    int value;    /* that a tally's digit counts; else WSC_NONE */
    int most;
} WscDigit;

typedef struct {
    const WscModel *model;
    WscVariableUse *uses;
    int count, words;
    WscDigit *digits;
    int *first_digit; /* for each variable: its own or its tally's; WSC_NONE if it is not read */
    int *next_latch;  /* in the same tally, or WSC_NONE */
} WscDigits;

WscDigits *wsc_digits_new(const WscModel *model, WscArena *arena);

void wsc_digits_pack(const WscDigits *digits, const int32_t *values, uint64_t *words);
/* Values on which every condition, but a latch's own test, reads as on those that were packed. */
void wsc_digits_unpack(const WscDigits *digits, const uint64_t *words, int32_t *values);

/* The digit that an assignment can change, or WSC_NONE. */
int wsc_digits_target(const WscDigits *digits, const WscAssignment *set);
bool wsc_digits_moved_by(const WscDigits *digits, int digit, const WscOutcome *outcome);
/* Carries out on words an assignment that has a target. before is the unpacked state. */
void wsc_digits_apply(const WscDigits *digits, const WscAssignment *set, const int32_t *before,
                      uint64_t *words);
/* How far a digit moves between two states: 1 at most, unless it counts something. */
int wsc_digits_distance(const WscDigits *digits, int digit, const uint64_t *from,
                        const uint64_t *to);

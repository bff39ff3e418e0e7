/* Counts of the answers from one distribution that may change at any time.
 *
 * Besides all counts ever, a tally keeps a few spells. Each is the hypothesis that the odds last
 * changed at some call, with the counts since then and its chance by Bayes' rule. This is online
 * change-point detection, cut down to spells whose ages are spread geometrically. */
#pragma once

#include <stdbool.h>

enum { WSC_MAX_SPELLS = 8, WSC_WORTHS = 4 };

typedef struct {
    char *answer;
    double ever;
    double since[WSC_MAX_SPELLS];
} WscCount;

typedef struct {
    double chance, total;
    double first_chance; /* before any answer; 0 for the spell that goes back to the first call */
} WscSpell;

/* All zeros is an empty tally. */
typedef struct {
    int answer_count, spell_count;
    WscCount *counts;
    WscSpell spells[WSC_MAX_SPELLS]; /* oldest first */
    double unrest;                   /* the experience's, when it was last brought up to date */
    double deferred; /* failures that are counted, but not yet weighed: they may start an outage */
    bool doubted;    /* a change since the oldest spell has been told, but is not yet certain */
    /* Of a pooled tally: how well it has predicted its contexts at each worth, as logs. */
    double fits[WSC_WORTHS];
} WscTally;

WscTally wsc_tally_copy(const WscTally *tally);
void wsc_tally_clear(WscTally *tally);

/* NULL for an answer that it has never seen. */
const WscCount *wsc_tally_find(const WscTally *tally, const char *answer);
/* Makes room for an answer that is new. */
WscCount *wsc_tally_count(WscTally *tally, const char *answer);

/* Counts an answer whose place in time is unknown. A negative amount takes back. */
void wsc_tally_add(WscTally *tally, const char *answer, double amount);
/* Counts the latest answer. Returns whether it is the first to show that the odds have changed
 * markedly. */
bool wsc_tally_observe(WscTally *tally, const char *answer, double unrest);

int wsc_tally_likeliest_spell(const WscTally *tally);
/* Unrest is the expected number of changes. */
static inline double wsc_chance_of_change(double unrest) {
    return unrest / (1 + unrest);
}

/* How many calls the pooled figure is worth to one context depends on how alike contexts are. So
 * each answer, before it is counted, tests a few worths, and the one that fits best is used. */
void wsc_tally_test_worths(WscTally *pooled, const WscTally *own, const char *answer);
double wsc_tally_pooled_worth(const WscTally *pooled);
double wsc_tally_total(const WscTally *tally);

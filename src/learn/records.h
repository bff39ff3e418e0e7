/* The inside of a WscExperience, for the rest of this module. */
#pragma once

#include "learn/breaker.h"
#include "learn/experience.h"
#include "learn/gauge.h"
#include "learn/tally.h"

/* A group of answers goes by its number, from 0. */
enum { WSC_AVAILABILITY = -1, WSC_LATENCY = -2, WSC_BILLED = -3 };

/* The answers in a tally of availability. */
#define WSC_UP "up"
#define WSC_FAILED "failed"

/* What a tally or a gauge is about. */
typedef struct {
    int aspect;
    const char *key;     /* a situation's; the outcome's name for WSC_BILLED; "" for WSC_LATENCY */
    const char *context; /* "" pools all contexts */
    bool inferred;       /* shares of calls, not calls that were seen */
} WscTopic;

typedef struct {
    WscTopic topic;
    union {
        WscTally tally;
        WscGauge gauge;
    };
} WscEntry;

static inline bool wsc_topic_is_measured(const WscTopic *topic) {
    return topic->aspect < WSC_AVAILABILITY;
}

typedef struct {
    char *service;
    double calls;
    WscBreaker breaker;
    GHashTable *entries; /* a set of WscEntry, found by topic */
} WscRecord;

/* How far SARSA has moved one value from where it started. */
typedef struct {
    uint64_t key;
    double change;
} WscLearnedValue;

struct WscExperience {
    const WscScenario *scenario;
    GHashTable *records; /* by the service's name */
    GHashTable *values;  /* a set of WscLearnedValue, found by key */
    double runs;
    double unrest; /* how many changes one distribution is expected to have had so far */

    /* These only grow, and are not stored: they tell when plans are out of date. */
    double movement; /* the sum of the relative changes that lessons have made */
    uint64_t shocks; /* outages, recoveries, marked changes and restores */
};

/* Each gives NULL for what is not there; record may be NULL. */
const WscRecord *wsc_experience_record(const WscExperience *experience, const char *service);
const WscEntry *wsc_record_entry(const WscRecord *record, WscTopic topic);
/* service is NULL to ask whether any value of the state has been learned. */
const WscLearnedValue *wsc_experience_value(const WscExperience *experience, uint64_t state,
                                            const char *service);

/* Each makes what is not there. */
WscRecord *wsc_experience_open_record(WscExperience *experience, const char *service);
WscEntry *wsc_record_open_entry(WscRecord *record, WscTopic topic);
WscLearnedValue *wsc_experience_open_value(WscExperience *experience, uint64_t key);

void wsc_experience_forget(WscExperience *experience);

/* The same on every machine, since stored keys are made of it. */
uint64_t wsc_name_hash(const char *name);
uint64_t wsc_value_key(uint64_t state, const char *service);

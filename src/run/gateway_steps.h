/* A run's steps as a process and the journal each tell them. */
#pragma once

#include "export/wire.h"
#include "run/machine.h"

typedef struct {
    const WscStep *at;
    int count;
} WscSteps;

static inline WscSteps wsc_steps_in(const GArray *array) {
    return (WscSteps){(const WscStep *)array->data, (int)array->len};
}

/* Each returns an array of WscStep, or NULL if the scenario lacks one of them. */
GArray *wsc_steps_from_words(const WscLabels *labels, const char *words);
GArray *wsc_steps_from_result(const WscScenario *scenario, json_object *result);

/* "service:outcome ...". The caller frees it. */
char *wsc_steps_words(const WscLabels *labels, WscSteps steps);

/* Whether the shorter is the start of the longer. */
bool wsc_steps_agree(WscSteps first, WscSteps second);

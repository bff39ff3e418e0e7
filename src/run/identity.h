/* What makes two runs the same run: the id, and the inputs that the store keeps beside it. */
#pragma once

#include "base/random.h"
#include "scenario/scenario.h"

/* A UUID that sorts by time. The caller frees it. */
char *wsc_fresh_id(WscRandom *random);

/* The id that was given, if not NULL; else the one that the scenario's `id` makes of the inputs;
 * else NULL. The caller frees it. False after errors. */
bool wsc_choose_id(const WscScenario *scenario, const char *given, json_object *inputs, char **id,
                   WscPlace place, WscDiags *diags);

/* Reads the field `id` of a row or a request into *id, which the caller frees, and removes it
 * unless it is an input. As an input it names the run only if it is no secret and the scenario has
 * no `id` of its own. False after errors. */
bool wsc_take_id_field(const WscScenario *scenario, json_object *fields, char **id,
                       WscDiags *diags);

bool wsc_has_secret_inputs(const WscScenario *scenario);

/* The inputs as the store keeps them: JSON without the secret ones. The caller frees it. */
char *wsc_stored_inputs(const WscScenario *scenario, json_object *inputs);
/* The way back, with the typed values of given, which may be NULL, laid over them. NULL after
 * errors, as when the scenario has changed or needs a secret. */
json_object *wsc_restored_inputs(const WscScenario *scenario, const char *stored,
                                 json_object *given, WscDiags *diags);
/* The name of an input whose value is not the stored one, or NULL. An input that the scenario has
 * gained since counts as stored with its default. */
const char *wsc_differing_input(const WscScenario *scenario, const char *stored,
                                json_object *inputs);

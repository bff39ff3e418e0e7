/* The env values of a scenario, and keeping secrets out of what is printed or stored. */
#pragma once

#include "scenario/scenario.h"

typedef struct WscSecrets WscSecrets;

/* The variable's value, or else the text of the file that NAME_FILE names, less its line end.
 * *value is NULL if neither is set; the caller frees it. False after errors. */
bool wsc_secret_read(const char *name, char **value, WscDiags *diags);

/* Reads the scenario's env values. NULL after reporting each that is missing and has no `??`. */
WscSecrets *wsc_secrets_load(const WscScenario *scenario, WscDiags *diags);
/* For the mock: stand-ins, with nothing read from the environment. */
WscSecrets *wsc_secrets_pretend(const WscScenario *scenario);
void wsc_secrets_free(WscSecrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscSecrets, wsc_secrets_free)

/* For WscScope.env. */
json_object *wsc_secrets_env(const WscSecrets *secrets);
/* The same with ${env.KEY} for each value, to show a request. */
json_object *wsc_secrets_masked_env(const WscSecrets *secrets);
/* One more text to hide, such as an access token. Only the latest few of a name are kept. */
void wsc_secrets_add(WscSecrets *secrets, const char *name, const char *value);

/* Below, inputs are those of the run, whose secret ones are hidden too; or NULL. */

/* A new reference to the inputs, with ${input.NAME} for each secret one. */
json_object *wsc_secrets_masked_inputs(const WscSecrets *secrets, json_object *inputs);

/* A copy in which each secret, raw or encoded, reads like ${env.KEY}. The caller frees it. */
char *wsc_secrets_hide(const WscSecrets *secrets, json_object *inputs, const char *text);
/* The same throughout a value. Returns a new reference, to the value itself if it holds none. */
json_object *wsc_secrets_hide_json(const WscSecrets *secrets, json_object *inputs,
                                   json_object *value);

/* Hiding that unseal undoes, for saved values that leave the process and come back. Each returns
 * a new reference. */
json_object *wsc_secrets_seal(const WscSecrets *secrets, json_object *inputs, json_object *value);
json_object *wsc_secrets_unseal(const WscSecrets *secrets, json_object *inputs, json_object *value);

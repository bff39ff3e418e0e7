#include "learn/context.h"

#include <string.h>

/* A longer value goes by its digest. */
enum { LONGEST_CONTEXT_VALUE = 100 };

static void append_input(GString *context, const WscInput *input, json_object *inputs) {
    json_object *value = json_object_object_get(inputs, input->name);
    if (!value)
        return;
    g_autofree char *text = g_utf8_normalize(wsc_json_plain_text(value), -1, G_NORMALIZE_NFC);
    if (!text)
        return;
    g_autofree char *digest = strlen(text) > LONGEST_CONTEXT_VALUE
                                  ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)
                                  : NULL;
    g_string_append_printf(context, "%s%s=%s", context->len ? ", " : "", input->name,
                           digest ? digest : text);
}

GStrv wsc_contexts_new(const WscModel *model) {
    const WscScenario *scenario = model->scenario;
    GStrv contexts = g_new0(char *, model->situation_count + 1);
    g_autoptr(GString) context = g_string_new(NULL);
    for (int s = 0; s < model->situation_count; s++) {
        const WscSituation *situation = &model->situations[s];
        const WscService *service = &scenario->services[situation->service];
        g_string_assign(context, situation->context_key);
        for (int k = 0; k < service->learn_key_count; k++) {
            if (service->learn_by[k].input != WSC_NONE)
                append_input(context, &scenario->inputs[service->learn_by[k].input], model->inputs);
        }
        contexts[s] = g_strdup(context->str);
    }
    return contexts;
}

bool wsc_input_keys_learning(const WscScenario *scenario, int input) {
    for (int s = 0; s < scenario->service_count; s++) {
        for (int k = 0; k < scenario->services[s].learn_key_count; k++) {
            if (scenario->services[s].learn_by[k].input == input)
                return true;
        }
    }
    return false;
}

#include "run/gateway_steps.h"

#include <string.h>

GArray *wsc_steps_from_words(const WscLabels *labels, const char *words) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(WscStep));
    g_autofree char *text = g_strdup(words);
    char *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *colon = strchr(word, ':');
        if (!colon)
            return NULL;
        *colon = '\0';
        WscStep step = {.service = wsc_labels_service(labels, word)};
        if (step.service == WSC_NONE)
            return NULL;
        step.outcome = wsc_labels_outcome(labels, step.service, colon + 1);
        if (step.outcome == WSC_NONE)
            return NULL;
        g_array_append_val(steps, step);
    }
    return g_steal_pointer(&steps);
}

static const char *member(json_object *object, const char *name) {
    return wsc_json_plain_text(json_object_object_get(object, name));
}

GArray *wsc_steps_from_result(const WscScenario *scenario, json_object *result) {
    json_object *listed = json_object_object_get(result, "steps");
    if (!json_object_is_type(listed, json_type_array))
        return NULL;
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(WscStep));
    for (size_t i = 0; i < json_object_array_length(listed); i++) {
        json_object *item = json_object_array_get_idx(listed, i);
        WscStep step = {.service = wsc_scenario_service(scenario, member(item, "service"))};
        if (step.service == WSC_NONE)
            return NULL;
        step.outcome =
            wsc_service_outcome(&scenario->services[step.service], member(item, "outcome"));
        if (step.outcome == WSC_NONE)
            return NULL;
        g_array_append_val(steps, step);
    }
    return g_steal_pointer(&steps);
}

char *wsc_steps_words(const WscLabels *labels, WscSteps steps) {
    GString *words = g_string_new(NULL);
    for (int i = 0; i < steps.count; i++) {
        const WscStep *step = &steps.at[i];
        g_string_append(words, i == 0 ? "" : " ");
        g_string_append_c(g_string_append(words, labels->services[step->service]), ':');
        g_string_append(words, labels->outcomes[step->service][step->outcome]);
    }
    return g_string_free(words, false);
}

bool wsc_steps_agree(WscSteps first, WscSteps second) {
    for (int i = 0; i < first.count && i < second.count; i++)
        if (first.at[i].service != second.at[i].service ||
            first.at[i].outcome != second.at[i].outcome)
            return false;
    return true;
}

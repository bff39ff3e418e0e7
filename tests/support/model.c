#include "model.h"

#include "unit.h"

#include <stdio.h>
#include <string.h>

UnitModel unit_model(const char *text) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscScenario *scenario = wsc_scenario_parse(text, strlen(text), "test.yaml", diags);
    WscModel *model = scenario ? wsc_model_new(scenario, NULL, diags) : NULL;
    g_autofree char *errors = wsc_diags_summary(diags);
    if (!model)
        fprintf(stderr, "%s%s\n", text, errors);
    REQUIRE(model);
    return (UnitModel){scenario, model};
}

void unit_model_clear(UnitModel *loaded) {
    wsc_model_free(loaded->model);
    wsc_scenario_free(loaded->scenario);
}

/* A scenario without inputs and its model, from text. */
#pragma once

#include "model/model.h"

typedef struct {
    WscScenario *scenario;
    WscModel *model;
} UnitModel;

/* Ends the program, with the text and its errors, if it does not load. */
UnitModel unit_model(const char *text);
void unit_model_clear(UnitModel *loaded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UnitModel, unit_model_clear)

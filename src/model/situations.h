/* Finds the situations of every service, by trying the values of the variables that cases read. */
#pragma once

#include "model/model.h"

/* Fills in the model's situations, their index and the stated odds, and checks give_up. */
bool wsc_situations_find(WscModel *model, WscDiags *diags);

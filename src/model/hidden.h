/* The structure of a model's hidden state. */
#pragma once

#include "model/model.h"

typedef struct WscHidden WscHidden;

/* Checks priors, distributions and limits. The model must be whole but for this part. NULL after
 * errors. */
WscHidden *wsc_hidden_new(const WscModel *model, WscDiags *diags);
void wsc_hidden_free(WscHidden *hidden);

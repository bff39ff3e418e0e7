/* The stated figures of a service in one situation, checked. values must decide every case. With
 * diags NULL, a fault is not reported. */
#pragma once

#include "model/model.h"

typedef struct {
    double availability, cost;
    double *p, *outcome_cost; /* the caller's room for each outcome */
} WscFigures;

bool wsc_figures_read(const WscModel *model, const WscService *service, const int32_t *values,
                      WscFigures *figures, WscDiags *diags);

bool wsc_figures_check_give_up(const WscModel *model, const int32_t *values, WscDiags *diags);

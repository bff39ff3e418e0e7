#include "export/captions.h"

#include "base/text.h"
#include "plan/evaluate.h"

#include <math.h>

char *wsc_plan_caption(const WscExport *export) {
    g_autoptr(WscPosition) start = wsc_position_new(export->model);
    WscPlanValue value = wsc_plan_evaluate(export->solution->plan, start, export->odds);
    return g_strdup_printf("expected cost %s, reaches the goal in %s of runs",
                           wsc_rounded(value.expected_cost).text,
                           wsc_percent(value.success_probability).text);
}

char *wsc_call_caption(const WscExport *export, int service, double traffic) {
    const int *situations = export->model->first_situation + service;
    double least = INFINITY, most = 0;
    for (int situation = situations[0]; situation < situations[1]; situation++) {
        least = MIN(least, export->odds->cost[situation]);
        most = MAX(most, export->odds->cost[situation]);
    }
    GString *caption = g_string_new(NULL);
    if (most > least)
        g_string_printf(caption, "cost %s to %s, ", wsc_rounded(least).text,
                        wsc_rounded(most).text);
    else if (most > 0)
        g_string_printf(caption, "cost %s, ", wsc_rounded(most).text);
    if (traffic >= 0.0001)
        g_string_append_printf(caption, "%s call%s a run", wsc_approximate(traffic).text,
                               fabs(traffic - 1) < 5e-5 ? "" : "s");
    else
        g_string_append(caption, traffic > 0 ? "hardly ever" : "in reserve");
    return g_string_free(caption, false);
}

double *wsc_export_traffic(const WscExport *export) {
    g_autoptr(WscPosition) start = wsc_position_new(export->model);
    return wsc_plan_traffic(export->solution->plan, start, export->odds);
}

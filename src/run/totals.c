#include "run/totals.h"

WscTotals *wsc_totals_new(const WscScenario *scenario) {
    WscTotals *totals = g_new0(WscTotals, 1);
    totals->scenario = scenario;
    totals->services = g_new0(WscServiceTotals, scenario->service_count);
    for (int i = 0; i < scenario->service_count; i++)
        totals->services[i].outcomes = g_new0(int64_t, scenario->services[i].outcome_count);
    return totals;
}

void wsc_totals_free(WscTotals *totals) {
    for (int i = 0; i < totals->scenario->service_count; i++)
        g_free(totals->services[i].outcomes);
    g_free(totals->services);
    g_free(totals);
}

void wsc_totals_add_call(WscTotals *totals, const WscCallReport *report, double cost) {
    WscServiceTotals *service = &totals->services[report->result.service];
    service->calls++;
    service->tries += report->tries;
    service->outcomes[report->result.outcome]++;
    service->cost += cost;
    service->seconds += report->seconds;
    totals->calls++;
    totals->cost += cost;
}

void wsc_totals_add_run(WscTotals *totals, const WscResult *result) {
    totals->runs[result->status]++;
    totals->recalled_runs[result->status] += result->recalled;
    totals->recalled += result->recalled;
}

int64_t wsc_totals_ended(const WscTotals *totals) {
    int64_t ended = 0;
    for (int status = 0; status < WSC_STATUS_UNFINISHED; status++)
        ended += totals->runs[status];
    return ended;
}

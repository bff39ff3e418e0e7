#include "report/ledger.h"

#include <math.h>

typedef struct {
    WscLedger *ledger;
    const WscPlan *plan;
    GHashTable *accounts; /* by name */
} Clerk;

static void book_call(Clerk *clerk, const WscCallRecord *call) {
    WscAccount *account = g_hash_table_lookup(clerk->accounts, call->service);
    if (!account) {
        account = g_new0(WscAccount, 1);
        account->name = g_strdup(call->service);
        g_ptr_array_add(clerk->ledger->accounts, account);
        g_hash_table_insert(clerk->accounts, account->name, account);
    }
    account->calls++;
    account->unanswered +=
        g_strcmp0(call->outcome, "error") == 0 || g_strcmp0(call->outcome, "in_doubt") == 0;
    account->spend += call->cost;
    clerk->ledger->spend += call->cost;
    if (!isnan(call->latency)) {
        account->timed_calls++;
        account->seconds += call->latency;
    }
}

static void follow_plan(Clerk *clerk, const WscCalls *calls) {
    const WscPlan *plan = clerk->plan;
    int node = 0;
    for (const WscCallRecord *call = calls->at; call < calls->at + calls->count; call++) {
        if (call->set_aside || !call->outcome)
            continue;
        int service = plan->nodes[node].service, outcome = WSC_NONE;
        if (service != WSC_NONE &&
            g_str_equal(call->service, plan->scenario->services[service].name))
            outcome = wsc_service_outcome(&plan->scenario->services[service], call->outcome);
        if (outcome == WSC_NONE) {
            clerk->ledger->strays++;
            return;
        }
        clerk->ledger->counted[plan->nodes[node].first_edge + outcome]++;
        node = wsc_plan_next(plan, node, outcome);
    }
}

static void list_doubt(WscLedger *ledger, const WscRunRecord *run, const WscCalls *calls) {
    size_t found = wsc_calls_find_doubt(calls);
    WscDoubtfulRun doubt = {g_strdup(run->id), .at = run->updated};
    if (found < calls->count) {
        doubt.service = g_strdup(calls->at[found].service);
        doubt.detail = g_strdup(calls->at[found].detail);
    }
    g_array_append_val(ledger->doubts, doubt);
}

static bool book_run(void *data, const WscRunRecord *run, WscDiags *diags) {
    Clerk *clerk = data;
    WscLedger *ledger = clerk->ledger;
    g_autoptr(WscCalls) calls = wsc_calls_parse(run->calls, diags);
    if (!calls)
        return false;
    bool in_doubt = g_strcmp0(run->status, "in_doubt") == 0;
    ledger->runs++;
    ledger->goals += g_strcmp0(run->status, "goal") == 0;
    ledger->given_up += g_strcmp0(run->status, "gave_up") == 0;
    ledger->in_doubt += in_doubt;
    ledger->unfinished += !run->status;
    ledger->first = fmin(ledger->first, run->started);
    ledger->last = fmax(ledger->last, run->updated);
    for (size_t i = 0; i < calls->count; i++)
        book_call(clerk, &calls->at[i]);
    follow_plan(clerk, calls);
    if (in_doubt && ledger->doubts->len < WSC_MOST_LISTED_DOUBTS)
        list_doubt(ledger, run, calls);
    return true;
}

static void free_account(void *account) {
    g_free(((WscAccount *)account)->name);
    g_free(account);
}

static void clear_doubt(void *data) {
    WscDoubtfulRun *doubt = data;
    g_free(doubt->id);
    g_free(doubt->service);
    g_free(doubt->detail);
}

static int compare_spend(const void *a, const void *b) {
    double first = (*(WscAccount *const *)a)->spend, second = (*(WscAccount *const *)b)->spend;
    return (first < second) - (first > second);
}

WscLedger *wsc_ledger_read(WscStore *store, const WscPlan *plan, WscDiags *diags) {
    g_autoptr(WscLedger) ledger = g_new0(WscLedger, 1);
    ledger->first = INFINITY;
    ledger->accounts = g_ptr_array_new_with_free_func(free_account);
    ledger->doubts = g_array_new(false, false, sizeof(WscDoubtfulRun));
    g_array_set_clear_func(ledger->doubts, clear_doubt);
    ledger->counted = g_new0(double, plan->edge_count);
    g_autoptr(GHashTable) accounts = g_hash_table_new(g_str_hash, g_str_equal);
    size_t errors = wsc_diags_errors(diags);
    if (!wsc_store_visit_runs(store, &(WscRunFilter){0}, book_run, &(Clerk){ledger, plan, accounts},
                              diags) ||
        wsc_diags_errors(diags) > errors)
        return NULL;
    g_ptr_array_sort(ledger->accounts, compare_spend);
    return g_steal_pointer(&ledger);
}

void wsc_ledger_free(WscLedger *ledger) {
    g_ptr_array_unref(ledger->accounts);
    g_array_unref(ledger->doubts);
    g_free(ledger->counted);
    g_free(ledger);
}

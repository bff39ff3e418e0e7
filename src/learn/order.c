#include "learn/order.h"

#include "base/random.h"
#include "learn/chart.h"
#include "learn/unfold.h"

enum { MOST_POSITIONS = 1000000 };

typedef struct {
    int service;
    int call; /* which of that service's calls this is, from 1 */
} Turn;

static bool is_open(const WscPosition *position, Turn turn) {
    return position->used[turn.service] < turn.call && wsc_position_allows(position, turn.service);
}

static bool choose(const WscPosition *position, WscChoice *choice, void *data) {
    const GArray *turns = data;
    for (guint i = 0; i < turns->len && choice->service == WSC_NONE; i++) {
        if (is_open(position, g_array_index(turns, Turn, i)))
            choice->service = g_array_index(turns, Turn, i).service;
    }
    return true;
}

static uint64_t key_of(const WscPosition *position, void *data) {
    const GArray *turns = data;
    uint64_t key = wsc_position_key(position, 1);
    for (guint i = 0; i < turns->len; i++) {
        Turn turn = g_array_index(turns, Turn, i);
        int used = position->used[turn.service];
        key = wsc_mix(key + (used == WSC_DROPPED || used >= turn.call));
    }
    return key;
}

WscPlan *wsc_order_plan(const WscModel *model, const int *order, int count, WscDiags *diags) {
    int service_count = model->scenario->service_count;
    g_autoptr(WscPosition) start = wsc_position_new(model);
    g_autofree int *calls = g_new0(int, service_count);
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    guint next_steps = 0;
    for (int i = 0; i < count; i++) {
        Turn turn = {order[i], ++calls[order[i]]};
        g_array_insert_val(turns, wsc_position_allows(start, order[i]) ? turns->len : next_steps++,
                           turn);
    }
    for (int service = 0; service < service_count; service++) {
        Turn turn = {service, 1};
        if (calls[service] == 0 && !wsc_position_allows(start, service))
            g_array_insert_val(turns, next_steps++, turn);
    }
    WscPlan *plan =
        wsc_unfold(&(WscRule){choose, key_of, turns, MOST_POSITIONS}, NULL, model, model->stated);
    if (!plan)
        wsc_error(diags, WSC_NOWHERE, "the fixed order has more than %d states", MOST_POSITIONS);
    return plan;
}

#include "store/claims.h"

struct WscClaim {
    char *id;
    int64_t epoch;
    WscClaims *claims;
    int64_t term; /* of the lease, when the store last said that the run is held here */

    GString *calls, *intent;
    GString *lessons; /* not yet in a round */
    char *status, *result;

    WscCommitted *committed; /* waits to be called, or NULL */
    void *data;
    bool durable;

    bool moved;     /* it has been given something, so the run is now of this version */
    bool unwritten; /* it is in the list of those */
    bool in_round;
    bool lost;
    bool released, forgotten;
};

static guint hash_claim(const void *claim) {
    return g_str_hash(((const WscClaim *)claim)->id);
}

static gboolean same_claim(const void *first, const void *second) {
    const WscClaim *a = first;
    const WscClaim *b = second;
    return a->epoch == b->epoch && g_str_equal(a->id, b->id);
}

static void free_claim(void *data) {
    WscClaim *claim = data;
    g_free(claim->id);
    g_string_free(claim->calls, true);
    g_string_free(claim->intent, true);
    g_string_free(claim->lessons, true);
    g_free(claim->status);
    g_free(claim->result);
    g_free(claim);
}

void wsc_claims_init(WscClaims *claims, const WscLease *lease, struct event *launch) {
    *claims = (WscClaims){lease, g_hash_table_new_full(hash_claim, same_claim, free_claim, NULL),
                          g_ptr_array_new(), launch};
}

void wsc_claims_clear(WscClaims *claims) {
    g_hash_table_unref(claims->all);
    g_ptr_array_unref(claims->unwritten);
}

WscClaim *wsc_claims_add(WscClaims *claims, const WscRunRow *row) {
    WscClaim key = {.id = (char *)row->record.id, .epoch = row->epoch};
    if (g_hash_table_contains(claims->all, &key))
        return NULL;
    WscClaim *claim = g_new(WscClaim, 1);
    *claim = (WscClaim){.id = g_strdup(row->record.id),
                        .epoch = row->epoch,
                        .claims = claims,
                        .term = claims->lease->term,
                        .calls = g_string_new(row->record.calls),
                        .intent = g_string_new(row->record.intent),
                        .lessons = g_string_new(NULL)};
    g_hash_table_add(claims->all, claim);
    return claim;
}

static void write_soon(WscClaim *claim) {
    if (claim->unwritten)
        return;
    claim->unwritten = true;
    g_ptr_array_add(claim->claims->unwritten, claim);
    event_active(claim->claims->launch, 0, 0);
}

static void move_on(WscClaim *claim, const char *lessons) {
    if (lessons)
        g_string_append(claim->lessons, lessons);
    claim->moved = true;
    write_soon(claim);
}

void wsc_claim_record(WscClaim *claim, const WscCallRecord *call, const char *lessons) {
    wsc_call_append(claim->calls, call);
    g_string_truncate(claim->intent, 0);
    move_on(claim, lessons);
}

void wsc_claim_intend(WscClaim *claim, const WscCallRecord *intent) {
    g_string_truncate(claim->intent, 0);
    if (intent)
        wsc_call_append(claim->intent, intent);
    move_on(claim, NULL);
}

void wsc_claim_end(WscClaim *claim, const char *status, const char *result, const char *lessons) {
    g_assert(!claim->status);
    claim->status = g_strdup(status);
    claim->result = g_strdup(result);
    move_on(claim, lessons);
}

void wsc_claim_commit(WscClaim *claim, WscDurability durability, WscCommitted *committed,
                      void *data) {
    claim->committed = committed;
    claim->data = data;
    claim->durable |= durability == WSC_DURABLE;
    write_soon(claim);
}

bool wsc_claim_is_held(const WscClaim *claim) {
    const WscLease *lease = claim->claims->lease;
    return !claim->lost && claim->term == lease->term && wsc_lease_holds(lease);
}

static void free_if_done(WscClaim *claim) {
    if (claim->released && !claim->unwritten && !claim->in_round)
        g_hash_table_remove(claim->claims->all, claim);
}

void wsc_claim_release(WscClaim *claim) {
    claim->released = true;
    claim->committed = NULL;
    if (!claim->status && !claim->lost)
        write_soon(claim);
    free_if_done(claim);
}

void wsc_claim_forget(WscClaim *claim) {
    claim->forgotten = true;
    write_soon(claim);
    wsc_claim_release(claim);
}

void wsc_claims_collect(WscClaims *claims, WscRound *round, guint most) {
    int left = 0;
    for (guint i = 0; i < claims->unwritten->len; i++) {
        WscClaim *claim = claims->unwritten->pdata[i];
        if (i >= most && !claim->released) {
            claims->unwritten->pdata[left++] = claim;
            continue;
        }
        WscRunWrite write = {
            .claim = claim,
            .id = wsc_round_text(round, claim->id),
            .calls = wsc_round_text(round, claim->calls->str),
            .intent = wsc_round_text(round, claim->intent->str),
            .status = wsc_round_text(round, claim->status),
            .result = wsc_round_text(round, claim->result),
            .lessons = wsc_round_text(round, claim->lessons->str),
            .version = claim->moved ? round->driver->version : NULL,
            .epoch = claim->epoch,
            .release = claim->released && !claim->status && !claim->forgotten,
            .forget = claim->forgotten,
            .answers_commit = claim->committed != NULL,
        };
        g_array_append_val(round->writes, write);
        round->durable |= claim->durable;
        g_string_truncate(claim->lessons, 0);
        claim->durable = claim->unwritten = false;
        claim->in_round = true;
    }
    g_ptr_array_set_size(claims->unwritten, left);
}

static void answer_commit(WscClaim *claim) {
    /* The lease ran out on the way: only another round can say whether the run is still held. */
    if (!claim->lost && !claim->status && !wsc_claim_is_held(claim)) {
        write_soon(claim);
        return;
    }
    WscCommitted *committed = claim->committed;
    claim->committed = NULL;
    committed(claim->data, !claim->lost);
}

void wsc_claims_confirm(WscClaims *claims, const WscRound *round) {
    for (guint i = 0; i < round->writes->len; i++) {
        const WscRunWrite *write = &g_array_index(round->writes, WscRunWrite, i);
        WscClaim *claim = write->claim;
        claim->lost = !write->held;
        claim->term = claims->lease->term;
        if (write->answers_commit && claim->committed)
            answer_commit(claim);
        claim->in_round = false;
        free_if_done(claim);
    }
}

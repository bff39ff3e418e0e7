#include "store/lease.h"

#include "base/clock.h"
#include "store/process.h"

#include <inttypes.h>

/* News takes two ticks to cross: one to be written and one to be read. */
static const double longest_tick = 0.25;
/* The lease is counted from before it was asked for, and ends early here in case clocks drift. */
static const double trusted_share = 0.9;

void wsc_lease_init(WscLease *lease, double seconds) {
    *lease = (WscLease){.seconds = seconds,
                        .note = g_strdup(""),
                        .dead = g_array_new(false, false, sizeof(int64_t)),
                        .peers = g_string_new(NULL)};
}

void wsc_lease_clear(WscLease *lease) {
    g_free(lease->note);
    g_array_unref(lease->dead);
    g_string_free(lease->peers, true);
}

bool wsc_lease_holds(const WscLease *lease) {
    return wsc_clock() < lease->until && wsc_wall_clock() < lease->until_wall;
}

double wsc_lease_tick_interval(const WscLease *lease) {
    return MIN(longest_tick, lease->seconds / 5);
}

void wsc_lease_ask(WscLease *lease, WscRound *round) {
    lease->asked = wsc_clock();
    lease->asked_wall = wsc_wall_clock();
    round->tick = true;
    round->note = wsc_round_text(round, lease->note);
    round->dismiss = (lease->term == 0 || wsc_lease_holds(lease)) && !round->repeated &&
                     lease->asked >= lease->dismiss_from;
    g_array_append_vals(round->dead, lease->dead->data, lease->dead->len);
    g_array_set_size(lease->dead, 0);
}

void wsc_lease_renew(WscLease *lease, const WscRound *round) {
    bool lapsed = !wsc_lease_holds(lease);
    /* What kept this driver from the store may have kept all: give the others time to return. */
    if (lease->term > 0 && (lapsed || round->repeated))
        lease->dismiss_from = wsc_clock() + lease->seconds;
    lease->term += lapsed;
    lease->until = lease->asked + trusted_share * lease->seconds;
    lease->until_wall = lease->asked_wall + trusted_share * lease->seconds;

    for (guint i = round->peers->len; i-- > 0;) {
        const WscPeer *peer = &g_array_index(round->peers, WscPeer, i);
        if (peer->id != round->driver->id &&
            wsc_process_is_gone(round->driver->process, peer->process)) {
            g_array_append_val(lease->dead, peer->id);
            g_array_remove_index(round->peers, i);
        }
    }
}

bool wsc_lease_tell_peers(WscLease *lease, const WscRound *round,
                          const WscJournalSettings *settings) {
    g_autoptr(GString) summary = g_string_new(NULL);
    const char **notes = wsc_arena_new0(round->arena, const char *, round->peers->len);
    WscPeers peers = {.count = round->peers->len, .notes = notes};
    for (guint i = 0; i < round->peers->len; i++) {
        const WscPeer *peer = &g_array_index(round->peers, WscPeer, i);
        g_string_append_printf(summary, "%" PRId64 " %s\n", peer->id, peer->note);
        notes[i] = peer->note;
        if (peer->id == round->driver->id)
            peers.self = i;
    }
    if (g_string_equal(summary, lease->peers))
        return false;
    g_string_assign(lease->peers, summary->str);
    if (settings->peers)
        settings->peers(settings->data, &peers);
    return true;
}

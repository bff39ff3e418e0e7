/* Every process works out the same fair split: even among those that want the service, or among
 * all if none does. It gives up at once what it has beyond its share. It uses more only when the
 * notes show both that the others have given it up and that its own claim is there for them to see,
 * so the shares in use do not add up to more than the cap.
 *
 * A note is a JSON object of service name to [wanted, parts of the rate, slots, end of a pause].
 * A process that has been alone has published none, and has everything. */
#include "run/sharing.h"

#include "base/clock.h"
#include "base/timer.h"
#include "run/call/caller.h"

#include <string.h>

enum { WANTED, RATE, SLOTS, PAUSE_END };
enum { RATE_PARTS = 1000000 };

/* All in seconds. */
static const double REVIEW_INTERVAL = 0.1;
static const double WANT_LINGERS = 1;   /* after the last try */
static const double TURN = 3;           /* at a slot, where there are too few for all */
static const double LONGEST_PAUSE = 60; /* in case another machine's clock is ahead */

typedef struct {
    int rate, slots;
} Share;

struct WscSharing {
    WscCaller *caller;
    WscJournal *journal;
    struct event *review;
    GPtrArray *notes; /* of json_object, NULL where a process has published none */
    size_t self;
};

/* What one process says of one service. */
typedef struct {
    bool wanted;
    Share share;
    double pause_end;
} Entry;

static Entry entry_of(const WscSharing *sharing, size_t process, const WscService *service) {
    json_object *note = sharing->notes->pdata[process];
    if (!note && process == 0)
        return (Entry){.share = {RATE_PARTS, service->concurrency}};
    json_object *entry = json_object_object_get(note, service->name);
    if (!json_object_is_type(entry, json_type_array))
        return (Entry){0};
    return (Entry){json_object_get_boolean(json_object_array_get_idx(entry, WANTED)),
                   {json_object_get_int(json_object_array_get_idx(entry, RATE)),
                    json_object_get_int(json_object_array_get_idx(entry, SLOTS))},
                   json_object_get_double(json_object_array_get_idx(entry, PAUSE_END))};
}

static json_object *entry_json(Entry entry) {
    json_object *json = json_object_new_array();
    json_object_array_add(json, json_object_new_boolean(entry.wanted));
    json_object_array_add(json, json_object_new_int(entry.share.rate));
    json_object_array_add(json, json_object_new_int(entry.share.slots));
    json_object_array_add(json, wsc_json_number(entry.pause_end));
    return json;
}

typedef struct {
    int wanting, older_wanting;
    Share left; /* what they have not claimed */
    double pause_end;
} Others;

static Others ask_others(const WscSharing *sharing, const WscService *service) {
    Others others = {.left = {RATE_PARTS, service->concurrency}};
    for (size_t i = 0; i < sharing->notes->len; i++) {
        if (i == sharing->self)
            continue;
        Entry entry = entry_of(sharing, i, service);
        others.wanting += entry.wanted;
        others.older_wanting += entry.wanted && i < sharing->self;
        others.left.rate = MAX(0, others.left.rate - entry.share.rate);
        others.left.slots = MAX(0, others.left.slots - entry.share.slots);
        others.pause_end = fmax(others.pause_end, entry.pause_end);
    }
    return others;
}

static Share lesser(Share a, Share b) {
    return (Share){MIN(a.rate, b.rate), MIN(a.slots, b.slots)};
}

static Share fair_share(const WscSharing *sharing, const Others *others, bool wanted, int cap) {
    if (!wanted && others->wanting)
        return (Share){0, 0};
    int count = wanted ? others->wanting + 1 : (int)sharing->notes->len;
    int64_t place = wanted ? others->older_wanting : (int64_t)sharing->self;
    if (wanted && cap < count)
        place = (place + (int64_t)(wsc_wall_clock() / TURN)) % count;
    return (Share){RATE_PARTS / count, cap / count + (place < cap % count)};
}

/* Applies this process's share of one service, and returns its entry in the note, if any. */
static json_object *share_service(const WscSharing *sharing, const WscService *service,
                                  WscThrottle *throttle) {
    WscThrottleUse use = wsc_throttle_use(throttle);
    bool wanted = use.idle_for < WANT_LINGERS;
    Others others = ask_others(sharing, service);
    Share claimed = lesser(fair_share(sharing, &others, wanted, service->concurrency), others.left);
    Share usable = lesser(claimed, entry_of(sharing, sharing->self, service).share);
    wsc_throttle_cap(throttle, service->rate ? service->rate * usable.rate / RATE_PARTS : INFINITY,
                     service->concurrency ? usable.slots : G_MAXINT);
    double now = wsc_wall_clock();
    if (others.pause_end > now)
        wsc_throttle_hold(throttle, fmin(others.pause_end - now, LONGEST_PAUSE));

    if (!service->rate && !service->concurrency && use.slowed_until < now)
        return NULL;
    if (service->concurrency)
        claimed.slots = MAX(claimed.slots, use.active);
    return entry_json((Entry){wanted, claimed, use.slowed_until});
}

static void review(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscSharing *sharing = data;
    const WscCaller *caller = sharing->caller;
    g_autoptr(json_object) note = json_object_new_object();
    for (int i = 0; i < caller->scenario->service_count; i++) {
        const WscService *service = &caller->scenario->services[i];
        WscThrottle *throttle = caller->targets[i].throttle;
        json_object *entry =
            throttle && !caller->mock ? share_service(sharing, service, throttle) : NULL;
        if (entry)
            json_object_object_add(note, service->name, entry);
    }
    wsc_journal_publish(sharing->journal, wsc_json_text(note));
    if (sharing->notes->len > 1)
        wsc_timer_set(sharing->review, REVIEW_INTERVAL);
}

WscSharing *wsc_sharing_new(WscCaller *caller, WscJournal *journal) {
    WscSharing *sharing = g_new0(WscSharing, 1);
    sharing->caller = caller;
    sharing->journal = journal;
    sharing->review = evtimer_new(caller->base, review, sharing);
    sharing->notes = g_ptr_array_new_with_free_func(wsc_json_release);
    return sharing;
}

void wsc_sharing_free(WscSharing *sharing) {
    event_free(sharing->review);
    g_ptr_array_unref(sharing->notes);
    g_free(sharing);
}

void wsc_sharing_hear(WscSharing *sharing, const WscPeers *peers) {
    g_ptr_array_set_size(sharing->notes, 0);
    sharing->self = peers->self;
    for (size_t i = 0; i < peers->count; i++) {
        json_object *note = NULL;
        wsc_json_parse(peers->notes[i], strlen(peers->notes[i]), &note, NULL);
        g_ptr_array_add(sharing->notes, note);
    }
    if (peers->count > 1 || sharing->notes->pdata[0])
        review(-1, 0, sharing);
}

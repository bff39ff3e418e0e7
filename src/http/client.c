/* libcurl's multi interface on a libevent loop. For each request libcurl looks through all the
 * connections of its multi handle, so transfers are spread over several: the lanes. */
#include "http/client.h"

#include "base/timer.h"
#include "http/descriptors.h"
#include "http/transfer.h"

enum { LANE_TRANSFERS = 64, LANE_CONNECTIONS = 1024 };

struct WscLane {
    WscHttpClient *client;
    CURLM *multi;
    struct event *timer;
    int transfers;
};

struct WscHttpClient {
    struct event_base *base;
    GPtrArray *lanes;
    GQueue waiting, spare;
    int transfers, most_transfers;
};

static void finish(WscTransfer *transfer, CURLcode code);

static void drive(WscLane *lane, curl_socket_t socket, int readiness) {
    int count = 0;
    curl_multi_socket_action(lane->multi, socket, readiness, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(lane->multi, &count));) {
        char *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish((WscTransfer *)transfer, message->data.result);
    }
}

static void on_socket(evutil_socket_t socket, short what, void *lane) {
    drive(lane, socket,
          (what & EV_READ ? CURL_CSELECT_IN : 0) | (what & EV_WRITE ? CURL_CSELECT_OUT : 0));
}

static void on_timer(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *lane) {
    drive(lane, CURL_SOCKET_TIMEOUT, 0);
}

static int watch_socket(CURL *easy G_GNUC_UNUSED, curl_socket_t socket, int wanted, void *data,
                        void *old_watch) {
    WscLane *lane = data;
    if (old_watch)
        event_free(old_watch);
    if (wanted == CURL_POLL_REMOVE)
        return 0;
    int what = (wanted & CURL_POLL_IN ? EV_READ : 0) | (wanted & CURL_POLL_OUT ? EV_WRITE : 0);
    struct event *watch = event_new(lane->client->base, socket, what | EV_PERSIST, on_socket, lane);
    curl_multi_assign(lane->multi, socket, watch);
    return event_add(watch, NULL);
}

static int set_timer(CURLM *multi G_GNUC_UNUSED, long milliseconds, void *data) {
    WscLane *lane = data;
    if (milliseconds < 0)
        return evtimer_del(lane->timer);
    wsc_timer_set(lane->timer, (double)milliseconds / 1e3);
    return 0;
}

static void free_lane(void *data) {
    WscLane *lane = data;
    curl_multi_cleanup(lane->multi);
    event_free(lane->timer);
    g_free(lane);
}

static WscLane *add_lane(WscHttpClient *client) {
    WscLane *lane = g_new0(WscLane, 1);
    lane->client = client;
    lane->timer = evtimer_new(client->base, on_timer, lane);
    lane->multi = curl_multi_init();
    curl_multi_setopt(lane->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(lane->multi, CURLMOPT_SOCKETDATA, lane);
    curl_multi_setopt(lane->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(lane->multi, CURLMOPT_TIMERDATA, lane);
    g_ptr_array_add(client->lanes, lane);

    long connections = MIN(2 * client->most_transfers / (int)client->lanes->len, LANE_CONNECTIONS);
    for (guint i = 0; i < client->lanes->len; i++) {
        WscLane *each = client->lanes->pdata[i];
        curl_multi_setopt(each->multi, CURLMOPT_MAXCONNECTS, connections);
    }
    return lane;
}

static WscLane *lane_with_room(WscHttpClient *client) {
    for (guint i = 0; i < client->lanes->len; i++) {
        WscLane *lane = client->lanes->pdata[i];
        if (lane->transfers < LANE_TRANSFERS)
            return lane;
    }
    return add_lane(client);
}

static void start_waiting(WscHttpClient *client) {
    while (client->waiting.length && client->transfers < client->most_transfers) {
        WscTransfer *transfer = g_queue_pop_head_link(&client->waiting)->data;
        transfer->lane = lane_with_room(client);
        transfer->lane->transfers++;
        client->transfers++;
        wsc_transfer_prepare(transfer);
        curl_multi_add_handle(transfer->lane->multi, transfer->easy);
    }
}

static void leave_lane(WscTransfer *transfer) {
    curl_multi_remove_handle(transfer->lane->multi, transfer->easy);
    transfer->lane->transfers--;
    transfer->lane = NULL;
    transfer->client->transfers--;
    start_waiting(transfer->client);
}

static void put_away(WscTransfer *transfer) {
    wsc_transfer_clear(transfer);
    g_queue_push_head_link(&transfer->client->spare, &transfer->link);
}

static void finish(WscTransfer *transfer, CURLcode code) {
    WscHttpReply reply = wsc_transfer_reply(transfer, code);
    leave_lane(transfer);
    transfer->hooks->done(&reply, transfer->data);
    put_away(transfer);
}

WscHttpClient *wsc_http_client_new(struct event_base *base) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    WscHttpClient *client = g_new0(WscHttpClient, 1);
    client->base = base;
    client->lanes = g_ptr_array_new_with_free_func(free_lane);
    client->most_transfers = wsc_descriptor_share();
    return client;
}

void wsc_http_client_free(WscHttpClient *client) {
    if (!client)
        return;
    while (client->spare.length)
        wsc_transfer_free(g_queue_pop_head_link(&client->spare)->data);
    g_ptr_array_unref(client->lanes);
    g_free(client);
    curl_global_cleanup();
}

WscTransfer *wsc_http_send(WscHttpClient *client, const WscHttpRequest *request,
                           const WscHttpHooks *hooks, void *data) {
    WscTransfer *transfer =
        client->spare.length ? g_queue_pop_head_link(&client->spare)->data : wsc_transfer_new();
    transfer->client = client;
    transfer->request = *request;
    transfer->hooks = hooks;
    transfer->data = data;
    g_queue_push_tail_link(&client->waiting, &transfer->link);
    start_waiting(client);
    return transfer;
}

void wsc_http_cancel(WscTransfer *transfer) {
    if (transfer->lane)
        leave_lane(transfer);
    else
        g_queue_unlink(&transfer->client->waiting, &transfer->link);
    put_away(transfer);
}

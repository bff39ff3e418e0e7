/* A call goes round: pause, throttle, access token, the driver's leave, transfer, judgement. */
#include "run/call.h"

#include "base/clock.h"
#include "base/timer.h"
#include "run/call/caller.h"
#include "run/call/judge.h"

#include <string.h>

enum { LONGEST_PAUSE_SECONDS = 60, LONGEST_PROBLEM = 240 };

/* From ADMITTED on, the call holds a place in the throttle. */
typedef enum { PAUSED, QUEUED, ADMITTED, AWAITING_TOKEN, SENDING } Stage;

struct WscCall {
    WscCaller *caller;
    WscCallOrder order;
    const WscService *service;
    const WscTarget *target;
    GList link, ticket;
    Stage stage;
    struct event *timer;

    WscFilledRequest request;
    size_t own_headers; /* the length of request.headers without an access token */
    WscGrant *grant;
    char *token;
    WscTransfer *transfer;

    int tries, status;
    double started;
    bool doubt, withheld, token_renewed, out_of_reach;
};

static void release_stage(WscCall *call, bool served) {
    if (call->stage == QUEUED)
        wsc_throttle_withdraw(call->target->throttle, &call->ticket);
    if (call->stage == AWAITING_TOKEN)
        wsc_grant_withdraw(call->grant, &call->ticket);
    if (call->transfer)
        wsc_http_cancel(g_steal_pointer(&call->transfer));
    if (call->stage >= ADMITTED)
        wsc_throttle_leave(call->target->throttle, served);
    call->stage = PAUSED;
}

void wsc_call_cancel(WscCall *call) {
    release_stage(call, false);
    g_queue_unlink(&call->caller->calls, &call->link);
    event_free(call->timer);
    wsc_filled_request_clear(&call->request);
    wsc_grant_release(call->grant);
    g_free(call->token);
    g_free(call);
}

/* One short line without secrets. */
static char *shown_problem(const WscCall *call, const char *problem) {
    if (!problem)
        return NULL;
    g_autofree char *hidden = wsc_secrets_hide(call->caller->secrets, call->order.inputs, problem);
    GString *line = g_string_new(NULL);
    const char *at = hidden;
    for (; *at && line->len < LONGEST_PROBLEM; at++)
        if (!g_ascii_isspace(*at) || (at[1] && !g_ascii_isspace(at[1])))
            g_string_append_c(line, g_ascii_iscntrl(*at) ? ' ' : *at);
    g_autofree char *cut = g_string_free(g_string_append(line, *at ? "..." : ""), false);
    return g_utf8_make_valid(cut, -1);
}

static WscCallResult no_answer(const WscCall *call, bool input_fault) {
    return (WscCallResult){.outcome = call->doubt ? call->service->in_doubt : call->service->error,
                           .latency = NAN,
                           .billed = NAN,
                           .input_fault = input_fault};
}

static void finish(WscCall *call, WscCallEnd end, WscCallResult result, const char *problem) {
    WscCallOrder order = call->order;
    result.service = order.service;
    result.at = wsc_wall_clock();
    if (order.mock_run && end == WSC_CALL_MADE)
        wsc_mock_run_end(order.mock_run, &result);
    WscCallReport report = {.end = end,
                            .result = result,
                            .tries = call->tries,
                            .status = call->status,
                            .seconds = call->tries ? wsc_clock() - call->started : 0,
                            .problem = problem};
    wsc_call_cancel(call);
    order.hooks->done(&report, order.data);
}

/* Notes where each saved value came from that will open a URL. */
static void add_sources(const WscCall *call, json_object *saved) {
    GHashTableIter openers;
    g_hash_table_iter_init(&openers, call->caller->openers);
    for (void *name; g_hash_table_iter_next(&openers, &name, NULL);) {
        if (!json_object_object_get_ex(saved, name, NULL))
            continue;
        g_autofree char *key = g_strconcat(WSC_SOURCE_MARK, name, NULL);
        const char *url = call->request.url ? call->request.url->str : NULL;
        json_object_object_add(
            saved, key, url ? json_object_new_string_len(url, (int)strcspn(url, "?")) : NULL);
    }
}

static void finish_with_answer(WscCall *call, WscVerdict verdict, double latency) {
    g_autoptr(json_object) saved = verdict.saved;
    add_sources(call, saved);
    finish(call, WSC_CALL_MADE,
           (WscCallResult){.outcome = verdict.outcome,
                           .latency = latency,
                           .billed = verdict.billed,
                           .saved = saved},
           NULL);
}

static WscJudgement judge_reply(const WscCall *call, const WscHttpReply *reply) {
    g_autoptr(json_object) headers =
        call->target->reads_headers ? wsc_http_reply_headers(reply) : NULL;
    WscReplyView view = {
        .status = reply->status, .headers = headers, .text = reply->body, .length = reply->length};
    WscScope scope = wsc_caller_scope(call->caller, &call->order);
    scope.reply = &view;
    WscJudgement judgement = wsc_judge(call->service, reply, &scope, call->doubt);
    wsc_reply_view_clear(&view);
    const char *underived =
        call->order.mock_run ? wsc_mock_run_underived(call->order.mock_run) : NULL;
    if (underived && judgement.problem) {
        g_free(judgement.problem);
        judgement.problem = g_strdup_printf(
            "the mock has no reply that gives '%s': give that outcome an example that it matches",
            underived);
    }
    return judgement;
}

/* A service that asks for more than the longest pause is backed off from like any other. */
static double asked_pause(const WscHttpReply *reply) {
    double asked = wsc_http_retry_after(reply);
    return asked <= LONGEST_PAUSE_SECONDS ? asked : 0;
}

static double next_pause(WscCall *call, const WscHttpReply *reply) {
    if (call->caller->mock)
        return 0;
    double first = call->service->backoff;
    double doubled = fmin(ldexp(first, call->tries - 1), fmax(first, LONGEST_PAUSE_SECONDS));
    return fmax(doubled * (1 + wsc_random_uniform(&call->caller->random) / 4), asked_pause(reply));
}

/* A 401 did nothing, and may only mean that the token ended early: that is worth one free try. */
static bool renews_token(WscCall *call, const WscHttpReply *reply) {
    if (reply->status != 401 || !call->token || call->token_renewed)
        return false;
    wsc_grant_discard(call->grant, call->token);
    return call->token_renewed = true;
}

static void tell_try(WscCall *call, const WscHttpReply *reply, const char *problem, double pause) {
    if (!call->order.hooks->tried)
        return;
    g_autofree char *url =
        call->order.shows_url ? wsc_caller_shown_url(call->caller, &call->order) : NULL;
    WscTry try = {.number = call->tries,
                  .method = call->service->request->method,
                  .url = url,
                  .status = reply->status,
                  .problem = problem,
                  .seconds = reply->seconds,
                  .pause = pause};
    call->order.hooks->tried(&try, call->order.data);
}

static void on_reply(const WscHttpReply *reply, void *data) {
    WscCall *call = data;
    call->transfer = NULL;
    if (call->withheld) {
        finish(call, WSC_CALL_WITHHELD, no_answer(call, true), reply->fault);
        return;
    }
    call->tries++;
    call->status = reply->status;
    WscJudgement judgement = judge_reply(call, reply);
    g_autofree char *problem = shown_problem(call, judgement.problem);
    g_free(judgement.problem);
    call->doubt = judgement.doubt;

    double pause = problem ? next_pause(call, reply) : 0;
    if (reply->status == 429 && !call->caller->mock)
        wsc_throttle_slow(call->target->throttle, problem ? pause : asked_pause(reply));
    release_stage(call, reply->status && reply->status != 429);
    if (problem && renews_token(call, reply))
        pause = 0;
    else if (!judgement.may_repeat || call->tries - call->token_renewed > call->service->retries)
        pause = NAN;
    tell_try(call, reply, problem, pause);

    if (!problem)
        finish_with_answer(call, judgement.verdict, reply->seconds);
    else if (isnan(pause))
        finish(call, WSC_CALL_MADE, no_answer(call, judgement.input_fault), problem);
    else
        wsc_timer_set(call->timer, pause);
}

static bool may_send(void *data) {
    WscCall *call = data;
    call->withheld = call->order.hooks->may_send && !call->order.hooks->may_send(call->order.data);
    return !call->withheld;
}

void wsc_call_proceed(WscCall *call) {
    static const WscHttpHooks hooks = {may_send, on_reply};
    const WscFilledRequest *filled = &call->request;
    bool mocked = call->caller->mock;
    WscHttpRequest request = {
        .method = mocked ? wsc_mock_method(call->service->request->method)
                         : call->service->request->method,
        .url = filled->url->str,
        .headers = filled->headers->str,
        .body = filled->body ? filled->body->str : NULL,
        .length = filled->body ? filled->body->len : 0,
        .timeout = mocked ? INFINITY : call->service->timeout,
        .tls = filled->tls,
        .repeatable = call->service->effects == WSC_NO_EFFECTS,
        .direct = mocked,
    };
    call->stage = SENDING;
    call->transfer = wsc_http_send(call->caller->client, &request, &hooks, call);
}

static void ask_leave(WscCall *call) {
    const WscCallHooks *hooks = call->order.hooks;
    if (!hooks->ready || hooks->ready(call, call->order.data))
        wsc_call_proceed(call);
}

void wsc_call_take_token(void *data, const char *token, const WscHttpReply *refusal) {
    WscCall *call = data;
    call->stage = ADMITTED;
    g_free(call->token);
    call->token = g_strdup(token);
    if (!token) {
        on_reply(refusal, call);
        return;
    }
    g_autofree char *credentials = g_strconcat("Bearer ", token, NULL);
    wsc_headers_add(g_string_truncate(call->request.headers, call->own_headers), "Authorization",
                    credentials);
    ask_leave(call);
}

void wsc_call_admit(void *data) {
    WscCall *call = data;
    call->stage = ADMITTED;
    if (!call->tries)
        call->started = wsc_clock();
    if (call->out_of_reach) {
        on_reply(&(WscHttpReply){.fault = "the mock plays an outage", .headers = "", .body = ""},
                 call);
    } else if (!call->grant) {
        ask_leave(call);
    } else {
        call->stage = AWAITING_TOKEN;
        const char *token = wsc_grant_token(call->grant, &call->ticket);
        if (token)
            wsc_call_take_token(call, token, NULL);
    }
}

static bool build_request(WscCall *call, const WscScope *scope) {
    WscCaller *caller = call->caller;
    WscFilling filling = {scope, false, caller->mock ? wsc_mock_url(caller->mock) : NULL};
    if (!wsc_caller_fill(caller, &call->order, &filling, &call->request, caller->diags))
        return false;
    call->own_headers = call->request.headers->len;
    if (caller->mock) {
        const char *ticket = wsc_mock_run_begin(call->order.mock_run, call->order.service, scope);
        call->out_of_reach = !ticket;
        wsc_headers_add(call->request.headers, WSC_MOCK_HEADER, ticket ? ticket : "");
    } else if (call->service->request->auth.kind == WSC_OAUTH2) {
        call->grant = wsc_tokens_grant(caller->tokens, call->service, scope, &call->request.tls,
                                       caller->diags);
        return call->grant != NULL;
    }
    return true;
}

/* Returns whether the call goes on to its first try. */
static bool begin(WscCall *call) {
    WscScope scope = wsc_caller_scope(call->caller, &call->order);
    WscMockRun *mock_run = call->order.mock_run;
    if (!call->service->request) {
        if (mock_run && !wsc_mock_run_begin(mock_run, call->order.service, &scope))
            finish(call, WSC_CALL_MADE, no_answer(call, false), "the mock plays a failure");
        else
            finish_with_answer(call, wsc_classify(call->service, &scope), NAN);
        return false;
    }
    if (call->doubt && call->service->effects == WSC_UNSAFE) {
        finish(call, WSC_CALL_MADE, no_answer(call, false),
               "the run was cut off while the request was under way");
        return false;
    }
    if (build_request(call, &scope))
        return true;
    g_autofree char *summary = wsc_diags_summary(call->caller->diags);
    g_autofree char *problem = shown_problem(call, summary);
    wsc_diags_clear(call->caller->diags);
    finish(call, WSC_CALL_UNBUILT, no_answer(call, true), problem);
    return false;
}

static void after_pause(evutil_socket_t unused G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    WscCall *call = data;
    if (!call->tries && !begin(call))
        return;
    call->stage = QUEUED;
    if (wsc_throttle_enter(call->target->throttle, &call->ticket, call->tries > 0))
        wsc_call_admit(call);
}

WscCall *wsc_call_start(WscCaller *caller, const WscCallOrder *order) {
    WscCall *call = g_new0(WscCall, 1);
    call->caller = caller;
    call->order = *order;
    call->service = &caller->scenario->services[order->service];
    call->target = &caller->targets[order->service];
    call->doubt = order->maybe_carried_out && call->service->in_doubt != WSC_NONE;
    call->link.data = call->ticket.data = call;
    call->timer = evtimer_new(caller->base, after_pause, call);
    g_queue_push_tail_link(&caller->calls, &call->link);
    bool waits = !caller->mock && !order->skip_delay && !call->doubt;
    wsc_timer_set(call->timer, waits ? call->service->delay : 0);
    return call;
}

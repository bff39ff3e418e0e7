#include "store/record.h"

#include <math.h>
#include <string.h>

const char *wsc_run_record_state(const WscRunRecord *record) {
    if (record->status)
        return record->status;
    if (record->driven)
        return "running";
    return record->queued ? "queued" : "interrupted";
}

void wsc_call_append(GString *calls, const WscCallRecord *call) {
    wsc_json_append_text(calls, "{\"service\":", call->service);
    wsc_json_append_text(calls, ",\"outcome\":", call->outcome);
    wsc_json_append_text(calls, ",\"effects\":", call->effects);
    wsc_json_append_text(calls, ",\"detail\":", call->detail);
    if (call->saved) {
        g_string_append(calls, ",\"saved\":");
        g_string_append(calls, wsc_json_text(call->saved));
    }
    if (call->cost != 0)
        wsc_json_append_number(calls, ",\"cost\":", call->cost);
    wsc_json_append_number(calls, ",\"at\":", call->at);
    wsc_json_append_number(calls, ",\"latency\":", call->latency);
    if (call->exploring)
        g_string_append(calls, ",\"exploring\":true");
    if (call->settled)
        g_string_append(calls, ",\"settled\":true");
    if (call->set_aside)
        g_string_append(calls, ",\"set_aside\":true");
    g_string_append(calls, "}\n");
}

static const char *text_of(json_object *call, const char *key) {
    return json_object_get_string(json_object_object_get(call, key));
}

static double number_of(json_object *call, const char *key, double otherwise) {
    json_object *number = json_object_object_get(call, key);
    return number ? json_object_get_double(number) : otherwise;
}

static bool flag_of(json_object *call, const char *key) {
    return json_object_get_boolean(json_object_object_get(call, key));
}

static WscCallRecord call_from(json_object *call) {
    return (WscCallRecord){
        .service = text_of(call, "service"),
        .outcome = text_of(call, "outcome"),
        .effects = text_of(call, "effects"),
        .detail = text_of(call, "detail"),
        .saved = json_object_object_get(call, "saved"),
        .cost = number_of(call, "cost", 0),
        .at = number_of(call, "at", 0),
        .latency = number_of(call, "latency", NAN),
        .exploring = flag_of(call, "exploring"),
        .settled = flag_of(call, "settled"),
        .set_aside = flag_of(call, "set_aside"),
    };
}

WscCalls *wsc_calls_parse(const char *text, WscDiags *diags) {
    g_autoptr(WscCalls) calls = g_new0(WscCalls, 1);
    calls->source = json_object_new_array();
    while (*text) {
        size_t length = strcspn(text, "\n");
        g_autoptr(json_object) call = NULL;
        if (!wsc_json_read_back(text, length, &call) || !text_of(call, "service")) {
            wsc_fail(diags, "the store holds a damaged record of a call");
            return NULL;
        }
        json_object_array_add(calls->source, g_steal_pointer(&call));
        text += length + (text[length] == '\n');
    }
    calls->count = json_object_array_length(calls->source);
    calls->at = g_new(WscCallRecord, calls->count);
    for (size_t i = 0; i < calls->count; i++)
        calls->at[i] = call_from(json_object_array_get_idx(calls->source, i));
    return g_steal_pointer(&calls);
}

void wsc_calls_free(WscCalls *calls) {
    if (!calls)
        return;
    json_object_put(calls->source);
    g_free(calls->at);
    g_free(calls);
}

size_t wsc_calls_find_doubt(const WscCalls *calls) {
    for (size_t i = calls->count; i-- > 0;) {
        const WscCallRecord *call = &calls->at[i];
        if (!call->set_aside && (!call->outcome || g_str_equal(call->outcome, "in_doubt")))
            return i;
    }
    return calls->count;
}

#include "run/call/stamps.h"

#include <string.h>

/* 00-TRACE-SPAN-FLAGS */
enum { TRACE_AT = 3, TRACE_DIGITS = 32, SPAN_AT = 36, SPAN_DIGITS = 16, TRACEPARENT_LENGTH = 55 };
static const char BLANK_TRACEPARENT[] = "00-00000000000000000000000000000000-0000000000000000-01";

WscStamp wsc_idempotency_key(const WscScenario *scenario, const WscCallOrder *order) {
    const char *service = scenario->services[order->service].name;
    g_autofree char *call =
        g_strdup_printf("%d %zu %zu %s%s%s", order->number, strlen(scenario->name), strlen(service),
                        scenario->name, service, order->run_id);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, call, -1);
    WscStamp key;
    /* Some services insist on version 4. */
    g_snprintf(key.text, sizeof key.text, "%.8s-%.4s-4%.3s-a%.3s-%.12s", digest, digest + 8,
               digest + 12, digest + 15, digest + 18);
    return key;
}

static bool is_traceparent(const char *text) {
    if (!text || strlen(text) != TRACEPARENT_LENGTH || !g_str_has_prefix(text, "00"))
        return false;
    for (int i = 0; i < TRACEPARENT_LENGTH; i++)
        if (!strchr(BLANK_TRACEPARENT[i] == '-' ? "-" : "0123456789abcdef", text[i]))
            return false;
    return strspn(text + TRACE_AT, "0") < TRACE_DIGITS && strspn(text + SPAN_AT, "0") < SPAN_DIGITS;
}

static void write_word(char *digits, uint64_t word) {
    for (int i = 0; i < SPAN_DIGITS; i++, word >>= 4)
        digits[i] = "0123456789abcdef"[word & 15];
}

static uint64_t hashed(uint64_t hash, const char *text) {
    for (; text && *text; text++)
        hash = wsc_mix(hash + (unsigned char)*text);
    return hash;
}

WscStamp wsc_traceparent(const WscScenario *scenario, const WscCallOrder *order,
                         WscRandom *random) {
    WscStamp stamp;
    bool joins = is_traceparent(order->traceparent);
    g_strlcpy(stamp.text, joins ? order->traceparent : BLANK_TRACEPARENT, sizeof stamp.text);
    if (!joins) {
        uint64_t half = hashed(hashed(1, scenario->name), order->run_id);
        write_word(stamp.text + TRACE_AT, half);
        write_word(stamp.text + TRACE_AT + SPAN_DIGITS, hashed(half, order->run_id));
    }
    write_word(stamp.text + SPAN_AT, wsc_random_word(random) | 1);
    return stamp;
}

/* An experience as one JSON object, and back. Records and entries are arrays, to keep it short:
 *     record  [service, calls, streak, failed probes, down, last run, last at, entry...]
 *     entry   [aspect, key, context, inferred, unrest, then a gauge or a tally]
 *     gauge   count, mean and variance twice, rise, fall, changed
 *     tally   deferred, doubted, fits..., [[chance, total, first chance]...], [answer, ever,
 * since...]... */
#include "learn/records.h"

#include "base/text.h"

#include <inttypes.h>

/* Each item is written with a comma after it, which the end of its array replaces. */
static void put_number(GString *out, double number) {
    g_string_append(out, wsc_number(number).text);
    g_string_append_c(out, ',');
}

static void put_text(GString *out, const char *text) {
    wsc_json_append_string(out, text);
    g_string_append_c(out, ',');
}

static void begin(GString *out) {
    g_string_append_c(out, '[');
}

static void end(GString *out) {
    if (out->str[out->len - 1] == ',')
        g_string_truncate(out, out->len - 1);
    g_string_append(out, "],");
}

static void put_moments(GString *out, const WscMoments *moments) {
    put_number(out, moments->count);
    put_number(out, moments->mean);
    put_number(out, moments->variance);
}

static void put_gauge(GString *out, const WscGauge *gauge) {
    put_number(out, gauge->unrest);
    put_moments(out, &gauge->ever);
    put_moments(out, &gauge->lately);
    put_number(out, gauge->rise);
    put_number(out, gauge->fall);
    put_number(out, gauge->changed);
}

static void put_tally(GString *out, const WscTally *tally) {
    put_number(out, tally->unrest);
    put_number(out, tally->deferred);
    put_number(out, tally->doubted);
    for (int i = 0; i < WSC_WORTHS; i++)
        put_number(out, tally->fits[i]);
    begin(out);
    for (int s = 0; s < tally->spell_count; s++) {
        begin(out);
        put_number(out, tally->spells[s].chance);
        put_number(out, tally->spells[s].total);
        put_number(out, tally->spells[s].first_chance);
        end(out);
    }
    end(out);
    for (int i = 0; i < tally->answer_count; i++) {
        begin(out);
        put_text(out, tally->counts[i].answer);
        put_number(out, tally->counts[i].ever);
        for (int s = 0; s < tally->spell_count; s++)
            put_number(out, tally->counts[i].since[s]);
        end(out);
    }
}

static void put_entry(void *key, G_GNUC_UNUSED void *value, void *out) {
    const WscEntry *entry = key;
    begin(out);
    put_number(out, entry->topic.aspect);
    put_text(out, entry->topic.key);
    put_text(out, entry->topic.context);
    put_number(out, entry->topic.inferred);
    if (wsc_topic_is_measured(&entry->topic))
        put_gauge(out, &entry->gauge);
    else
        put_tally(out, &entry->tally);
    end(out);
}

static void put_record(G_GNUC_UNUSED void *key, void *value, void *out) {
    const WscRecord *record = value;
    begin(out);
    put_text(out, record->service);
    put_number(out, record->calls);
    put_number(out, record->breaker.streak);
    put_number(out, record->breaker.failed_probes);
    put_number(out, record->breaker.down);
    put_number(out, record->breaker.last_run);
    put_number(out, record->breaker.last_at);
    g_hash_table_foreach(record->entries, put_entry, out);
    end(out);
}

static void put_value(void *key, G_GNUC_UNUSED void *unused, void *out) {
    const WscLearnedValue *value = key;
    g_string_append_printf(out, "%" PRId64 ",", (int64_t)value->key);
    put_number(out, value->change);
}

char *wsc_experience_snapshot(const WscExperience *experience) {
    GString *out = g_string_new("{\"records\":[");
    g_hash_table_foreach(experience->records, put_record, out);
    end(out);
    g_string_append(out, "\"values\":[");
    g_hash_table_foreach(experience->values, put_value, out);
    end(out);
    g_string_append_printf(out, "\"runs\":%s,\"unrest\":%s,\"v\":%d}",
                           wsc_number(experience->runs).text, wsc_number(experience->unrest).text,
                           WSC_EXPERIENCE_VERSION);
    return g_string_free(out, FALSE);
}

/* Takes the items of an array in turn. Whatever is missing or of the wrong type sets *damaged. */
typedef struct {
    json_object *array;
    size_t next, length;
    bool *damaged;
} Items;

static Items items_of(json_object *array, bool *damaged) {
    bool is_array = json_object_is_type(array, json_type_array);
    *damaged |= !is_array;
    return (Items){array, 0, is_array ? json_object_array_length(array) : 0, damaged};
}

static bool has_more(const Items *items) {
    return items->next < items->length;
}

static json_object *take(Items *items) {
    return has_more(items) ? json_object_array_get_idx(items->array, items->next++) : NULL;
}

static Items take_items(Items *items) {
    return items_of(take(items), items->damaged);
}

static double take_number(Items *items) {
    json_object *number = take(items);
    *items->damaged |= !wsc_json_is_number(number);
    return json_object_get_double(number);
}

static const char *take_text(Items *items) {
    const char *text = json_object_get_string(take(items));
    *items->damaged |= !text;
    return text ? text : "";
}

static void take_moments(Items *items, WscMoments *moments) {
    moments->count = take_number(items);
    moments->mean = take_number(items);
    moments->variance = take_number(items);
}

static void take_gauge(Items *items, WscGauge *gauge) {
    gauge->unrest = take_number(items);
    take_moments(items, &gauge->ever);
    take_moments(items, &gauge->lately);
    gauge->rise = take_number(items);
    gauge->fall = take_number(items);
    gauge->changed = take_number(items) != 0;
}

static void take_tally(Items *items, WscTally *tally) {
    tally->unrest = take_number(items);
    tally->deferred = take_number(items);
    tally->doubted = take_number(items) != 0;
    for (int i = 0; i < WSC_WORTHS; i++)
        tally->fits[i] = take_number(items);
    Items spells = take_items(items);
    while (has_more(&spells) && tally->spell_count < WSC_MAX_SPELLS) {
        Items fields = take_items(&spells);
        WscSpell *spell = &tally->spells[tally->spell_count++];
        spell->chance = take_number(&fields);
        spell->total = take_number(&fields);
        spell->first_chance = take_number(&fields);
    }
    while (has_more(items)) {
        Items fields = take_items(items);
        WscCount *count = wsc_tally_count(tally, take_text(&fields));
        count->ever = take_number(&fields);
        for (int s = 0; s < tally->spell_count; s++)
            count->since[s] = take_number(&fields);
    }
}

static void take_entry(Items fields, WscRecord *record) {
    WscTopic topic;
    topic.aspect = json_object_get_int(take(&fields));
    topic.key = take_text(&fields);
    topic.context = take_text(&fields);
    topic.inferred = take_number(&fields) != 0;
    WscEntry *entry = wsc_record_open_entry(record, topic);
    if (wsc_topic_is_measured(&topic))
        take_gauge(&fields, &entry->gauge);
    else
        take_tally(&fields, &entry->tally);
}

static void take_record(Items fields, WscExperience *experience) {
    WscRecord *record = wsc_experience_open_record(experience, take_text(&fields));
    record->calls = take_number(&fields);
    record->breaker.streak = take_number(&fields);
    record->breaker.failed_probes = take_number(&fields);
    record->breaker.down = take_number(&fields) != 0;
    record->breaker.last_run = take_number(&fields);
    record->breaker.last_at = take_number(&fields);
    while (has_more(&fields))
        take_entry(take_items(&fields), record);
}

bool wsc_experience_restore(WscExperience *experience, const char *snapshot, size_t length,
                            WscDiags *diags) {
    wsc_experience_forget(experience);
    if (length == 0)
        return true;
    g_autoptr(json_object) whole = wsc_stored_object(snapshot, length, diags);
    if (!whole)
        return false;
    experience->runs = json_object_get_double(json_object_object_get(whole, "runs"));
    experience->unrest = json_object_get_double(json_object_object_get(whole, "unrest"));

    bool damaged = false;
    Items records = items_of(json_object_object_get(whole, "records"), &damaged);
    while (has_more(&records))
        take_record(take_items(&records), experience);
    Items values = items_of(json_object_object_get(whole, "values"), &damaged);
    while (has_more(&values)) {
        uint64_t key = (uint64_t)json_object_get_int64(take(&values));
        wsc_experience_open_value(experience, key)->change = take_number(&values);
    }
    return !damaged || wsc_stored_damage(diags);
}

#include "learn/records.h"

#include "base/random.h"

#include <string.h>

uint64_t wsc_name_hash(const char *name) {
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (const char *at = name; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    return wsc_mix(hash);
}

static guint hash_topic(const void *pointer) {
    const WscTopic *topic = pointer;
    return (g_str_hash(topic->key) * 31 + g_str_hash(topic->context)) * 31 +
           (guint)(2 * topic->aspect + topic->inferred);
}

static gboolean equal_topics(const void *left, const void *right) {
    const WscTopic *a = left, *b = right;
    return a->aspect == b->aspect && a->inferred == b->inferred && strcmp(a->key, b->key) == 0 &&
           strcmp(a->context, b->context) == 0;
}

static void free_entry(void *pointer) {
    WscEntry *entry = pointer;
    if (!wsc_topic_is_measured(&entry->topic))
        wsc_tally_clear(&entry->tally);
    g_free((char *)entry->topic.key);
    g_free((char *)entry->topic.context);
    g_free(entry);
}

static void free_record(void *pointer) {
    WscRecord *record = pointer;
    g_hash_table_unref(record->entries);
    g_free(record->service);
    g_free(record);
}

WscExperience *wsc_experience_new(const WscScenario *scenario) {
    WscExperience *experience = g_new0(WscExperience, 1);
    experience->scenario = scenario;
    experience->records = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_record);
    experience->values = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return experience;
}

void wsc_experience_free(WscExperience *experience) {
    if (!experience)
        return;
    g_hash_table_unref(experience->records);
    g_hash_table_unref(experience->values);
    g_free(experience);
}

void wsc_experience_forget(WscExperience *experience) {
    g_hash_table_remove_all(experience->records);
    g_hash_table_remove_all(experience->values);
    experience->runs = experience->unrest = 0;
    experience->shocks++;
}

const WscRecord *wsc_experience_record(const WscExperience *experience, const char *service) {
    return g_hash_table_lookup(experience->records, service);
}

WscRecord *wsc_experience_open_record(WscExperience *experience, const char *service) {
    WscRecord *record = g_hash_table_lookup(experience->records, service);
    if (!record) {
        record = g_new0(WscRecord, 1);
        record->service = g_strdup(service);
        record->entries = g_hash_table_new_full(hash_topic, equal_topics, free_entry, NULL);
        g_hash_table_insert(experience->records, record->service, record);
    }
    return record;
}

const WscEntry *wsc_record_entry(const WscRecord *record, WscTopic topic) {
    return record ? g_hash_table_lookup(record->entries, &topic) : NULL;
}

WscEntry *wsc_record_open_entry(WscRecord *record, WscTopic topic) {
    WscEntry *entry = g_hash_table_lookup(record->entries, &topic);
    if (!entry) {
        entry = g_new0(WscEntry, 1);
        entry->topic = topic;
        entry->topic.key = g_strdup(topic.key);
        entry->topic.context = g_strdup(topic.context);
        g_hash_table_add(record->entries, entry);
    }
    return entry;
}

uint64_t wsc_value_key(uint64_t state, const char *service) {
    return service ? wsc_mix(state ^ wsc_name_hash(service)) : state;
}

const WscLearnedValue *wsc_experience_value(const WscExperience *experience, uint64_t state,
                                            const char *service) {
    uint64_t key = wsc_value_key(state, service);
    return g_hash_table_lookup(experience->values, &key);
}

WscLearnedValue *wsc_experience_open_value(WscExperience *experience, uint64_t key) {
    WscLearnedValue *value = g_hash_table_lookup(experience->values, &key);
    if (!value) {
        value = g_new0(WscLearnedValue, 1);
        value->key = key;
        g_hash_table_add(experience->values, value);
    }
    return value;
}

static void copy_entry(void *key, G_GNUC_UNUSED void *value, void *record) {
    const WscEntry *from = key;
    WscEntry *to = wsc_record_open_entry(record, from->topic);
    if (wsc_topic_is_measured(&from->topic))
        to->gauge = from->gauge;
    else
        to->tally = wsc_tally_copy(&from->tally);
}

static void copy_record(G_GNUC_UNUSED void *key, void *value, void *experience) {
    const WscRecord *from = value;
    WscRecord *to = wsc_experience_open_record(experience, from->service);
    to->calls = from->calls;
    to->breaker = from->breaker;
    g_hash_table_foreach(from->entries, copy_entry, to);
}

static void copy_value(void *key, G_GNUC_UNUSED void *value, void *experience) {
    const WscLearnedValue *from = key;
    *wsc_experience_open_value(experience, from->key) = *from;
}

void wsc_experience_assign(WscExperience *to, const WscExperience *from) {
    wsc_experience_forget(to);
    g_hash_table_foreach(from->records, copy_record, to);
    g_hash_table_foreach(from->values, copy_value, to);
    to->runs = from->runs;
    to->unrest = from->unrest;
}

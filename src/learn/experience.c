/* The fold: what each kind of lesson does to the records. It is the same for every learner, so a
 * store can be read with any of them. */
#include "learn/records.h"

#include <math.h>
#include <string.h>

/* The chance that a distribution changes during one run, and that it has changed when another one
 * is found to have. */
static const double unrest_of_a_run = 1e-5, unrest_of_a_change = 0.2;
/* More services share the unrest of this many, or false alarms and the search for changes would
 * grow with their number. */
static const double most_restless_services = 12;
static const double worth_of_alike_contexts = 40;

/* Past these, new contexts count only in the pooled figures, and new values are not kept. */
enum { MOST_ENTRIES_OF_A_SERVICE = 4000, MOST_VALUES = 100000 };

static void add_unrest(WscExperience *experience, double unrest) {
    double services = g_hash_table_size(experience->records);
    experience->unrest += unrest * most_restless_services / fmax(services, most_restless_services);
}

static void note_change(WscExperience *experience, double share) {
    add_unrest(experience, unrest_of_a_change * share);
    experience->shocks++;
}

/* The entries that a lesson counts in: the pooled one, then that of its context. */
static int open_entries(WscRecord *record, WscTopic topic, const char *context,
                        WscEntry *entries[2]) {
    topic.context = "";
    entries[0] = wsc_record_open_entry(record, topic);
    topic.context = context;
    if (!*context || (g_hash_table_size(record->entries) >= MOST_ENTRIES_OF_A_SERVICE &&
                      !wsc_record_entry(record, topic)))
        return 1;
    entries[1] = wsc_record_open_entry(record, topic);
    return 2;
}

static double calls_of(const WscEntry *entry) {
    return wsc_topic_is_measured(&entry->topic) ? entry->gauge.ever.count
                                                : wsc_tally_total(&entry->tally);
}

/* How far a change in one of a lesson's entries is a change of the service. A context speaks for
 * its share of the calls. A pooled figure also moves with the mix of contexts, unless they are
 * alike. */
static double share_of_service(WscEntry *const *entries, int entry_count, int changed) {
    if (changed == 1)
        return calls_of(entries[1]) / calls_of(entries[0]);
    return entry_count == 1 ||
           (!wsc_topic_is_measured(&entries[0]->topic) &&
            wsc_tally_pooled_worth(&entries[0]->tally) >= worth_of_alike_contexts);
}

/* Failures in a row are weighed as signs of a change only once an answer shows them to be no
 * outage. Those during an outage are for the counter alone. Returns whether a change shows. */
static bool observe_availability(WscTally *tally, bool answered, bool down, double unrest) {
    if (!answered && down) {
        wsc_tally_count(tally, WSC_FAILED)->ever++;
        tally->deferred = 0;
        return false;
    }
    if (!answered) {
        wsc_tally_add(tally, WSC_FAILED, 1);
        tally->deferred++;
        return false;
    }
    bool changed = false;
    if (tally->deferred > 0)
        wsc_tally_add(tally, WSC_FAILED, -tally->deferred);
    for (; tally->deferred > 0; tally->deferred--)
        changed |= wsc_tally_observe(tally, WSC_FAILED, unrest);
    return wsc_tally_observe(tally, WSC_UP, unrest) || changed;
}

static bool is_latest_call(const WscLesson *lesson) {
    return lesson->kind == WSC_LESSON_CALL && !isnan(lesson->at);
}

static double likeliest_total(const WscTally *tally) {
    return tally->spells[wsc_tally_likeliest_spell(tally)].total;
}

static void count_answer(WscExperience *experience, WscRecord *record, const WscLesson *lesson,
                         WscTopic topic, const char *answer) {
    WscEntry *entries[2];
    int entry_count = open_entries(record, topic, lesson->context, entries);
    const WscTally *finest = &entries[entry_count - 1]->tally;
    if (entry_count == 2 && lesson->kind == WSC_LESSON_CALL && !record->breaker.down)
        wsc_tally_test_worths(&entries[0]->tally, finest, answer);
    double total = likeliest_total(finest);
    double amount = lesson->kind == WSC_LESSON_CALL ? 1 : lesson->amount;
    for (int i = 0; i < entry_count; i++) {
        WscTally *tally = &entries[i]->tally;
        bool changed = false;
        if (!is_latest_call(lesson))
            wsc_tally_add(tally, answer, amount);
        else if (topic.aspect == WSC_AVAILABILITY)
            changed = observe_availability(tally, lesson->outcome != NULL, record->breaker.down,
                                           experience->unrest);
        else
            changed = wsc_tally_observe(tally, answer, experience->unrest);
        if (changed)
            note_change(experience, share_of_service(entries, entry_count, i));
    }
    bool other_spell = fabs(likeliest_total(finest) - total) > 1 + total / 2;
    experience->movement += other_spell ? 1 : amount / (1 + wsc_tally_find(finest, answer)->ever);
}

static void measure(WscExperience *experience, WscRecord *record, const WscLesson *lesson,
                    WscTopic topic, double value) {
    if (!isfinite(value) || value < 0)
        return;
    WscEntry *entries[2];
    int entry_count = open_entries(record, topic, lesson->context, entries);
    /* Latency is restless, and of no concern where time has no price. */
    bool matters = topic.aspect == WSC_BILLED || experience->scenario->cost_per_second > 0;
    for (int i = 0; i < entry_count; i++) {
        if (isnan(lesson->at))
            wsc_gauge_add(&entries[i]->gauge, value);
        else if (wsc_gauge_observe(&entries[i]->gauge, value, experience->unrest) && matters)
            note_change(experience, share_of_service(entries, entry_count, i));
    }
}

/* By the calls before the present streak, with one failure in twenty to start from. */
static double usual_failures(const WscRecord *record, const WscLesson *lesson) {
    const char *key = lesson->availability_key ? lesson->availability_key : "";
    const WscEntry *entry = wsc_record_entry(record, (WscTopic){WSC_AVAILABILITY, key, "", false});
    const WscCount *up = entry ? wsc_tally_find(&entry->tally, WSC_UP) : NULL;
    const WscCount *failed = entry ? wsc_tally_find(&entry->tally, WSC_FAILED) : NULL;
    int spell = entry ? wsc_tally_likeliest_spell(&entry->tally) : 0;
    double failures = failed ? fmax(0, failed->since[spell] - entry->tally.deferred) : 0;
    return (failures + 0.5) / (failures + (up ? up->since[spell] : 0) + 10);
}

static void watch_for_outage(WscExperience *experience, WscRecord *record,
                             const WscLesson *lesson) {
    bool was_down = record->breaker.down;
    if (lesson->outcome)
        record->breaker = (WscBreaker){0};
    else if (!lesson->repeats_error)
        wsc_breaker_fail(&record->breaker, usual_failures(record, lesson), experience->runs,
                         lesson->at);
    experience->shocks += record->breaker.down != was_down;
}

/* A told share stands in for as much of what was inferred from that answer, in any situation. */
static void retract_inference(WscRecord *record, int aspect, const char *answer, double amount) {
    g_autoptr(GPtrArray) inferred = g_ptr_array_new();
    double total = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, record->entries);
    for (WscEntry *entry = NULL; g_hash_table_iter_next(&iterator, (void **)&entry, NULL);) {
        if (!entry->topic.inferred || entry->topic.aspect != aspect)
            continue;
        g_ptr_array_add(inferred, &entry->tally);
        if (!*entry->topic.context)
            total += wsc_tally_count(&entry->tally, answer)->ever;
    }
    for (guint i = 0; i < inferred->len && total > 0; i++) {
        WscTally *tally = inferred->pdata[i];
        wsc_tally_add(tally, answer,
                      -wsc_tally_count(tally, answer)->ever * fmin(1, amount / total));
    }
}

static void count_in(WscExperience *experience, WscRecord *record, const WscLesson *lesson,
                     int aspect, const char *key, const char *answer) {
    WscTopic topic = {aspect, key, "", lesson->kind == WSC_LESSON_INFERRED};
    if (lesson->kind == WSC_LESSON_TOLD)
        retract_inference(record, aspect, answer, lesson->amount);

    count_answer(experience, record, lesson, topic, answer);
}

static void learn_from_call(WscExperience *experience, const WscLesson *lesson) {
    WscRecord *record = wsc_experience_open_record(experience, lesson->service);
    if (is_latest_call(lesson))
        watch_for_outage(experience, record, lesson);
    if (lesson->availability_key)
        count_in(experience, record, lesson, WSC_AVAILABILITY, lesson->availability_key,
                 lesson->outcome ? WSC_UP : WSC_FAILED);
    for (int group = 0; lesson->odds_key && group < lesson->answer_count; group++)
        count_in(experience, record, lesson, group, lesson->odds_key, lesson->answers[group]);
    if (lesson->kind != WSC_LESSON_CALL)
        return;
    record->calls++;
    if (lesson->outcome) {
        measure(experience, record, lesson, (WscTopic){WSC_LATENCY, "", "", false},
                lesson->latency);
        measure(experience, record, lesson, (WscTopic){WSC_BILLED, lesson->outcome, "", false},
                lesson->billed);
    }
}

static void learn_value(WscExperience *experience, const WscLesson *lesson) {
    if (g_hash_table_size(experience->values) >= MOST_VALUES &&
        !wsc_experience_value(experience, lesson->state, lesson->service))
        return;
    wsc_experience_open_value(experience, wsc_value_key(lesson->state, NULL));
    wsc_experience_open_value(experience, wsc_value_key(lesson->state, lesson->service))->change +=
        lesson->amount;
}

static void fold(const WscLesson *lesson, void *data) {
    WscExperience *experience = data;
    if (lesson->opens_run || lesson->kind == WSC_LESSON_IDLE_RUN) {
        experience->runs++;
        add_unrest(experience, unrest_of_a_run);
    }
    if (lesson->kind == WSC_LESSON_VALUE)
        learn_value(experience, lesson);
    else if (lesson->kind != WSC_LESSON_IDLE_RUN)
        learn_from_call(experience, lesson);
}

void wsc_experience_learn(WscExperience *experience, const WscLesson *lesson, GString *log) {
    fold(lesson, experience);
    if (log)
        wsc_lesson_append(log, lesson);
}

bool wsc_experience_absorb(WscExperience *experience, const char *lessons, size_t length,
                           WscDiags *diags) {
    return wsc_lessons_read(lessons, length, fold, experience, diags);
}

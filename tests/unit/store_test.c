/* The store and its journal. They are in SQLite, unless WSC_TEST_STORE names a PostgreSQL database.
 */
#include "../support/unit.h"

#include "base/clock.h"
#include "store/journal.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

/* A place for one test: a scenario of its own in a database that may be shared. */
typedef struct {
    char *folder, *location, *scenario;
    struct event_base *loop;
    WscDiags *diags;
} Site;

static Site *new_site(void) {
    Site *site = g_new(Site, 1);
    const char *url = g_getenv("WSC_TEST_STORE");
    site->folder = g_dir_make_tmp("wsc-store-XXXXXX", NULL);
    site->location = url ? g_strdup(url) : g_build_filename(site->folder, "test.db", NULL);
    site->scenario = g_uuid_string_random();
    site->loop = event_base_new();
    site->diags = wsc_diags_new();
    return site;
}

static void free_site(Site *site) {
    g_autofree char *errors = wsc_diags_summary(site->diags);
    ASSERT_TEXT(errors, "");
    g_autofree char *file = g_build_filename(site->folder, "test.db", NULL);
    g_unlink(file);
    CU_ASSERT_EQUAL(g_rmdir(site->folder), 0);
    event_base_free(site->loop);
    wsc_diags_free(site->diags);
    g_free(site->folder);
    g_free(site->location);
    g_free(site->scenario);
    g_free(site);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, free_site)

static WscStore *open_store(Site *site) {
    WscStore *store = wsc_store_open(site->location, site->scenario, WSC_STORE_CREATE, site->diags);
    if (!store)
        ASSERT_TEXT(wsc_diags_at(site->diags, 0)->message, "");
    REQUIRE(store);
    return store;
}

/* A reader whose fold is the text of all lessons. */
typedef struct {
    WscLogReader reader;
    GString *all, *others;
    bool wants_snapshot;
} Reader;

static bool restart_reader(void *data, const char *snapshot, WscDiags *diags) {
    (void)diags;
    g_string_assign(((Reader *)data)->all, snapshot);
    return true;
}

static bool read_lessons(void *data, const char *lessons, bool own, WscDiags *diags) {
    (void)diags;
    Reader *reader = data;
    g_string_append(reader->all, lessons);
    if (!own)
        g_string_append(reader->others, lessons);
    return true;
}

static char *snapshot_reader(void *data) {
    Reader *reader = data;
    return reader->wants_snapshot ? g_strdup(reader->all->str) : NULL;
}

static Reader *new_reader(void) {
    Reader *reader = g_new0(Reader, 1);
    reader->reader = (WscLogReader){restart_reader, read_lessons, snapshot_reader, reader, {0}};
    reader->all = g_string_new(NULL);
    reader->others = g_string_new(NULL);
    return reader;
}

static void free_reader(Reader *reader) {
    g_string_free(reader->all, true);
    g_string_free(reader->others, true);
    g_free(reader);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, free_reader)

static void assert_learned(Site *site, const char *expected) {
    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(Reader) reader = new_reader();
    CU_ASSERT(wsc_store_read_log(store, &reader->reader, site->diags));
    ASSERT_TEXT(reader->all->str, expected);
}

static bool list_run(void *data, const WscRunRecord *run, WscDiags *diags) {
    (void)diags;
    g_string_append_printf(data, "%s:%s ", run->id, wsc_run_record_state(run));
    return true;
}

static void assert_runs(Site *site, WscRunFilter filter, const char *expected) {
    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(GString) list = g_string_new(NULL);
    CU_ASSERT(wsc_store_visit_runs(store, &filter, list_run, list, site->diags));
    ASSERT_TEXT(g_strchomp(list->str), expected);
}

/* A process with a journal, and what it was last told. */
typedef struct {
    Site *site;
    WscStore *store;
    WscJournal *journal;
    Reader *reader;
    int answers;
    WscClaimVerdict verdict;
    GPtrArray *claims;
    GString *seen; /* the ids, calls, intents and results of the records that it was given */
    GString *notes;
    bool held, changed;
    WscBacklog backlog;
} Driver;

static void on_failed(void *data) {
    unit_abandon(wsc_diags_at(((Driver *)data)->site->diags, 0)->message, __FILE__, __LINE__);
}

static void on_changed(void *data) {
    ((Driver *)data)->changed = true;
}

static void on_peers(void *data, const WscPeers *peers) {
    Driver *driver = data;
    g_string_truncate(driver->notes, 0);
    for (size_t i = 0; i < peers->count; i++)
        g_string_append_printf(driver->notes, i == peers->self ? "[%s]" : "(%s)", peers->notes[i]);
}

static Driver *new_driver_of(Site *site, const char *version, double lease) {
    Driver *driver = g_new(Driver, 1);
    *driver = (Driver){.site = site,
                       .store = open_store(site),
                       .reader = new_reader(),
                       .claims = g_ptr_array_new(),
                       .seen = g_string_new(NULL),
                       .notes = g_string_new(NULL)};
    CU_ASSERT(wsc_store_read_log(driver->store, &driver->reader->reader, site->diags));
    WscJournalSettings settings = {.version = version,
                                   .lease = lease,
                                   .patience = 60,
                                   .log = &driver->reader->reader,
                                   .changed = on_changed,
                                   .peers = on_peers,
                                   .failed = on_failed,
                                   .data = driver};
    driver->journal = wsc_journal_open(driver->store, site->loop, &settings, site->diags);
    REQUIRE(driver->journal);
    return driver;
}

static Driver *new_driver(Site *site) {
    return new_driver_of(site, "v1", 600);
}

static void free_driver(Driver *driver) {
    CU_ASSERT(wsc_journal_close(driver->journal));
    wsc_store_close(driver->store);
    free_reader(driver->reader);
    g_ptr_array_unref(driver->claims);
    g_string_free(driver->seen, true);
    g_string_free(driver->notes, true);
    g_free(driver);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, free_driver)

#define RUN_UNTIL(site, condition)                                                                 \
    for (double deadline = wsc_clock() + 60; !(condition);                                         \
         event_base_loop((site)->loop, EVLOOP_ONCE))                                               \
    REQUIRE(wsc_clock() < deadline)

static void await_answer(Driver *driver) {
    RUN_UNTIL(driver->site, driver->answers > 0);
    driver->answers--;
}

static void on_found(void *data, const WscRunRecord *run) {
    Driver *driver = data;
    driver->answers++;
    if (run)
        g_string_append_printf(driver->seen, "%s|%s|%s|%s;", run->id, run->calls, run->intent,
                               run->result ? run->result : "");
}

static void on_claimed(void *data, WscClaimVerdict verdict, WscClaim *claim,
                       const WscRunRecord *run) {
    Driver *driver = data;
    driver->verdict = verdict;
    if (claim)
        g_ptr_array_add(driver->claims, claim);
    on_found(data, run);
}

static WscClaimVerdict try_claim(Driver *driver, const char *id, const char *inputs) {
    g_string_truncate(driver->seen, 0);
    wsc_journal_claim(driver->journal, id, inputs, false, on_claimed, driver);
    await_answer(driver);
    return driver->verdict;
}

static WscClaim *last_claim(const Driver *driver) {
    return driver->claims->pdata[driver->claims->len - 1];
}

static WscClaim *claim_run(Driver *driver, const char *id) {
    REQUIRE(try_claim(driver, id, "{}") == WSC_CLAIM_HELD);
    return last_claim(driver);
}

static void on_committed(void *data, bool held) {
    Driver *driver = data;
    driver->held = held;
    driver->answers++;
}

static bool commit(Driver *driver, WscClaim *claim) {
    wsc_claim_commit(claim, WSC_DURABLE, on_committed, driver);
    await_answer(driver);
    return driver->held;
}

static void on_taken(void *data, size_t count) {
    ((Driver *)data)->answers -= (int)count - 1;
}

static const char *take(Driver *driver, size_t most) {
    g_string_truncate(driver->seen, 0);
    wsc_journal_take(driver->journal, most, on_claimed, on_taken, driver);
    await_answer(driver);
    return driver->seen->str;
}

static void on_backlog(void *data, WscBacklog backlog) {
    Driver *driver = data;
    driver->backlog = backlog;
    driver->answers++;
}

static WscBacklog backlog_of(Driver *driver) {
    wsc_journal_backlog(driver->journal, on_backlog, driver);
    await_answer(driver);
    return driver->backlog;
}

static void end_run(Driver *driver, WscClaim *claim, const char *status) {
    wsc_claim_end(claim, status, "the result", "");
    CU_ASSERT(commit(driver, claim));
    wsc_claim_release(claim);
}

static WscSubmitted submit(Site *site, const char *version, const char *id, const char *inputs) {
    g_autoptr(WscStore) store = open_store(site);
    WscSubmission run = {.id = id, .inputs = inputs};
    CU_ASSERT(wsc_store_submit(store, version, &run, 1, site->diags));
    return run.verdict;
}

static const WscCallRecord paying = {
    .service = "pay", .effects = "unsafe", .at = NAN, .latency = NAN};
static const WscCallRecord paid = {.service = "pay", .outcome = "ok", .at = NAN, .latency = NAN};
#define PAYING "{\"service\":\"pay\",\"effects\":\"unsafe\"}\n"
#define PAID "{\"service\":\"pay\",\"outcome\":\"ok\"}\n"

static void calls_read_back_as_written(void) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(json_object) saved = json_tokener_parse("{\"n\":9007199254740993,\"p\":19.90}");
    g_autoptr(GString) text = g_string_new(PAYING);
    wsc_call_append(text, &(WscCallRecord){"a\"\nø", "ok", NULL, "HTTP 200", saved, 0.1,
                                           1700000000.25, 0.000125, true, true, true});
    g_autoptr(WscCalls) calls = wsc_calls_parse(text->str, diags);
    REQUIRE(calls && calls->count == 2);
    CU_ASSERT(!calls->at[0].outcome && isnan(calls->at[0].latency) && !calls->at[0].settled);
    const WscCallRecord *call = &calls->at[1];
    ASSERT_TEXT(call->service, "a\"\nø");
    ASSERT_TEXT(call->detail, "HTTP 200");
    ASSERT_TEXT(wsc_json_text(call->saved), "{\"n\":9007199254740993,\"p\":19.90}");
    CU_ASSERT(call->cost == 0.1 && call->at == 1700000000.25 && call->latency == 0.000125);
    CU_ASSERT(call->exploring && call->settled && call->set_aside);
    CU_ASSERT_PTR_NULL(wsc_calls_parse("{\"serv", diags));
}

static bool list_lessons(void *data, const char *lessons, WscDiags *diags) {
    (void)diags;
    g_string_append(data, lessons);
    return true;
}

static void experience_survives_pruning_but_not_a_reset(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(Reader) behind = new_reader();
    g_autoptr(Reader) folder = new_reader();
    folder->wants_snapshot = true;
    CU_ASSERT(wsc_store_append_lessons(store, "a\n", site->diags));
    CU_ASSERT(wsc_store_read_log(store, &behind->reader, site->diags));
    CU_ASSERT(wsc_store_append_lessons(store, "b\n", site->diags));
    CU_ASSERT(wsc_store_read_log(store, &folder->reader, site->diags));
    CU_ASSERT(wsc_store_append_lessons(store, "c\n", site->diags));

    int64_t removed = 0;
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() + 1, &removed, site->diags));
    g_autoptr(GString) history = g_string_new(NULL);
    CU_ASSERT(wsc_store_history(store, list_lessons, history, site->diags));
    ASSERT_TEXT(history->str, "c\n");
    CU_ASSERT(wsc_store_read_log(store, &behind->reader, site->diags));
    ASSERT_TEXT(behind->all->str, "a\nb\nc\n");

    CU_ASSERT(wsc_store_reset_experience(store, site->diags));
    CU_ASSERT(wsc_store_append_lessons(store, "d\n", site->diags));
    CU_ASSERT(wsc_store_read_log(store, &folder->reader, site->diags));
    ASSERT_TEXT(folder->all->str, "d\n");
    assert_learned(site, "d\n");
}

static void a_run_is_resumed_and_never_started_twice(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(Driver) second = new_driver(site);
    Driver *first = new_driver(site);
    WscClaim *claim = claim_run(first, "r");
    wsc_claim_record(claim, &paid, "one\n");
    wsc_claim_intend(claim, &paying);
    CU_ASSERT(commit(first, claim) && wsc_claim_is_held(claim));
    CU_ASSERT_EQUAL(try_claim(first, "r", "{}"), WSC_CLAIM_BUSY);
    CU_ASSERT_EQUAL(try_claim(second, "r", "{}"), WSC_CLAIM_BUSY);
    assert_runs(site, (WscRunFilter){0}, "r:running");
    free_driver(first);
    assert_runs(site, (WscRunFilter){0}, "r:interrupted");

    CU_ASSERT_EQUAL(try_claim(second, "r", "{\"a\":1}"), WSC_CLAIM_OTHER_INPUTS);
    claim = claim_run(second, "r");
    ASSERT_TEXT(second->seen->str, "r|" PAID "|" PAYING "|;");
    wsc_claim_record(claim, &paid, "two\n");
    end_run(second, claim, "goal");
    CU_ASSERT_EQUAL(try_claim(second, "r", "{}"), WSC_CLAIM_ENDED);
    ASSERT_TEXT(second->seen->str, "r|" PAID PAID "||the result;");
    assert_learned(site, "one\ntwo\n");
}

static void one_of_two_claims_in_a_turn_wins(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(Driver) a = new_driver(site);
    g_autoptr(Driver) b = new_driver(site);
    for (int i = 0; i < 2; i++) {
        wsc_journal_claim(a->journal, "r", "{}", false, on_claimed, a);
        wsc_journal_claim(b->journal, "r", "{}", false, on_claimed, b);
    }
    RUN_UNTIL(site, a->answers + b->answers == 4);
    CU_ASSERT_EQUAL(a->claims->len + b->claims->len, 1);
}

static void a_released_run_waits_and_a_forgotten_one_is_gone(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(Driver) driver = new_driver(site);
    WscClaim *claim = wsc_journal_start(driver->journal, "kept", "{}", false);
    wsc_claim_record(claim, &paid, "");
    wsc_claim_release(claim);
    wsc_claim_forget(claim_run(driver, "dropped"));
    CU_ASSERT_EQUAL(try_claim(driver, "dropped", "{\"a\":1}"), WSC_CLAIM_HELD);
    claim_run(driver, "kept");
    ASSERT_TEXT(driver->seen->str, "kept|" PAID "||;");
}

static void closing_writes_what_is_pending(void) {
    g_autoptr(Site) site = new_site();
    Driver *driver = new_driver(site);
    WscClaim *claim = wsc_journal_start(driver->journal, "r", "{}", false);
    wsc_claim_end(claim, "gave_up", "not UTF-8: \xff", "last\n");
    free_driver(driver);
    assert_runs(site, (WscRunFilter){0}, "r:gave_up");
    assert_learned(site, "last\n");

    g_autoptr(Driver) next = new_driver(site);
    wsc_journal_find(next->journal, "r", on_found, next);
    wsc_journal_find(next->journal, "\xfe", on_found, next);
    RUN_UNTIL(site, next->answers == 2);
    ASSERT_TEXT(next->seen->str, "r|||not UTF-8: \uFFFD;");
}

static void a_dead_process_loses_its_runs_at_once(void) {
    g_autoptr(Site) site = new_site();
    pid_t child = fork();
    if (child == 0) {
        event_reinit(site->loop);
        Driver *doomed = new_driver(site);
        WscClaim *claim = claim_run(doomed, "r");
        wsc_claim_intend(claim, &paying);
        commit(doomed, claim);
        raise(SIGKILL);
    }
    CU_ASSERT_EQUAL(waitpid(child, NULL, 0), child);
    assert_runs(site, (WscRunFilter){.state = "interrupted"}, "r:interrupted");
    g_autoptr(Driver) heir = new_driver(site);
    claim_run(heir, "r");
    ASSERT_TEXT(heir->seen->str, "r||" PAYING "|;");
}

static void a_frozen_driver_is_fenced_off(void) {
    g_autoptr(Site) site = new_site();
    Site still = *site; /* its loop stands still while the other's runs */
    still.loop = event_base_new();
    Driver *frozen = new_driver_of(&still, "v1", 0.5);
    WscClaim *taken = claim_run(frozen, "taken");
    WscClaim *left = claim_run(frozen, "left");

    g_autoptr(Driver) other = new_driver_of(site, "v1", 0.5);
    RUN_UNTIL(site, try_claim(other, "taken", "{}") == WSC_CLAIM_HELD);
    CU_ASSERT(!wsc_claim_is_held(taken) && !wsc_claim_is_held(left));
    wsc_claim_record(taken, &paid, "fenced\n");
    wsc_claim_record(left, &paid, "kept\n");
    CU_ASSERT(!commit(frozen, taken) && !wsc_claim_is_held(taken));
    CU_ASSERT(commit(frozen, left));
    free_driver(frozen);
    event_base_free(still.loop);
    assert_learned(site, "kept\n");
}

static void workers_share_the_queue_of_their_version(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(Driver) a = new_driver(site);
    Driver *b = new_driver(site);
    CU_ASSERT_EQUAL(submit(site, "v2", "other", "{}"), WSC_RUN_NEW);
    CU_ASSERT(!backlog_of(a).this_version && a->backlog.other_versions);
    for (const char *id = "cba"; *id; id++)
        CU_ASSERT_EQUAL(submit(site, "v1", (char[]){*id, 0}, "{}"), WSC_RUN_NEW);
    CU_ASSERT_EQUAL(submit(site, "v1", "a", "{}"), WSC_RUN_KNOWN);
    CU_ASSERT_EQUAL(submit(site, "v1", "a", "{\"n\":1}"), WSC_RUN_OTHER_INPUTS);
    ASSERT_TEXT(take(b, 2), "c|||;b|||;");
    ASSERT_TEXT(take(a, 9), "a|||;");
    end_run(a, last_claim(a), "goal");
    end_run(b, last_claim(b), "goal");
    CU_ASSERT(backlog_of(a).this_version);

    a->changed = false;
    free_driver(b);
    RUN_UNTIL(site, a->changed);
    CU_ASSERT_EQUAL(submit(site, "v1", "other", "{}"), WSC_RUN_KNOWN);
    ASSERT_TEXT(take(a, 9), "other|||;c|||;");
    CU_ASSERT(!backlog_of(a).other_versions);
}

static void lessons_and_notes_reach_the_others(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(Driver) a = new_driver(site);
    g_autoptr(Driver) b = new_driver(site);
    a->reader->wants_snapshot = true;
    wsc_journal_publish(a->journal, "slow");
    wsc_claim_record(claim_run(a, "1"), &paid, "from a\n");
    RUN_UNTIL(site, b->reader->all->len && g_str_equal(b->notes->str, "(slow)[]"));
    wsc_claim_record(claim_run(b, "2"), &paid, "from b\n");
    RUN_UNTIL(site, a->reader->others->len && g_str_equal(a->notes->str, "[slow]()"));
    ASSERT_TEXT(a->reader->all->str, "from a\nfrom b\n");
    ASSERT_TEXT(a->reader->others->str, "from b\n");
    ASSERT_TEXT(b->reader->others->str, "from a\n");
    assert_learned(site, "from a\nfrom b\n");
}

static void only_a_run_in_doubt_is_settled_and_it_is_never_pruned(void) {
    g_autoptr(Site) site = new_site();
    g_autoptr(Driver) driver = new_driver(site);
    end_run(driver, claim_run(driver, "done"), "goal");
    end_run(driver, claim_run(driver, "doubt"), "in_doubt");
    submit(site, "v1", "waits", "{}");
    assert_runs(site, (WscRunFilter){.state = "in_doubt"}, "doubt:in_doubt");
    assert_runs(site, (WscRunFilter){.id = "waits"}, "waits:queued");
    assert_runs(site, (WscRunFilter){.since = wsc_wall_clock() + 60}, "");

    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(WscDiags) refusal = wsc_diags_new();
    CU_ASSERT(!wsc_store_settle(store, &(WscRunRecord){.id = "done", .calls = ""}, PAID, refusal));
    int64_t removed = 0;
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() - 600, &removed, site->diags) && !removed);
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() + 1, &removed, site->diags) && removed == 1);
    CU_ASSERT(
        wsc_store_settle(store, &(WscRunRecord){.id = "doubt", .calls = ""}, PAID, site->diags));
    assert_runs(site, (WscRunFilter){0}, "doubt:interrupted waits:queued");
    claim_run(driver, "doubt");
    ASSERT_TEXT(driver->seen->str, "doubt|" PAID "||;");
}

static void thousands_of_runs_are_listed_in_order(void) {
    enum { COUNT = 2500 };
    g_autoptr(Site) site = new_site();
    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(GStringChunk) ids = g_string_chunk_new(COUNT);
    g_autofree WscSubmission *runs = g_new(WscSubmission, COUNT);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++) {
        g_autofree char *id = g_strdup_printf("%d", COUNT - i);
        runs[i] = (WscSubmission){.id = g_string_chunk_insert(ids, id), .inputs = "{}"};
        g_string_append_printf(expected, "%s:queued ", id);
    }
    CU_ASSERT(wsc_store_submit(store, "v1", runs, COUNT, site->diags));
    assert_runs(site, (WscRunFilter){0}, g_strchomp(expected->str));
}

const UnitTest unit_tests[] = {
    UNIT_TEST(calls_read_back_as_written),
    UNIT_TEST(experience_survives_pruning_but_not_a_reset),
    UNIT_TEST(a_run_is_resumed_and_never_started_twice),
    UNIT_TEST(one_of_two_claims_in_a_turn_wins),
    UNIT_TEST(a_released_run_waits_and_a_forgotten_one_is_gone),
    UNIT_TEST(closing_writes_what_is_pending),
    UNIT_TEST(a_dead_process_loses_its_runs_at_once),
    UNIT_TEST(a_frozen_driver_is_fenced_off),
    UNIT_TEST(workers_share_the_queue_of_their_version),
    UNIT_TEST(lessons_and_notes_reach_the_others),
    UNIT_TEST(only_a_run_in_doubt_is_settled_and_it_is_never_pruned),
    UNIT_TEST(thousands_of_runs_are_listed_in_order),
    {0},
};

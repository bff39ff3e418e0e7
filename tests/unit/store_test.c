/* The store and its journal. They are in SQLite, unless WSC_TEST_STORE names a PostgreSQL
 * database. */
#include "../support/store_rig.h"

#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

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

static bool list_lessons(void *data, const char *lessons, WscDiags *diags G_GNUC_UNUSED) {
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
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() + 1, NULL, &removed, site->diags));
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
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() + 1, "gave_up", &removed, site->diags) &&
              !removed);
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() - 600, NULL, &removed, site->diags) &&
              !removed);
    CU_ASSERT(wsc_store_prune(store, wsc_wall_clock() + 1, NULL, &removed, site->diags) &&
              removed == 1);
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

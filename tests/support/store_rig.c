#include "store_rig.h"

#include <glib/gstdio.h>

Site *new_site(void) {
    Site *site = g_new(Site, 1);
    const char *url = g_getenv("WSC_TEST_STORE");
    site->folder = g_dir_make_tmp("wsc-store-XXXXXX", NULL);
    site->location = url ? g_strdup(url) : g_build_filename(site->folder, "test.db", NULL);
    site->scenario = g_uuid_string_random();
    site->loop = event_base_new();
    site->diags = wsc_diags_new();
    return site;
}

void free_site(Site *site) {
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

WscStore *open_store(Site *site) {
    WscStore *store = wsc_store_open(site->location, site->scenario, WSC_STORE_CREATE, site->diags);
    if (!store)
        ASSERT_TEXT(wsc_diags_at(site->diags, 0)->message, "");
    REQUIRE(store);
    return store;
}

static bool restart_reader(void *data, const char *snapshot, WscDiags *diags G_GNUC_UNUSED) {
    g_string_assign(((Reader *)data)->all, snapshot);
    return true;
}

static bool read_lessons(void *data, const char *lessons, bool own, WscDiags *diags G_GNUC_UNUSED) {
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

Reader *new_reader(void) {
    Reader *reader = g_new0(Reader, 1);
    reader->reader = (WscLogReader){restart_reader, read_lessons, snapshot_reader, reader, {0}};
    reader->all = g_string_new(NULL);
    reader->others = g_string_new(NULL);
    return reader;
}

void free_reader(Reader *reader) {
    g_string_free(reader->all, true);
    g_string_free(reader->others, true);
    g_free(reader);
}

void assert_learned(Site *site, const char *expected) {
    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(Reader) reader = new_reader();
    CU_ASSERT(wsc_store_read_log(store, &reader->reader, site->diags));
    ASSERT_TEXT(reader->all->str, expected);
}

static bool list_run(void *data, const WscRunRecord *run, WscDiags *diags G_GNUC_UNUSED) {
    g_string_append_printf(data, "%s:%s ", run->id, wsc_run_record_state(run));
    return true;
}

void assert_runs(Site *site, WscRunFilter filter, const char *expected) {
    g_autoptr(WscStore) store = open_store(site);
    g_autoptr(GString) list = g_string_new(NULL);
    CU_ASSERT(wsc_store_visit_runs(store, &filter, list_run, list, site->diags));
    ASSERT_TEXT(g_strchomp(list->str), expected);
}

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

Driver *new_driver_of(Site *site, const char *version, double lease) {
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

Driver *new_driver(Site *site) {
    return new_driver_of(site, "v1", 600);
}

void free_driver(Driver *driver) {
    CU_ASSERT(wsc_journal_close(driver->journal));
    wsc_store_close(driver->store);
    free_reader(driver->reader);
    g_ptr_array_unref(driver->claims);
    g_string_free(driver->seen, true);
    g_string_free(driver->notes, true);
    g_free(driver);
}

static void await_answer(Driver *driver) {
    RUN_UNTIL(driver->site, driver->answers > 0);
    driver->answers--;
}

void on_found(void *data, const WscRunRecord *run) {
    Driver *driver = data;
    driver->answers++;
    if (run)
        g_string_append_printf(driver->seen, "%s|%s|%s|%s;", run->id, run->calls, run->intent,
                               run->result ? run->result : "");
}

void on_claimed(void *data, WscClaimVerdict verdict, WscClaim *claim, const WscRunRecord *run) {
    Driver *driver = data;
    driver->verdict = verdict;
    if (claim)
        g_ptr_array_add(driver->claims, claim);
    on_found(data, run);
}

WscClaimVerdict try_claim(Driver *driver, const char *id, const char *inputs) {
    g_string_truncate(driver->seen, 0);
    wsc_journal_claim(driver->journal, id, inputs, false, on_claimed, driver);
    await_answer(driver);
    return driver->verdict;
}

WscClaim *last_claim(const Driver *driver) {
    return driver->claims->pdata[driver->claims->len - 1];
}

WscClaim *claim_run(Driver *driver, const char *id) {
    REQUIRE(try_claim(driver, id, "{}") == WSC_CLAIM_HELD);
    return last_claim(driver);
}

static void on_committed(void *data, bool held) {
    Driver *driver = data;
    driver->held = held;
    driver->answers++;
}

bool commit(Driver *driver, WscClaim *claim) {
    wsc_claim_commit(claim, WSC_DURABLE, on_committed, driver);
    await_answer(driver);
    return driver->held;
}

static void on_taken(void *data, size_t count) {
    ((Driver *)data)->answers -= (int)count - 1;
}

const char *take(Driver *driver, size_t most) {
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

WscBacklog backlog_of(Driver *driver) {
    wsc_journal_backlog(driver->journal, on_backlog, driver);
    await_answer(driver);
    return driver->backlog;
}

void end_run(Driver *driver, WscClaim *claim, const char *status) {
    wsc_claim_end(claim, status, "the result", "");
    CU_ASSERT(commit(driver, claim));
    wsc_claim_release(claim);
}

WscSubmitted submit(Site *site, const char *version, const char *id, const char *inputs) {
    g_autoptr(WscStore) store = open_store(site);
    WscSubmission run = {.id = id, .inputs = inputs};
    CU_ASSERT(wsc_store_submit(store, version, &run, 1, site->diags));
    return run.verdict;
}

/* For tests of the store: processes with journals, whose every request is waited for. */
#pragma once

#include "unit.h"

#include "base/clock.h"
#include "store/journal.h"

/* A place for one test: a scenario of its own in a database that may be shared. */
typedef struct {
    char *folder, *location, *scenario;
    struct event_base *loop;
    WscDiags *diags;
} Site;

Site *new_site(void);
void free_site(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, free_site)

WscStore *open_store(Site *site);
WscSubmitted submit(Site *site, const char *version, const char *id, const char *inputs);
void assert_learned(Site *site, const char *expected);
void assert_runs(Site *site, WscRunFilter filter, const char *expected);

/* A reader whose fold is the text of all lessons. */
typedef struct {
    WscLogReader reader;
    GString *all, *others;
    bool wants_snapshot;
} Reader;

Reader *new_reader(void);
void free_reader(Reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, free_reader)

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

Driver *new_driver_of(Site *site, const char *version, double lease);
Driver *new_driver(Site *site);
void free_driver(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, free_driver)

#define RUN_UNTIL(site, condition)                                                                 \
    for (double deadline = wsc_clock() + 60; !(condition);                                         \
         event_base_loop((site)->loop, EVLOOP_ONCE))                                               \
    REQUIRE(wsc_clock() < deadline)

void on_found(void *data, const WscRunRecord *run);
void on_claimed(void *data, WscClaimVerdict verdict, WscClaim *claim, const WscRunRecord *run);

WscClaimVerdict try_claim(Driver *driver, const char *id, const char *inputs);
WscClaim *last_claim(const Driver *driver);
WscClaim *claim_run(Driver *driver, const char *id);
bool commit(Driver *driver, WscClaim *claim);
const char *take(Driver *driver, size_t most);
WscBacklog backlog_of(Driver *driver);
void end_run(Driver *driver, WscClaim *claim, const char *status);

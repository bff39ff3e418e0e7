/* The journal keeps one round under way, and gathers the next meanwhile: that is the group commit.
 */
#include "store/journal.h"

#include "base/clock.h"
#include "base/random.h"
#include "base/timer.h"
#include "store/claims.h"
#include "store/process.h"

enum { MOST_DEFERRALS = 4, FEWEST_TO_SPLIT_OFF = 16 };

/* All in seconds. */
static const double retry_pause = 0.2;
static const double blocking_patience = 10; /* opening and closing wait no longer */
static const double sweep_interval = 5;     /* workers look at the queue then, even unannounced */

struct WscJournal {
    WscSql *sql;
    WscJournalSettings settings;
    WscDiags *diags;
    WscDriver driver;
    WscLease lease;
    WscClaims claims;

    WscRound *next;
    WscRound *current; /* under way or waiting for another attempt; or NULL */
    bool under_way;
    int64_t stamp;
    struct event *launch, *ticker, *retry;
    int deferrals;
    guint last_writes; /* of the round that has just ended, whose runs the loop is now driving */
    bool tick_due;

    /* Takes go on from the last run taken, past what has ended or is held, until there is news. */
    int64_t last_taken;
    bool rewind;

    bool watching;     /* the backlog was asked about and was not empty: others may end it */
    double swept;      /* when changed was last called */
    double away_since; /* or 0 */
    bool failed;
};

static bool has_work(const WscJournal *journal) {
    const WscRound *next = journal->next;
    return journal->tick_due || journal->claims.unwritten->len || next->starts->len ||
           next->claims->len || next->finds->len || next->take_done || next->backlog_asks->len;
}

static void attempt(WscJournal *journal) {
    WscRound *round = journal->current;
    if (journal->tick_due || round->tick || round->repeated || !wsc_lease_holds(&journal->lease))
        wsc_lease_ask(&journal->lease, round);
    journal->tick_due = false;
    journal->under_way = true;
    journal->sql->dialect->start(journal->sql, round);
}

static void begin_round(WscJournal *journal, guint most_writes) {
    WscRound *round = journal->current = journal->next;
    journal->next = wsc_round_new(&journal->driver);
    round->stamp = journal->stamp = MAX(journal->stamp + 1, g_get_real_time());
    if (journal->rewind)
        journal->last_taken = 0;
    journal->rewind = false;
    round->take_after = journal->last_taken;
    wsc_claims_collect(&journal->claims, round, most_writes);
    attempt(journal);
}

static void ask_for_lessons(WscJournal *journal) {
    WscRound *round = journal->next;
    WscLogReader *reader = journal->settings.log;
    round->reads_log = true;
    round->mark = reader->mark;
    round->snapshot = wsc_arena_adopt(round->arena, reader->snapshot(reader->data), g_free);
}

static void launch(WscJournal *journal) {
    if (journal->failed || journal->current || !has_work(journal))
        return;
    if (journal->tick_due && journal->settings.log)
        ask_for_lessons(journal);
    /* With all runs in one round, the database and the loop would each wait for the other. */
    guint waiting = journal->claims.unwritten->len;
    guint half = (waiting + journal->last_writes + 1) / 2;
    begin_round(journal, half >= FEWEST_TO_SPLIT_OFF ? half : waiting);
}

/* What the loop is about to do often belongs in the same commit: the intent that follows an
 * outcome, or the next run's first intent after an ending. */
static void on_launch(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscJournal *journal = data;
    struct event_base *loop = event_get_base(journal->launch);
    if (!journal->current && event_base_get_num_events(loop, EVENT_BASE_COUNT_ACTIVE) &&
        journal->deferrals++ < MOST_DEFERRALS) {
        event_active(journal->launch, 0, 0);
        return;
    }
    journal->deferrals = 0;
    journal->last_writes = 0;
    launch(journal);
}

static void tick_soon(WscJournal *journal) {
    journal->tick_due = true;
    event_active(journal->launch, 0, 0);
}

static void on_tick(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    WscJournal *journal = data;
    wsc_timer_set(journal->ticker, wsc_lease_tick_interval(&journal->lease));
    tick_soon(journal);
}

static void on_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    attempt(data);
}

static void fail(WscJournal *journal) {
    journal->failed = true;
    journal->lease.until = 0;
    journal->settings.failed(journal->settings.data);
}

static void notice(const WscJournal *journal, const char *subject, const char *rest) {
    g_autofree char *message = g_strconcat(subject, rest, NULL);
    if (journal->settings.notice)
        journal->settings.notice(journal->settings.data, message);
}

static void tell_changed(void *data) {
    WscJournal *journal = data;
    journal->watching = false;
    journal->rewind = true;
    journal->swept = wsc_clock();
    if (journal->settings.changed && !journal->failed)
        journal->settings.changed(journal->settings.data);
}

/* After a fault: readies the round for another attempt, or else reports the fault. */
static bool may_try_again(WscJournal *journal, double patience) {
    WscSql *sql = journal->sql;
    if (!journal->away_since)
        journal->away_since = wsc_clock();
    bool again = sql->fault == WSC_SQL_AWAY && wsc_clock() - journal->away_since < patience;
    if (!again)
        wsc_sql_report(sql, journal->diags);
    wsc_sql_abandon(sql);
    journal->current->repeated = true;
    return again;
}

static void answer_claim(WscJournal *journal, const WscRunAsk *ask) {
    const WscRunRecord *record = &ask->row.record;
    WscClaim *claim = NULL;
    WscClaimVerdict verdict = WSC_CLAIM_BUSY;
    if (!record->id) { /* pruned this moment: asking again starts it afresh */
        record = &(WscRunRecord){.id = ask->id, .inputs = ask->inputs, .calls = "", .intent = ""};
        ask->claimed(ask->data, verdict, NULL, record);
        return;
    }
    if (!g_str_equal(record->inputs, ask->inputs))
        verdict = WSC_CLAIM_OTHER_INPUTS;
    else if (record->status)
        verdict = WSC_CLAIM_ENDED;
    else if (ask->row.driver == journal->driver.id)
        claim = wsc_claims_add(&journal->claims, &ask->row);
    ask->claimed(ask->data, claim ? WSC_CLAIM_HELD : verdict, claim, record);
}

static void answer_take(WscJournal *journal, const WscRound *round) {
    size_t count = 0;
    for (guint i = 0; i < round->taken->len; i++) {
        const WscRunRow *row = &g_array_index(round->taken, WscRunRow, i);
        WscClaim *claim = wsc_claims_add(&journal->claims, row);
        if (!claim)
            continue;
        count++;
        journal->last_taken = row->number;
        round->taker.claimed(round->taker.data, WSC_CLAIM_HELD, claim, &row->record);
    }
    round->take_done(round->taker.data, count);
}

static void answer_asks(WscJournal *journal, const WscRound *round) {
    for (guint i = 0; i < round->claims->len; i++)
        answer_claim(journal, &g_array_index(round->claims, WscRunAsk, i));
    if (round->take_done)
        answer_take(journal, round);
    for (guint i = 0; i < round->finds->len; i++) {
        const WscRunAsk *ask = &g_array_index(round->finds, WscRunAsk, i);
        ask->found(ask->data, ask->row.record.id ? &ask->row.record : NULL);
    }
    for (guint i = 0; i < round->backlog_asks->len; i++) {
        const WscBacklogAsk *ask = &g_array_index(round->backlog_asks, WscBacklogAsk, i);
        journal->watching |= round->backlog.this_version;
        ask->known(ask->data, round->backlog);
    }
}

static bool take_news(WscJournal *journal, const WscRound *round) {
    if (round->reads_log &&
        !wsc_log_deliver(&round->log, journal->settings.log, journal->driver.id, journal->diags))
        return false;
    if (journal->lease.dead->len || round->log.entries->len >= WSC_PAGE_ROWS)
        tick_soon(journal);
    bool new_peers = wsc_lease_tell_peers(&journal->lease, round, &journal->settings);
    if (new_peers || round->dead->len || journal->watching || !journal->sql->dialect->announce ||
        wsc_clock() - journal->swept > sweep_interval)
        tell_changed(journal);
    return true;
}

static void on_fault(WscJournal *journal) {
    g_autofree char *problem = journal->away_since ? NULL : g_strdup(journal->sql->problem);
    if (!may_try_again(journal, journal->settings.patience)) {
        fail(journal);
        return;
    }
    if (problem)
        notice(journal, problem, "; waiting for it");
    wsc_timer_set(journal->retry, retry_pause);
}

static void on_round_done(void *data) {
    WscJournal *journal = data;
    WscRound *round = journal->current;
    journal->under_way = false;
    if (journal->sql->fault) {
        on_fault(journal);
        return;
    }
    if (journal->away_since) {
        g_autofree char *subject = g_strconcat("the store ", journal->sql->name, NULL);
        notice(journal, subject, " is back");
        journal->away_since = 0;
    }
    if (round->tick)
        wsc_lease_renew(&journal->lease, round);
    wsc_claims_confirm(&journal->claims, round);
    answer_asks(journal, round);
    if (round->repeated)
        tell_changed(journal);
    if (round->tick && !take_news(journal, round))
        fail(journal);
    journal->last_writes = round->writes->len;
    wsc_round_free(g_steal_pointer(&journal->current));
    if (journal->claims.unwritten->len)
        launch(journal); /* the disk works while the loop sends what this round has allowed */
    else
        event_active(journal->launch, 0, 0);
}

/* Blocks until the current round is committed, and calls nothing back. */
static bool finish_round(WscJournal *journal) {
    for (;;) {
        if (!journal->under_way)
            attempt(journal);
        journal->sql->dialect->finish(journal->sql);
        journal->under_way = false;
        if (!journal->sql->fault)
            break;
        if (!may_try_again(journal, MIN(journal->settings.patience, blocking_patience)))
            return false;
        g_usleep(wsc_microseconds(retry_pause));
    }
    journal->away_since = 0;
    if (journal->current->tick)
        wsc_lease_renew(&journal->lease, journal->current);
    wsc_round_free(g_steal_pointer(&journal->current));
    return true;
}

static void free_journal(WscJournal *journal) {
    journal->sql->dialect->detach(journal->sql);
    wsc_sql_abandon(journal->sql);
    wsc_claims_clear(&journal->claims);
    wsc_lease_clear(&journal->lease);
    wsc_round_free(journal->next);
    wsc_round_free(journal->current);
    event_free(journal->launch);
    event_free(journal->ticker);
    event_free(journal->retry);
    g_free(journal->driver.version);
    g_free(journal->driver.process);
    g_free(journal);
}

/* The first round finds out who is dead, and the next, which the loop makes, removes them before it
 * claims anything. */
static bool join(WscJournal *journal, struct event_base *loop) {
    WscSqlHooks hooks = {loop, &journal->driver, on_round_done, tell_changed, journal};
    journal->sql->dialect->attach(journal->sql, &hooks);
    if (!wsc_sql_end(journal->sql, journal->diags))
        return false;
    begin_round(journal, G_MAXUINT);
    if (!finish_round(journal))
        return false;
    on_tick(-1, 0, journal);
    return true;
}

WscJournal *wsc_journal_open(WscStore *store, struct event_base *loop,
                             const WscJournalSettings *settings, WscDiags *diags) {
    WscJournal *journal = g_new0(WscJournal, 1);
    journal->sql = store->sql;
    journal->settings = *settings;
    journal->diags = diags;
    store->driver = (int64_t)(wsc_random_fresh_seed() >> 1 | 1);
    journal->driver = (WscDriver){store->driver, store->scenario, g_strdup(settings->version),
                                  wsc_process_identity(), wsc_microseconds(settings->lease)};
    journal->launch = event_new(loop, -1, 0, on_launch, journal);
    journal->ticker = evtimer_new(loop, on_tick, journal);
    journal->retry = evtimer_new(loop, on_retry, journal);
    journal->next = wsc_round_new(&journal->driver);
    wsc_lease_init(&journal->lease, settings->lease);
    wsc_claims_init(&journal->claims, &journal->lease, journal->launch);
    if (join(journal, loop))
        return journal;
    free_journal(journal);
    return NULL;
}

static bool leave(WscJournal *journal) {
    journal->away_since = 0;
    if (journal->current && !finish_round(journal))
        return false;
    WscRound *last = journal->next;
    g_array_set_size(last->claims, 0);
    last->take = 0;
    last->leave = true;
    begin_round(journal, G_MAXUINT);
    return finish_round(journal);
}

bool wsc_journal_close(WscJournal *journal) {
    if (!journal)
        return true;
    bool written = !journal->failed && leave(journal);
    free_journal(journal);
    return written;
}

static void add_ask(WscJournal *journal, GArray *asks, WscRunAsk ask) {
    ask.id = wsc_round_text(journal->next, ask.id);
    ask.inputs = wsc_round_text(journal->next, ask.inputs);
    ask.arena = journal->next->arena;
    g_array_append_val(asks, ask);
    event_active(journal->launch, 0, 0);
}

void wsc_journal_claim(WscJournal *journal, const char *id, const char *inputs, bool queued,
                       WscClaimed *claimed, void *data) {
    add_ask(journal, journal->next->claims,
            (WscRunAsk){
                .id = id, .inputs = inputs, .queued = queued, .claimed = claimed, .data = data});
}

WscClaim *wsc_journal_start(WscJournal *journal, const char *id, const char *inputs, bool queued) {
    add_ask(journal, journal->next->starts,
            (WscRunAsk){.id = id, .inputs = inputs, .queued = queued});
    return wsc_claims_add(&journal->claims, &(WscRunRow){.record.id = id, .epoch = 1});
}

void wsc_journal_find(WscJournal *journal, const char *id, WscFound *found, void *data) {
    add_ask(journal, journal->next->finds, (WscRunAsk){.id = id, .found = found, .data = data});
}

void wsc_journal_take(WscJournal *journal, size_t most, WscClaimed *claimed, WscTaken *done,
                      void *data) {
    journal->next->take = most;
    journal->next->taker = (WscRunAsk){.claimed = claimed, .data = data};
    journal->next->take_done = done;
    event_active(journal->launch, 0, 0);
}

void wsc_journal_backlog(WscJournal *journal, WscBacklogKnown *known, void *data) {
    WscBacklogAsk ask = {known, data};
    g_array_append_val(journal->next->backlog_asks, ask);
    event_active(journal->launch, 0, 0);
}

void wsc_journal_publish(WscJournal *journal, const char *note) {
    if (g_str_equal(note, journal->lease.note))
        return;
    g_free(journal->lease.note);
    journal->lease.note = g_strdup(note);
    tick_soon(journal);
}

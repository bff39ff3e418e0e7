#include "cli/progress.h"

#include "base/clock.h"
#include "base/text.h"
#include "cli/log.h"

#include <inttypes.h>
#include <math.h>

enum { BAR_WIDTH = 20 };
static const struct timeval ON_TERMINAL = {.tv_usec = 200000}, IN_LOG = {.tv_sec = 60};

struct CliProgress {
    CliSession *session;
    const WscBatch *batch;
    struct event *timer;
    /* Recalled runs race by and say nothing of the pace, which is measured from the last. */
    int64_t recalled, ended_then;
    double since, share_then;
};

static void add_bar(const CliConsole *console, GString *line, double share) {
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= share * BAR_WIDTH ? '#' : '-';
    cli_console_add(console, line, CLI_PLAIN, 0, "[%s] %3.0f%%  ", bar, floor(100 * share));
}

static void add_pace(CliProgress *progress, GString *line, const WscTotals *totals, double share) {
    int64_t ended = wsc_totals_ended(totals);
    double elapsed = wsc_clock() - progress->since;
    double rate = (double)(ended - progress->ended_then) / elapsed;
    g_string_append_printf(line, "%.*f runs/s  ", rate < 10 ? 1 : 0, rate);
    if (totals->recalled != progress->recalled) {
        progress->recalled = totals->recalled;
        progress->ended_then = ended;
        progress->share_then = share;
        progress->since = wsc_clock();
    } else if (share > progress->share_then) {
        double left = elapsed * (1 - share) / (share - progress->share_then);
        g_string_append_printf(line, "%s left  ", cli_span(fmax(left, 1)).text);
    }
}

static void show(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    CliProgress *progress = data;
    CliConsole *console = &progress->session->console;
    const WscTotals *totals = wsc_engine_totals(progress->session->engine);
    WscBatchState state = wsc_batch_state(progress->batch);
    g_autoptr(GString) line = g_string_new(NULL);
    if (!isnan(state.share))
        add_bar(console, line, state.share);
    add_pace(progress, line, totals, state.share);
    g_string_append_printf(line, "spent %s  ", wsc_rounded(state.cost).text);
    cli_add_endings(console, line, totals);
    if (console->terminal)
        cli_console_status(console, line);
    else
        cli_console_print(console, line);
}

CliProgress *cli_progress_new(CliSession *session, const WscBatch *batch) {
    CliProgress *progress = g_new(CliProgress, 1);
    *progress = (CliProgress){
        .session = session,
        .batch = batch,
        .timer = event_new(session->loop, -1, EV_PERSIST, show, progress),
        .since = wsc_clock(),
    };
    event_add(progress->timer, session->console.terminal ? &ON_TERMINAL : &IN_LOG);
    return progress;
}

void cli_progress_free(CliProgress *progress) {
    event_free(progress->timer);
    g_free(progress);
}

#include "cli/watch.h"

#include <stdio.h>
#include <unistd.h>

static const char ERASE_LINE[] = "\r\033[K";

static sigset_t interrupt_set(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    return set;
}

/* The signal is blocked and polled for, so no handler needs a global flag. */
static bool take_interrupt(void) {
    sigset_t set = interrupt_set();
    return sigtimedwait(&set, NULL, &(struct timespec){0}) == SIGINT;
}

static bool report(const WscProgress *progress, void *data) {
    CliWatch *watch = data;
    if (!watch->watching)
        return true;
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "%s%.0f s: between %.6g and %.6g, %zu states; Ctrl-C takes the best so far",
                ERASE_LINE, progress->seconds, progress->lower_bound, progress->cost,
                progress->states);
        watch->shown = true;
    }
    return !take_interrupt();
}

void cli_watch_attach(CliWatch *watch, WscSolveSettings *settings) {
    *watch = (CliWatch){0};
    settings->progress = report;
    settings->progress_data = watch;
}

void cli_watch_begin(CliWatch *watch) {
    sigset_t set = interrupt_set();
    pthread_sigmask(SIG_BLOCK, &set, &watch->mask_before);
    watch->watching = true;
}

void cli_watch_end(CliWatch *watch) {
    if (watch->shown)
        fputs(ERASE_LINE, stderr);
    watch->watching = watch->shown = false;
    take_interrupt(); /* one that came too late to matter must not lose the plan */
    pthread_sigmask(SIG_SETMASK, &watch->mask_before, NULL);
}

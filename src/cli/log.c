#include "cli/log.h"

#include "base/clock.h"
#include "base/text.h"
#include "cli/trace.h"

#include <inttypes.h>

/* Seconds between two reports of one service's faults. */
static const double REPORT_INTERVAL = 60;
enum { MOST_OUTCOMES_SHOWN = 8 };

struct CliLog {
    CliConsole *console;
    const WscScenario *scenario;
    double start;
    double *next_report; /* for each service */
};

CliLog *cli_log_new(CliConsole *console, const WscScenario *scenario) {
    CliLog *log = g_new(CliLog, 1);
    *log = (CliLog){console, scenario, wsc_clock(), g_new0(double, scenario->service_count)};
    return log;
}

void cli_log_free(CliLog *log) {
    g_free(log->next_report);
    g_free(log);
}

static void on_called(void *data, const char *id, const WscRun *run G_GNUC_UNUSED,
                      const WscCallReport *report) {
    CliLog *log = data;
    int service = report->result.service;
    if (!report->problem || report->end != WSC_CALL_MADE || wsc_clock() < log->next_report[service])
        return;
    log->next_report[service] = wsc_clock() + REPORT_INTERVAL;
    cli_console_say(log->console, "warning: %s, in run %s: %s",
                    log->scenario->services[service].name, id, report->problem);
}

static void on_notice(void *data, const char *message) {
    cli_console_say(((CliLog *)data)->console, "%s", message);
}

WscObserver cli_log_observer(CliLog *log) {
    return (WscObserver){.called = on_called, .notice = on_notice, .data = log};
}

void cli_add_endings(const CliConsole *console, GString *line, const WscTotals *totals) {
    const char *separator = "";
    for (WscStatus status = 0; status < WSC_STATUS_UNFINISHED; status++) {
        if (!totals->runs[status])
            continue;
        g_string_append(line, separator);
        cli_console_add(console, line, cli_status_style(status), 0, "%" PRId64 " %s",
                        totals->runs[status], wsc_status_name(status));
        separator = ", ";
    }
}

static void print_service(CliLog *log, GString *line, int width, const WscService *service,
                          const WscServiceTotals *totals) {
    cli_console_add(log->console, line, CLI_PLAIN, width + 2, "  %s", service->name);
    cli_console_add(log->console, line, CLI_PLAIN, 0, " %9" PRId64 " %11s %8s  ", totals->calls,
                    wsc_rounded(totals->cost).text,
                    cli_span(totals->seconds / (double)totals->calls).text);
    for (int i = 0, shown = 0; i < service->outcome_count; i++) {
        bool declared = i < service->declared_count;
        if (!totals->outcomes[i] || (declared && shown > MOST_OUTCOMES_SHOWN))
            continue;
        g_string_append(line, shown++ ? ", " : "");
        if (declared && shown > MOST_OUTCOMES_SHOWN)
            g_string_append(line, "...");
        else
            cli_console_add(log->console, line, declared ? CLI_PLAIN : CLI_POOR, 0,
                            "%" PRId64 " %s", totals->outcomes[i], service->outcomes[i].name);
    }
    cli_console_print(log->console, line);
}

static void print_services(CliLog *log, GString *line, const WscTotals *totals) {
    const WscScenario *scenario = log->scenario;
    int width = wsc_text_columns("service");
    for (int i = 0; i < scenario->service_count; i++)
        if (totals->services[i].calls)
            width = MAX(width, wsc_text_columns(scenario->services[i].name));
    cli_console_add(log->console, line, CLI_FAINT, 0, "  %-*s %9s %11s %8s  %s", width, "service",
                    "calls", "cost", "each", "outcomes");
    cli_console_print(log->console, line);
    for (int i = 0; i < scenario->service_count; i++)
        if (totals->services[i].calls)
            print_service(log, line, width, &scenario->services[i], &totals->services[i]);
}

static void print_totals(CliLog *log, const WscTotals *totals) {
    g_autoptr(GString) line = g_string_new(NULL);
    int64_t runs = wsc_totals_ended(totals);
    cli_console_add(log->console, line, CLI_BOLD, 0, "%" PRId64 " run%s in %s%s", runs,
                    cli_plural(runs), cli_span(wsc_clock() - log->start).text, runs ? ": " : "");
    cli_add_endings(log->console, line, totals);
    if (totals->recalled)
        g_string_append_printf(line, "; %" PRId64 " had ended before", totals->recalled);
    g_string_append_printf(line, "; %" PRId64 " call%s at a cost of %s", totals->calls,
                           cli_plural(totals->calls), wsc_rounded(totals->cost).text);
    cli_console_print(log->console, line);
    if (totals->calls)
        print_services(log, line, totals);
}

void cli_log_summary(CliLog *log, const WscTotals *totals, bool quiet) {
    if (!quiet)
        print_totals(log, totals);
    if (totals->runs[WSC_STATUS_IN_DOUBT])
        cli_advise_on_doubt(log->console, log->scenario, totals->runs[WSC_STATUS_IN_DOUBT]);
}

#include "cli/trace.h"

#include "base/clock.h"
#include "base/text.h"
#include "model/belief.h"

#include <inttypes.h>
#include <math.h>

enum { NUMBER_WIDTH = 5, COST_WIDTH = 12, WIDEST_NAME = 28, GAP = 2 };

struct CliTrace {
    CliConsole *console;
    const WscScenario *scenario;
    bool mocked, quiet;
    int service_width, outcome_width;
    double start;
    int calls;
    WscMove move;
    GString *line, *last_try;
};

CliTrace *cli_trace_new(CliConsole *console, const WscScenario *scenario, bool mocked, bool quiet) {
    CliTrace *trace = g_new0(CliTrace, 1);
    *trace = (CliTrace){.console = console,
                        .scenario = scenario,
                        .mocked = mocked,
                        .quiet = quiet,
                        .start = wsc_clock(),
                        .line = g_string_new(NULL),
                        .last_try = g_string_new(NULL)};
    for (int i = 0; i < scenario->service_count; i++) {
        const WscService *service = &scenario->services[i];
        trace->service_width = MAX(trace->service_width, wsc_text_columns(service->name));
        for (int j = 0; j < service->outcome_count; j++)
            trace->outcome_width =
                MAX(trace->outcome_width, wsc_text_columns(service->outcomes[j].name));
    }
    trace->service_width = MIN(trace->service_width, WIDEST_NAME);
    trace->outcome_width = MIN(trace->outcome_width, WIDEST_NAME);
    return trace;
}

void cli_trace_free(CliTrace *trace) {
    g_string_free(trace->line, true);
    g_string_free(trace->last_try, true);
    g_free(trace);
}

static void add_head(CliTrace *trace, int service, CliStyle style, const char *outcome) {
    cli_console_add(trace->console, trace->line, CLI_FAINT, NUMBER_WIDTH, "%3d", trace->calls + 1);
    cli_console_add(trace->console, trace->line, CLI_BOLD, trace->service_width + GAP, "%s%*s",
                    trace->scenario->services[service].name, GAP, "");
    cli_console_add(trace->console, trace->line, style, trace->outcome_width + GAP, "%s%*s",
                    outcome, GAP, "");
}

static void add_step(CliTrace *trace, const WscStep *step) {
    static const CliStyle styles[] = {
        [WSC_ANSWERED] = CLI_GOOD, [WSC_ERRED] = CLI_POOR, [WSC_DOUBTED] = CLI_BAD};
    const WscOutcome *outcome = &trace->scenario->services[step->service].outcomes[step->outcome];
    add_head(trace, step->service, styles[outcome->kind], outcome->name);
    cli_console_add(trace->console, trace->line, CLI_PLAIN, COST_WIDTH, "cost %s ",
                    wsc_rounded(step->cost).text);
    trace->calls++;
}

static void print_remark(CliTrace *trace, CliStyle style, const char *label, const char *remark) {
    cli_console_add(trace->console, trace->line, style, 0, "%*s%s%s", NUMBER_WIDTH + GAP, "", label,
                    remark);
    cli_console_print(trace->console, trace->line);
}

static void print_belief(CliTrace *trace, const WscRun *run, int service) {
    const WscBelief *belief = wsc_run_position(run)->belief;
    g_autofree char *text = belief ? wsc_belief_text(belief, service) : NULL;
    if (text && *text)
        print_remark(trace, CLI_FAINT, "belief: ", text);
}

static void on_began(void *data, const char *id, const WscRun *run) {
    CliTrace *trace = data;
    cli_console_add(trace->console, trace->line, CLI_BOLD, 0, "%s", trace->scenario->name);
    cli_console_add(trace->console, trace->line, CLI_PLAIN, 0, ": run %s%s", id,
                    trace->mocked ? ", against a mock" : "");
    cli_console_print(trace->console, trace->line);
    int count = 0;
    const WscStep *steps = wsc_run_steps(run, &count);
    for (trace->calls = 0; trace->calls < count;) {
        add_step(trace, &steps[trace->calls]);
        cli_console_add(trace->console, trace->line, CLI_FAINT, 0, "before it was cut off");
        cli_console_print(trace->console, trace->line);
    }
    print_belief(trace, run, WSC_NONE);
}

static void show_waiting(CliTrace *trace) {
    add_head(trace, trace->move.service, CLI_FAINT, "...");
    cli_console_status(trace->console, trace->line);
}

static void on_calling(void *data, const WscMove *move) {
    CliTrace *trace = data;
    trace->move = *move;
    show_waiting(trace);
}

static void on_tried(void *data, const WscTry *try) {
    CliTrace *trace = data;
    GString *text = g_string_truncate(trace->last_try, 0);
    cli_console_add(trace->console, text, CLI_FAINT, 0, "%s %s -> ", try->method, try->url);
    if (try->status)
        cli_console_add(trace->console, text, CLI_FAINT, 0, "%d", try->status);
    else
        cli_console_add(trace->console, text, CLI_FAINT, 0, "no reply");
    cli_console_add(trace->console, text, CLI_FAINT, 0, " in %s", cli_span(try->seconds).text);
    if (isnan(try->pause))
        return;
    add_head(trace, trace->move.service, CLI_POOR, "...");
    cli_console_add(trace->console, trace->line, CLI_FAINT, COST_WIDTH, "try %d", try->number);
    g_string_append(trace->line, text->str);
    cli_console_add(trace->console, trace->line, CLI_FAINT, 0, "; again in %s",
                    cli_span(try->pause).text);
    cli_console_print(trace->console, trace->line);
    g_string_truncate(text, 0);
    show_waiting(trace);
}

static void on_called(void *data, const char *id G_GNUC_UNUSED, const WscRun *run,
                      const WscCallReport *report) {
    CliTrace *trace = data;
    int count = 0;
    const WscStep *step = wsc_run_steps(run, &count);
    step += count - 1;
    add_step(trace, step);
    g_string_append(trace->line, trace->last_try->str);
    g_string_truncate(trace->last_try, 0);
    if (trace->move.exploring)
        cli_console_add(trace->console, trace->line, CLI_POOR, 0, "  (exploring)");
    cli_console_print(trace->console, trace->line);
    if (report->problem)
        print_remark(trace, CLI_POOR, "", report->problem);
    print_belief(trace, run, step->service);
}

static void on_notice(void *data, const char *message) {
    cli_console_say(((CliTrace *)data)->console, "%s", message);
}

static void on_awaiting(void *data, const char *id) {
    cli_console_say(((CliTrace *)data)->console,
                    "another process is driving run %s; waiting for its result", id);
}

WscObserver cli_trace_observer(CliTrace *trace) {
    if (trace->quiet)
        return (WscObserver){.notice = on_notice, .data = trace};
    return (WscObserver){on_began, on_calling, on_tried, on_called, on_notice, on_awaiting, trace};
}

CliStyle cli_status_style(WscStatus status) {
    if (status == WSC_STATUS_GOAL)
        return CLI_GOOD;
    return status == WSC_STATUS_INVALID || status == WSC_STATUS_IN_DOUBT ? CLI_BAD : CLI_POOR;
}

void cli_advise_on_doubt(CliConsole *console, const WscScenario *scenario, int64_t runs) {
    g_autoptr(GString) line = g_string_new(NULL);
    cli_console_say(console,
                    "%" PRId64 " run%s in doubt: a call with effects may have been carried out",
                    runs, cli_plural(runs));
    cli_console_add(console, line, CLI_PLAIN, 0,
                    "      = find out what happened, then settle it: see wsc runs %s --help",
                    scenario->path);
    cli_console_print(console, line);
    cli_console_add(console, line, CLI_PLAIN, 0,
                    "      = if the call changes nothing, give its service `effects: none`");
    cli_console_print(console, line);
}

void cli_trace_result(CliTrace *trace, const WscResult *result) {
    static const char *const endings[WSC_STATUS_COUNT] = {"goal reached", "gave up", "invalid",
                                                          "in doubt", "stopped"};
    if (result->recalled && !trace->quiet) {
        cli_console_say(trace->console, "run %s has ended before, so no call is made", result->id);
    } else if (!result->problem && !trace->quiet) {
        cli_console_add(trace->console, trace->line, cli_status_style(result->status), 0, "%s",
                        endings[result->status]);
        cli_console_add(trace->console, trace->line, CLI_PLAIN, 0, " after %d call%s in %s",
                        trace->calls, cli_plural(trace->calls),
                        cli_span(wsc_clock() - trace->start).text);
        if (result->line)
            cli_console_add(trace->console, trace->line, CLI_PLAIN, 0, ", at a cost of %s",
                            wsc_rounded(result->cost).text);
        cli_console_print(trace->console, trace->line);
    }
    if (result->status == WSC_STATUS_IN_DOUBT)
        cli_advise_on_doubt(trace->console, trace->scenario, 1);
}

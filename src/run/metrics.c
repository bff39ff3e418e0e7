#include "run/metrics.h"

#include "base/text.h"

typedef struct {
    GString *text;
    const char *scenario, *metric;
} Page;

static void begin(Page *page, const char *metric, const char *type, const char *help) {
    page->metric = metric;
    g_string_append_printf(page->text, "# HELP %s %s\n# TYPE %s %s\n", metric, help, metric, type);
}

static void add_label(GString *text, const char *name, const char *value) {
    g_string_append_printf(text, "%s=\"", name);
    for (const char *at = value; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n')
            g_string_append_c(text, '\\');
        g_string_append_c(text, *at == '\n' ? 'n' : *at);
    }
    g_string_append_c(text, '"');
}

/* After the value come the labels' names and values, and NULL. */
G_GNUC_NULL_TERMINATED static void sample(Page *page, double value, ...) {
    g_string_append_printf(page->text, "%s{", page->metric);
    add_label(page->text, "scenario", page->scenario);
    va_list labels;
    va_start(labels, value);
    for (const char *name; (name = va_arg(labels, const char *));)
        add_label(g_string_append_c(page->text, ','), name, va_arg(labels, const char *));
    va_end(labels);
    g_string_append_printf(page->text, "} %s\n", wsc_number(value).text);
}

static void add_services(Page *page, const WscTotals *totals) {
    const WscService *services = totals->scenario->services;
    int count = totals->scenario->service_count;
    begin(page, "wsc_calls_total", "counter", "Calls made, by their outcome.");
    for (int i = 0; i < count; i++)
        for (int j = 0; j < services[i].outcome_count; j++)
            sample(page, (double)totals->services[i].outcomes[j], "service", services[i].name,
                   "outcome", services[i].outcomes[j].name, NULL);
    begin(page, "wsc_tries_total", "counter", "Requests that those calls took.");
    for (int i = 0; i < count; i++)
        sample(page, (double)totals->services[i].tries, "service", services[i].name, NULL);
    begin(page, "wsc_call_seconds_total", "counter", "Time that those calls took.");
    for (int i = 0; i < count; i++)
        sample(page, totals->services[i].seconds, "service", services[i].name, NULL);
    begin(page, "wsc_cost_total", "counter", "What those calls cost.");
    for (int i = 0; i < count; i++)
        sample(page, totals->services[i].cost, "service", services[i].name, NULL);
}

GString *wsc_metrics(const WscTotals *totals, const WscLoad *load) {
    Page page = {g_string_new(NULL), totals->scenario->name, NULL};
    begin(&page, "wsc_runs_total", "counter", "Runs that have ended here, by their status.");
    for (WscStatus status = 0; status < WSC_STATUS_UNFINISHED; status++)
        sample(&page, (double)(totals->runs[status] - totals->recalled_runs[status]), "status",
               wsc_status_name(status), NULL);
    begin(&page, "wsc_runs_recalled_total", "counter", "Requests for a run that had ended before.");
    sample(&page, (double)totals->recalled, NULL);
    begin(&page, "wsc_runs_turned_away_total", "counter", "Requests refused by a full server.");
    sample(&page, (double)load->turned_away, NULL);
    begin(&page, "wsc_runs_running", "gauge", "Runs that have their turn.");
    sample(&page, load->running, NULL);
    begin(&page, "wsc_runs_waiting", "gauge", "Runs that wait for their turn or for the store.");
    sample(&page, load->waiting, NULL);
    add_services(&page, totals);
    return page.text;
}

#include "report/report.h"

#include "export/svg.h"
#include "report/curve.h"
#include "report/ledger.h"

#include <math.h>

enum { MOST_DRAWN_CALLS = 150, MOST_ACCOUNTS = 200, MOST_CURVES = 160 };

static const char STYLE[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1c2430;background:#fff;max-width:1100px;"
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere}"
    "h1{margin-bottom:0}h2{margin:1.6em 0 .3em;border-bottom:1px solid #d5dbe4}h3{margin:1em 0 "
    ".2em}"
    "p{color:#4a5666;margin:.3em 0 .8em}code{font-size:90%}"
    ".totals{display:flex;flex-wrap:wrap;gap:12px}"
    ".totals div{background:#f2f5f9;border-radius:6px;padding:.6em 1.1em;min-width:7em}"
    ".totals .alarm{background:#fdf0c8}dt{color:#4a5666;font-size:13px}dd{margin:0;font-size:22px}"
    "table{border-collapse:collapse;width:100%}th{font-weight:600}"
    "td,th{padding:.3em .7em;border-bottom:1px solid #e6eaf0;text-align:left}"
    "#spend :is(td,th)+*{text-align:right;font-variant-numeric:tabular-nums}"
    "#spend td:last-child{width:22%}.bar{height:12px;background:#5578ab}"
    ".picture{overflow:auto;max-height:95vh}.picture svg{display:block;margin:auto}"
    ".curves{display:grid;grid-template-columns:repeat(auto-fill,minmax(260px,1fr));gap:6px 18px}"
    "figure{margin:0}figcaption span{display:block;font-size:12px;color:#4a5666}"
    ".surprising b{color:#b3261e}"
    ".curve path{fill:none}.curve .interval{fill:#d9e4f4}.curve .axis{stroke:#8794a6}"
    ".curve .learned{stroke:#2b5797;stroke-width:1.8}"
    ".curve .stated{stroke:#b3261e;stroke-dasharray:4 3}.curve text{font-size:10px;fill:#4a5666}";

G_GNUC_PRINTF(3, 4)
static xmlNode *add(xmlNode *parent, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return wsc_markup_text(wsc_markup_add(parent, name, NULL), text);
}

static xmlNode *add_section(xmlNode *body, const char *id, const char *title) {
    xmlNode *section = wsc_markup_add(body, "section", "id", id, NULL);
    add(section, "h2", "%s", title);
    return section;
}

static xmlNode *add_table(xmlNode *section, const char *const *headings) {
    xmlNode *table = wsc_markup_add(section, "table", NULL);
    xmlNode *row = wsc_markup_add(table, "tr", NULL);
    for (; *headings; headings++)
        add(row, "th", "%s", *headings);
    return table;
}

static xmlNode *add_total(xmlNode *list, const char *name, const char *value) {
    xmlNode *tile = wsc_markup_add(list, "div", NULL);
    add(tile, "dt", "%s", name);
    add(tile, "dd", "%s", value);
    return tile;
}

/* Sums of money keep their cents. */
static WscNumberText money(double amount) {
    return amount < 1000 ? wsc_rounded(amount) : wsc_number(round(amount * 100) / 100);
}

static void add_totals(xmlNode *body, const WscLedger *ledger) {
    if (ledger->runs == 0) {
        add(body, "p", "The store holds no runs yet.");
        return;
    }
    add(body, "p", "Runs from %s to %s.", wsc_date(ledger->first).text,
        wsc_date(ledger->last).text);
    xmlNode *list = wsc_markup_add(body, "dl", "class", "totals", NULL);
    add_total(list, "runs", wsc_number(ledger->runs).text);
    add_total(list, "reached the goal", wsc_percent(ledger->goals / ledger->runs).text);
    add_total(list, "gave up", wsc_number(ledger->given_up).text);
    wsc_markup_set(add_total(list, "in doubt", wsc_number(ledger->in_doubt).text), "class",
                   ledger->in_doubt > 0 ? "alarm" : NULL);
    if (ledger->unfinished > 0)
        add_total(list, "unfinished", wsc_number(ledger->unfinished).text);
    add_total(list, "spent on calls", money(ledger->spend).text);
    add_total(list, "for each run", money(ledger->spend / ledger->runs).text);
}

static void add_doubts(xmlNode *body, const WscLedger *ledger) {
    xmlNode *section = add_section(body, "doubts", "Runs in doubt");
    if (ledger->in_doubt == 0) {
        add(section, "p", "None.");
        return;
    }
    add(add(section, "p",
            "Each made a call that may have been carried out. Find out, then say so: "),
        "code", "wsc runs SCENARIO --id ID --settle OUTCOME");
    xmlNode *table = add_table(section, (const char *[]){"run", "when", "service", "why", NULL});
    for (size_t i = 0; i < ledger->doubts->len; i++) {
        const WscDoubtfulRun *doubt = &g_array_index(ledger->doubts, WscDoubtfulRun, i);
        xmlNode *row = wsc_markup_add(table, "tr", NULL);
        add(wsc_markup_add(row, "td", NULL), "code", "%s", doubt->id);
        add(row, "td", "%s", wsc_date(doubt->at).text);
        add(row, "td", "%s", doubt->service ? doubt->service : "");
        add(row, "td", "%s", doubt->detail ? doubt->detail : "");
    }
    if (ledger->in_doubt > ledger->doubts->len)
        add(add(section, "p", "These are the oldest %u. All are listed by ", ledger->doubts->len),
            "code", "wsc runs SCENARIO --status in_doubt");
}

static void add_plan(xmlNode *body, const WscExport *export, const WscLedger *ledger) {
    xmlNode *section = add_section(body, "plan", "The plan");
    add(section, "p", "Percentages are the present odds; the expected cost includes giving up.");
    if (ledger->runs > 0)
        add(section, "p",
            "Counts are of recorded calls. %.0f of the runs left this plan, to explore or because "
            "the plan was then another; they count up to that point.",
            ledger->strays);
    xmlNode *frame = wsc_markup_add(section, "div", "class", "picture", NULL);
    WscPicture picture = {export, ledger->runs > 0 ? ledger->counted : NULL, MOST_DRAWN_CALLS};
    int left_out = wsc_picture_draw(&picture, wsc_markup_add(frame, "svg", NULL));
    if (left_out > 0)
        add(section, "p", "The %d least busy calls are left out.", left_out);
}

static void add_account(xmlNode *table, const WscAccount *account, const WscLedger *ledger) {
    const WscAccount *dearest = ledger->accounts->pdata[0];
    xmlNode *row = wsc_markup_add(table, "tr", NULL);
    add(row, "td", "%s", account->name);
    add(row, "td", "%.0f", account->calls);
    add(row, "td", "%s", wsc_percent(account->unanswered / account->calls).text);
    if (account->timed_calls > 0)
        add(row, "td", "%.0f ms", 1000 * account->seconds / account->timed_calls);
    else
        wsc_markup_add(row, "td", NULL);
    add(row, "td", "%s", money(account->spend).text);
    double share = dearest->spend > 0 ? account->spend / dearest->spend : 0;
    g_autofree char *width = g_strdup_printf("width:%.1f%%", 100 * share);
    wsc_markup_add(wsc_markup_add(row, "td", NULL), "div", "class", "bar", "style", width, NULL);
}

static void add_spend(xmlNode *body, const WscLedger *ledger) {
    xmlNode *section = add_section(body, "spend", "Spend by service");
    if (ledger->accounts->len == 0) {
        add(section, "p", "No calls are recorded.");
        return;
    }
    xmlNode *table = add_table(
        section, (const char *[]){"service", "calls", "no answer", "mean time", "spent", "", NULL});
    for (size_t i = 0; i < MIN(ledger->accounts->len, MOST_ACCOUNTS); i++)
        add_account(table, ledger->accounts->pdata[i], ledger);
    if (ledger->accounts->len > MOST_ACCOUNTS)
        add(section, "p", "%u cheaper services are left out.",
            ledger->accounts->len - MOST_ACCOUNTS);
}

static void add_curve(xmlNode *grid, const WscTimeline *timeline, const WscFigure *figure,
                      size_t place) {
    xmlNode *frame = wsc_markup_add(grid, "figure", "class",
                                    wsc_figure_is_surprising(figure) ? "surprising" : NULL, NULL);
    g_autofree char *label = wsc_figure_label(figure);
    xmlNode *caption = add(frame, "figcaption", "%s: ", label);
    add(caption, "b", "%s", wsc_figure_text(figure->kind, figure->value).text);
    add(caption, "span", " %s to %s, stated %s", wsc_figure_text(figure->kind, figure->low).text,
        wsc_figure_text(figure->kind, figure->high).text,
        wsc_figure_text(figure->kind, figure->stated).text);
    wsc_curve_draw(frame, timeline, place);
}

static void add_odds(xmlNode *body, const WscScenario *scenario, const WscTimeline *timeline) {
    xmlNode *section = add_section(body, "odds", "Learned odds");
    const WscMoment *now = &g_array_index(timeline->moments, WscMoment, timeline->moments->len - 1);
    if (timeline->pruned)
        add(section, "p",
            "Older calls have been pruned. The plan still knows of them, but these "
            "curves start again from the stated figures.");
    if (now->calls == 0) {
        add(section, "p", "There are no calls to draw.");
        return;
    }
    add(section, "p",
        "Over %.0f calls, evenly spaced. The band is a 95%% interval and the dashed line is what "
        "the scenario states; a figure in red has left that behind.",
        now->calls);
    xmlNode *grid = NULL;
    int service = WSC_NONE, drawn = 0;
    for (size_t place = 0; place < now->figures->len; place++) {
        const WscFigure *figure = &g_array_index(now->figures, WscFigure, place);
        if (!wsc_figure_is_telling(figure) || drawn++ >= MOST_CURVES)
            continue;
        if (figure->service != service) {
            service = figure->service;
            add(section, "h3", "%s", scenario->services[service].name);
            grid = wsc_markup_add(section, "div", "class", "curves", NULL);
        }
        add_curve(grid, timeline, figure, place);
    }
    if (drawn > MOST_CURVES || timeline->services_left_out > 0)
        add(add(section, "p", "The services called least are left out. All are shown by "), "code",
            "wsc model SCENARIO");
}

bool wsc_report_page(const WscExport *export, WscStore *store, const WscExperience *experience,
                     WscLearner learner, GString *out, WscDiags *diags) {
    const WscScenario *scenario = export->model->scenario;
    g_autoptr(WscLedger) ledger = wsc_ledger_read(store, export->solution->plan, diags);
    g_autoptr(WscTimeline) timeline =
        ledger ? wsc_timeline_read(store, experience, learner, export->model, diags) : NULL;
    if (!timeline)
        return false;

    xmlNode *html = wsc_markup_root("html", "lang", "en", NULL);
    xmlNode *head = wsc_markup_add(html, "head", NULL);
    wsc_markup_add(head, "meta", "name", "viewport", "content", "width=device-width", NULL);
    wsc_markup_add(head, "meta", "http-equiv", "Content-Security-Policy", "content",
                   "default-src 'none'; style-src 'unsafe-inline'", NULL);
    add(head, "title", "%s: wsc report", scenario->name);
    add(head, "style", "%s", STYLE);
    xmlNode *body = wsc_markup_add(html, "body", NULL);
    add(body, "h1", "%s", scenario->name);
    if (scenario->description)
        add(body, "p", "%s", scenario->description);
    add_totals(body, ledger);
    add_doubts(body, ledger);
    add_plan(body, export, ledger);
    add_spend(body, ledger);
    add_odds(body, scenario, timeline);
    wsc_markup_finish_html(html, out);
    return true;
}

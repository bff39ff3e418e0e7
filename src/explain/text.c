/* An explanation for a person to read. */
#include "explain/explain.h"
#include "plan/branches.h"

#include <math.h>

enum { MOST_ROWS = 20 };

typedef struct {
    const WscExplanation *explanation;
    const WscPlan *plan;
    int *numbers; /* for each step: its number in the tree as printed, or 0 */
    GString *out;
} Page;

/* Users' names cannot break a line or reach the terminal as commands. */
G_GNUC_PRINTF(2, 3) static void say(const Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = wsc_printable(text);
    g_string_append(page->out, shown);
}

static void end_line(const Page *page) {
    g_string_append_c(page->out, '\n');
}

static void heading(const Page *page, const char *title) {
    g_string_append_printf(page->out, "\n%s\n", title);
}

static void count_the_rest(const Page *page, const GArray *rows) {
    if (rows->len > MOST_ROWS)
        g_string_append_printf(page->out, "  and %u more; --json has all\n", rows->len - MOST_ROWS);
}

static const char *choice_name(const Page *page, int service) {
    return service == WSC_NONE ? "giving up" : page->plan->scenario->services[service].name;
}

static const WscExplainedStep *step_at(const Page *page, int step) {
    return &g_array_index(page->explanation->steps, WscExplainedStep, step);
}

static void write_summary(const Page *page) {
    const WscExplanation *explanation = page->explanation;
    const WscSolution *solution = explanation->question.solution;
    say(page, "%s", page->plan->scenario->name);
    g_string_append_printf(page->out, "\n  expected cost     %s",
                           wsc_rounded(solution->expected_cost).text);
    if (!solution->optimal)
        say(page, " (not proved optimal: none is below %s)",
            wsc_rounded(solution->lower_bound).text);
    g_string_append_printf(
        page->out, "\n  worst case        %s\n  reaches the goal  %s\n  calls in a run    %s\n",
        isinf(explanation->worst_cost) ? "no limit: a cycle can go on"
                                       : wsc_rounded(explanation->worst_cost).text,
        wsc_percent(explanation->success_probability).text,
        wsc_approximate(explanation->expected_calls).text);
}

static void number_steps(const Page *page, int number, int *count) {
    const WscExplainedStep *step = step_at(page, number);
    if (step->examined && (step->child_count > 0 || isfinite(step->loss)))
        page->numbers[number] = ++*count;
    for (int child = 0; child < step->child_count; child++)
        number_steps(page, step->first_child + child, count);
}

static void write_choice(const Page *page, int number) {
    const WscExplainedStep *step = step_at(page, number);
    const WscPlanNode *node = &page->plan->nodes[step->node];
    if (page->numbers[number])
        say(page, "%d. ", page->numbers[number]);
    say(page, "%s",
        node->service == WSC_NONE ? wsc_ending_words(node->ending)
                                  : choice_name(page, node->service));
    if (step->same_as != WSC_NONE)
        say(page, ", as at %d", page->numbers[step->same_as]);
    else if (!step->examined && node->service != WSC_NONE)
        say(page, " …");
    if (!page->numbers[number])
        return;
    say(page, "  [%s; ", wsc_approximate(step->cost).text);
    if (step->loss > 0)
        say(page, "%s +%s", choice_name(page, step->runner_up), wsc_approximate(step->loss).text);
    else
        say(page, "%s ties", choice_name(page, step->runner_up));
    if (step->untried)
        say(page, ", %d not tried", step->untried);
    say(page, "]");
}

static void write_tree(const Page *page, int number, GString *indent) {
    const WscExplainedStep *step = step_at(page, number);
    write_choice(page, number);
    end_line(page);
    size_t length = indent->len;
    for (int i = 0; i < step->child_count; i++) {
        const WscExplainedStep *child = step_at(page, step->first_child + i);
        bool last = i == step->child_count - 1;
        say(page, "%s%s %s", indent->str, last ? "└" : "├", child->label);
        if (step->child_count > 1)
            say(page, " %s", wsc_percent(child->chance).text);
        say(page, " → ");
        write_tree(page, step->first_child + i, g_string_append(indent, last ? "  " : "│ "));
        g_string_truncate(indent, length);
    }
}

static void write_reason(const Page *page, const WscUnusedService *unused) {
    if (unused->step == WSC_NONE)
        say(page,
            unused->allowed ? "not tried in the time given" : "not allowed at any step above");
    else if (unused->loss == 0)
        say(page, "only ties, at %d", page->numbers[unused->step]);
    else
        say(page, "loses %s at best, at %d", wsc_approximate(unused->loss).text,
            page->numbers[unused->step]);
    if (unused->loss > 0 && unused->price > unused->loss)
        say(page, "; it would pay at a cost below %s",
            wsc_approximate(unused->price - unused->loss).text);
    if (unused->in_reserve)
        say(page, "; in reserve for outcomes that have no chance");
}

static void write_unused(const Page *page) {
    const GArray *unused = page->explanation->unused;
    if (unused->len > 0)
        heading(page, "Never used");
    for (size_t i = 0; i < MIN(unused->len, MOST_ROWS); i++) {
        say(page, "  %s: ", choice_name(page, g_array_index(unused, WscUnusedService, i).service));
        write_reason(page, &g_array_index(unused, WscUnusedService, i));
        end_line(page);
    }
    count_the_rest(page, unused);
}

static WscNumberText margin_text(const WscMargin *margin, double value) {
    return margin->kind == WSC_MARGIN_COST ? wsc_approximate(value) : wsc_percent(value);
}

static void write_margin(const Page *page, const WscMargin *margin) {
    say(page, "  %s, %s", choice_name(page, margin->service),
        margin->answer ? margin->answer : wsc_margin_kind_name(margin->kind));
    if (*margin->condition)
        say(page, " (%s)", margin->condition);
    say(page, " %s: ", margin_text(margin, margin->value).text);
    if (!isnan(margin->below.at))
        say(page, "below %s, %s%s", margin_text(margin, margin->below.at).text,
            choice_name(page, margin->below.service), isnan(margin->above.at) ? "" : "; ");
    if (!isnan(margin->above.at))
        say(page, "above %s, %s", margin_text(margin, margin->above.at).text,
            choice_name(page, margin->above.service));
    end_line(page);
}

static void write_margins(const Page *page) {
    const GArray *margins = page->explanation->margins;
    int unexamined = page->explanation->unexamined_services;
    heading(page, "What would change the first choice, and to what");
    for (size_t i = 0; i < MIN(margins->len, MOST_ROWS); i++)
        write_margin(page, &g_array_index(margins, WscMargin, i));
    count_the_rest(page, margins);
    if (unexamined)
        g_string_append_printf(page->out,
                               "  %d service%s not tried; --time-limit gives more time\n",
                               unexamined, unexamined == 1 ? " was" : "s were");
    else if (margins->len == 0)
        g_string_append(page->out, "  no one figure\n");
}

static void write_partings(const Page *page) {
    const WscExplanation *explanation = page->explanation;
    if (explanation->partings->len == 0) {
        g_string_append(page->out, "  the plan is the one for the stated figures\n");
        return;
    }
    double cost = explanation->stated_plan_cost;
    g_string_append_printf(
        page->out, "  the plan for the stated figures would now cost %s, %s more\n",
        wsc_rounded(cost).text,
        wsc_approximate(fmax(0, cost - explanation->question.solution->expected_cost)).text);
    for (size_t i = 0; i < explanation->partings->len; i++) {
        const WscParting *parting = &g_array_index(explanation->partings, WscParting, i);
        say(page, "  %s%s → %s in place of %s", *parting->path ? "after " : "first", parting->path,
            choice_name(page, parting->learned), choice_name(page, parting->stated));
        end_line(page);
    }
}

static void write_changes(const Page *page) {
    const GArray *surprises = page->explanation->surprises;
    heading(page, "What experience has changed");
    write_partings(page);
    for (size_t i = 0; i < MIN(surprises->len, MOST_ROWS); i++) {
        const WscFigure *figure = &g_array_index(surprises, WscFigure, i);
        g_autofree char *label = wsc_figure_label(figure);
        say(page, "  %s, %s: stated %s, learned %s", choice_name(page, figure->service), label,
            wsc_figure_text(figure->kind, figure->stated).text,
            wsc_figure_text(figure->kind, figure->value).text);
        end_line(page);
    }
    count_the_rest(page, surprises);
}

void wsc_explanation_text(const WscExplanation *explanation, GString *out) {
    g_autofree int *numbers = g_new0(int, explanation->steps->len);
    Page page = {explanation, explanation->question.solution->plan, numbers, out};
    number_steps(&page, 0, &(int){0});
    write_summary(&page);
    heading(&page, "The plan  [expected cost from there; the runner-up, and what it would add]");
    g_autoptr(GString) indent = g_string_new("  ");
    g_string_append(out, indent->str);
    write_tree(&page, 0, indent);
    write_unused(&page);
    write_margins(&page);
    if (explanation->has_learned)
        write_changes(&page);
    if (explanation->approximate)
        g_string_append(out, "\nSome of the plans compared are not proved optimal, so the "
                             "differences are estimates.\n");
}

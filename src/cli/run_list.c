#include "cli/run_list.h"

#include "base/text.h"
#include "cli/print.h"

#include <math.h>
#include <string.h>

static double cost_of(const WscCalls *calls) {
    double cost = 0;
    for (size_t i = 0; i < calls->count; i++)
        cost += calls->at[i].cost;
    return cost;
}

/* A line like a result's, for a run that has none yet. */
static void append_unfinished(GString *line, const WscRunRecord *run, const WscCalls *calls) {
    g_string_append(line, "{\"id\":");
    wsc_json_append_string(line, run->id);
    g_string_append_printf(line, ",\"status\":\"%s\",\"cost\":%s,\"steps\":[",
                           wsc_run_record_state(run), wsc_number(cost_of(calls)).text);
    const char *opening = "{\"service\":";
    for (size_t i = 0; i < calls->count; i++) {
        if (calls->at[i].set_aside)
            continue;
        g_string_append(line, opening);
        wsc_json_append_string(line, calls->at[i].service);
        g_string_append(line, ",\"outcome\":");
        wsc_json_append_string(line, calls->at[i].outcome);
        g_string_append_c(line, '}');
        opening = ",{\"service\":";
    }
    g_string_append(line, "],\"state\":{},\"output\":{}}");
}

static void print_json(const CliRunList *list, const WscRunRecord *run, const WscCalls *calls,
                       const WscCalls *intents) {
    g_autoptr(GString) line = g_string_new(run->result);
    if (!run->result)
        append_unfinished(line, run, calls);
    if (list->calls) {
        g_string_truncate(line, line->len - 1);
        g_string_append_printf(line, ",\"inputs\":%s,\"started\":%s,\"updated\":%s,\"calls\":%s",
                               run->inputs, wsc_number(run->started).text,
                               wsc_number(run->updated).text, wsc_json_text(calls->source));
        if (intents->count)
            g_string_append_printf(line, ",\"intent\":%s",
                                   wsc_json_text(json_object_array_get_idx(intents->source, 0)));
        g_string_append_c(line, '}');
    }
    puts(line->str);
}

static void print_row(const CliRunList *list, const WscRunRecord *run, const WscCalls *calls) {
    if (list->shown == 0)
        printf("%-19s  %-11s  %5s  %9s  %s\n", "UPDATED", "STATUS", "CALLS", "COST", "ID");
    size_t count = 0;
    for (size_t i = 0; i < calls->count; i++)
        count += !calls->at[i].settled;
    cli_print_line(stdout, "%s  %-11s  %5zu  %9s  %s", wsc_date(run->updated).text,
                   wsc_run_record_state(run), count, wsc_rounded(cost_of(calls)).text, run->id);
}

static void print_call(const WscCallRecord *call) {
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "cost %s", wsc_rounded(call->cost).text);
    if (!isnan(call->latency))
        g_string_append_printf(facts, ", %.0f ms", 1000 * call->latency);
    if (call->exploring)
        g_string_append(facts, ", exploring");
    if (call->settled)
        g_string_append(facts, ", settled");
    if (call->set_aside)
        g_string_append(facts, ", set aside");
    cli_print_line(stdout, "  %s  %s: %s (%s)", wsc_date(call->at).text, call->service,
                   call->outcome, facts->str);
    if (call->detail)
        cli_print_line(stdout, "%23s%s", "", call->detail);
    if (call->saved && json_object_object_length(call->saved) > 0)
        cli_print_line(stdout, "%23ssaved %s", "", wsc_json_text(call->saved));
}

static void print_calls(const CliRunList *list, const WscRunRecord *run, const WscCalls *calls,
                        const WscCalls *intents) {
    if (list->shown > 0)
        putchar('\n');
    cli_print_line(stdout, "%s: %s, cost %s", run->id, wsc_run_record_state(run),
                   wsc_rounded(cost_of(calls)).text);
    cli_print_line(stdout, "  inputs %s", run->inputs);
    for (size_t i = 0; i < calls->count; i++)
        print_call(&calls->at[i]);
    if (intents->count)
        cli_print_line(stdout, "  %s  %s: may have been sent, and has no outcome",
                       wsc_date(intents->at[0].at).text, intents->at[0].service);

    g_autoptr(json_object) result = NULL;
    if (!run->result || !wsc_json_read_back(run->result, strlen(run->result), &result))
        return;
    json_object *error = json_object_object_get(result, "error");
    if (error)
        cli_print_line(stdout, "  error %s", wsc_json_plain_text(error));
    else
        cli_print_line(stdout, "  output %s",
                       wsc_json_text(json_object_object_get(result, "output")));
}

bool cli_show_run(void *data, const WscRunRecord *run, WscDiags *diags) {
    CliRunList *list = data;
    if (list->json && !list->calls && run->result) {
        puts(run->result);
    } else {
        g_autoptr(WscCalls) calls = wsc_calls_parse(run->calls, diags);
        g_autoptr(WscCalls) intents = wsc_calls_parse(run->intent, diags);
        if (!calls || !intents)
            return false;
        if (list->json)
            print_json(list, run, calls, intents);
        else if (list->calls)
            print_calls(list, run, calls, intents);
        else
            print_row(list, run, calls);
    }
    list->shown++;
    return !ferror(stdout);
}

/* wsc learn: experience from past calls, and from the truth about a stored run. */
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/subcommands.h"
#include "learn/past_calls.h"
#include "learn/row_fields.h"

#include <string.h>

static const CliOption OPTIONS[] = {
    {"run", 0, CLI_TEXT, "ID", "the stored run that --truth is about", 0, 0},
    {"truth", 0, CLI_TEXT, "NAME=VALUE", "what a hidden variable was at its end; repeatable", 0, 0},
    {0},
};

static const char *calls_word(size_t count) {
    return count == 1 ? "call" : "calls";
}

/* The file is read before a store is made, so that a bad one leaves nothing behind. */
static bool learn_from_file(CliSetup *setup, CliCall *call) {
    g_autoptr(GString) lessons = g_string_new(NULL);
    size_t count = 0;
    g_autoptr(WscExperience) none = wsc_experience_new(setup->scenario);
    g_autoptr(WscAdvisor) models = wsc_advisor_new(setup->scenario, none, &setup->settings);
    if (!wsc_past_calls_read(models, setup->scenario, call->operands[1], lessons, &count,
                             call->diags))
        return wsc_note(call->diags, WSC_NOWHERE, "nothing was learned");
    if (count == 0)
        return wsc_error(call->diags, (WscPlace){call->operands[1], 0, 0}, "there are no calls");
    if (!cli_setup_advisor(setup, call, CLI_STORE_CREATE) ||
        !wsc_memory_teach(setup->memory, lessons->str, call->diags))
        return false;
    cli_print_line(stdout, "learned from %zu %s", count, calls_word(count));
    return true;
}

static bool read_truth(const WscScenario *scenario, CliCall *call, int32_t *truth) {
    for (int v = 0; v < scenario->variable_count; v++)
        truth[v] = WSC_NONE;
    const char *given = NULL;
    for (size_t i = 0; (given = cli_nth_text(call, "truth", i)); i++) {
        g_auto(GStrv) parts = g_strsplit(given, "=", 2);
        if (g_strv_length(parts) != 2)
            return wsc_error(call->diags, WSC_NOWHERE, "--truth '%s' is not NAME=VALUE", given);
        int variable = wsc_scenario_variable(scenario, parts[0]);
        if (variable < scenario->visible_count)
            return wsc_error(call->diags, WSC_NOWHERE, "the scenario has no hidden variable '%s'",
                             parts[0]);
        if (truth[variable] != WSC_NONE)
            return wsc_error(call->diags, WSC_NOWHERE, "--truth gives '%s' twice", parts[0]);
        truth[variable] =
            wsc_find_value(&scenario->variables[variable], parts[1], WSC_NOWHERE, call->diags);
        if (truth[variable] == WSC_NONE)
            return false;
    }
    return true;
}

typedef struct {
    CliSetup *setup;
    const int32_t *truth;
    char *mention; /* how a lesson names the run */
    bool found, told_before;
    GString *lessons;
    int taught;
} Report;

static bool read_steps(const WscScenario *scenario, const char *text, GArray *steps,
                       WscDiags *diags) {
    g_autoptr(WscCalls) calls = wsc_calls_parse(text, diags);
    for (size_t i = 0; calls && i < calls->count; i++) {
        if (calls->at[i].set_aside)
            continue;
        WscStep step = {.service =
                            wsc_find_service(scenario, calls->at[i].service, WSC_NOWHERE, diags)};
        if (step.service == WSC_NONE)
            return false;
        step.outcome = wsc_find_outcome(&scenario->services[step.service], calls->at[i].outcome,
                                        WSC_NOWHERE, diags);
        if (step.outcome == WSC_NONE)
            return false;
        g_array_append_val(steps, step);
    }
    return calls != NULL;
}

static bool study_run(void *data, const WscRunRecord *record, WscDiags *diags) {
    Report *report = data;
    const WscScenario *scenario = report->setup->scenario;
    report->found = true;
    if (!record->status)
        return wsc_error(diags, WSC_NOWHERE, "run '%s' has not ended", record->id);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(WscStep));
    g_autoptr(json_object) given = NULL;
    if (!wsc_json_read_back(record->inputs, strlen(record->inputs), &given))
        return wsc_fail(diags, "the inputs of run '%s' are damaged", record->id);
    g_autoptr(json_object) inputs =
        wsc_inputs_for_odds(scenario, given, WSC_INPUTS_TYPED, WSC_NOWHERE, diags);
    g_autoptr(WscProblem) problem =
        inputs ? wsc_advisor_problem(report->setup->advisor, inputs, diags) : NULL;
    if (!problem || !read_steps(scenario, record->calls, steps, diags))
        return false;
    g_autoptr(WscOdds) odds = wsc_advisor_odds(report->setup->advisor, problem->model);
    WscPastRun run = {problem->model, problem->contexts, odds, (const WscStep *)(void *)steps->data,
                      (int)steps->len};
    report->taught = wsc_truth_lessons(&run, record->id, report->truth, report->lessons);
    return true;
}

static bool look_for_mention(void *data, const char *lessons, G_GNUC_UNUSED WscDiags *diags) {
    Report *report = data;
    report->told_before |= strstr(lessons, report->mention) != NULL;
    return true;
}

static bool learn_from_truth(CliSetup *setup, CliCall *call) {
    g_autofree int32_t *truth = g_new(int32_t, setup->scenario->variable_count);
    if (!read_truth(setup->scenario, call, truth) ||
        !cli_setup_advisor(setup, call, CLI_STORE_UPDATE))
        return false;
    const char *id = cli_text(call, "run");
    g_autoptr(GString) lessons = g_string_new(NULL);
    g_autofree char *mention = wsc_lesson_mention(id);
    Report report = {setup, truth, mention, false, false, lessons, 0};
    if (!wsc_store_visit_runs(setup->store, &(WscRunFilter){.id = id}, study_run, &report,
                              call->diags) ||
        wsc_diags_errors(call->diags) > 0 ||
        !wsc_store_history(setup->store, look_for_mention, &report, call->diags))
        return false;
    if (!report.found)
        return wsc_error(call->diags, WSC_NOWHERE, "%s has no run '%s'",
                         wsc_store_name(setup->store), id);
    if (report.told_before)
        return wsc_warn(call->diags, WSC_NOWHERE,
                        "the truth about run '%s' was told before, and counts once", id);
    if (report.taught > 0 && !wsc_memory_teach(setup->memory, lessons->str, call->diags))
        return false;
    cli_print_line(stdout, "learned from %d %s", report.taught, calls_word((size_t)report.taught));
    return true;
}

static int run(CliCall *call) {
    bool has_file = call->operand_count == 2;
    if (cli_given(call, "run") == has_file || cli_given(call, "truth") == has_file) {
        wsc_error(call->diags, WSC_NOWHERE, "give either a file of calls, or --run and --truth");
        return CLI_BAD_INPUT;
    }
    g_autoptr(CliSetup) setup = cli_setup_scenario(call);
    if (setup && has_file)
        learn_from_file(setup, call);
    else if (setup)
        learn_from_truth(setup, call);
    return CLI_DONE;
}

const CliCommand cli_learn_command = {
    .name = "wsc learn",
    .operands = "SCENARIO [FILE|-]",
    .fewest_operands = 1,
    .most_operands = 2,
    .summary = "Learn from past calls in CSV or JSON Lines, or from the truth about a run.",
    .examples = "wsc learn geocoding.yaml calls.csv\n"
                "wsc learn cascade.yaml --run ticket-17 --truth answer=bad",
    .options = {OPTIONS, cli_store_options, cli_learning_options},
    .run = run,
};

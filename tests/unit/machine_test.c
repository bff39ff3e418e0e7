/* The run machine, driven by hand, with the advisor and the experience behind it. */
#include "../support/unit.h"
#include "learn/figures.h"
#include "run/machine.h"
#include "scenario/inputs.h"

#include <math.h>
#include <string.h>

typedef struct {
    WscDiags *diags;
    WscScenario *scenario;
    WscExperience *experience;
    WscAdvisorSettings settings;
    WscAdvisor *advisor;
    json_object *inputs;
    GString *log, *trace;
    int max_calls;
    double now;
} Desk;

static void give_inputs(Desk *desk, const char *text) {
    g_autoptr(json_object) given = json_tokener_parse(text);
    json_object_put(desk->inputs);
    desk->inputs =
        wsc_inputs_resolve(desk->scenario, given, WSC_INPUTS_TYPED, WSC_NOWHERE, desk->diags);
}

static void new_advisor(Desk *desk) {
    wsc_advisor_free(desk->advisor);
    desk->advisor = wsc_advisor_new(desk->scenario, desk->experience, &desk->settings);
}

/* source is a scenario's text, or the name of one in tests/scenarios. */
static Desk *desk_new(const char *source, WscLearner learner) {
    Desk *desk = g_new0(Desk, 1);
    desk->diags = wsc_diags_new();
    g_autofree char *relative = g_strconcat("tests/scenarios/", source, NULL);
    g_autofree char *path = unit_source_path(relative);
    desk->scenario = strchr(source, '\n')
                         ? wsc_scenario_parse(source, strlen(source), "test.yaml", desk->diags)
                         : wsc_scenario_load(path, desk->diags);
    REQUIRE(desk->scenario);
    desk->experience = wsc_experience_new(desk->scenario);
    desk->settings = (WscAdvisorSettings){.learner = learner, .sarsa = WSC_SARSA_DEFAULTS};
    desk->log = g_string_new(NULL);
    desk->trace = g_string_new(NULL);
    desk->max_calls = WSC_DEFAULT_MAX_CALLS;
    new_advisor(desk);
    give_inputs(desk, "{}");
    return desk;
}

static void desk_free(Desk *desk) {
    g_string_free(desk->trace, TRUE);
    g_string_free(desk->log, TRUE);
    json_object_put(desk->inputs);
    wsc_advisor_free(desk->advisor);
    wsc_experience_free(desk->experience);
    wsc_scenario_free(desk->scenario);
    wsc_diags_free(desk->diags);
    g_free(desk);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

/* answers is "service=outcome ..."; any other service gives its first outcome. */
static int answer_of(const WscService *service, const char *answers) {
    g_autofree char *prefix = g_strconcat(service->name, "=", NULL);
    g_auto(GStrv) pairs = g_strsplit(answers, " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        if (g_str_has_prefix(*pair, prefix))
            return wsc_service_outcome(service, *pair + strlen(prefix));
    }
    return 0;
}

/* The calls in words, with * after one that explores, and then the ending. */
static const char *drive(Desk *desk, WscRun *run, const char *answers) {
    g_string_truncate(desk->trace, 0);
    WscMove move = {0};
    while (wsc_run_next(run, desk->now, &move, desk->diags) && move.service != WSC_NONE) {
        const WscService *service = &desk->scenario->services[move.service];
        g_string_append_printf(desk->trace, "%s%s%s ", move.winding_down ? "| " : "", service->name,
                               move.exploring ? "*" : "");
        WscCallResult result = {move.service, answer_of(service, answers), NAN, NAN,
                                .at = desk->now};
        wsc_run_tell(run, &result, desk->log);
    }
    wsc_run_finish(run, desk->log);
    return g_string_append(desk->trace, wsc_ending_name(move.ending))->str;
}

static WscRun *new_run(Desk *desk) {
    WscRun *run = wsc_run_new(desk->advisor, desk->inputs, desk->max_calls, desk->diags);
    REQUIRE(run);
    return run;
}

static const char *play(Desk *desk, const char *answers) {
    g_autoptr(WscRun) run = new_run(desk);
    return drive(desk, run, answers);
}

/* How many of the runs have that text in their trace. */
static int play_many(Desk *desk, int runs, const char *answers, const char *text) {
    int count = 0;
    for (int i = 0; i < runs; i++)
        count += strstr(play(desk, answers), text) != NULL;
    return count;
}

static WscFigure figure(const Desk *desk, int service, const char *context, guint index) {
    g_autoptr(WscModel) model = wsc_model_new(desk->scenario, desk->inputs, desk->diags);
    g_autoptr(GArray) figures =
        wsc_service_figures(desk->experience, desk->settings.learner, model, service, context);
    return g_array_index(figures, WscFigure, index);
}

static WscPlan *whole_plan(Desk *desk) {
    g_autoptr(WscModel) model = wsc_model_new(desk->scenario, desk->inputs, desk->diags);
    WscSolution solution = {0};
    CU_ASSERT(wsc_advisor_plan(desk->advisor, model, &solution, desk->diags));
    REQUIRE(solution.plan);
    return solution.plan;
}

/* Freezes the plan that an export would hold. */
static void freeze(Desk *desk) {
    g_autoptr(WscPlan) plan = whole_plan(desk);
    desk->settings.frozen = plan;
    new_advisor(desk);
}

#define WATERFALL(more)                                                                            \
    "variables: {found: [no, yes]}\ngoal: found\ngive_up: 30\n"                                    \
    "defaults:\n  request: {url: 'http://127.0.0.1/'}\n"                                           \
    "  outcomes: {hit: {match: body.hit, set: {found: yes}}, miss: }\n"                            \
    "services:\n" more
#define TWO_PROVIDERS                                                                              \
    WATERFALL("  a: {cost: 2, outcomes: {hit: {p: 0.8}}}\n"                                        \
              "  b: {cost: 8, outcomes: {hit: {p: 0.8}}}\n")

static void doshi_example_2(void) {
    g_autoptr(Desk) desk =
        desk_new("variables: {stock: [unknown, yes, no]}\ngoal: stock\ngive_up: 9\n"
                 "services:\n  check:\n    request: {url: 'http://127.0.0.1/'}\n"
                 "    outcomes:\n      yes: {match: body.a, set: {stock: yes}}\n"
                 "      no: {match: body.b, set: {stock: no}}\n      unknown:\n",
                 WSC_LEARN_COUNTER);
    ASSERT_NEAR(figure(desk, 0, "", 0).value, 1.0 / 3, 1e-12);
    ASSERT_TEXT(play(desk, "check=yes"), "check goal");
    ASSERT_NEAR(figure(desk, 0, "", 0).value, 2.0 / 3, 1e-12);
    ASSERT_NEAR(figure(desk, 0, "", 1).value, 1.0 / 6, 1e-12);
    ASSERT_NEAR(figure(desk, 0, "", 2).value, 1.0 / 6, 1e-12);
    ASSERT_NEAR(figure(desk, 0, "", 0).experience, 2, 1e-12);
}

static void doshi_figure_4(void) {
    for (WscLearner learner = WSC_LEARN_ADAPTIVE; learner <= WSC_LEARN_OFF; learner++) {
        g_autoptr(Desk) first = desk_new("manufacturer.yaml", learner);
        g_autoptr(Desk) second = desk_new("manufacturer.yaml", learner);
        ASSERT_TEXT(play(first, "check_inventory=yes"), "check_inventory assemble ship goal");
        ASSERT_TEXT(play(second, "check_inventory=no check_preferred=yes"),
                    "check_inventory check_preferred assemble ship goal");
    }
}

static void the_next_run_plans_with_the_counter(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_COUNTER);
    /* a is worth asking first while 2 / p(a) < 8 / p(b): 8 / (10 + n) against (8 + n) / (10 + n).
     */
    CU_ASSERT_EQUAL(play_many(desk, 24, "a=miss", "a b goal"), 24);
    play(desk, "a=miss");
    CU_ASSERT_EQUAL(play_many(desk, 50, "a=hit", "a "), 0);
}

static void off_learns_nothing(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_OFF);
    CU_ASSERT_EQUAL(play_many(desk, 50, "a=miss", "a b goal"), 50);
    ASSERT_TEXT(desk->log->str, "");
}

static void a_bad_input_teaches_nothing(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_ADAPTIVE);
    g_autoptr(WscRun) run = new_run(desk);
    wsc_run_tell(
        run, &(WscCallResult){0, desk->scenario->services[0].error, NAN, NAN, .input_fault = true},
        desk->log);
    ASSERT_TEXT(desk->log->str, "");
    ASSERT_TEXT(drive(desk, run, ""), "b goal");
}

static void replay_goes_on_without_learning_again(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_COUNTER);
    g_autoptr(WscRun) run = new_run(desk);
    g_autoptr(json_object) saved = json_tokener_parse("{\"lot\": 7}");
    WscStep miss = {0, 1, 2.5, false};
    CU_ASSERT(wsc_run_replay(run, &miss, saved));
    CU_ASSERT(!wsc_run_replay(run, &miss, NULL));
    ASSERT_TEXT(drive(desk, run, ""), "b goal");
    ASSERT_NEAR(wsc_run_cost(run), 10.5, 1e-12);
    ASSERT_TEXT(wsc_json_text(wsc_run_saved(run)), "{\"lot\":7}");
    ASSERT_NEAR(wsc_service_calls(desk->experience, "a"), 0, 0);
}

static void a_frozen_plan_is_followed_while_experience_grows(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_ADAPTIVE);
    freeze(desk);
    CU_ASSERT_EQUAL(play_many(desk, 100, "a=error", "a b goal"), 100);
    ASSERT_NEAR(wsc_service_calls(desk->experience, "a"), 100, 0);
}

static void a_long_run_winds_down_and_cleans_up(void) {
    g_autoptr(Desk) desk = desk_new(
        "variables: {held: [no, yes], done: [no, yes]}\ngoal: done\ngive_up: {held: 500, else: "
        "100}\n"
        "services:\n  hold: {set: {held: yes}}\n  release: {when: held, cost: 1, set: {held: no}}\n"
        "  poll:\n    when: held\n    cost: 1\n    calls: unlimited\n"
        "    request: {url: 'http://127.0.0.1/'}\n"
        "    outcomes: {ready: {match: body.ready, set: {done: yes}}, wait: }\n",
        WSC_LEARN_OFF);
    desk->max_calls = 3;
    ASSERT_TEXT(play(desk, "poll=wait"),
                "hold poll poll | poll poll poll poll poll poll poll poll poll release gave_up");
}

static void an_outage_does_not_teach_giving_up(void) {
    for (WscLearner learner = WSC_LEARN_ADAPTIVE; learner < WSC_LEARN_OFF; learner++) {
        g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, learner);
        play_many(desk, 500, "a=error b=error", "");
        const char *trace = play(desk, "a=error b=error");
        CU_ASSERT(strchr(trace, 'b') && trace[0] != 'g');
        CU_ASSERT_EQUAL(play_many(desk, 20, "", "goal"), 20);
    }
}

static void an_outage_does_not_teach_skipping_a_clean_up(void) {
    g_autoptr(Desk) desk = desk_new("compensation.yaml", WSC_LEARN_ADAPTIVE);
    for (int i = 0; i < 20; i++) {
        play_many(desk, 3, "", "");
        ASSERT_CONTAINS(play(desk, "book_truck=full release=error"), "release");
    }
    CU_ASSERT(wsc_service_is_down(desk->experience, "release"));
}

static void an_export_keeps_trying_too(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_COUNTER);
    play_many(desk, 100, "a=miss b=error", "");
    play_many(desk, 100, "a=hit b=error", "");
    freeze(desk);
    ASSERT_TEXT(play(desk, "a=miss"), "a b goal");
}

static void adaptive_steps_around_an_outage_and_returns(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_ADAPTIVE);
    play_many(desk, 100, "", "");
    CU_ASSERT_EQUAL(play_many(desk, 3, "a=error", "a b goal"), 3);
    ASSERT_TEXT(play(desk, "a=error"), "b goal");
    int probes = play_many(desk, 100, "a=error", "a* b goal");
    CU_ASSERT(probes >= 5 && probes <= 12);
    ASSERT_NEAR(wsc_service_calls(desk->experience, "a"), 103 + probes, 0);
    CU_ASSERT(figure(desk, 0, "", 2).value > 0.95);
    play_many(desk, 25, "", "");
    ASSERT_TEXT(play(desk, ""), "a goal");
}

static void a_probe_is_also_due_after_a_while(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_ADAPTIVE);
    play_many(desk, 200, "a=error", "");
    desk->now += 3600;
    ASSERT_TEXT(play(desk, ""), "a* goal");
}

static void a_free_service_that_is_down_is_skipped(void) {
    g_autoptr(Desk) desk =
        desk_new(WATERFALL("  a: {cost: 0}\n  b: {cost: 1}\n"), WSC_LEARN_ADAPTIVE);
    play_many(desk, 20, "a=error", "");
    CU_ASSERT(play_many(desk, 50, "a=error", "a b") + play_many(desk, 50, "a=error", "a* b") < 15);
}

static void exploring_is_marked_and_can_be_barred(void) {
    g_autoptr(Desk) open =
        desk_new(WATERFALL("  a: {cost: 2}\n  b: {cost: 2.5}\n"), WSC_LEARN_ADAPTIVE);
    g_autoptr(Desk) barred = desk_new(
        WATERFALL("  a: {cost: 2}\n  b: {cost: 2.5, explore: false}\n"), WSC_LEARN_ADAPTIVE);
    int explored = 0;
    for (int i = 0; i < 300; i++) {
        const char *answers = i % 3 == 2 ? "a=miss b=miss" : "a=hit b=miss";
        explored +=
            i < 40 && strstr(play(open, i % 2 ? "a=miss b=hit" : "a=hit b=miss"), "*") != NULL;
        CU_ASSERT_EQUAL(play(barred, answers)[0], 'a');
    }
    CU_ASSERT(explored > 0);
}

static void adaptive_forgets_what_a_change_outdates(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_ADAPTIVE);
    for (int i = 0; i < 200; i++) {
        play_many(desk, 4, "", "");
        play(desk, "a=miss");
    }
    ASSERT_NEAR(figure(desk, 0, "", 0).value, 0.8, 0.01);
    play_many(desk, 20, "a=miss", "");
    CU_ASSERT(figure(desk, 0, "", 0).value < 0.25);
    desk->settings.learner = WSC_LEARN_COUNTER;
    CU_ASSERT(figure(desk, 0, "", 0).value > 0.75);
}

static void a_rare_context_borrows(void) {
    g_autoptr(Desk) desk = desk_new(
        "inputs: {country: {default: NO}}\n" WATERFALL("  a: {learn_by: [input.country]}\n"),
        WSC_LEARN_COUNTER);
    play_many(desk, 99, "a=hit", "");
    give_inputs(desk, "{\"country\": \"SE\"}");
    play_many(desk, 2, "a=miss", "");
    ASSERT_NEAR(figure(desk, 0, "country=DK", 0).value, 99.5 / 102, 1e-12);
    ASSERT_NEAR(figure(desk, 0, "country=SE", 0).value, 8 * 0.995 / 10, 1e-12);
    CU_ASSERT(figure(desk, 0, "country=NO", 0).value > 0.97);
}

static void contexts_that_prove_alike_borrow_more(void) {
    g_autoptr(Desk) desk =
        desk_new("inputs: {shop: {default: 0}}\n" WATERFALL("  a: {learn_by: [input.shop]}\n"),
                 WSC_LEARN_COUNTER);
    for (int shop = 0; shop < 50; shop++) {
        g_autofree char *inputs = g_strdup_printf("{\"shop\": %d}", shop);
        give_inputs(desk, inputs);
        play_many(desk, 10, "a=hit", "");
        play_many(desk, 10, "a=miss", "");
    }
    ASSERT_NEAR(figure(desk, 0, "shop=new", 0).experience, 400, 1e-9);
}

static void a_snapshot_and_the_log_give_the_same_experience(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_SARSA);
    for (int i = 0; i < 30; i++)
        play(desk, i % 3 ? "a=miss" : "a=error b=miss");
    g_autofree char *live = wsc_experience_snapshot(desk->experience);
    g_autoptr(WscExperience) copy = wsc_experience_new(desk->scenario);
    CU_ASSERT(wsc_experience_absorb(copy, desk->log->str, desk->log->len, desk->diags));
    g_autofree char *folded = wsc_experience_snapshot(copy);
    ASSERT_TEXT(folded, live);
    CU_ASSERT(wsc_experience_restore(copy, live, strlen(live), desk->diags));
    g_autofree char *restored = wsc_experience_snapshot(copy);
    CU_ASSERT_EQUAL(strlen(restored), strlen(live));

    WscFigure before = figure(desk, 0, "", 0);
    wsc_experience_assign(desk->experience, copy);
    ASSERT_NEAR(figure(desk, 0, "", 0).value, before.value, 0);
}

static void experience_survives_edits(void) {
    g_autoptr(Desk) old = desk_new(TWO_PROVIDERS, WSC_LEARN_COUNTER);
    play_many(old, 10, "a=miss", "");
    g_autoptr(Desk) edited = desk_new(
        WATERFALL(
            "  c: {cost: 1}\n  a: {cost: 3, outcomes: {hit: {p: 0.6}, maybe: {match: body.m}}}\n"),
        WSC_LEARN_COUNTER);
    CU_ASSERT(
        wsc_experience_absorb(edited->experience, old->log->str, old->log->len, edited->diags));
    ASSERT_NEAR(figure(edited, 1, "", 0).value, 0.3, 1e-12);
    g_autofree char *snapshot = wsc_experience_snapshot(edited->experience);
    CU_ASSERT(wsc_experience_restore(old->experience, snapshot, strlen(snapshot), old->diags));
    ASSERT_NEAR(wsc_service_calls(old->experience, "b"), 10, 0);
}

static void damaged_or_newer_experience_is_refused(void) {
    static const char *const texts[][2] = {
        {"{\"v\":2,\"kind\":\"call\"}", "newer version"},
        {"{\"v\":1,\"kind\":\"call\"}", "damaged"},
        {"{\"v\":1,\"kind\":\"told\",\"service\":\"a\"}", "damaged"},
        {"{\"v\":1,\"records\":[[\"a\",1,0,0,0,0,0,[0,\"\"]]],\"values\":[]}", "damaged"},
        {"[1]", "damaged"},
    };
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_COUNTER);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = texts[i][0];
        CU_ASSERT(!wsc_experience_absorb(desk->experience, text, strlen(text), desk->diags));
        CU_ASSERT(!wsc_experience_restore(desk->experience, text, strlen(text), desk->diags));
        g_autofree char *message = wsc_diags_summary(desk->diags);
        ASSERT_CONTAINS(message, texts[i][1]);
        wsc_diags_clear(desk->diags);
    }
}

static void a_run_outlives_the_cache_of_models(void) {
    g_autoptr(Desk) desk =
        desk_new("inputs: {price: {default: 1}}\n" WATERFALL("  a: {cost: input.price / 100}\n"),
                 WSC_LEARN_ADAPTIVE);
    g_autoptr(WscRun) run = new_run(desk);
    for (int price = 2; price < 600; price++) {
        g_autofree char *inputs = g_strdup_printf("{\"price\": %d}", price);
        give_inputs(desk, inputs);
        play(desk, "");
    }
    ASSERT_TEXT(drive(desk, run, ""), "a goal");
    ASSERT_NEAR(wsc_run_cost(run), 0.01, 1e-12);
}

static double sarsa_change(const Desk *desk, int line) {
    const char *at = strstr(desk->log->str, "\"amount\":");
    for (; at && line > 0; line--)
        at = strstr(at + 1, "\"amount\":");
    return at ? g_ascii_strtod(at + strlen("\"amount\":"), NULL) : NAN;
}

static void sarsa_follows_equations_4_and_5(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_SARSA);
    desk->settings.sarsa = (WscSarsaSettings){0.6, 0.9, 0.5, 0, 0, 10, true};
    new_advisor(desk);
    ASSERT_TEXT(play(desk, "a=miss b=miss"), "a b gave_up");
    double first_delta = 2, second_delta = 8 + 0.9 * 30;
    ASSERT_NEAR(sarsa_change(desk, 0), 0.6 * (first_delta + 0.9 * 0.5 * second_delta), 1e-12);
    ASSERT_NEAR(sarsa_change(desk, 1), 0.6 * second_delta, 1e-12);
}

static void sarsa_exports_its_greedy_policy(void) {
    g_autoptr(Desk) desk = desk_new(TWO_PROVIDERS, WSC_LEARN_SARSA);
    desk->settings.sarsa.epsilon = 0.3;
    new_advisor(desk);
    play_many(desk, 500, "a=miss", "");
    freeze(desk);
    ASSERT_TEXT(play(desk, ""), "b goal");
}

static void sarsa_takes_no_unsafe_call_by_chance(void) {
    g_autoptr(Desk) desk = desk_new(WATERFALL("  a: {cost: 1}\n  b: {cost: 9, effects: unsafe}\n"
                                              "  c: {cost: 9, explore: false}\n  d: {cost: 9}\n"),
                                    WSC_LEARN_SARSA);
    desk->settings.sarsa.epsilon = 0.6;
    new_advisor(desk);
    CU_ASSERT(play_many(desk, 200, "", "d*") > 20);
    ASSERT_NEAR(wsc_service_calls(desk->experience, "b"), 0, 0);
    ASSERT_NEAR(wsc_service_calls(desk->experience, "c"), 0, 0);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(doshi_example_2),
    UNIT_TEST(doshi_figure_4),
    UNIT_TEST(the_next_run_plans_with_the_counter),
    UNIT_TEST(off_learns_nothing),
    UNIT_TEST(a_bad_input_teaches_nothing),
    UNIT_TEST(replay_goes_on_without_learning_again),
    UNIT_TEST(a_frozen_plan_is_followed_while_experience_grows),
    UNIT_TEST(a_long_run_winds_down_and_cleans_up),
    UNIT_TEST(an_outage_does_not_teach_giving_up),
    UNIT_TEST(an_outage_does_not_teach_skipping_a_clean_up),
    UNIT_TEST(an_export_keeps_trying_too),
    UNIT_TEST(adaptive_steps_around_an_outage_and_returns),
    UNIT_TEST(a_probe_is_also_due_after_a_while),
    UNIT_TEST(a_free_service_that_is_down_is_skipped),
    UNIT_TEST(exploring_is_marked_and_can_be_barred),
    UNIT_TEST(adaptive_forgets_what_a_change_outdates),
    UNIT_TEST(a_rare_context_borrows),
    UNIT_TEST(contexts_that_prove_alike_borrow_more),
    UNIT_TEST(a_snapshot_and_the_log_give_the_same_experience),
    UNIT_TEST(experience_survives_edits),
    UNIT_TEST(damaged_or_newer_experience_is_refused),
    UNIT_TEST(a_run_outlives_the_cache_of_models),
    UNIT_TEST(sarsa_follows_equations_4_and_5),
    UNIT_TEST(sarsa_exports_its_greedy_policy),
    UNIT_TEST(sarsa_takes_no_unsafe_call_by_chance),
    {0},
};

/* What the loader makes of valid files. tests/cases/diagnostics.t has the invalid ones. */
#include "../support/unit.h"

#include "scenario/inputs.h"
#include "scenario/world.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define HEAD                                                                                       \
    "variables: {done: [no, yes], tier: [low, mid, top], n: 2..5}\ngoal: done\ngive_up: 9\n"
#define URL "url: 'http://h/'"

static WscScenario *parse(const char *text) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscScenario *scenario = wsc_scenario_parse(text, strlen(text), "dir/my.job.yaml", diags);
    g_autofree char *errors = wsc_diags_summary(diags);
    ASSERT_TEXT(errors, "");
    REQUIRE(scenario);
    return scenario;
}

static const WscService *service(const WscScenario *scenario, const char *name) {
    int number = wsc_scenario_service(scenario, name);
    REQUIRE(number != WSC_NONE);
    return &scenario->services[number];
}

static void assert_outcomes(const WscService *loaded, const char *expected) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < loaded->outcome_count; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "", loaded->outcomes[i].name);
    ASSERT_TEXT(names->str, expected);
}

static void assert_json(const WscJsonTemplate *template, const char *expected) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(json_object) value = NULL;
    CU_ASSERT(wsc_json_template_fill(template, &(WscScope){0}, true, &value, diags));
    ASSERT_TEXT(wsc_json_text(value), expected);
}

static void unstated_keys_have_their_defaults(void) {
    g_autoptr(WscScenario) scenario =
        parse(HEAD "services: {get: {request: {" URL "}}, local: ~, odds: {request: {" URL
                   "}, outcomes: {a: {p: 30%}, b: null}}}\n---\n");
    ASSERT_TEXT(scenario->name, "my.job");
    CU_ASSERT(scenario->horizon == WSC_UNLIMITED && !scenario->output);
    const WscService *get = service(scenario, "get");
    CU_ASSERT(get->calls == 1 && get->retries == 2 && get->explore && !get->again);
    CU_ASSERT(get->timeout == 30 && get->backoff == 0.2 && get->cost.case_count == 0);
    CU_ASSERT(get->experience == 1 && get->availability_experience == 20);
    CU_ASSERT(service(scenario, "odds")->experience == 10);
    assert_outcomes(get, "ok error");
    assert_outcomes(service(scenario, "local"), "ok");
}

static void values_are_compared_as_they_are_listed(void) {
    g_autoptr(WscScenario) scenario =
        parse("variables: {v: [new, out-of-stock, +47, 2-day]}\ngive_up: 9\nservices: {}\n"
              "goal: v == out-of-stock or v in [+47, 2-day]");
    for (int32_t value = 0; value < 4; value++)
        CU_ASSERT(wsc_expr_holds(scenario->goal, &(WscScope){.values = &value}) == (value > 0));
}

static void effects_follow_the_request(void) {
    static const struct {
        const char *request, *method;
        WscEffects effects;
    } cases[] = {
        {"", "GET", WSC_NO_EFFECTS},
        {"method: head", "HEAD", WSC_NO_EFFECTS},
        {"json: {}", "POST", WSC_UNSAFE},
        {"method: PATCH", "PATCH", WSC_UNSAFE},
        {"method: DELETE", "DELETE", WSC_IDEMPOTENT},
        {"form: {}, idempotency_key: Key", "POST", WSC_IDEMPOTENT},
        {"soap: {wsdl: a.wsdl, operation: b}", "POST", WSC_UNSAFE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf(HEAD "services: {a: {request: {" URL ", %s}}}", cases[i].request);
        g_autoptr(WscScenario) scenario = parse(text);
        ASSERT_TEXT(scenario->services->request->method, cases[i].method);
        CU_ASSERT_EQUAL(scenario->services->effects, cases[i].effects);
        CU_ASSERT_EQUAL(scenario->services->in_doubt == WSC_NONE,
                        cases[i].effects == WSC_NO_EFFECTS);
    }
}

static void scalars_are_text_except_in_json(void) {
    g_autoptr(WscScenario) scenario = parse(
        HEAD
        "services: {a: {request: {" URL
        ", query: {zip: 01234, x-y: off}, json: [NO, yes, 01234, +47, "
        "19.90, 9007199254740993, 123456789012345678901234, true, 'true', !!str 1, null, ~]}}}\n"
        "output: {n: 1}");
    const WscRequest *request = scenario->services->request;
    assert_json(request->json, "[\"NO\",\"yes\",\"01234\",\"+47\",19.90,9007199254740993,"
                               "123456789012345678901234,true,\"true\",\"1\",null,null]");
    ASSERT_TEXT(request->query.items[0].value->parts[0].text, "01234");
    ASSERT_TEXT(request->query.items[1].name, "x-y");
    assert_json(scenario->output, "{\"n\":\"1\"}");
}

/* For done = no, and each tier with n = 2, 3 and 4 in turn: whether the condition holds. */
static void conditions_are_bound_to_variables(void) {
    static const char *const cases[][2] = {
        {"not done", "111"},
        {"tier == mid", "010"},
        {"'mid' != tier", "101"},
        {"tier in [low, top]", "101"},
        {"tier not in [low]", "011"},
        {"tier in []", "000"},
        {"tier >= mid", "011"},
        {"mid > tier", "100"},
        {"low < tier <= mid", "010"},
        {"n == 3", "010"},
        {"n == 99", "000"},
        {"2 < n and n * 2 < 8", "010"},
        {"count(done, tier == top, n > 2) == 2", "001"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(HEAD "services: {a: {when: \"%s\"}}", cases[i][0]);
        g_autoptr(WscScenario) scenario = parse(text);
        char holds[4] = "";
        for (int k = 0; k < 3; k++) {
            const int32_t values[] = {0, k, k};
            WscScope scope = wsc_scenario_scope(scenario, NULL, values);
            holds[k] = wsc_expr_holds(scenario->services->when, &scope) ? '1' : '0';
        }
        ASSERT_TEXT(holds, cases[i][1]);
    }
}

static void a_variable_may_share_a_name_with_the_reply(void) {
    g_autoptr(WscScenario) scenario = parse(
        "variables: {status: [new, færdig], größe: 0..1}\ngoal: status == færdig\ngive_up: 1\n"
        "services: {a: {request: {" URL "}, match: status == 201, set: {größe: 1}}}");
    CU_ASSERT(scenario->goal->kind == WSC_EXPR_IS && scenario->goal->index == 1);
    CU_ASSERT(wsc_expr_reads(scenario->services->groups->answers->match, "status"));
}

static void amounts_take_every_form(void) {
    g_autoptr(WscScenario) scenario = parse(
        HEAD
        "inputs: {total: {default: 1}, note: }\n"
        "services: {a: {availability: 1/4, cost: {else: 1e3, done: .5, n > 2: 2 * input.total}}}");
    const WscCase *cases = scenario->services->cost.cases;
    CU_ASSERT(cases[0].number == 0.5 && cases[1].value && !cases[2].when &&
              cases[2].number == 1000);
    ASSERT_TEXT(cases[1].when_text, "n > 2");
    CU_ASSERT(scenario->services->availability.cases->number == 0.25);
    CU_ASSERT(scenario->inputs[0].shapes_plan && !scenario->inputs[1].shapes_plan);
}

static void defaults_and_providers_merge_deeply(void) {
    g_autoptr(WscScenario) scenario = parse(
        HEAD
        "defaults:\n"
        "  cost: {done: 1, else: 2}\n"
        "  match: body.ok\n"
        "  request: {headers: {Accept: a, X-A: b}, auth: {bearer: t}, json: {a: {b: 1, c: [1]}}}\n"
        "services:\n"
        "  local: {set: {done: yes}}\n"
        "  family:\n"
        "    request: {" URL ", json: {a: {c: [2], d: null}}}\n"
        "    outcomes: {hit: {match: body.hit, set: {done: yes}}, miss: }\n"
        "    providers:\n"
        "      plain:\n"
        "      other:\n"
        "        cost: {n == 2: 3, else: 4}\n"
        "        request: {headers: {accept: z}, auth: {basic: {user: u}}, form: {}}\n"
        "        outcomes: {late: {match: body.late}, hit: {set: {n: 3}}}\n");
    CU_ASSERT(scenario->service_count == 3 && !service(scenario, "local")->request);
    const WscService *plain = service(scenario, "plain");
    assert_json(plain->request->json, "{\"a\":{\"b\":1,\"c\":[2],\"d\":null}}");
    assert_outcomes(plain, "hit miss error in_doubt");
    CU_ASSERT(plain->request->auth.kind == WSC_BEARER);

    const WscService *other = service(scenario, "other");
    assert_outcomes(other, "hit late miss error in_doubt");
    CU_ASSERT(other->outcomes[0].set_count == 2 && other->cost.case_count == 2);
    CU_ASSERT(other->request->auth.kind == WSC_BASIC && other->request->body_kind == WSC_FORM_BODY);
    CU_ASSERT(other->request->headers.count == 2);
    ASSERT_TEXT(other->request->headers.items[1].name, "accept");
}

static void the_short_form_joins_inherited_outcomes(void) {
    g_autoptr(WscScenario) scenario =
        parse(HEAD "defaults: {request: {" URL
                   "}, outcomes: {gone: {match: status == 404}, error: {again: true}}}\n"
                   "services: {a: {set: {done: yes}}, b: {request: none, outcomes: []}}");
    assert_outcomes(service(scenario, "a"), "gone ok error");
    CU_ASSERT(service(scenario, "a")->again);
    assert_outcomes(service(scenario, "b"), "ok");
}

static void anchors_and_merge_keys_work(void) {
    g_autoptr(WscScenario) scenario = parse(
        HEAD "x-a: &a {calls: 2, retries: 5}\nx-b: &b {calls: 3, delay: 1m, x-note: 1}\n"
             "services: {x-1: {<<: [*a, *b], retries: 6}, two: {calls: 4, <<: *a}, three: *b}");
    const WscService *one = service(scenario, "x-1");
    CU_ASSERT(one->calls == 2 && one->retries == 6 && one->delay == 60);
    CU_ASSERT(service(scenario, "two")->calls == 4 && service(scenario, "three")->calls == 3);
}

static void groups_multiply_out(void) {
    g_autoptr(WscScenario) scenario =
        parse(HEAD "services: {a: {request: {" URL "}, outcomes: [{a: {set: {done: yes}}, b: }, "
                   "{c: {set: {done: yes, n: 4}}, d: , e: }, {error: {cost: 1}}]}}");
    assert_outcomes(scenario->services, "a+c a+d a+e b+c b+d b+e error");
    const WscOutcome *outcomes = scenario->services->outcomes;
    CU_ASSERT(outcomes[0].set_count == 2 && outcomes[0].sets[1].value == 2);
    CU_ASSERT(outcomes[4].set_count == 0 && outcomes[6].answer_count == 1);
}

static void assert_inputs(const char *given, WscInputFlags flags, const char *expected) {
    g_autoptr(WscScenario) scenario =
        parse(HEAD "inputs: {sku: , n: {default: 1}, x: {default: 1.0}, on: {default: false}, "
                   "zip: {type: string, default: 1234}, extra: {type: json, default: null}, "
                   "pin: {type: integer, secret: true, default: null}}\nservices:");
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(json_object) object = NULL;
    CU_ASSERT(wsc_json_parse(given, strlen(given), &object, NULL));
    g_autoptr(json_object) inputs = wsc_inputs_resolve(scenario, object, flags, WSC_NOWHERE, diags);
    g_autofree char *errors = wsc_diags_summary(diags);
    ASSERT_TEXT(inputs ? wsc_json_text(inputs) : errors, expected);
}

static void inputs_are_read_by_their_type(void) {
    assert_inputs("{\"sku\":7}", WSC_INPUTS_TYPED,
                  "{\"sku\":\"7\",\"n\":1,\"x\":1.0,\"on\":false,\"zip\":\"1234\",\"extra\":null,"
                  "\"pin\":null}");
    assert_inputs(
        "{\"n\":\" "
        "3.0\",\"x\":\"19.90\",\"on\":\"TRUE\",\"zip\":\"01\",\"extra\":\"[1]\",\"pin\":\"\"}",
        WSC_INPUTS_TEXT | WSC_INPUTS_PARTIAL,
        "{\"n\":3,\"x\":19.90,\"on\":true,\"zip\":\"01\",\"extra\":[1],\"pin\":null}");
    assert_inputs(
        "{\"skuu\":\"a\",\"n\":1.5,\"on\":1,\"pin\":\"12x\"}", WSC_INPUTS_TYPED,
        "unknown input 'skuu' (did you mean 'sku'?); input 'sku' is missing; "
        "input 'n' must be an integer, not 1.5 (to allow decimals, declare it with type: number); "
        "input 'on' must be true or false, not 1; input 'pin' must be an integer");
    assert_inputs("[]", WSC_INPUTS_TYPED, "the inputs must be a JSON object");
}

static const char WORLD_BASE[] =
    HEAD "hidden: {q: {good: 0.7, bad: 0.3}}\n"
         "services: {a: {cost: 1, request: {" URL "}, outcomes: {hit: {p: 0.5}, miss: }, "
         "providers: {b: , c: }}}";

static WscWorld *load_world(const WscScenario *scenario, const char *text, WscDiags *diags) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    CU_ASSERT(g_file_set_contents(path, text, -1, NULL));
    WscWorld *world = wsc_world_load(scenario, path, diags);
    g_unlink(path);
    return world;
}

static void changes_lie_over_each_other(void) {
    g_autoptr(WscScenario) scenario = parse(WORLD_BASE);
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscWorld) world = load_world(scenario,
                                           "hidden: {q: {bad: 1}}\n"
                                           "services: {a: {cost_spread: 2}, c: {cost: 3}}\n"
                                           "changes:\n"
                                           "- {at: 20, services: {b: {cost: 5}}}\n"
                                           "- {at: 10, services: {c: {outcomes: {hit: {p: 0}}}}}\n",
                                           diags);
    REQUIRE(world);
    CU_ASSERT(world->era_count == 3 && wsc_world_era(world, 9) == 0);
    CU_ASSERT(wsc_world_era(world, 10) == 1 && wsc_world_era(world, 1000) == 2);
    const WscScenario *last = world->eras[2].scenario;
    CU_ASSERT(service(world->eras[1].scenario, "b")->cost.cases->number == 1);
    CU_ASSERT(service(last, "b")->cost.cases->number == 5 && service(last, "b")->cost_spread == 2);
    CU_ASSERT(service(last, "c")->cost.cases->number == 3);
    CU_ASSERT(service(last, "c")->groups->answers[0].p.cases->number == 0);
    const WscAmount *prior = last->variables[last->visible_count].prior;
    CU_ASSERT(prior[0].cases->number == 0 && prior[1].cases->number == 1);
}

static void restated_groups_keep_their_meaning(void) {
    g_autoptr(WscScenario) scenario =
        parse(HEAD "services: {a: {request: {" URL "}, outcomes: "
                   "[{hit: {match: body.x, set: {done: yes}}, miss: }, {fast: , slow: }]}}");
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscWorld) world = load_world(
        scenario, "services: {a: {outcomes: [{hit: {p: 0.1}, miss: }, {fast: , slow: }]}}", diags);
    REQUIRE(world);
    const WscOutcome *hit = world->eras->scenario->services->outcomes;
    CU_ASSERT(hit->set_count == 1 && hit->answers[0]->match &&
              hit->answers[0]->p.cases->number == 0.1);
}

static void a_world_keeps_the_shape_of_its_scenario(void) {
    static const char *const cases[][2] = {
        {"services: {d: {cost: 1}}", "the scenario has no service 'd'"},
        {"services: {a: {providers: {d: }}}", "the scenario has no service 'd'"},
        {"services: {b: {outcomes: {hti: {p: 0.1}}}}",
         "b has no outcome 'hti' (did you mean 'hit'?)"},
        {"variables: {done: [yes, no]}", "cannot add or change a variable such as done"},
        {"hidden: {q: {fair: 1}}", "'fair' is not a value of q"},
        {"changes: [{services: {}}]", "a change needs 'at'"},
        {"changes: [{at: 1, servics: {}}]", "did you mean 'services'?"},
    };
    g_autoptr(WscScenario) scenario = parse(WORLD_BASE);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(WscDiags) diags = wsc_diags_new();
        g_autoptr(WscWorld) world = load_world(scenario, cases[i][0], diags);
        g_autofree char *errors = wsc_diags_summary(diags);
        CU_ASSERT_PTR_NULL(world);
        ASSERT_CONTAINS(errors, cases[i][1]);
    }
}

const UnitTest unit_tests[] = {
    UNIT_TEST(unstated_keys_have_their_defaults),
    UNIT_TEST(values_are_compared_as_they_are_listed),
    UNIT_TEST(effects_follow_the_request),
    UNIT_TEST(scalars_are_text_except_in_json),
    UNIT_TEST(conditions_are_bound_to_variables),
    UNIT_TEST(a_variable_may_share_a_name_with_the_reply),
    UNIT_TEST(amounts_take_every_form),
    UNIT_TEST(defaults_and_providers_merge_deeply),
    UNIT_TEST(the_short_form_joins_inherited_outcomes),
    UNIT_TEST(anchors_and_merge_keys_work),
    UNIT_TEST(groups_multiply_out),
    UNIT_TEST(inputs_are_read_by_their_type),
    UNIT_TEST(changes_lie_over_each_other),
    UNIT_TEST(restated_groups_keep_their_meaning),
    UNIT_TEST(a_world_keeps_the_shape_of_its_scenario),
    {0},
};

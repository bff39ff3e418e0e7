#include "../support/unit.h"
#include "run/example.h"

#include <string.h>

static WscScenario *scenario_with(const char *request, const char *outcomes, const char *rest) {
    g_autofree char *text =
        g_strdup_printf("inputs: {sku: {default: A-1}, most: {default: 5}}\n"
                        "variables: {done: [no, yes]}\ngoal: done\ngive_up: 1\n"
                        "services:\n  ask:\n    request: %s\n    outcomes:\n%s%s",
                        request, outcomes, rest);
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscScenario *scenario = wsc_scenario_parse(text, strlen(text), "test.yaml", diags);
    g_autofree char *errors = wsc_diags_summary(diags);
    ASSERT_TEXT(errors, "");
    REQUIRE(scenario);
    return scenario;
}

/* The reply for an outcome as "STATUS BODY", or NULL if there is none. */
static char *derive(const WscScenario *scenario, int outcome) {
    static const char inputs_text[] = "{\"sku\": \"A-1\", \"most\": 5}";
    g_autoptr(json_object) inputs = NULL;
    wsc_json_parse(inputs_text, strlen(inputs_text), &inputs, NULL);
    WscScope scope = wsc_scenario_scope(scenario, inputs, NULL);
    g_autoptr(WscArena) arena = wsc_arena_new();
    WscExample example;
    if (!wsc_example_for(scenario, &scenario->services[0], outcome, &scope, arena, &example))
        return NULL;
    WscVerdict verdict = wsc_example_classify(&scenario->services[0], &example, &scope);
    json_object_put(verdict.saved);
    CU_ASSERT_EQUAL(verdict.outcome, outcome);
    return g_strdup_printf("%d %s", example.status, example.body);
}

static void assert_all_derived(const char *request, const char *outcomes) {
    g_autoptr(WscScenario) scenario = scenario_with(request, outcomes, "");
    for (int i = 0; i < scenario->services[0].declared_count; i++) {
        g_autofree char *reply = derive(scenario, i);
        if (!reply)
            ASSERT_TEXT(scenario->services[0].outcomes[i].name, outcomes);
    }
}

#define PLAIN "{url: 'http://127.0.0.1/'}"
#define SOAP "{url: 'http://127.0.0.1/', soap: {wsdl: any.wsdl, operation: any}, xml: <a/>}"

static void conditions_are_made_to_hold_and_to_fail(void) {
    static const char *const conditions[] = {
        "body.ok",
        "not body.ok",
        "body.a.b[2].c == \"x\" and body.a.d != 4",
        "body.items[-1].price < input.most",
        "body.score > 0.5 and body.score < 0.51",
        "body.low < body.high and body.high <= 3",
        "body.day >= \"2024-05-01\"",
        "body.sku == input.sku",
        "body[input.sku].left > 0",
        "body.error == null",
        "not exists(body.error) and exists(body.id)",
        "(body.count ?? 0) > 2",
        "body.state in [\"a\", \"b\"] and body.state != \"a\"",
        "body.state not in [\"other\", \"b\"]",
        "\"red\" in body.tags and \"blue\" in body.tags",
        "length(body.items) == 3 and body.items[0].id == 7",
        "length(body.items) == 0",
        "length(body) > 0",
        "length(body.name) > 3 and contains(body.name, \"x\")",
        "body.price * body.quantity + 2 > 100",
        "10 - body.used >= 8 and -body.used < 0",
        "count(body.a, body.b == 2, exists(body.c)) == 2",
        "json(body.choices[0].message.content).answer == \"yes\"",
        "json(text).ok == true",
        "text == \"OK\"",
        "contains(text, \"in stock\") and not contains(text, \"soon\")",
        "contains(text, \"approved\") and body.id == 3",
        "matches(body.zip, \"^[0-9]{4}(-[A-Z]+)?$\")",
        "matches(text, \"(?i)^(yes|no)\\\\b\") and not contains(text, \"yes\")",
        "matches(body.mail, \"^[^@\\\\s]+@\\\\w+\\\\.(com|org)$\")",
        "headers[\"X-Cache\"] == \"HIT\" and number(headers[\"x-left\"]) > 10",
        "contains(headers[\"content-type\"], \"pdf\")",
        "status == 204",
        "status in [404, 410]",
        "status >= 400 and status < 500 and status != 400",
        "status == 402 and (body.code == \"a\" or body.code == \"b\")",
        "xpath(\"/order/line[2]/@state\") == \"open\"",
        "xpath(\"//price\") > 10 and xpath(\"//stock/text()\") == true",
        "xpath(\"count(//item)\") >= 3",
        "xpath(\"//item[@kind='b' and size=2]/name\") == \"x\"",
        "xpath(\"//status = 'ok'\") and not xpath(\"//error\")",
        "xpath(\"contains(/a:r/a:note, 'late')\")",
        "xpath(\"(//*[local-name()='rate'])/value\") == 3",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
        g_autofree char *outcomes = g_strdup_printf(
            "      hit:\n        match: >-\n          %s\n      miss:\n", conditions[i]);
        assert_all_derived(PLAIN, outcomes);
    }
}

static void earlier_outcomes_are_avoided(void) {
    assert_all_derived(PLAIN, "      high: {match: body.n >= 0.9}\n"
                              "      middle: {match: body.n > 0.5}\n"
                              "      none: {match: not exists(body.n)}\n"
                              "      low: {save: {n: body.n}}\n");
    assert_all_derived(PLAIN, "      stolen: {match: status == 402 and body.code == 'stolen'}\n"
                              "      fine: {match: status != 402}\n"
                              "      declined: {match: status == 402}\n");
}

static void groups_share_one_reply(void) {
    assert_all_derived(
        PLAIN, "      - mail: {match: exists(body.mail), save: {mail: body.mail}}\n"
               "        no_mail:\n"
               "      - phone: {match: body.phone.kind == 1, example: {body: {phone: {kind: 1}}}}\n"
               "        no_phone:\n");
}

static void faults_come_in_envelopes(void) {
    g_autoptr(WscScenario) scenario =
        scenario_with(SOAP,
                      "      miss: {match: not xpath('//price')}\n"
                      "      none: {match: \"contains(xpath('//faultcode'), 'NoStock')\"}\n"
                      "      hit: {save: {price: xpath('/Envelope/Body/r/price')}}\n",
                      "");
    g_autofree char *fault = derive(scenario, 1);
    REQUIRE(fault);
    ASSERT_CONTAINS(fault, "500 <soap:Envelope");
    ASSERT_CONTAINS(fault, "<Fault><faultcode>NoStock</faultcode></Fault>");
    g_autofree char *hit = derive(scenario, 2);
    REQUIRE(hit);
    ASSERT_CONTAINS(hit, "<r><price>mock-price</price></r>");
}

static void saved_values_suit_their_uses(void) {
    g_autoptr(WscScenario) scenario =
        scenario_with(PLAIN, "      ok: {save: {lot: body.lot, n: body.n, order: body.order}}\n",
                      "output: {lot: '${saved.lot}', next: '${saved.n + 1}', id: "
                      "'${saved.order.lines[0].id}'}\n");
    g_autofree char *reply = derive(scenario, 0);
    REQUIRE(reply);
    ASSERT_TEXT(reply,
                "200 {\"lot\":\"mock-lot\",\"n\":1,\"order\":{\"lines\":[{\"id\":\"mock-id\"}]}}");
}

static void an_impossible_outcome_has_no_reply(void) {
    g_autoptr(WscScenario) scenario = scenario_with(
        PLAIN, "      any: {match: body.n > 1}\n      hidden: {match: body.n > 2}\n", "");
    g_autofree char *reply = derive(scenario, 1);
    CU_ASSERT_PTR_NULL(reply);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(conditions_are_made_to_hold_and_to_fail),
    UNIT_TEST(earlier_outcomes_are_avoided),
    UNIT_TEST(groups_share_one_reply),
    UNIT_TEST(faults_come_in_envelopes),
    UNIT_TEST(saved_values_suit_their_uses),
    UNIT_TEST(an_impossible_outcome_has_no_reply),
    {0},
};

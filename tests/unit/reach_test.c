/* On random small scenarios, wsc check rules out just what a walk by the plain rules never meets.
 */
#include "../support/unit.h"

#include "base/random.h"
#include "check/parts.h"

#include <string.h>

enum { SCENARIOS = 1500, SERVICES = 4 };

#define PICK(random, choices) (choices)[wsc_random_below(random, G_N_ELEMENTS(choices))]

static char *random_scenario(WscRandom *random) {
    static const char *const tests[] = {
        "a",      "not a",  "b == x",
        "b == y", "b != z", "n == 2",
        "n >= 1", "n < 1",  "count(a, b == z) == 2",
    };
    static const char *const joints[] = {"and", "or", "or"};
    static const char *const sets[] = {
        "a: yes", "a: no", "b: y", "b: z", "n: n + 1", "n: n + 1", "n: 0, a: yes", "b: x, n: n - 1",
    };
    static const char *const horizons[] = {"unlimited", "unlimited", "2", "3"};
    GString *text = g_string_new("variables: {a: [no, yes], b: [x, y, z], n: 0..3}\ngive_up: 9\n");
    g_string_append_printf(text, "horizon: %s\n", PICK(random, horizons));
    g_string_append_printf(text, "goal: (a or n > 1) and %s\nservices:\n", PICK(random, tests));
    for (int s = 0; s < SERVICES; s++) {
        g_string_append_printf(text, "  s%d:\n    request: {url: 'http://h/'}\n", s);
        g_string_append_printf(text, "    when: %s ", PICK(random, tests));
        g_string_append_printf(text, "%s ", PICK(random, joints));
        g_string_append_printf(text, "%s\n", PICK(random, tests));
        g_string_append_printf(text, "    calls: %d\n", s == 0 ? 2 : 1);
        g_string_append_printf(text, "    outcomes: {one: {set: {%s}}, ", PICK(random, sets));
        g_string_append_printf(text, "two: {set: {%s}}}\n", PICK(random, sets));
    }
    return g_string_free(text, false);
}

/* met has a flag for each service, and then one for the goal. */
static void walk(const WscPosition *position, bool *met) {
    met[SERVICES] |= wsc_position_ending(position) == WSC_GOAL;
    for (int s = 0; s < SERVICES; s++) {
        for (int outcome = 0; outcome < 2 && wsc_position_allows(position, s); outcome++) {
            met[s] = true;
            g_autoptr(WscPosition) next = wsc_position_copy(position);
            wsc_position_advance(next, position->model->stated, s, outcome);
            walk(next, met);
        }
    }
}

static void findings_are_exact(void) {
    WscRandom random = wsc_random_seeded(1);
    int unreachable = 0;
    for (int i = 0; i < SCENARIOS; i++) {
        g_autofree char *text = random_scenario(&random);
        g_autoptr(WscDiags) diags = wsc_diags_new();
        g_autoptr(WscScenario) scenario = wsc_scenario_parse(text, strlen(text), "s.yaml", diags);
        REQUIRE(scenario);
        g_autoptr(WscModel) model = wsc_model_new(scenario, NULL, diags);
        REQUIRE(model);
        g_autoptr(WscPosition) start = wsc_position_new(model);
        bool met[SERVICES + 1] = {false};
        walk(start, met);

        wsc_check_reach(scenario, diags);
        g_autofree char *findings = wsc_diags_summary(diags);
        for (int s = 0; s <= SERVICES; s++) {
            g_autofree char *finding = s < SERVICES ? g_strdup_printf("s%d can never", s)
                                                    : g_strdup("goal is unreachable");
            if (met[s] == (strstr(findings, finding) != NULL))
                ASSERT_TEXT(findings, text);
        }
        unreachable += !met[SERVICES];
    }
    CU_ASSERT(unreachable > SCENARIOS / 10 && unreachable < SCENARIOS * 9 / 10);
}

const UnitTest unit_tests[] = {UNIT_TEST(findings_are_exact), {0}};

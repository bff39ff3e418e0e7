#include "../support/unit.h"

#include "base/diag.h"
#include "base/json.h"
#include "base/random.h"
#include "base/text.h"
#include "base/xml.h"

static void json_keeps_every_digit(void) {
    const char *text = "[19.90,9007199254740993,-123456789012345678901234567890,"
                       "\"\\\"123456789012345678901234567890\",18446744073709551616,null]";
    g_autoptr(json_object) value = NULL;
    CU_ASSERT(wsc_json_parse(text, strlen(text), &value, NULL));
    ASSERT_TEXT(wsc_json_text(value), text);
}

static void json_is_one_whole_value(void) {
    const char *const good[] = {"7", " null ", "{}\n", "\"a\"", "[true,-0.5E+3,\"\\\"NaN 1.\"]"};
    const char *const bad[] = {"",        "{} x",  "{\"a\":",    "[1,]",         "yes",
                               "1 2",     "[NaN]", "[Infinity]", "[-Infinity]",  "[1.]",
                               "[-01.5]", "[1e]",  "{'a':1}",    "\"\xc0\x80\"", "\"\xed\xa0\x80\"",
                               "\"\\"};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        g_autoptr(json_object) value = NULL;
        CU_ASSERT(wsc_json_parse(good[i], strlen(good[i]), &value, NULL));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(json_object) value = NULL;
        CU_ASSERT_FALSE(wsc_json_parse(bad[i], strlen(bad[i]), &value, NULL));
    }
}

static void only_json_numbers_are_number_text(void) {
    CU_ASSERT(wsc_json_is_number_text("-0.5e+3"));
    const char *const others[] = {"01234", "+47", ".5", "1.", "", "-", "1e", "0x10"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        CU_ASSERT_FALSE(wsc_json_is_number_text(others[i]));
}

static void numbers_and_durations_are_read_whole(void) {
    double value = 0;
    CU_ASSERT(wsc_parse_number(".5", &value) && value == 0.5);
    CU_ASSERT(wsc_parse_duration("250ms", &value) && value == 0.25);
    CU_ASSERT(wsc_parse_duration("1.5 h", &value) && value == 5400);
    CU_ASSERT_FALSE(wsc_parse_number("0x10", &value) || wsc_parse_number("nan", &value) ||
                    wsc_parse_number("1,5", &value) || wsc_parse_number("1e999", &value));
    CU_ASSERT_FALSE(wsc_parse_duration("30", &value) || wsc_parse_duration("-1s", &value));
    ASSERT_TEXT(wsc_number(0.1 + 0.2).text, "0.30000000000000004");
    const char *const shortest[] = {
        "0",    "-7", "1200", "0.0001", "1e-05", "19.9", "-0.05", "0.000123", "1793567201.000125",
        "1e+20"};
    for (size_t i = 0; i < G_N_ELEMENTS(shortest); i++)
        ASSERT_TEXT(wsc_number(g_ascii_strtod(shortest[i], NULL)).text, shortest[i]);
}

static void slips_find_their_word(void) {
    const char *const keys[] = {"cost", "calls", "timeout"};
    ASSERT_TEXT(wsc_nearest_word("cots", keys, 3), "cost");
    ASSERT_TEXT(wsc_nearest_word("Time_out", keys, 3), "timeout");
    ASSERT_TEXT(wsc_nearest_word("price", keys, 3), NULL);
}

static void control_characters_are_shown(void) {
    g_autofree char *shown = wsc_printable("\033[2Jø\n");
    ASSERT_TEXT(shown, "\\x1b[2Jø\\n");
}

static void an_error_outlasts_a_flood_of_warnings(void) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    for (int i = 0; i < 2 * WSC_MAX_DIAGS; i++)
        wsc_warn(diags, WSC_NOWHERE, "warning %d", i);
    wsc_error(diags, WSC_NOWHERE, "the fault");
    g_autofree char *summary = wsc_diags_summary(diags);
    ASSERT_TEXT(summary, "the fault");
}

static void xml_entities_are_refused(void) {
    const char *text = "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>";
    WscXmlFault fault;
    CU_ASSERT_PTR_NULL(wsc_xml_parse(text, strlen(text), &fault));
    ASSERT_CONTAINS(fault.reason, "entity");
    g_autoptr(xmlDoc) plain = wsc_xml_parse("<a>&amp;</a>", 12, NULL);
    CU_ASSERT_PTR_NOT_NULL(plain);
}

static void picks_follow_their_weights(void) {
    WscRandom random = wsc_random_seeded(1);
    const double weights[] = {1, 0, 3, 0};
    int counts[4] = {0};
    for (int i = 0; i < 40000; i++)
        counts[wsc_random_pick(&random, weights, 4)]++;
    ASSERT_NEAR(counts[0], 10000, 400);
    CU_ASSERT_EQUAL(counts[1] + counts[3], 0);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(json_keeps_every_digit),
    UNIT_TEST(json_is_one_whole_value),
    UNIT_TEST(only_json_numbers_are_number_text),
    UNIT_TEST(numbers_and_durations_are_read_whole),
    UNIT_TEST(slips_find_their_word),
    UNIT_TEST(control_characters_are_shown),
    UNIT_TEST(an_error_outlasts_a_flood_of_warnings),
    UNIT_TEST(xml_entities_are_refused),
    UNIT_TEST(picks_follow_their_weights),
    {0},
};

#include "../support/unit.h"

#include "expr/template.h"

typedef struct {
    const char *source, *expected;
} Case;

static const char JSON_REPLY[] =
    "{\"n\":7,\"price\":19.90,\"id\":9007199254740993,\"huge\":123456789012345678901234567890,"
    "\"zip\":\"01234\",\"none\":null,\"name\":\"Blåbær\",\"items\":[{\"id\":\"a\"},{\"id\":\"b\"}],"
    "\"inner\":\"{\\\"ok\\\":true}\",\"status\":\"in\",\"größe\":2,\"raw\":\"${body.n}\"}";

static const char XML_REPLY[] = "<s:Envelope xmlns:s='urn:s'><s:Body><stock xmlns='urn:t' "
                                "unit='kg'><div>\n 4 </div><div>6</div>"
                                "<open>false</open><note/></stock></s:Body></s:Envelope>";

/* The value as JSON, "absent", or the column and text of the error. */
static char *outcome(const char *source, const char *body, bool is_template) {
    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(json_object) headers = json_tokener_parse("{\"x-left\":\"10\",\"x-used\":\"9\"}");
    WscReplyView reply = {.status = 200, .headers = headers, .text = body, .length = strlen(body)};
    WscScope scope = {.reply = &reply, .run_id = "r1"};
    WscPlace place = {"test", 1, 1};
    g_auto(WscValue) value = WSC_ABSENT;
    if (is_template) {
        WscJsonTemplate string = {.kind = WSC_JSON_TEXT};
        string.text = wsc_template_parse(source, place, arena, diags);
        value.present =
            string.text && wsc_json_template_fill(&string, &scope, false, &value.json, diags);
    } else {
        const WscExpr *expr = wsc_expr_parse(source, place, arena, diags);
        value = expr ? wsc_expr_eval(expr, &scope) : WSC_ABSENT;
    }
    wsc_reply_view_clear(&reply);
    if (!wsc_diags_errors(diags))
        return g_strdup(value.present ? wsc_json_text(value.json) : "absent");
    g_autofree char *summary = wsc_diags_summary(diags);
    return g_strdup_printf("%d: %s", wsc_diags_at(diags, 0)->place.column, summary);
}

static void check(const Case *cases, const char *body, bool is_template) {
    for (; cases->source; cases++) {
        g_autofree char *value = outcome(cases->source, body, is_template);
        g_autofree char *actual = g_strconcat(cases->source, " -> ", value, NULL);
        g_autofree char *expected = g_strconcat(cases->source, " -> ", cases->expected, NULL);
        ASSERT_TEXT(actual, expected);
    }
}

static void precedence_is_pythons(void) {
    const Case cases[] = {
        {"1 + 2 * 3 - -4", "11"},
        {"10 - 3 - 2", "5"},
        {"7 / 2", "3.5"},
        {"not 1 == 2 and false or true", "true"},
        {"200 <= status < 300", "true"},
        {"300 <= status < 400", "false"},
        {"body.missing ?? 9 > 8", "true"},
        {"(body.missing ?? body.none ?? 2) * .5", "1"},
        {"2.5% * 200", "5"},
        {"count(true, body.n == 7, body.missing)", "2"},
        {"count('yes', 'no', 'false', '')", "1"},
        {0},
    };
    check(cases, JSON_REPLY, false);
}

static void an_absent_value_equals_nothing(void) {
    const Case cases[] = {
        {"body.missing == body.missing", "false"},
        {"body.missing == null", "false"},
        {"body.missing != 1", "true"},
        {"body.missing < 1 or body.missing >= 1", "false"},
        {"body.missing not in [null]", "true"},
        {"body.none == null", "true"},
        {"exists(body.none) or exists(body.items[2])", "false"},
        {"body.missing + 1", "absent"},
        {"body.n.deeper[0]", "absent"},
        {"1 / 0", "absent"},
        {0},
    };
    check(cases, JSON_REPLY, false);
    check((Case[]){{"body.n", "absent"}, {"text", "\"\""}, {0}}, "", false);
}

static void numbers_keep_their_digits(void) {
    const Case cases[] = {
        {"body.price", "19.90"},
        {"body.id + 2", "9007199254740995"},
        {"body.id == 9007199254740992", "false"},
        {"body.huge", "123456789012345678901234567890"},
        {"body.huge < 123456789012345678901234567891", "true"},
        {"body.huge + 1", "absent"},
        {"body.id * body.id", "absent"},
        {"body.zip == 01234 and body.zip != 1234", "true"},
        {"number(body.zip)", "1234"},
        {"'+47' == +47 and '+47' in [+46, +47] and 47 != +47 and 1 +2 == 3", "true"},
        {"headers[\"X-Left\"] > headers['x-used'] and headers['x-left'] == 10", "true"},
        {0},
    };
    check(cases, JSON_REPLY, false);
}

static void amounts_of_money_are_exact(void) {
    const Case cases[] = {
        {"19.99 * 100", "1999"},
        {"body.price * 3", "59.7"},
        {"0.1 + 0.2 == 0.3", "true"},
        {"1234567.89 - 1234567", "0.89"},
        {"19.99 / 0.01", "1999"},
        {"-1.005 * 2.9%", "-0.029145"},
        {"1e-20 * 2", "2e-20"},
        {"1 / 3 + 1", "1.3333333333333333"},
        {0},
    };
    check(cases, JSON_REPLY, false);
}

static void functions_read_text_and_lists(void) {
    const Case cases[] = {
        {"length(body.name) + length(body.items) + body.größe", "10"},
        {"body.items[-1].id + body.items[0]['id']", "\"ba\""},
        {"contains(body.name, 'bæ') and body contains 'zip' and 7 in [1, body.n]", "true"},
        {"body.status in ['inn', 'out']", "false"},
        {"matches(body.zip, \"^\\d{5}$\") and not body.name matches '^b'", "true"},
        {"json(body.inner).ok", "true"},
        {"json(body.name)", "absent"},
        {"xpath('//n')", "absent"},
        {0},
    };
    check(cases, JSON_REPLY, false);
}

static void xpath_ignores_namespaces(void) {
    const Case cases[] = {
        {"xpath('/Envelope/soap:Body/stock/div[2]')", "\"6\""},
        {"xpath('//div[1] div 2 * count(//t:stock/*)')", "8"},
        {"xpath(\"//stock[@unit = 'kg' and div]/child::div/text()\") > 3", "true"},
        {"xpath('//open') == false and not xpath('//open') and xpath('//note')", "true"},
        {"xpath('//Fault')", "absent"},
        {0},
    };
    check(cases, XML_REPLY, false);
}

static void errors_say_what_to_type(void) {
    const Case cases[] = {
        {"å = 1", "3: unexpected '=' (type == to compare)"},
        {"a && b", "3: unexpected '&&' (type and)"},
        {"a == “b”", "6: unexpected '“' (type a straight quote: \")"},
        {"(a or", "6: the expression ends where a value is due"},
        {"lenght(a)", "1: unknown function 'lenght' (did you mean 'length'?)"},
        {"contains(a)", "1: wrong number of values for contains (type contains(whole, part))"},
        {"a.0", "2: expected an operator, not '.0' (an item of a list is written [0])"},
        {"xpath('//a[')", "7: '//a[' is not XPath"},
        {"xpath('cuont(a)')", "7: XPath 1.0 has no function 'cuont' (did you mean 'count'?)"},
        {"a ?? b * 2", "1: ?? beside arithmetic can be read in two ways "
                       "(add parentheses: (a ?? 0) * 2, or a ?? (b * 2))"},
        {0},
    };
    check(cases, JSON_REPLY, false);
}

static void depth_is_bounded(void) {
    const char *const pieces[] = {"(", "not ", "-", "1+", "a.", "a??", "[", "count("};
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autoptr(GString) source = g_string_new(NULL);
        for (int n = 0; n < 100000; n++)
            g_string_append(source, pieces[i]);
        g_autofree char *said = outcome(source->str, "", false);
        ASSERT_CONTAINS(said, "limit of 200");
    }
}

static void templates_fill_once(void) {
    const Case cases[] = {
        {"${body.price}", "19.90"},
        {"${body.none}", "null"},
        {"${run.id}: ${body.n}${body.missing ?? '}'}", "\"r1: 7}\""},
        {"$${body.n} ${body.raw}", "\"${body.n} ${body.n}\""},
        {"a ${body.x}", "5: ${body.x} has no value (if it is optional, type ${body.x ?? \"\"})"},
        {"a ${b", "5: this ${ is never closed (close it with }, or type $${ for a plain ${)"},
        {0},
    };
    check(cases, JSON_REPLY, true);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(precedence_is_pythons),         UNIT_TEST(an_absent_value_equals_nothing),
    UNIT_TEST(numbers_keep_their_digits),     UNIT_TEST(amounts_of_money_are_exact),
    UNIT_TEST(functions_read_text_and_lists), UNIT_TEST(xpath_ignores_namespaces),
    UNIT_TEST(errors_say_what_to_type),       UNIT_TEST(depth_is_bounded),
    UNIT_TEST(templates_fill_once),           {0},
};

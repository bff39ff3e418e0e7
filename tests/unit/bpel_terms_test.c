/* The XPath that a process gets must mean what the expression means to a run. */
#include "../support/unit.h"
#include "export/bpel/terms.h"

#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>
#include <string.h>

static const WscWsdlElement LEAVES[] = {{.name = {"", "a"}}, {.name = {"", "b"}}};
static const WscWsdlElement ANSWER = {.name = {"", "answer"}, .child_count = 2, .children = LEAVES};

static const char *const REPLIES[] = {
    "",
    "<a/>",
    "<a>7</a><b>7.0</b>",
    "<a>7</a><a>-2.5</a><b>7</b>",
    "<a>0</a><b/>",
    "<a kind='x'>yes</a><b>it's \"so\"</b>",
    "<a>true</a><b>false</b>",
    "<b><a>inner</a></b>",
};

static WscExpr *parsed(WscDraft *draft, const char *text) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscExpr *expr = wsc_expr_parse(text, WSC_NOWHERE, draft->arena, diags);
    REQUIRE(expr);
    return expr;
}

static bool engine_says(const char *xpath, const char *envelope) {
    g_autoptr(xmlDoc) document = wsc_xml_parse(envelope, strlen(envelope), NULL);
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathRegisterVariable(context, BAD_CAST "reply", xmlXPathEval(BAD_CAST "/*/*/*", context));
    xmlXPathObject *value = xmlXPathEval(BAD_CAST xpath, context);
    REQUIRE(value);
    bool holds = xmlXPathCastToBoolean(value);
    xmlXPathFreeObject(value);
    xmlXPathFreeContext(context);
    return holds;
}

static void conditions_mean_the_same(void) {
    static const char *const CONDITIONS[] = {
        "xpath('//a')",
        "not xpath('//b')",
        "exists(xpath('//b'))",
        "xpath('//a') == 'yes'",
        "xpath('//a') == ''",
        "xpath('//a') != ''",
        "xpath('//a') == 7",
        "xpath('//a') != 0",
        "xpath('//a') < 1",
        "xpath('//a') == true",
        "xpath('//a') == xpath('//b')",
        "xpath('//a') == null",
        "number(xpath('//a')) == xpath('//b')",
        "number(xpath('//a'))",
        "xpath('//a') * 2 - 1 >= 13",
        "-xpath('//a[2]') == 2.5",
        "xpath('//a') in ['yes', 7]",
        "xpath('//a') not in ['', true]",
        "contains(xpath('//b'), \"it's\")",
        "'' in xpath('//a')",
        "length(xpath('//a')) == 0",
        "(xpath('//a') ?? 'none') == 'none'",
        "(xpath('//b') ?? xpath('//a') ?? 3) == 3",
        "xpath('//a') == 'yes' or xpath('//a') == 7 and xpath('//b') == '7'",
        "(xpath('//a') == 7) == (xpath('//b') == 7)",
        "xpath('count(//a)') > 1",
        "xpath('count(//a)')",
        "xpath('//a = //b')",
        "xpath('string(//a)')",
        "xpath('//answer/a') == 'inner'",
        "xpath('/s:Envelope/s:Body/answer/b/a')",
        "xpath('//Body/answer//a/@kind') == 'x'",
        "xpath('//b[a or . = //a]')",
        "xpath('sum(//a) * 2 = 9')",
        "xpath('//b | //a') == 7",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CONDITIONS); i++) {
        g_autoptr(WscDraft) draft = wsc_draft_new(WSC_WSBPEL, "test", "urn:test");
        const WscExpr *expr = parsed(draft, CONDITIONS[i]);
        const char *xpath = wsc_term_holds(&(WscTerms){NULL, draft, "$reply", &ANSWER}, expr);
        ASSERT_TEXT(draft->obstacle ? CONDITIONS[i] : "", "");
        for (size_t j = 0; j < G_N_ELEMENTS(REPLIES); j++) {
            const char *envelope = wsc_arena_printf(
                draft->arena, "<Envelope><Body><answer xmlns='urn:x'>%s</answer></Body></Envelope>",
                REPLIES[j]);
            WscReplyView reply = {.status = 200, .text = envelope, .length = strlen(envelope)};
            bool differs =
                wsc_expr_holds(expr, &(WscScope){.reply = &reply}) != engine_says(xpath, envelope);
            ASSERT_TEXT(differs
                            ? wsc_arena_printf(draft->arena, "%s on %s", CONDITIONS[i], REPLIES[j])
                            : "",
                        "");
            wsc_reply_view_clear(&reply);
        }
    }
}

static void what_xpath_cannot_say_is_an_obstacle(void) {
    static const char *const CASES[][2] = {
        {"status == 500", "HTTP status"},
        {"headers['x'] == 1", "'headers'"},
        {"contains(text, 'x')", "'text'"},
        {"env.KEY", "env"},
        {"matches(xpath('//a'), 'x+')", "matches"},
        {"xpath('//a') < xpath('//b')", "order"},
        {"xpath('//a') + xpath('//b') == 1", "+"},
        {"xpath('//a') == 'blå'", "characters"},
        {"xpath('//faultstring')", "outside"},
        {"xpath('/Envelope/Header/a')", "outside"},
        {"xpath('Envelope/Body/answer/a')", "outside"},
        {"xpath('//a/../../..')", "outside"},
        {"xpath('//a[. = //Header]')", "outside"},
        {"xpath('//*')", "outside"},
        {"xpath('//a/@xsi:nil')", "namespace"},
        {"((((((((xpath('//a') ?? xpath('//b')) ?? xpath('//b')) ?? xpath('//b')) ?? xpath('//b')) "
         "?? xpath('//b')) ?? xpath('//b')) ?? xpath('//b')) ?? xpath('//b')) == 1",
         "too long"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(WscDraft) draft = wsc_draft_new(WSC_WSBPEL, "test", "urn:test");
        wsc_term_holds(&(WscTerms){NULL, draft, "$reply", &ANSWER}, parsed(draft, CASES[i][0]));
        ASSERT_CONTAINS(draft->obstacle ? draft->obstacle : "", CASES[i][1]);
    }
}

const UnitTest unit_tests[] = {
    UNIT_TEST(conditions_mean_the_same),
    UNIT_TEST(what_xpath_cannot_say_is_an_obstacle),
    {0},
};

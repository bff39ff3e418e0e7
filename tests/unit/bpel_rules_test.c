/* Holds WS-BPEL exports to the standard's static analysis rules, which no schema checks. */
#include "../support/unit.h"
#include "base/xml.h"
#include "export/bpel/bpel.h"
#include "scenario/inputs.h"

#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>
#include <string.h>

/* A package as one document: <package> holds the root of each file, with a `file` attribute. */
static xmlDoc *joined(const GPtrArray *package) {
    xmlDoc *all = wsc_xml_parse("<package/>", strlen("<package/>"), NULL);
    for (guint i = 0; i < package->len; i++) {
        const WscPackageFile *file = package->pdata[i];
        g_autoptr(xmlDoc) document = wsc_xml_parse(file->text->str, file->text->len, NULL);
        REQUIRE(document);
        xmlNode *root = xmlDocCopyNode(xmlDocGetRootElement(document), all, true);
        xmlSetProp(xmlAddChild(xmlDocGetRootElement(all), root), BAD_CAST "file",
                   BAD_CAST file->name);
    }
    return all;
}

static void return_current(xmlXPathParserContext *parser, int arguments G_GNUC_UNUSED) {
    valuePush(parser, xmlXPathNewNodeSet(parser->context->userData));
}

/* named(attribute): what the qualified name in it refers to, among the WSDLs that are imported. */
static void return_named(xmlXPathParserContext *parser, int arguments G_GNUC_UNUSED) {
    xmlNodeSet *attributes = xmlXPathPopNodeSet(parser);
    xmlXPathObject *found = NULL;
    if (!xmlXPathNodeSetIsEmpty(attributes)) {
        xmlNode *attribute = attributes->nodeTab[0];
        g_auto(GStrv) name = g_strsplit((const char *)attribute->children->content, ":", 2);
        const xmlNs *ns = xmlSearchNs(attribute->doc, attribute->parent, BAD_CAST name[0]);
        g_autofree char *path = g_strdup_printf(
            "/*/*[@targetNamespace = '%s' and @file = /*/*/*[local-name() = 'import']/@location]"
            "/*[@name = '%s']",
            ns ? (const char *)ns->href : "", name[1] ? name[1] : "");
        xmlXPathContext *context = xmlXPathNewContext(attribute->doc);
        found = xmlXPathEval(BAD_CAST path, context);
        xmlXPathFreeContext(context);
    }
    xmlXPathFreeNodeSet(attributes);
    valuePush(parser, found ? found : xmlXPathNewNodeSet(NULL));
}

#define LINK "//b:partnerLink[@name = current()/@partnerLink]"
#define OPERATION "named(@portType)/w:operation[@name = current()/@operation]"
#define TYPE_OF(attribute) "named(//b:variable[@name = current()/@" attribute "]/@messageType)"
#define SAME(a, b) "count(" a ") > 0 and count(" a " | " b ") = count(" a ") and count(" b ") > 0"
#define UNIQUE(kind) "count(//b:" kind "[@name = current()/@name]) = 1"

typedef struct {
    const char *name, *nodes, *test;
    const char *right, *wrong; /* an edit of process.bpel that breaks the rule */
} Rule;

static const Rule RULES[] = {
    {"SA00005", "//b:invoke | //b:receive | //b:reply",
     SAME("named(@portType)", "named(named(" LINK "/@partnerLinkType)/*/@portType)"),
     "portType=\"tns:Process\"", "portType=\"gw:Gateway\""},
    {"SA00010", "//@partnerLinkType | //b:variable/@messageType", "named(.)", "location=\"gateway",
     "location=\"process"},
    {"SA00011", "//b:import", "/*/*[@file = current()/@location]/@targetNamespace = @namespace",
     " namespace=\"urn:wsc-", " namespace=\"urn:other-"},
    {"SA00013", "//b:import", "@importType = namespace-uri(/*/*[@file = current()/@location])",
     "importType=\"http", "importType=\"ftp"},
    {"SA00014", "//b:import", "count(//b:import[@namespace = current()/@namespace]) = 1",
     " namespace=\"urn:wsc-gateway", " namespace=\"urn:wsc:payment"},
    {"SA00015", "//b:process", "b:sequence/*[1][self::b:receive]/@createInstance = 'yes'",
     "createInstance=\"yes", "createInstance=\"no"},
    {"SA00018", "//b:partnerLink", UNIQUE("partnerLink"), "name=\"gateway\"", "name=\"client\""},
    {"SA00023", "//b:variable", UNIQUE("variable"), "name=\"steps\"", "name=\"step\""},
    {"SA00024", "//b:variable", "not(contains(@name, '.'))", "name=\"steps\"", "name=\"ste.ps\""},
    {"SA00032", "//b:from | //b:to",
     "count(@variable | b:literal | text()[normalize-space()]) = 1 and (@part or not(b:query))",
     "<from>'", "<from variable=\"step\">'"},
    {"SA00034", "//b:from[@variable] | //b:to",
     "@part = " TYPE_OF("variable") "/w:part/@name or not(@part) and "
                                    "//b:variable[@name = current()/@variable]/@type",
     "<to variable=\"step\"", "<to part=\"payload\" variable=\"step\""},
    {"SA00047 SA00048 input", "//b:invoke",
     SAME(TYPE_OF("inputVariable"), "named(" OPERATION "/w:input/@message)"),
     "inputVariable=\"call", "inputVariable=\"end"},
    {"SA00047 SA00048 output", "//b:invoke",
     SAME(TYPE_OF("outputVariable"), "named(" OPERATION "/w:output/@message)"),
     "outputVariable=\"reply", "outputVariable=\"output"},
    {"SA00058 receive", "//b:receive",
     SAME(TYPE_OF("variable"), "named(" OPERATION "/w:input/@message)"),
     "operation=\"run\" variable=\"run", "operation=\"run\" variable=\"result"},
    {"SA00058 reply", "//b:reply",
     SAME(TYPE_OF("variable"), "named(" OPERATION "/w:output/@message)"),
     "operation=\"run\" variable=\"result", "operation=\"run\" variable=\"run"},
    {"SA00092", "//b:scope", UNIQUE("scope"), "<faultHandlers>",
     "<scope name=\"try_step\"/><faultHandlers>"},
};

static bool keeps(xmlDoc *package, const Rule *rule) {
    xmlXPathContext *context = xmlXPathNewContext(package);
    xmlXPathRegisterNs(context, BAD_CAST "b",
                       BAD_CAST "http://docs.oasis-open.org/wsbpel/2.0/process/executable");
    xmlXPathRegisterNs(context, BAD_CAST "w", BAD_CAST "http://schemas.xmlsoap.org/wsdl/");
    xmlXPathRegisterFunc(context, BAD_CAST "current", return_current);
    xmlXPathRegisterFunc(context, BAD_CAST "named", return_named);
    xmlXPathObject *nodes = xmlXPathEval(BAD_CAST rule->nodes, context);
    REQUIRE(nodes);
    bool holds = true;
    for (int i = 0; holds && i < xmlXPathNodeSetGetLength(nodes->nodesetval); i++) {
        context->userData = nodes->nodesetval->nodeTab[i];
        xmlXPathObject *verdict = xmlXPathNodeEval(context->userData, BAD_CAST rule->test, context);
        REQUIRE(verdict);
        holds = xmlXPathCastToBoolean(verdict);
        xmlXPathFreeObject(verdict);
    }
    xmlXPathFreeObject(nodes);
    xmlXPathFreeContext(context);
    return holds;
}

static GPtrArray *exported(const char *file, WscProcessForm form) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autofree char *path = unit_source_path(file);
    g_autoptr(WscScenario) scenario = wsc_scenario_load(path, diags);
    REQUIRE(scenario);
    g_autoptr(json_object) none = json_object_new_object();
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(scenario, none, WSC_INPUTS_PARTIAL, WSC_NOWHERE, diags);
    g_autoptr(WscModel) model = wsc_model_new(scenario, inputs, diags);
    REQUIRE(model);
    g_autoptr(WscPlanner) planner = wsc_planner_new(model);
    WscSolution solution = {0};
    REQUIRE(
        wsc_planner_solve(planner, model->stated, NULL, &(WscSolveSettings){0}, &solution, diags));
    GPtrArray *package = wsc_package_new();
    WscExport export = {.model = model, .odds = model->stated, .solution = &solution, .form = form};
    CU_ASSERT(wsc_export_wsbpel(&export, package, diags));
    wsc_plan_unref(solution.plan);
    return package;
}

static void exports_keep_every_rule(void) {
    static const char *const FILES[] = {
        "examples/manufacturer.yaml",     "examples/payment.yaml",
        "examples/geocoding.yaml",        "tests/scenarios/odd-names.yaml",
        "tests/scenarios/tiger.yaml",     "tests/scenarios/soap/warehouse.yaml",
        "tests/scenarios/free-loop.yaml",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        for (WscProcessForm form = WSC_FORM_READABLE; form <= WSC_FORM_TABLE; form++) {
            g_autoptr(GPtrArray) package = exported(FILES[i], form);
            g_autoptr(xmlDoc) all = joined(package);
            for (const Rule *rule = RULES; rule < RULES + G_N_ELEMENTS(RULES); rule++)
                ASSERT_TEXT(keeps(all, rule) ? rule->name : FILES[i], rule->name);
        }
    }
}

static void each_rule_finds_its_fault(void) {
    for (const Rule *rule = RULES; rule < RULES + G_N_ELEMENTS(RULES); rule++) {
        g_autoptr(GPtrArray) package = exported("examples/payment.yaml", WSC_FORM_READABLE);
        const WscPackageFile *process = package->pdata[0];
        g_string_replace(process->text, rule->right, rule->wrong, 1);
        g_autoptr(xmlDoc) all = joined(package);
        ASSERT_TEXT(keeps(all, rule) ? "kept" : rule->name, rule->name);
    }
}

const UnitTest unit_tests[] = {
    UNIT_TEST(exports_keep_every_rule),
    UNIT_TEST(each_rule_finds_its_fault),
    {0},
};

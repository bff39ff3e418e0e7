#include "targets.h"

#include "check/parts.h"
#include "import/skeleton.h"
#include "model/pomdp_file.h"
#include "run/gateway_message.h"
#include "scenario/inputs.h"

#include <string.h>

/* A parser gives a result or says why not, never both and never neither. */
static void expect_one(const void *result, const WscDiags *diags) {
    g_assert_true((result == NULL) == (wsc_diags_errors(diags) > 0));
    for (size_t i = 0; i < wsc_diags_count(diags); i++)
        g_free(wsc_diags_source_line(diags, wsc_diags_at(diags, i)->place));
}

static void fuzz_scenario(GBytes *input) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscScenario) scenario =
        wsc_scenario_parse(g_bytes_get_data(input, NULL), g_bytes_get_size(input), "fuzz", diags);
    expect_one(scenario, diags);
    if (!scenario)
        return;
    g_autoptr(json_object) inputs =
        wsc_inputs_resolve(scenario, NULL, WSC_INPUTS_PARTIAL, WSC_NOWHERE, diags);
    g_autoptr(WscModel) model = inputs ? wsc_model_new(scenario, inputs, diags) : NULL;
    expect_one(model, diags);
    wsc_check_reach(scenario, diags);
    wsc_check_replies(scenario, diags);
    if (model)
        wsc_check_saved(model, diags);
}

/* The first line is an expression and also a template; the rest is the reply that they read. */
static void fuzz_expression(GBytes *input) {
    const char *text = g_bytes_get_data(input, NULL);
    size_t first = strcspn(text, "\n");
    g_autofree char *source = g_utf8_make_valid(text, (gssize)first);
    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscPlace place = {"fuzz", 1, 1};
    WscReplyView reply = {
        .status = 200, .text = text + first, .length = g_bytes_get_size(input) - first};
    WscScope scope = {.reply = &reply, .run_id = "1"};

    const WscExpr *expr = wsc_expr_parse(source, place, arena, diags);
    expect_one(expr, diags);
    g_auto(WscValue) value = expr ? wsc_expr_eval(expr, &scope) : WSC_ABSENT;
    g_assert_true(value.present || !value.json);

    wsc_diags_clear(diags);
    const WscTemplate *template = wsc_template_parse(source, place, arena, diags);
    expect_one(template, diags);
    g_autoptr(GString) filled = g_string_new(NULL);
    if (template)
        wsc_template_fill(template, &scope, NULL, NULL, filled, diags);
    wsc_reply_view_clear(&reply);
}

static void fuzz_pomdp(GBytes *input) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscPomdpFile) file = wsc_pomdp_file_parse(input, "fuzz", diags);
    expect_one(file, diags);
}

static void fuzz_gateway(GBytes *input) {
    const char *text = g_bytes_get_data(input, NULL);
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscGatewayRequest) request =
        wsc_gateway_request_parse(text, g_bytes_get_size(input), *text == '{', diags);
    expect_one(request, diags);
}

/* Whatever the document, a draft of it loads. */
static void fuzz_openapi(GBytes *input) {
    static const char *const all[] = {NULL};
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(GString) draft = g_string_new(NULL);
    bool drafted = wsc_import_openapi(&(WscImport){"fuzz", NULL, all}, input, draft, diags);
    expect_one(drafted ? draft : NULL, diags);
    g_autoptr(WscScenario) scenario =
        drafted ? wsc_scenario_parse(draft->str, draft->len, "draft", diags) : NULL;
    if (drafted && !scenario)
        g_error("%s in\n%s", wsc_diags_summary(diags), draft->str);
}

const FuzzTarget fuzz_targets[] = {
    {"scenario", "tests/scenarios", fuzz_scenario},
    {"expression", "tests/fuzz/seeds/expression", fuzz_expression},
    {"pomdp", "tests/fuzz/seeds/pomdp", fuzz_pomdp},
    {"gateway", "tests/fuzz/seeds/gateway", fuzz_gateway},
    {"openapi", "examples/apis", fuzz_openapi},
    {0},
};

void fuzz_run(const FuzzTarget *target, const void *bytes, size_t length) {
    char *copy = g_malloc0(length + 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    g_autoptr(GBytes) input = g_bytes_new_take(copy, length);
    target->run(input);
}

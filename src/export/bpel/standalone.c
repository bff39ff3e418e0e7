#include "export/bpel/standalone.h"

#include "export/bpel/slots.h"
#include "export/bpel/terms.h"

/* The condition under which the input will do, and in *need what that is in words; or NULL. */
static const char *input_test(const WscTerms *terms, const WscInput *input, const char **need) {
    WscDraft *draft = terms->draft;
    bool is_pinned = wsc_fit_reads(terms->routes->scenario, input);
    if (input->type == WSC_STRING && !input->required && !is_pinned)
        return NULL;
    WscTerm term = wsc_term_of_input(terms, input);
    if (is_pinned) {
        json_object *value =
            json_object_object_get(terms->routes->export->model->inputs, input->name);
        if (input->secret)
            wsc_draft_obstruct(draft, "the plan depends on the secret '%s'", input->name);
        *need = "the value that this process was exported for";
        return wsc_arena_printf(draft->arena, "%s = %s", term.text,
                                wsc_term_quote(draft, value ? wsc_json_plain_text(value) : ""));
    }
    const char *test = wsc_arena_printf(draft->arena, "%s != ''", term.text);
    *need = "a value";
    if (term.type == WSC_BOOLEAN) {
        test = wsc_arena_printf(draft->arena, "%s = 'true' or %s = 'false'", term.text, term.text);
        *need = "true or false";
    } else if (term.type == WSC_NUMBER) {
        bool is_whole = input->type == WSC_INTEGER;
        test = wsc_term_and(
            draft, wsc_term_is_number(draft, term.text),
            is_whole ? wsc_arena_printf(draft->arena, "not(contains(%s, '.'))", term.text) : NULL);
        *need = is_whole ? "a whole number" : "a number";
    }
    return term.present ? wsc_arena_printf(draft->arena, "not(%s) or %s", term.present, test)
                        : test;
}

void wsc_bpel_check_inputs(const WscRoutes *routes, WscDraft *draft, xmlNode *parent,
                           const char *first) {
    const WscTerms terms = {routes, draft, NULL, NULL};
    xmlNode *choice = NULL;
    for (int i = 0; i < routes->scenario->input_count; i++) {
        const WscInput *input = &routes->scenario->inputs[i];
        const char *need = NULL;
        const char *test = input_test(&terms, input, &need);
        if (!test)
            continue;
        choice = choice ? choice : wsc_draft_choice(draft, parent, "check_inputs");
        xmlNode *branch =
            wsc_draft_branch(draft, choice, wsc_arena_printf(draft->arena, "not(%s)", test));
        xmlNode *assign = wsc_draft_activity(draft, branch, "assign", NULL);
        wsc_draft_set_word(draft, assign, WSC_STATUS, "invalid");
        wsc_draft_set_word(
            draft, assign, WSC_RESULT("tns:problem"),
            wsc_arena_printf(draft->arena, "the input %s needs %s", input->name, need));
        wsc_draft_set_word(draft, assign, WSC_STEP, "done");
    }
    parent = choice ? wsc_draft_branch(draft, choice, NULL) : parent;
    wsc_draft_set_word(draft, wsc_draft_activity(draft, parent, "assign", NULL), WSC_STEP, first);
}

static void add_output(WscDraft *draft, xmlNode *assign, xmlNode *output, const char *key,
                       WscTerm value) {
    g_autofree char *name = wsc_element_name(key);
    wsc_markup_add(output, wsc_arena_printf(draft->arena, "tns:%s", name), NULL);
    wsc_draft_set(draft, assign,
                  WSC_RESULT(wsc_arena_printf(draft->arena, "tns:output/tns:%s", name)),
                  value.text);
}

static void add_member(const WscTerms *terms, xmlNode *assign, xmlNode *output,
                       const WscJsonTemplate *member) {
    WscDraft *draft = terms->draft;
    if (member->key->part_count != 1 || member->key->parts[0].expr || !member->text)
        wsc_draft_obstruct(draft, "the output is more than names with templates");
    else
        add_output(draft, assign, output, member->key->parts[0].text,
                   wsc_term_of_template(terms, member->text));
}

void wsc_bpel_fill_output(const WscRoutes *routes, WscDraft *draft, xmlNode *parent) {
    const WscTerms terms = {routes, draft, NULL, NULL};
    const WscScenario *scenario = routes->scenario;
    xmlNode *assign = wsc_draft_activity(draft, parent, "assign", "fill_output");
    xmlNode *output = wsc_markup_add(wsc_draft_literal(draft, assign, WSC_RESULT("tns:output")),
                                     "tns:output", NULL);
    if (!scenario->output) {
        for (int i = 0; i < scenario->saved_count; i++)
            add_output(draft, assign, output, scenario->saved_names[i],
                       wsc_term_of_saved(&terms, scenario->saved_names[i]));
    } else if (scenario->output->kind != WSC_JSON_OBJECT) {
        wsc_draft_obstruct(draft, "the output is no mapping of templates");
    } else {
        for (int i = 0; i < scenario->output->item_count; i++)
            add_member(&terms, assign, output, &scenario->output->items[i]);
    }
}

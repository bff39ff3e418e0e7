#include "cli/command.h"

#include "base/text.h"
#include "cli/help.h"
#include "cli/print.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { HELP = 'h', VERSION = 256, FIRST_OPTION };

typedef struct {
    const CliOption *option;
    const char *text;
    double number;
} Given;

const CliOption *cli_option_at(const CliCommand *command, size_t index) {
    for (size_t table = 0; table < CLI_MAX_OPTION_TABLES && command->options[table]; table++)
        for (const CliOption *option = command->options[table]; option->name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}

static bool read_choice(Given *given, WscDiags *diags) {
    g_auto(GStrv) choices = g_strsplit(given->option->argument, "|", 0);
    for (size_t i = 0; choices[i]; i++) {
        given->number = (double)i;
        if (strcmp(choices[i], given->text) == 0)
            return true;
    }
    wsc_error(diags, WSC_NOWHERE, "--%s cannot be '%s'", given->option->name, given->text);
    return wsc_hint_spelling(diags, given->text, (const char *const *)choices,
                             g_strv_length(choices));
}

static bool read_quantity(Given *given, WscDiags *diags) {
    const CliOption *option = given->option;
    bool is_duration = option->kind == CLI_DURATION;
    bool is_integer = option->kind == CLI_INTEGER;
    bool valid = wsc_parse_number(given->text, &given->number) ||
                 (is_duration && wsc_parse_duration(given->text, &given->number));
    if (valid && given->number >= option->low && given->number <= option->high &&
        (!is_integer || given->number == floor(given->number)))
        return true;
    const char *kind = is_integer ? "a whole number" : "a number";
    const char *unit = is_duration ? "s" : "";
    return wsc_error(diags, WSC_NOWHERE, "--%s takes %s from %s%s to %s%s, not '%s'", option->name,
                     is_duration ? "a duration" : kind, wsc_number(option->low).text, unit,
                     wsc_number(option->high).text, unit, given->text);
}

static void take_option(CliCall *call, const CliOption *option, const char *text) {
    Given given = {option, text, 0};
    if (option->kind == CLI_CHOICE)
        read_choice(&given, call->diags);
    else if (option->kind >= CLI_INTEGER)
        read_quantity(&given, call->diags);
    g_array_append_val(call->given, given);
}

static const CliOption *option_for_code(const CliCommand *command, int code) {
    if (code >= FIRST_OPTION)
        return cli_option_at(command, code - FIRST_OPTION);
    const CliOption *option = NULL;
    for (size_t i = 0; (option = cli_option_at(command, i)) && option->letter != code;)
        i++;
    return option;
}

static void report_bad_option(CliCall *call, const char *word) {
    const CliOption *option = optopt ? option_for_code(call->command, optopt) : NULL;
    if (option) {
        wsc_error(call->diags, WSC_NOWHERE, "--%s %s", option->name,
                  option->kind == CLI_FLAG ? "takes no value" : "needs a value");
    } else if (optopt && optopt < VERSION) {
        wsc_error(call->diags, WSC_NOWHERE, "unknown option '-%c'", optopt);
    } else {
        g_autofree char *name = g_strndup(word, strcspn(word, "="));
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        for (size_t i = 0; (option = cli_option_at(call->command, i)); i++)
            g_ptr_array_add(names, g_strconcat("--", option->name, NULL));
        wsc_error(call->diags, WSC_NOWHERE, "unknown option '%s'", name);
        wsc_hint_spelling(call->diags, name, (const char *const *)names->pdata, names->len);
    }
}

static void describe_options(const CliCommand *command, GArray *words, GString *letters) {
    const struct option built_in[] = {{"help", no_argument, NULL, HELP},
                                      {"version", no_argument, NULL, VERSION}};
    g_array_append_vals(words, built_in, G_N_ELEMENTS(built_in));
    const CliOption *option = NULL;
    for (int i = 0; (option = cli_option_at(command, i)); i++) {
        struct option word = {option->name, required_argument, NULL, FIRST_OPTION + i};
        if (option->kind == CLI_FLAG || option->kind == CLI_OPTIONAL_PATH)
            word.has_arg = option->kind == CLI_FLAG ? no_argument : optional_argument;
        g_array_append_val(words, word);
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, word.has_arg ? ":" : "");
    }
}

/* It may be a secret input that lacks its -i, so a value is not shown. */
static void report_extra_operand(CliCall *call, const char *operand) {
    int length = (int)strcspn(operand, "=");
    wsc_error(call->diags, WSC_NOWHERE, "'%.*s%s' is one operand too many", length, operand,
              operand[length] ? "=..." : "");
}

/* False if there is nothing to run: after an error, --help or --version. */
static bool parse(CliCall *call, int argc, char **argv) {
    const CliCommand *command = call->command;
    g_autoptr(GArray) words = g_array_new(true, true, sizeof(struct option));
    g_autoptr(GString) letters = g_string_new(":h");
    describe_options(command, words, letters);
    for (int code;
         (code = getopt_long(argc, argv, letters->str, (void *)words->data, NULL)) != -1;) {
        if (code == HELP || code == VERSION) {
            code == HELP ? cli_print_help(command) : cli_print_version(command->name);
            return false;
        }
        if (code == '?' || code == ':')
            report_bad_option(call, argv[optind - 1]);
        else
            take_option(call, option_for_code(command, code), optarg);
    }
    call->operands = argv + optind;
    call->operand_count = argc - optind;
    if (wsc_diags_errors(call->diags))
        return false;
    if (call->operand_count < command->fewest_operands)
        wsc_error(call->diags, WSC_NOWHERE, "an operand is missing");
    else if (call->operand_count > command->most_operands)
        report_extra_operand(call, call->operands[command->most_operands]);
    else
        return true;
    return wsc_hint(call->diags, "usage: %s %s [OPTION]...; --help says more", command->name,
                    command->operands);
}

int cli_run_command(const CliCommand *command, int argc, char **argv) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(GArray) given = g_array_new(false, false, sizeof(Given));
    CliCall call = {.command = command, .given = given, .diags = diags};
    int status = parse(&call, argc, argv) ? command->run(&call) : CLI_DONE;
    if (fflush(stdout) != 0 || ferror(stdout))
        wsc_fail(diags, "cannot write to standard output");
    int diags_status = cli_print_diags(diags);
    return MAX(status, diags_status);
}

static const Given *last_given(const CliCall *call, const char *name) {
    for (size_t i = call->given->len; i-- > 0;)
        if (strcmp(g_array_index(call->given, Given, i).option->name, name) == 0)
            return &g_array_index(call->given, Given, i);
    return NULL;
}

bool cli_given(const CliCall *call, const char *name) {
    return last_given(call, name) != NULL;
}

const char *cli_text(const CliCall *call, const char *name) {
    const Given *given = last_given(call, name);
    return given ? given->text : NULL;
}

double cli_number(const CliCall *call, const char *name, double otherwise) {
    const Given *given = last_given(call, name);
    return given ? given->number : otherwise;
}

int cli_choice(const CliCall *call, const char *name, int otherwise) {
    return (int)cli_number(call, name, otherwise);
}

const char *cli_nth_text(const CliCall *call, const char *name, size_t n) {
    for (size_t i = 0; i < call->given->len; i++) {
        const Given *given = &g_array_index(call->given, Given, i);
        if (strcmp(given->option->name, name) == 0 && n-- == 0)
            return given->text;
    }
    return NULL;
}

#include "unit.h"

#include <CUnit/Basic.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>

static void record(bool passed, char *message, const char *file, int line) {
    CU_assertImplementation(passed, line, message, file, "", CU_FALSE);
    g_free(message);
}

static const char *shown(const char *text) {
    return text ? text : "(null)";
}

void unit_assert_text(const char *actual, const char *expected, const char *file, int line) {
    record(g_strcmp0(actual, expected) == 0,
           g_strdup_printf("got <%s>, expected <%s>", shown(actual), shown(expected)), file, line);
}

void unit_assert_contains(const char *text, const char *part, const char *file, int line) {
    record(text && strstr(text, part), g_strdup_printf("<%s> lacks <%s>", shown(text), part), file,
           line);
}

void unit_assert_near(double actual, double expected, double tolerance, const char *file,
                      int line) {
    record(actual == expected || fabs(actual - expected) <= tolerance,
           g_strdup_printf("got %.12g, expected %.12g within %g", actual, expected, tolerance),
           file, line);
}

_Noreturn void unit_abandon(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: required: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

char *unit_source_path(const char *relative) {
    const char *source = g_getenv("WSC_SOURCE");
    return g_build_filename(source ? source : ".", relative, NULL);
}

int main(int argc, char **argv) {
    CU_initialize_registry();
    CU_pSuite suite = CU_add_suite(argv[0], NULL, NULL);
    for (const UnitTest *test = unit_tests; test->name; test++)
        if (argc == 1 || g_strv_contains((const char *const *)argv, test->name))
            CU_add_test(suite, test->name, test->run);
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    bool passed = CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
    CU_cleanup_registry();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

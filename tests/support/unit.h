/* A unit test program defines unit_tests; main is in unit.c. Names given as arguments pick tests.
 */
#pragma once

#include <CUnit/CUnit.h>

typedef struct {
    const char *name;
    void (*run)(void);
} UnitTest;

#define UNIT_TEST(function)                                                                        \
    { #function, function }

/* Ends in an entry without a name. */
extern const UnitTest unit_tests[];

/* Assertions that show the values when they fail. */
#define ASSERT_TEXT(actual, expected) unit_assert_text(actual, expected, __FILE__, __LINE__)
#define ASSERT_CONTAINS(text, part) unit_assert_contains(text, part, __FILE__, __LINE__)
#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
    unit_assert_near(actual, expected, tolerance, __FILE__, __LINE__)

void unit_assert_text(const char *actual, const char *expected, const char *file, int line);
void unit_assert_contains(const char *text, const char *part, const char *file, int line);
void unit_assert_near(double actual, double expected, double tolerance, const char *file, int line);

/* Ends the program if pointer is NULL, in a way that the static analyser follows. */
#define REQUIRE(pointer) ((pointer) ? (void)0 : unit_abandon(#pointer, __FILE__, __LINE__))
_Noreturn void unit_abandon(const char *what, const char *file, int line);

/* The path of a file in the source tree. The caller frees it. */
char *unit_source_path(const char *relative);

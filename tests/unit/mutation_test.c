/* Feeds the fuzz targets their seeds with small seeded changes. The targets abort on a fault. */
#include "../fuzz/targets.h"
#include "../support/unit.h"

#include "base/random.h"

#include <string.h>

enum { MUTANTS_OF_A_TARGET = 3000, MOST_CHANGES = 3, LONGEST_PIECE = 40 };

static void change(GString *text, WscRandom *random) {
    static const char *const words[] = {
        "\n",   " ", ": ",   ",",   "{",    "}",    "[",  "]", "(",  ")",
        "\"",   "'", "*",    "&a ", "*a",   "<<",   "${", "$", "-1", "0",
        "null", "é", "\xff", "\\",  "1e99", "not ", "??", "<", "#",
    };
    size_t at = wsc_random_below(random, text->len + 1);
    size_t from = wsc_random_below(random, text->len + 1);
    size_t length = 1 + wsc_random_below(random, LONGEST_PIECE);
    g_autofree char *piece = g_strndup(text->str + from, length);
    switch (wsc_random_below(random, 4)) {
    case 0:
        g_string_erase(text, (gssize)at, (gssize)MIN(length, text->len - at));
        break;
    case 1:
        g_string_insert(text, (gssize)at, piece);
        break;
    case 2:
        /* In place of a whole word, the text mostly keeps its shape. */
        while (at > 0 && g_ascii_isalnum(text->str[at - 1]))
            at--;
        while (g_ascii_isalnum(text->str[at]))
            g_string_erase(text, (gssize)at, 1);
        G_GNUC_FALLTHROUGH;
    default:
        g_string_insert(text, (gssize)at, words[wsc_random_below(random, G_N_ELEMENTS(words))]);
    }
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* In an order that does not depend on the file system. */
static GPtrArray *read_seeds(const FuzzTarget *target) {
    g_autofree char *directory = unit_source_path(target->seeds);
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    REQUIRE(listing);
    GPtrArray *seeds = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(directory, name, NULL);
        char *text = NULL;
        if (g_file_get_contents(path, &text, NULL, NULL))
            g_ptr_array_add(seeds, text);
    }
    g_ptr_array_sort(seeds, compare_texts);
    return seeds;
}

static void targets_survive_mutants(void) {
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        g_autoptr(GPtrArray) seeds = read_seeds(target);
        CU_ASSERT(seeds->len > 0);
        WscRandom random = wsc_random_seeded(1);
        for (guint i = 0; i < MUTANTS_OF_A_TARGET && seeds->len > 0; i++) {
            g_autoptr(GString) text = g_string_new(seeds->pdata[i % seeds->len]);
            for (size_t changes = 1 + wsc_random_below(&random, MOST_CHANGES); changes > 0;
                 changes--)
                change(text, &random);
            fuzz_run(target, text->str, text->len);
        }
    }
}

const UnitTest unit_tests[] = {UNIT_TEST(targets_survive_mutants), {0}};

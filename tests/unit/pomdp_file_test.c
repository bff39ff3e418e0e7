#include "model/pomdp_file.h"

#include "../support/unit.h"
#include "solve/points/search.h"

#include <math.h>
#include <string.h>

#define HEAD "discount: 0.9\nstates: a b c\nactions: stay go\nobservations: dim lit\n"
#define BODY "T: * identity\nO: * uniform\n"

static WscPomdpFile *parse(const char *text, WscDiags *diags) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return wsc_pomdp_file_parse(bytes, "test.pomdp", diags);
}

static WscPomdpFile *parse_well(const char *text) {
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscPomdpFile *file = parse(text, diags);
    g_autofree char *errors = wsc_diags_summary(diags);
    ASSERT_TEXT(errors, "");
    REQUIRE(file);
    return file;
}

static void append_rows(GString *out, const WscSparseRows *rows, int count, int columns) {
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < columns; column++) {
            double chance = 0;
            for (int i = rows->first[row]; i < rows->first[row + 1]; i++)
                chance += rows->cells[i].column == column ? rows->cells[i].value : 0;
            g_string_append_printf(out, "%.3g%s", chance, column + 1 < columns ? " " : "|");
        }
    }
}

static char *figures_of(const char *text) {
    g_autoptr(WscPomdpFile) file = parse_well(text);
    int rows = file->actions * file->states;
    GString *out = g_string_new(NULL);
    append_rows(out, &file->transitions, rows, file->states);
    append_rows(out, &file->sightings, rows, file->observations);
    for (int row = 0; row < rows; row++)
        g_string_append_printf(out, " %g", file->cost[row] + 0);
    return g_string_free(out, false);
}

static void every_form_gives_the_same_tables(void) {
    static const char *const forms[] = {
        HEAD "T: stay identity\nT: go\n0 .5 .5\n0 0 1\n1 0 0\nO: stay uniform\n"
             "O: go\n1 0\n1 0\n0 1\nR: go : a\n0 0\n2 2\n0 6\nR: stay : c : c\n-1 -3\n",
        HEAD "values: cost\nstart: a\nT: * identity # overridden\nT: go : a\n0 0.5 0.5\n"
             "T: go : b\n0 0 1\nT: go : c reset\nO: * : * uniform\nO: go : * 1 0\nO: go : c 0 1\n"
             "R: go : a : * : * -4\nR: 0 : 2 : * : * +2e0\n",
        "\xEF\xBB\xBF"
        "discount : .9\r\nstates : 3\r\nactions : 2\r\nobservations : 2\r\n"
        "T:*:*:* 0.3\r\nT:*:*:* 0\r\nT:0:0:0 1\r\nT:0:1:1 1\r\nT:0:2:2 1\r\nT:1:0:* 0.5\r\n"
        "T:1:0:0 0\r\nT:1:1:2 0.999\r\nT:1:2:0 1\r\nO:*:*:* 0.5\r\nO:1:*:0 1\r\nO:1:*:1 0\r\n"
        "O:1:2:0 0\r\nO:1:2:1 1\r\nR:1:0:1:* 9\r\nR:1:0:*:* 2\r\nR:1:0:*:1 6\r\nR:0:2:*:* -2",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *figures = figures_of(forms[i]);
        ASSERT_TEXT(figures, "1 0 0|0 1 0|0 0 1|0 0.5 0.5|0 0 1|1 0 0|"
                             "0.5 0.5|0.5 0.5|0.5 0.5|1 0|1 0|0 1| 0 0 2 -4 0 0");
    }
}

static void reads_every_start(void) {
    static const char *const starts[][2] = {
        {"", "0.33 0.33 0.33"},
        {"start: uniform", "0.33 0.33 0.33"},
        {"start:\n0.2 0 0.8", "0.2 0 0.8"},
        {"start: 0 1 0", "0 1 0"},
        {"start: c", "0 0 1"},
        {"start: 1", "0 1 0"},
        {"start include: a 2", "0.5 0 0.5"},
        {"start exclude: a", "0 0.5 0.5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *text = g_strconcat(HEAD, starts[i][0], "\n" BODY, NULL);
        g_autoptr(WscPomdpFile) file = parse_well(text);
        g_autofree char *start =
            g_strdup_printf("%.2g %.2g %.2g", file->start[0], file->start[1], file->start[2]);
        ASSERT_TEXT(start, starts[i][1]);
    }
}

static void names_each_fault_and_its_line(void) {
    static const struct {
        const char *text, *message;
        int line;
    } faults[] = {
        {"", "'discount:' is missing", 0},
        {"discount: 1.5", "not between 0 and 1", 1},
        {"states: 99999999999", "from 1 to 1048576 states", 1},
        {"states: a a", "declared twice", 1},
        {"T: 0 identity", "'states:' must be declared first", 1},
        {HEAD "T: stay identity\nO: * uniform", "no chances are given for 'T: go : a'", 0},
        {HEAD BODY "T: go : a : b 0.5", "sum to 1.5, not 1", 7},
        {HEAD BODY "T: og : a : b 1", "not 'og'", 7},
        {HEAD BODY "T: go : 3 : b 1", "there is no state 3", 7},
        {HEAD BODY "T: go : a\n1 0\nR: * : * : * : * 1", "needs 3 numbers, but has 2", 7},
        {HEAD BODY "T: go : a\n1 0 0 0", "too many numbers", 8},
        {HEAD BODY "R: * : * : * : * nan", "expected a number", 7},
        {HEAD "start: 0.5 0.2 0.2\n" BODY, "sum to 0.9, not 1", 5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(WscDiags) diags = wsc_diags_new();
        g_autoptr(WscPomdpFile) file = parse(faults[i].text, diags);
        REQUIRE(!file);
        ASSERT_CONTAINS(wsc_diags_at(diags, 0)->message, faults[i].message);
        CU_ASSERT_EQUAL(wsc_diags_at(diags, 0)->place.line, faults[i].line);
    }
}

static WscPomdp *load(const char *text) {
    g_autoptr(WscPomdpFile) file = parse_well(text);
    g_autoptr(WscDiags) diags = wsc_diags_new();
    WscPomdp *pomdp = wsc_pomdp_from_file(file, diags);
    REQUIRE(pomdp);
    return pomdp;
}

/* A light that blinks in step with the run, so its state is known although it is never seen. */
static void keeps_what_is_known_out_of_beliefs(void) {
    g_autoptr(WscPomdp) pomdp =
        load("discount: 0.9\nstates: a_on b_on a_off b_off\nactions: 1\nobservations: 1\n"
             "start include: a_on b_on\nT: 0\n0 0 1 0\n0 0 0 1\n1 0 0 0\n0 1 0 0\nO: 0 uniform\n");
    CU_ASSERT_EQUAL(pomdp->blocks->len, 2);
    for (guint block = 0; block < pomdp->blocks->len; block++)
        CU_ASSERT_EQUAL(wsc_pomdp_block(pomdp, (int)block)->size, 2);
}

static void append_random_row(GString *text, WscRandom *random, int count) {
    g_autofree double *row = g_new0(double, count);
    for (int tenth = 0; tenth < 10; tenth++)
        row[wsc_random_below(random, count)] += 0.1;
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, " %g", row[i]);
}

enum { ACTIONS = 3, OBSERVATIONS = 2 };

static char *random_model(uint64_t seed, int states, double discount) {
    WscRandom random = wsc_random_seeded(seed);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "discount: %g\nstates: %d\nactions: %d\nobservations: %d\n", discount,
                    states, ACTIONS, OBSERVATIONS);
    for (int a = 0; a < ACTIONS; a++) {
        for (int s = 0; s < states; s++) {
            g_string_append_printf(text, "T: %d : %d", a, s);
            append_random_row(text, &random, states);
            g_string_append_printf(text, "\nO: %d : %d", a, s);
            append_random_row(text, &random, OBSERVATIONS);
            g_string_append_printf(text, "\nR: %d : %d : * : * %d\n", a, s,
                                   (int)wsc_random_below(&random, 21) - 10);
        }
    }
    return g_string_free(text, false);
}

typedef struct {
    double floor, ceiling;
} Bounds;

static Bounds search(const char *text, const WscKernels *kernels, int steps) {
    g_autoptr(WscPomdp) pomdp = load(text);
    WscSolveSettings settings = wsc_belief_settings(&(WscSolveSettings){0});
    g_autoptr(WscPointSearch) search = wsc_point_search_new(pomdp, kernels, &settings, 0);
    WscBeliefPoint *root = wsc_point_search_point(search, pomdp->start_block, pomdp->start);
    while (steps-- > 0 && wsc_point_search_step(search, root, 1e-5))
        ;
    return (Bounds){root->floor, root->ceiling};
}

/* The least cost of the first steps, straight from the file's tables. weights need not sum to 1. */
static double tree_cost(const WscPomdpFile *file, const double *weights, int depth) {
    double least = depth > 0 ? INFINITY : 0;
    for (int a = 0; a < ACTIONS && depth > 0; a++) {
        g_autofree double *after = g_new0(double, (size_t)OBSERVATIONS * file->states);
        double cost = 0;
        for (int s = 0, row = a * file->states; s < file->states; s++, row++) {
            cost += weights[s] * file->cost[row];
            for (int t = file->transitions.first[row]; t < file->transitions.first[row + 1]; t++) {
                WscCell step = file->transitions.cells[t];
                const int32_t *first = &file->sightings.first[a * file->states + step.column];
                for (int o = first[0]; o < first[1]; o++)
                    after[file->sightings.cells[o].column * file->states + step.column] +=
                        weights[s] * step.value * file->sightings.cells[o].value;
            }
        }
        for (size_t o = 0; o < OBSERVATIONS; o++)
            cost += file->discount * tree_cost(file, after + o * file->states, depth - 1);
        least = MIN(least, cost);
    }
    return least;
}

static void bounds_close_on_the_belief_tree(void) {
    enum { DEPTH = 6 };
    const double discount = 0.25, tail = 10 * pow(discount, DEPTH) / (1 - discount);
    for (int seed = 0; seed < 20; seed++) {
        g_autofree char *text = random_model(seed, 2 + seed % 5, discount);
        g_autoptr(WscPomdpFile) file = parse_well(text);
        double cost = tree_cost(file, file->start, DEPTH);
        Bounds bounds = search(text, wsc_kernels(0), 1000);
        ASSERT_NEAR(bounds.floor, bounds.ceiling, 1e-5);
        ASSERT_NEAR(bounds.floor, cost, tail);
    }
}

/* Large enough for several tiles, and for the second thread. */
static void every_instruction_set_gives_the_same_bounds(void) {
    g_autofree char *text = random_model(1, 37, 0.9);
    Bounds first = search(text, wsc_kernels(0), 30);
    int rank = 0;
    for (; wsc_kernels(rank); rank++) {
        Bounds bounds = search(text, wsc_kernels(rank), 30);
        CU_ASSERT(bounds.floor == first.floor && bounds.ceiling == first.ceiling);
    }
    ASSERT_TEXT(wsc_kernels(rank - 1)->name, "portable");
    CU_ASSERT(first.floor < first.ceiling);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(every_form_gives_the_same_tables),
    UNIT_TEST(reads_every_start),
    UNIT_TEST(names_each_fault_and_its_line),
    UNIT_TEST(keeps_what_is_known_out_of_beliefs),
    UNIT_TEST(bounds_close_on_the_belief_tree),
    UNIT_TEST(every_instruction_set_gives_the_same_bounds),
    {0},
};

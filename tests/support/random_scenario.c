#include "random_scenario.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    WATERFALL,
    STAGES,
    QUORUM,
    FIELDS,
    NEEDS,
    CHAIN,
    LATCHES,
    TANGLE,
    SHAPE_COUNT
} Shape;

typedef struct {
    WscRandom *random;
    GString *out;
    Shape shape;
    double noise;   /* the chance of each feature that the shape does not have */
    double repeats; /* the chance of another limit on calls than one */
    int service_count;
} Writer;

#define PICK(writer, list) ((list)[wsc_random_below((writer)->random, G_N_ELEMENTS(list))])

static const char *const CONDITIONS[] = {
    "a",         "not a",     "not b",          "a or b",         "b and not c",
    "n == 0",    "n >= 1",    "n != 1",         "n in [0, 2]",    "mode == x",
    "mode != y", "l0 == no",  "l1 == unknown",  "l0 or l1",       "count(a, b, l2) < 2",
    "not l0",    "n * 2 > 1", "input.size > n", "not (l1 or l2)",
};
static const char *const SETS[] = {
    "a: yes", "a: no",    "b: yes",  "b: no",   "c: yes",  "n: n + 1", "n: n - 1",
    "n: 0",   "n: n + 2", "mode: y", "mode: z", "mode: x", "l0: yes",  "l1: unknown",
};
static const char *const FIELD_SETS[] = {"a: yes", "b: yes", "c: yes", "a: yes, b: yes",
                                         "b: yes, c: yes"};
static const char *const TALLIES[] = {
    "count(l0, l1, l2, l3) >= 2",
    "l0 or l1 or l2 or l3",
    "count(l0, l1, l2) > 1",
    "count(l0, l1, l2, l3) == 2",
    "l0 and l1 or l2 and l3",
    "count(l0, l1, not l2) >= 2",
    "count(l0 == no, l1 == no, l2, l3) >= 2",
    "count(l0, l1, l2, l3) >= input.size",
};

static bool chance(const Writer *writer, double p) {
    return wsc_random_uniform(writer->random) < p;
}

static bool noisy(const Writer *writer) {
    return chance(writer, writer->noise);
}

static int below(const Writer *writer, int count) {
    return (int)wsc_random_below(writer->random, count);
}

/* From low to high in steps, so that ties happen; now and then a table of two cases. */
static void write_amount(const Writer *writer, const char *key, int low, int high, double step) {
    double first = step * (low + below(writer, high - low + 1));
    double second = step * (low + below(writer, high - low + 1));
    if (chance(writer, writer->noise / 2))
        g_string_append_printf(writer->out, "%s: {\"%s\": %g, else: %g}", key,
                               PICK(writer, CONDITIONS), first, second);
    else
        g_string_append_printf(writer->out, "%s: %g", key, first);
}

static void write_outcome(const Writer *writer, const char *name, int most_tenths,
                          const char *set) {
    g_string_append_printf(writer->out, "%s: {match: body.%s, set: {%s}", name, name, set);
    if (most_tenths) {
        g_string_append(writer->out, ", ");
        write_amount(writer, "p", noisy(writer) ? 0 : 1, most_tenths, 0.1);
    }
    if (noisy(writer)) {
        g_string_append(writer->out, ", ");
        write_amount(writer, "cost", 0, 9, 1);
    }
    g_string_append(writer->out, "}, ");
}

static void write_outcomes(const Writer *writer, const char *hit, const char *miss, bool pays) {
    bool has_third = writer->shape == LATCHES || noisy(writer);
    g_string_append(writer->out, "    outcomes: {");
    write_outcome(writer, "hit", has_third ? 7 : 10, noisy(writer) ? PICK(writer, SETS) : hit);
    if (has_third)
        write_outcome(writer, "other", 3, writer->shape == LATCHES ? "" : PICK(writer, SETS));
    write_outcome(writer, "miss", 0, noisy(writer) ? PICK(writer, SETS) : miss);
    if (noisy(writer))
        g_string_append_printf(writer->out, "error: {again: %s, cost: %d, set: {%s}}, ",
                               chance(writer, 0.7) ? "true" : "false", below(writer, 3),
                               noisy(writer) ? PICK(writer, SETS) : "");
    if (pays && chance(writer, 0.7))
        g_string_append(writer->out, "in_doubt: {set: {charge: unsure}}");
    g_string_append(writer->out, "}\n");
}

static void write_service(const Writer *writer, int number) {
    int latch = number % (writer->shape == CHAIN ? 3 : 4);
    g_autofree char *stage = g_strdup_printf("n == %d", number % 3);
    g_autofree char *next_stage = g_strdup_printf("n: %d", number % 3 + 1);
    g_autofree char *unset = g_strdup_printf("l%d == unknown", latch);
    g_autofree char *stocked = g_strdup_printf("l%d: yes", latch);
    g_autofree char *empty = g_strdup_printf("l%d: no", latch);
    g_autofree char *link =
        number % 3 ? g_strdup_printf("%s and l%d != unknown", unset, latch - 1) : g_strdup(unset);
    const char *whens[] = {"true", stage, "true", "true",
                           "true", link,  unset,  PICK(writer, CONDITIONS)};
    const char *hits[] = {
        "a: yes", next_stage, "n: n + 1",        PICK(writer, FIELD_SETS), FIELD_SETS[number % 3],
        stocked,  stocked,    PICK(writer, SETS)};
    const char *const calls[] = {"0", "1", "2", "2", "3", "unlimited", "unlimited"};
    bool unlimited = writer->shape >= LATCHES && chance(writer, 0.8), pays = noisy(writer);

    GString *out = writer->out;
    g_string_append_printf(out, "  s%d:\n    when: \"%s %s (%s)\"\n", number,
                           writer->shape == LATCHES && noisy(writer) ? "true"
                                                                     : whens[writer->shape],
                           chance(writer, writer->noise / 4) ? "or" : "and",
                           noisy(writer) ? PICK(writer, CONDITIONS) : "input.size > 0");
    g_string_append_printf(out, "    calls: %s\n    ",
                           unlimited                                          ? "unlimited"
                           : noisy(writer) || chance(writer, writer->repeats) ? PICK(writer, calls)
                                                                              : "1");
    write_amount(writer, "cost", 0, writer->shape == TANGLE ? 2 : 12, 1);
    if (chance(writer, 0.4)) {
        g_string_append(out, "\n    ");
        write_amount(writer, "availability", noisy(writer) ? 0 : 7, 10, 0.1);
    }
    g_string_append_printf(out,
                           "\n    latency: %ds\n    request: {method: %s, url: \"http://x/\"}\n",
                           below(writer, 3), pays ? "POST" : "GET");
    if (chance(writer, writer->noise / 2))
        g_string_append_printf(
            out,
            "    outcomes: [{u: {p: 0.4, match: body.u, set: {%s}}, v: {}},"
            " {w: {p: 0.7, match: body.w, set: {l3: no}}, x: {}}]\n",
            writer->shape == LATCHES || writer->shape == CHAIN ? "b: yes" : hits[writer->shape]);
    else
        write_outcomes(writer, hits[writer->shape],
                       writer->shape == LATCHES || (writer->shape == CHAIN && chance(writer, 0.6))
                           ? empty
                           : "",
                       pays);
}

static void write_endgame(const Writer *writer, const char *goal) {
    GString *out = writer->out;
    bool finishes = writer->shape == LATCHES || chance(writer, 0.3);
    if (finishes)
        g_string_append_printf(
            out, "  finish: {when: \"%s\", cost: %d, availability: %s, set: {done: yes}}\n", goal,
            below(writer, 9), chance(writer, 0.5) ? "1" : "0.8");
    if (noisy(writer))
        g_string_append_printf(out, "  toggle: {when: \"%s\", calls: unlimited, set: {%s}}\n",
                               PICK(writer, CONDITIONS), PICK(writer, SETS));
    if (noisy(writer))
        g_string_append_printf(out, "  buy: {cost: %d, set: {done: yes}}\n",
                               10 + below(writer, 40));
    g_string_append_printf(out,
                           "  look_up: {when: charge == unsure, cost: %d, set: {charge: open}}\n",
                           below(writer, 2));
    g_string_append_printf(out, "goal: \"done or (%s)\"\n", finishes ? "false" : goal);
}

char *random_scenario(WscRandom *random) {
    const double noises[] = {0, 0.03, 0.06, 0.12, 0.3};
    Writer writer = {.random = random, .out = g_string_new(NULL)};
    writer.shape = below(&writer, SHAPE_COUNT);
    writer.noise = PICK(&writer, noises);
    writer.repeats = chance(&writer, 0.2) ? 0.7 : 0;
    writer.service_count = writer.shape == LATCHES ? 4 + noisy(&writer) : 3 + below(&writer, 4);
    writer.service_count += writer.shape == NEEDS;
    g_string_append(
        writer.out,
        "inputs: {size: {default: 2}}\n"
        "variables: {a: [no, yes], b: [no, yes], c: [no, yes], done: [no, yes], n: 0..3,\n"
        "  mode: [x, y, z], charge: [open, unsure], l0: &l [unknown, yes, no], l1: *l, l2: *l,\n"
        "  l3: *l}\n");
    write_amount(&writer, "give_up", 0, 15, 10);
    g_string_append_printf(writer.out, "\ncost_per_second: %s\n", noisy(&writer) ? "0.5" : "0");
    if (chance(&writer, 0.15))
        g_string_append_printf(writer.out, "horizon: %d\n", below(&writer, 7));
    g_string_append(writer.out, "services:\n");
    for (int s = 0; s < writer.service_count; s++)
        write_service(&writer, s);
    const char *goals[] = {"a",
                           "n == 3",
                           chance(&writer, 0.5) ? "n >= 2" : "n == 3",
                           "a and b and c",
                           "a and b and c",
                           "l2 != unknown",
                           PICK(&writer, TALLIES),
                           "a and n >= 1"};
    write_endgame(&writer, goals[writer.shape]);
    return g_string_free(writer.out, false);
}

#include "model/pomdp_tables.h"

#include "base/random.h"
#include "base/text.h"

#include <math.h>

typedef struct {
    int32_t earlier, column;
    double value;
} Change;

static int row_count(const WscChanceTable *table) {
    return table->actions->count * table->states->count;
}

void wsc_chance_table_open(WscChanceTable *table) {
    table->changes = g_array_new(false, true, sizeof(Change));
    g_array_set_size(table->changes, 1);
    table->latest = g_new0(int32_t, row_count(table));
    table->written_at = g_new0(uint32_t, row_count(table));
}

void wsc_chance_table_clear(WscChanceTable *table) {
    g_clear_pointer(&table->changes, g_array_unref);
    g_free(table->latest);
    g_free(table->written_at);
}

int32_t wsc_chance_table_extend(WscChanceTable *table, int32_t chain, int column, double value) {
    if (value == 0 && (chain == 0 || column == WSC_ANY))
        return 0;
    Change change = {column == WSC_ANY ? 0 : chain, column, value};
    g_array_append_val(table->changes, change);
    return (int32_t)table->changes->len - 1;
}

typedef struct {
    int from, to;
} Span;

static Span span(int member, const WscMembers *names) {
    return member == WSC_ANY ? (Span){0, names->count} : (Span){member, member + 1};
}

/* Changes one cell of each row, or without a cell replaces the rows. */
static void change_rows(WscChanceTable *table, int action, int state, const WscCell *cell,
                        int32_t chain, uint32_t at) {
    Span actions = span(action, table->actions), states = span(state, table->states);
    int32_t extended = -1;
    for (int a = actions.from; a < actions.to; a++)
        for (int s = states.from; s < states.to; s++) {
            int row = a * table->states->count + s;
            if (cell && table->latest[row] != extended) {
                extended = table->latest[row];
                chain = wsc_chance_table_extend(table, extended, cell->column, cell->value);
            }
            table->latest[row] = chain;
            table->written_at[row] = at;
        }
}

void wsc_chance_table_set_rows(WscChanceTable *table, int action, int state, int32_t chain,
                               uint32_t at) {
    change_rows(table, action, state, NULL, chain, at);
}

void wsc_chance_table_set_cells(WscChanceTable *table, int action, int state, WscCell cell,
                                uint32_t at) {
    change_rows(table, action, state, &cell, 0, at);
}

/* seen_in holds, for each column, the last row + 1 that gave it a value. Returns the sum. */
static double gather_row(const WscChanceTable *table, int row, int32_t *seen_in, GArray *cells) {
    double sum = 0;
    for (int32_t at = table->latest[row]; at != 0;) {
        const Change *change = &g_array_index(table->changes, Change, at);
        Span columns = span(change->column, table->columns);
        for (int column = columns.from; column < columns.to; column++) {
            if (seen_in[column] != row + 1 && change->value > 0) {
                WscCell cell = {column, change->value};
                g_array_append_val(cells, cell);
                sum += change->value;
            }
            seen_in[column] = row + 1;
        }
        at = change->earlier;
    }
    return sum;
}

static bool report_sum(const WscChanceTable *table, const WscWords *words, int row, double sum) {
    g_autofree char *action = wsc_members_text(table->actions, row / table->states->count);
    g_autofree char *state = wsc_members_text(table->states, row % table->states->count);
    if (table->written_at[row] == 0)
        return wsc_words_error(words, NULL, "no chances are given for '%s: %s : %s'", table->letter,
                               action, state);
    return wsc_words_error(words, words->text + table->written_at[row],
                           "the chances of '%s: %s : %s' sum to %s, not 1", table->letter, action,
                           state, wsc_rounded(sum).text);
}

bool wsc_chance_table_finish(const WscChanceTable *table, const WscWords *words,
                             WscSparseRows *rows) {
    g_autofree int32_t *seen_in = g_new0(int32_t, table->columns->count);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(WscCell));
    rows->first = g_new0(int32_t, row_count(table) + 1);
    for (int row = 0; row < row_count(table); row++) {
        double sum = gather_row(table, row, seen_in, cells);
        if (fabs(sum - 1) > WSC_POMDP_SUM_TOLERANCE)
            return report_sum(table, words, row, sum);
        if (cells->len > WSC_MAX_ARCS)
            return wsc_words_error(words, NULL, "%s has more than %d chances above 0",
                                   table->letter, WSC_MAX_ARCS);
        for (guint i = rows->first[row]; i < cells->len; i++)
            g_array_index(cells, WscCell, i).value /= sum;
        rows->first[row + 1] = (int32_t)cells->len;
    }
    rows->cells = g_array_steal(cells, NULL);
    return true;
}

typedef struct {
    uint64_t key;
    uint32_t order;
    double value;
} Reward;

static guint hash_reward(const void *reward) {
    return (guint)wsc_mix(((const Reward *)reward)->key);
}

WscRewardTable wsc_reward_table_new(void) {
    return (WscRewardTable){wsc_arena_new(), g_hash_table_new(hash_reward, g_int64_equal), 0, 0};
}

void wsc_reward_table_clear(WscRewardTable *table) {
    g_hash_table_unref(table->entries);
    wsc_arena_free(table->arena);
}

/* The limits keep this within 64 bits. Bit k of the pattern makes key k a wildcard. */
static uint64_t reward_key(const int keys[WSC_REWARD_KEYS], unsigned pattern) {
    static const uint64_t most[] = {WSC_MAX_POMDP_ACTIONS, WSC_MAX_POMDP_STATES,
                                    WSC_MAX_POMDP_STATES, WSC_MAX_POMDP_OBSERVATIONS};
    uint64_t key = 0;
    for (int k = 0; k < WSC_REWARD_KEYS; k++)
        key = key * (most[k] + 1) + (pattern >> k & 1 ? 0 : keys[k] + 1);
    return key;
}

void wsc_reward_table_set(WscRewardTable *table, const int keys[WSC_REWARD_KEYS], double value) {
    unsigned pattern = 0;
    for (int k = 0; k < WSC_REWARD_KEYS; k++)
        pattern |= (unsigned)(keys[k] == WSC_ANY) << k;
    table->patterns |= 1U << pattern;
    Reward *reward = wsc_arena_new0(table->arena, Reward, 1);
    *reward = (Reward){reward_key(keys, pattern), table->count++, value};
    g_hash_table_add(table->entries, reward);
}

static double reward_at(const WscRewardTable *table, const int keys[WSC_REWARD_KEYS]) {
    const Reward *latest = NULL;
    for (uint32_t left = table->patterns; left; left &= left - 1) {
        Reward wanted = {.key = reward_key(keys, __builtin_ctz(left))};
        const Reward *found = g_hash_table_lookup(table->entries, &wanted);
        if (found && (!latest || found->order > latest->order))
            latest = found;
    }
    return latest ? latest->value : 0;
}

double wsc_reward_table_expect(const WscRewardTable *table, const WscPomdpFile *file, int action,
                               int state) {
    enum { NAMING_OBSERVATIONS = 0x00FF, NAMING_NEXT_STATES = 0x0F0F };
    if (!(table->patterns & (NAMING_OBSERVATIONS | NAMING_NEXT_STATES)))
        return reward_at(table, (int[]){action, state, 0, 0});
    const WscSparseRows *moves = &file->transitions, *sights = &file->sightings;
    int row = action * file->states + state;
    double sum = 0;
    for (int t = moves->first[row]; t < moves->first[row + 1]; t++) {
        int next = moves->cells[t].column, seen = action * file->states + next;
        if (!(table->patterns & NAMING_OBSERVATIONS)) {
            sum += moves->cells[t].value * reward_at(table, (int[]){action, state, next, 0});
            continue;
        }
        for (int o = sights->first[seen]; o < sights->first[seen + 1]; o++)
            sum += moves->cells[t].value * sights->cells[o].value *
                   reward_at(table, (int[]){action, state, next, sights->cells[o].column});
    }
    return sum;
}

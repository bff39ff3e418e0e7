#include "model/pomdp_file.h"

#include "base/text.h"
#include "model/pomdp_tables.h"

#include <math.h>
#include <string.h>

#define MAX_REWARD 1e15

typedef struct {
    WscWords words;
    WscPomdpFile *file;
    WscMembers states, actions, observations;
    WscChanceTable transitions, sightings;
    WscRewardTable rewards;
    const char *statement; /* where the present one starts */
    unsigned given;        /* a bit for each kind of statement that has occurred */
} Reader;

static bool read_colon(Reader *reader) {
    return wsc_words_take(&reader->words, ":") || wsc_words_expected(&reader->words, "':'");
}

static bool read_discount(Reader *reader) {
    return read_colon(reader) && wsc_words_chance(&reader->words, &reader->file->discount);
}

static bool read_values(Reader *reader) {
    if (!read_colon(reader))
        return false;
    reader->file->states_costs = wsc_words_take(&reader->words, "cost");
    return reader->file->states_costs || wsc_words_take(&reader->words, "reward") ||
           wsc_words_expected(&reader->words, "reward or cost");
}

static bool read_states(Reader *reader) {
    if (!read_colon(reader) || !wsc_words_declare(&reader->words, &reader->states))
        return false;
    reader->file->start = g_new(double, reader->states.count);
    for (int s = 0; s < reader->states.count; s++)
        reader->file->start[s] = 1.0 / reader->states.count;
    return true;
}

static bool read_actions(Reader *reader) {
    return read_colon(reader) && wsc_words_declare(&reader->words, &reader->actions);
}

static bool read_observations(Reader *reader) {
    return read_colon(reader) && wsc_words_declare(&reader->words, &reader->observations);
}

static bool require(Reader *reader, const WscMembers *names) {
    return names->count > 0 || wsc_words_error(&reader->words, reader->statement,
                                               "'%ss:' must be declared first", names->noun);
}

/* Says what is amiss if a list of numbers stops after `read` of them. */
static bool expect_more(Reader *reader, size_t read, size_t needed) {
    char first = reader->words.word[0];
    if (g_ascii_isdigit(first) || !wsc_words_at_statement(&reader->words))
        return true;
    return wsc_words_error(&reader->words, reader->statement,
                           "this statement needs %zu number%s, but has %zu", needed,
                           needed == 1 ? "" : "s", read);
}

static double sum_of_start(const Reader *reader) {
    double sum = 0;
    for (int s = 0; s < reader->states.count; s++)
        sum += reader->file->start[s];
    return sum;
}

static bool read_start_states(Reader *reader, bool included) {
    double *start = reader->file->start;
    for (int s = 0; s < reader->states.count; s++)
        start[s] = !included;
    while (!wsc_words_at_statement(&reader->words)) {
        int state = 0;
        if (strcmp(reader->words.word, "*") == 0)
            return wsc_words_expected(&reader->words, "a state");
        if (!wsc_words_member(&reader->words, &reader->states, &state))
            return false;
        start[state] = included;
    }
    return sum_of_start(reader) > 0 ||
           wsc_words_error(&reader->words, reader->statement, "no state is left to start in");
}

static bool read_start_chances(Reader *reader) {
    for (int s = 0; s < reader->states.count; s++)
        if (!expect_more(reader, s, reader->states.count) ||
            !wsc_words_chance(&reader->words, &reader->file->start[s]))
            return false;
    return fabs(sum_of_start(reader) - 1) <= WSC_POMDP_SUM_TOLERANCE ||
           wsc_words_error(&reader->words, reader->statement,
                           "the chances of 'start:' sum to %s, not 1",
                           wsc_rounded(sum_of_start(reader)).text);
}

/* A lone whole number names a state, unless it can only be the chance of the one state. */
static bool start_names_states(const Reader *reader) {
    const char *word = reader->words.word;
    double number = 0;
    if (!wsc_parse_number(word + (word[0] == '+'), &number))
        return true;
    WscWords ahead = reader->words;
    wsc_words_advance(&ahead);
    return wsc_words_at_statement(&ahead) && word[strspn(word, "0123456789")] == '\0' &&
           (reader->states.count > 1 || number == 0);
}

static bool read_start(Reader *reader) {
    bool included = wsc_words_take(&reader->words, "include");
    bool excluded = !included && wsc_words_take(&reader->words, "exclude");
    if (!require(reader, &reader->states) || !read_colon(reader))
        return false;
    if (!included && !excluded && wsc_words_take(&reader->words, "uniform"))
        return true;
    if (included || excluded || start_names_states(reader) ? !read_start_states(reader, !excluded)
                                                           : !read_start_chances(reader))
        return false;
    double sum = sum_of_start(reader);
    for (int s = 0; s < reader->states.count; s++)
        reader->file->start[s] /= sum;
    return true;
}

static bool open_tables(Reader *reader) {
    if (reader->transitions.changes)
        return true;
    if (!require(reader, &reader->states) || !require(reader, &reader->actions) ||
        !require(reader, &reader->observations))
        return false;
    if ((int64_t)reader->states.count * reader->actions.count > WSC_MAX_POMDP_ROWS)
        return wsc_words_error(&reader->words, NULL, "states times actions may be at most %d",
                               WSC_MAX_POMDP_ROWS);
    reader->transitions = reader->sightings =
        (WscChanceTable){.actions = &reader->actions, .states = &reader->states};
    reader->transitions.letter = "T";
    reader->transitions.columns = &reader->states;
    reader->sightings.letter = "O";
    reader->sightings.columns = &reader->observations;
    wsc_chance_table_open(&reader->transitions);
    wsc_chance_table_open(&reader->sightings);
    return true;
}

/* Reads ": a : b ...", at most one member of each list. Returns how many, or 0 after an error. */
static int read_keys(Reader *reader, const WscMembers *const *lists, int most, int *keys) {
    if (!read_colon(reader))
        return 0;
    int count = 0;
    do {
        if (!wsc_words_member(&reader->words, lists[count], &keys[count]))
            return 0;
    } while (++count < most && wsc_words_take(&reader->words, ":"));
    return count;
}

static uint32_t offset(const Reader *reader) {
    return reader->words.at - reader->words.text;
}

/* Row number `row` of the `rows` that the statement has. */
static bool read_row(Reader *reader, WscChanceTable *table, int action, int state, size_t row,
                     size_t rows) {
    uint32_t at = offset(reader);
    size_t width = table->columns->count;
    int32_t chain = 0;
    for (size_t column = 0; column < width; column++) {
        double chance = 0;
        if (!expect_more(reader, row * width + column, rows * width) ||
            !wsc_words_chance(&reader->words, &chance))
            return false;
        if (chance > 0)
            chain = wsc_chance_table_extend(table, chain, (int)column, chance);
    }
    wsc_chance_table_set_rows(table, action, state, chain, at);
    return true;
}

static bool read_rows(Reader *reader, WscChanceTable *table, int action, int state, bool matrix) {
    uint32_t at = offset(reader);
    int states = reader->states.count;
    if (wsc_words_take(&reader->words, "uniform")) {
        WscCell all = {WSC_ANY, 1.0 / table->columns->count};
        wsc_chance_table_set_cells(table, action, state, all, at);
    } else if (table == &reader->transitions && wsc_words_take(&reader->words, "reset")) {
        int32_t chain = 0;
        for (int s = 0; s < states; s++)
            if (reader->file->start[s] > 0)
                chain = wsc_chance_table_extend(table, chain, s, reader->file->start[s]);
        wsc_chance_table_set_rows(table, action, state, chain, at);
    } else if (!matrix) {
        return read_row(reader, table, action, state, 0, 1);
    } else if (wsc_words_take(&reader->words, "identity")) {
        if (table->columns->count != states)
            return wsc_words_error(&reader->words, reader->statement,
                                   "identity needs as many observations as states");
        for (int s = 0; s < states; s++)
            wsc_chance_table_set_rows(table, action, s, wsc_chance_table_extend(table, 0, s, 1),
                                      at);
    } else {
        for (int s = 0; s < states; s++)
            if (!read_row(reader, table, action, s, s, states))
                return false;
    }
    return true;
}

static bool read_chances(Reader *reader, WscChanceTable *table) {
    if (!open_tables(reader))
        return false;
    if (table->changes->len > 2 * WSC_MAX_ARCS)
        return wsc_words_error(&reader->words, reader->statement,
                               "%s is given more than %d chances", table->letter, 2 * WSC_MAX_ARCS);
    int keys[] = {WSC_ANY, WSC_ANY, WSC_ANY};
    const WscMembers *lists[] = {table->actions, table->states, table->columns};
    int count = read_keys(reader, lists, G_N_ELEMENTS(keys), keys);
    if (count < 3)
        return count > 0 && read_rows(reader, table, keys[0], keys[1], count == 1);
    uint32_t at = offset(reader);
    WscCell cell = {keys[2], 0};
    if (!wsc_words_chance(&reader->words, &cell.value))
        return false;
    wsc_chance_table_set_cells(table, keys[0], keys[1], cell, at);
    return true;
}

static bool read_transitions(Reader *reader) {
    return read_chances(reader, &reader->transitions);
}
static bool read_sightings(Reader *reader) {
    return read_chances(reader, &reader->sightings);
}

static bool read_rewards(Reader *reader) {
    int keys[WSC_REWARD_KEYS];
    const WscMembers *lists[] = {&reader->actions, &reader->states, &reader->states,
                                 &reader->observations};
    int count = open_tables(reader) ? read_keys(reader, lists, WSC_REWARD_KEYS, keys) : 0;
    if (count < 2)
        return count == 1 && wsc_words_expected(&reader->words, "':' and a state");
    size_t width = count < 4 ? reader->observations.count : 1;
    size_t needed = count < 3 ? width * reader->states.count : width;
    for (size_t i = 0; i < needed; i++) {
        const char *at = reader->words.at;
        double value = 0;
        if (!expect_more(reader, i, needed) || !wsc_words_number(&reader->words, &value))
            return false;
        if (fabs(value) > MAX_REWARD)
            return wsc_words_error(&reader->words, at, "a value may be at most %g", MAX_REWARD);
        if (count < 3)
            keys[2] = (int)(i / width);
        if (count < 4)
            keys[3] = (int)(i % width);
        wsc_reward_table_set(&reader->rewards, keys, value);
    }
    return true;
}

static const struct {
    const char *word;
    bool (*read)(Reader *reader);
    bool repeats, required;
} statements[] = {
    {"T", read_transitions, true, false},   {"O", read_sightings, true, false},
    {"R", read_rewards, true, false},       {"discount", read_discount, false, true},
    {"values", read_values, false, false},  {"states", read_states, false, true},
    {"actions", read_actions, false, true}, {"observations", read_observations, false, true},
    {"start", read_start, false, false},
};

static bool read_statement(Reader *reader) {
    WscWords *words = &reader->words;
    const char *previous = reader->statement;
    reader->statement = words->at;
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        if (!wsc_words_take(words, statements[i].word))
            continue;
        if (!statements[i].repeats && reader->given >> i & 1)
            return wsc_words_error(words, reader->statement, "'%s:' is given twice",
                                   statements[i].word);
        reader->given |= 1U << i;
        return statements[i].read(reader);
    }
    double number = 0;
    if (previous && wsc_parse_number(words->word, &number))
        return wsc_words_error(words, words->at, "the statement before has too many numbers");
    wsc_words_expected(words, "a statement");
    return wsc_hint(words->diags, "one starts with discount:, values:, states:, actions:, "
                                  "observations:, start:, T:, O: or R:");
}

static bool read_file(Reader *reader) {
    if (memchr(reader->words.text, 0, reader->words.end - reader->words.text))
        return wsc_words_error(&reader->words, NULL,
                               "the file is compressed, UTF-16 or binary: it must be plain text");
    while (reader->words.word[0])
        if (!read_statement(reader))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        if (statements[i].required && !(reader->given >> i & 1))
            return wsc_words_error(&reader->words, NULL, "'%s:' is missing", statements[i].word);

    WscPomdpFile *file = reader->file;
    file->states = reader->states.count;
    file->actions = reader->actions.count;
    file->observations = reader->observations.count;
    if (!open_tables(reader) ||
        !wsc_chance_table_finish(&reader->transitions, &reader->words, &file->transitions) ||
        !wsc_chance_table_finish(&reader->sightings, &reader->words, &file->sightings))
        return false;
    file->cost = g_new(double, (size_t)file->actions * file->states);
    for (int a = 0; a < file->actions; a++)
        for (int s = 0; s < file->states; s++)
            file->cost[a * file->states + s] =
                (file->states_costs ? 1 : -1) *
                wsc_reward_table_expect(&reader->rewards, file, a, s);
    return true;
}

WscPomdpFile *wsc_pomdp_file_parse(GBytes *text, const char *path, WscDiags *diags) {
    Reader reader = {
        .words = wsc_words_open(text, path, diags),
        .file = g_new0(WscPomdpFile, 1),
        .states = wsc_members_new("state", WSC_MAX_POMDP_STATES),
        .actions = wsc_members_new("action", WSC_MAX_POMDP_ACTIONS),
        .observations = wsc_members_new("observation", WSC_MAX_POMDP_OBSERVATIONS),
        .rewards = wsc_reward_table_new(),
    };
    reader.file->path = path;
    if (!read_file(&reader))
        g_clear_pointer(&reader.file, wsc_pomdp_file_free);
    wsc_members_clear(&reader.states);
    wsc_members_clear(&reader.actions);
    wsc_members_clear(&reader.observations);
    wsc_chance_table_clear(&reader.transitions);
    wsc_chance_table_clear(&reader.sightings);
    wsc_reward_table_clear(&reader.rewards);
    return reader.file;
}

void wsc_pomdp_file_free(WscPomdpFile *file) {
    if (!file)
        return;
    g_free(file->start);
    g_free(file->transitions.first);
    g_free(file->transitions.cells);
    g_free(file->sightings.first);
    g_free(file->sightings.cells);
    g_free(file->cost);
    g_free(file);
}

/* Values of the plain kinds, and what to say when a file holds something else. */
#include "scenario/loader.h"

#include "base/text.h"

enum { LONGEST_QUOTE = 60 };

bool wsc_add_weight(WscLoader *loader, size_t weight, WscPlace place) {
    if (*loader->weight > WSC_MAX_YAML_WEIGHT)
        return false;
    *loader->weight += weight;
    return *loader->weight <= WSC_MAX_YAML_WEIGHT ||
           wsc_error(loader->diags, place,
                     "with all that it repeats written out, the scenario passes the limit of %d "
                     "values",
                     WSC_MAX_YAML_WEIGHT);
}

const char *wsc_name_set_add(WscNameSet *set, const char *name, WscArena *arena) {
    char *own = g_hash_table_lookup(set->known, name);
    if (!own) {
        own = wsc_arena_text(arena, name);
        g_hash_table_add(set->known, own);
        g_ptr_array_add(set->list, own);
    }
    return own;
}

bool wsc_expected(WscLoader *loader, const WscTree *node, const char *due) {
    if (node->kind != WSC_SCALAR)
        return wsc_error(loader->diags, node->place, "expected %s, not a %s", due,
                         node->kind == WSC_LIST ? "list" : "mapping");
    if (!*node->text)
        return wsc_error(loader->diags, node->place, "expected %s, but there is nothing", due);
    glong length = g_utf8_strlen(node->text, -1);
    g_autofree char *start = g_utf8_substring(node->text, 0, MIN(length, LONGEST_QUOTE));
    return wsc_error(loader->diags, node->place, "expected %s, not '%s%s'", due, start,
                     length > LONGEST_QUOTE ? "..." : "");
}

int wsc_read_pair_count(WscLoader *loader, const WscTree *node, const char *due) {
    if (!node || node->kind == WSC_MAPPING || wsc_tree_is_null(node))
        return wsc_tree_pair_count(node);
    g_autofree char *mapping = g_strconcat(due, " (a mapping)", NULL);
    wsc_expected(loader, node, mapping);
    if (node->kind == WSC_LIST)
        wsc_hint(loader->diags, "type name: value for each, without a dash");
    else if (strchr(node->text, ':'))
        wsc_hint(loader->diags, "type a space after each colon");
    else
        wsc_hint(loader->diags, "type {name: value}");
    return 0;
}

/* Words that people bring from other tools, and keys that belong one level away. */
static const char *advice_on_key(const char *key) {
    static const struct {
        const char *keys, *advice;
    } table[] = {
        {" url method headers query json form xml auth tls soap idempotency_key ",
         "it belongs under a service's request"},
        {" probability prob chance odds ", "an outcome's chance is called p"},
        {" p ", "p belongs to a declared outcome; the chance of an error is 1 - availability"},
        {" if condition requires precondition ",
         "a service's precondition is called when, and an outcome's test of the reply match"},
        {" price ", "did you mean 'cost'?"},
        {" params ", "did you mean 'query'?"},
        {" username ", "did you mean 'user'?"},
        {" again ", "it belongs to the outcome error: outcomes: {error: {again: true}}"},
        {" required optional ", "an input is required unless it has a default, which may be null"},
        {" discount gamma ", "scenarios have no discount; cost_per_second puts a price on time"},
        {" changes ", "it belongs at the top of a world file"},
        {" timeout retries backoff effects calls availability latency delay when ",
         "it belongs to a service, or under defaults"},
    };
    g_autofree char *word = g_strconcat(" ", key, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (strstr(table[i].keys, word))
            return table[i].advice;
    return NULL;
}

static void report_unknown_key(WscLoader *loader, const WscPair *pair, const char *what,
                               const char *const *keys) {
    const char *key = pair->key.text;
    bool has_no_value = wsc_tree_is_word(&pair->value, "");
    wsc_error(loader->diags, pair->key.place, "unknown key '%s' in %s", key, what);
    if (strstr(key, "\u00a0"))
        wsc_hint(loader->diags, "it holds a non-breaking space: type plain ones");
    else if (has_no_value && strchr(key, ':'))
        wsc_hint(loader->diags, "type a space after the colon");
    else if (has_no_value && !wsc_is_identifier(key))
        wsc_hint(loader->diags, "within { }, a comma ends a value: put the whole value in quotes, "
                                "and write decimals with a point");
    else if (advice_on_key(key))
        wsc_hint(loader->diags, "%s", advice_on_key(key));
    else
        wsc_hint_spelling(loader->diags, key, keys, g_strv_length((char **)keys));
}

static int find_word(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (wsc_same_text(words[i], word))
            return i;
    return WSC_NONE;
}

void wsc_read_keys(WscLoader *loader, const WscTree *node, const char *what,
                   const char *const *keys, const WscTree **found) {
    int count = wsc_read_pair_count(loader, node, what);
    for (int i = 0; i < count; i++) {
        const WscPair *pair = &node->pairs[i];
        int known = find_word(keys, pair->key.text);
        if (known != WSC_NONE)
            found[known] = &pair->value;
        else if (!g_str_has_prefix(pair->key.text, "x-"))
            report_unknown_key(loader, pair, what, keys);
    }
}

/* A word processor's quotes would otherwise be sent as part of a URL or a key. */
static bool has_curly_quotes(const WscTree *node) {
    if (node->style != WSC_PLAIN || !(*node->text & 0x80))
        return false;
    gunichar first = g_utf8_get_char(node->text);
    return first >= 0x2018 && first <= 0x201f;
}

const char *wsc_peek_text(WscLoader *loader, const WscTree *node, const char *due) {
    if (!node)
        return NULL;
    if (node->kind != WSC_SCALAR) {
        wsc_expected(loader, node, due);
        wsc_hint(loader->diags, "text that starts with %c needs quotes",
                 node->kind == WSC_LIST ? '[' : '{');
        return NULL;
    }
    if (has_curly_quotes(node)) {
        wsc_error(loader->diags, node->place, "YAML does not take curly quotes as quotes");
        wsc_hint(loader->diags, "type straight quotes, around the curly ones if those are meant");
        return NULL;
    }
    return node->text;
}

const char *wsc_read_name(WscLoader *loader, const WscTree *node, const char *due) {
    const char *text = wsc_peek_text(loader, node, due);
    if (text && !*text)
        wsc_expected(loader, node, due);
    return text && *text ? wsc_arena_text(loader->arena, text) : NULL;
}

const char *wsc_read_identifier(WscLoader *loader, const WscTree *node, const char *what) {
    if (!wsc_is_identifier(node->text)) {
        wsc_error(loader->diags, node->place, "'%s' cannot name %s", node->text, what);
        wsc_hint(loader->diags, "use letters, digits and _, and start with a letter");
    }
    return wsc_arena_text(loader->arena, node->text);
}

const char *wsc_read_description(WscLoader *loader, const WscTree *node) {
    if (!node || (node->kind != WSC_SCALAR && !wsc_peek_text(loader, node, "a description")))
        return NULL;
    return wsc_arena_text(loader->arena, node->text);
}

static const char *scalar_text(const WscTree *node) {
    return node->kind == WSC_SCALAR ? node->text : "";
}

int wsc_read_choice(WscLoader *loader, const WscTree *node, const char *const *choices,
                    int otherwise) {
    int choice = node ? find_word(choices, scalar_text(node)) : otherwise;
    if (!node || choice != WSC_NONE)
        return choice;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_autofree char *due = g_strconcat("one of ", list, NULL);
    wsc_expected(loader, node, due);
    return otherwise;
}

bool wsc_read_flag(WscLoader *loader, const WscTree *node, bool otherwise) {
    static const char *const words[] = {"false", "true", "no", "yes", NULL};
    if (!node)
        return otherwise;
    g_autofree char *word = g_ascii_strdown(scalar_text(node), -1);
    int found = find_word(words, word);
    return found == WSC_NONE ? wsc_expected(loader, node, "true or false") : found % 2;
}

int wsc_read_count(WscLoader *loader, const WscTree *node, int least, int otherwise) {
    enum { MOST = 1000 * 1000 * 1000 };
    double number = 0;
    if (!node)
        return otherwise;
    if (wsc_parse_number(scalar_text(node), &number) && number >= least && number <= MOST &&
        number == (int)number)
        return (int)number;
    g_autofree char *due = g_strdup_printf("a whole number from %d to %d", least, MOST);
    wsc_expected(loader, node, due);
    return otherwise;
}

int wsc_read_cap(WscLoader *loader, const WscTree *node, int otherwise) {
    if (node && wsc_same_text(scalar_text(node), "unlimited"))
        return WSC_UNLIMITED;
    size_t errors = wsc_diags_errors(loader->diags);
    int cap = wsc_read_count(loader, node, 0, otherwise);
    if (wsc_diags_errors(loader->diags) > errors)
        wsc_hint(loader->diags, "for no limit, type unlimited");
    return cap;
}

double wsc_read_number(WscLoader *loader, const WscTree *node, double otherwise) {
    double number = otherwise;
    if (!node || (wsc_parse_number(scalar_text(node), &number) && number >= 0))
        return number;
    wsc_expected(loader, node, "a number of 0 or more");
    return otherwise;
}

double wsc_read_duration(WscLoader *loader, const WscTree *node, double otherwise) {
    enum { LONGEST = 365 * 24 * 3600 };
    double seconds = otherwise;
    if (!node || (wsc_parse_duration(scalar_text(node), &seconds) && seconds <= LONGEST))
        return seconds;
    wsc_expected(loader, node, seconds > LONGEST ? "a duration of at most 365d" : "a duration");
    wsc_hint(loader->diags, "type a number and its unit: 250ms, 2s, 5m or 1h");
    return otherwise;
}

#include "learn/tally.h"

#include <glib.h>
#include <math.h>
#include <string.h>

/* A drift too slow to show as a change is followed by fading what lies further back than this. */
static const double longest_memory = 4000;
/* The oldest spell is given up when its chance falls below the first, and trusted again above the
 * second. */
static const double refuted = 0.02, restored = 0.95;
/* A change is marked if it moves this share of the answers, of which enough had been seen. */
static const double marked_distance = 0.15;
static const double enough_answers = 60;
/* Only a change that was this unlikely is news. Otherwise each would set off false alarms, and
 * those would set off more. */
static const double unexpected = 0.02;

/* The first is used until another fits better by this much. */
static const double worths[WSC_WORTHS] = {8, 2, 40, 400};
static const double better_fit = 2;

WscTally wsc_tally_copy(const WscTally *tally) {
    WscTally copy = *tally;
    copy.counts = g_memdup2(tally->counts, sizeof *copy.counts * (size_t)copy.answer_count);
    for (int i = 0; i < copy.answer_count; i++)
        copy.counts[i].answer = g_strdup(copy.counts[i].answer);
    return copy;
}

void wsc_tally_clear(WscTally *tally) {
    for (int i = 0; i < tally->answer_count; i++)
        g_free(tally->counts[i].answer);
    g_free(tally->counts);
    *tally = (WscTally){0};
}

const WscCount *wsc_tally_find(const WscTally *tally, const char *answer) {
    for (int i = 0; i < tally->answer_count; i++) {
        if (strcmp(tally->counts[i].answer, answer) == 0)
            return &tally->counts[i];
    }
    return NULL;
}

WscCount *wsc_tally_count(WscTally *tally, const char *answer) {
    const WscCount *known = wsc_tally_find(tally, answer);
    if (known)
        return &tally->counts[known - tally->counts];
    if (tally->spell_count == 0)
        tally->spells[tally->spell_count++] = (WscSpell){.chance = 1};
    tally->counts = g_renew(WscCount, tally->counts, tally->answer_count + 1);
    tally->counts[tally->answer_count] = (WscCount){.answer = g_strdup(answer)};
    return &tally->counts[tally->answer_count++];
}

static void add(WscTally *tally, WscCount *count, double amount) {
    count->ever = fmax(0, count->ever + amount);
    for (int s = 0; s < tally->spell_count; s++) {
        double added = MAX(amount, -count->since[s]);
        count->since[s] += added;
        tally->spells[s].total += added;
    }
}

void wsc_tally_add(WscTally *tally, const char *answer, double amount) {
    add(tally, wsc_tally_count(tally, answer), amount);
}

int wsc_tally_likeliest_spell(const WscTally *tally) {
    int likeliest = 0;
    for (int s = 1; s < tally->spell_count; s++) {
        if (tally->spells[s].chance > tally->spells[likeliest].chance)
            likeliest = s;
    }
    return likeliest;
}

/* Its chance goes to the heir. */
static void remove_spell(WscTally *tally, int spell, int heir) {
    tally->spells[heir].chance += tally->spells[spell].chance;
    if (tally->spells[heir].first_chance > 0)
        tally->spells[heir].first_chance += tally->spells[spell].first_chance;
    tally->spell_count--;
    for (int s = spell; s < tally->spell_count; s++) {
        tally->spells[s] = tally->spells[s + 1];
        for (int i = 0; i < tally->answer_count; i++)
            tally->counts[i].since[s] = tally->counts[i].since[s + 1];
    }
}

/* Of the two spells that are nearest in age, the likelier stands for both. */
static void merge_nearest_spells(WscTally *tally) {
    const WscSpell *spells = tally->spells;
    int older = 0;
    for (int s = 1; s + 1 < tally->spell_count; s++) {
        if (spells[s].total * spells[older + 1].total < spells[older].total * spells[s + 1].total)
            older = s;
    }
    if (spells[older].chance >= spells[older + 1].chance)
        remove_spell(tally, older + 1, older);
    else
        remove_spell(tally, older, older + 1);
}

static void open_spell(WscTally *tally, double chance) {
    if (tally->spell_count == WSC_MAX_SPELLS)
        merge_nearest_spells(tally);
    for (int s = 0; s < tally->spell_count; s++)
        tally->spells[s].chance *= 1 - chance;
    for (int i = 0; i < tally->answer_count; i++)
        tally->counts[i].since[tally->spell_count] = 0;
    tally->spells[tally->spell_count++] = (WscSpell){.chance = chance, .first_chance = chance};
}

/* Each spell predicts by Laplace's rule of succession. */
static void weigh_spells(WscTally *tally, const WscCount *count) {
    int answers = MAX(2, tally->answer_count);
    double sum = 0;
    for (int s = 0; s < tally->spell_count; s++) {
        WscSpell *spell = &tally->spells[s];
        spell->chance *= (count->since[s] + 1) / (spell->total + answers);
        sum += spell->chance;
    }
    for (int s = 0; s < tally->spell_count; s++)
        tally->spells[s].chance /= sum;
}

static void fade(WscTally *tally) {
    for (int s = 0; s < tally->spell_count && tally->spells[s].total > longest_memory; s++) {
        double kept = longest_memory / tally->spells[s].total;
        for (int i = 0; i < tally->answer_count; i++)
            tally->counts[i].since[s] *= kept;
        tally->spells[s].total = longest_memory;
    }
}

static double distance(const WscTally *tally, int one, int other) {
    double sum = 0;
    for (int i = 0; i < tally->answer_count; i++) {
        const double *since = tally->counts[i].since;
        sum +=
            fabs(since[one] / tally->spells[one].total - since[other] / tally->spells[other].total);
    }
    return sum / 2;
}

/* A service that has declined is soon no longer called, so a change is told as soon as it is more
 * likely than not, while the old counts are kept until it is all but certain. */
static bool review_oldest_spell(WscTally *tally) {
    int likeliest = wsc_tally_likeliest_spell(tally);
    double chance = tally->spells[0].chance;
    bool news = !tally->doubted && chance < 0.5 && likeliest > 0 &&
                tally->spells[likeliest].first_chance < unexpected &&
                tally->spells[0].total >= enough_answers &&
                distance(tally, 0, likeliest) > marked_distance;
    tally->doubted = (tally->doubted || news) && chance < restored && chance >= refuted;
    for (; chance < refuted && likeliest > 0; likeliest--)
        remove_spell(tally, 0, likeliest);
    return news;
}

bool wsc_tally_observe(WscTally *tally, const char *answer, double unrest) {
    WscCount *count = wsc_tally_count(tally, answer);
    if (tally->spells[0].total > 0 && unrest > tally->unrest)
        open_spell(tally, wsc_chance_of_change(unrest - tally->unrest));
    tally->unrest = unrest;
    weigh_spells(tally, count);
    fade(tally);
    add(tally, count, 1);
    return review_oldest_spell(tally);
}

double wsc_tally_total(const WscTally *tally) {
    double total = 0;
    for (int i = 0; i < tally->answer_count; i++)
        total += tally->counts[i].ever;
    return total;
}

static double seen(const WscTally *tally, const char *answer) {
    const WscCount *count = wsc_tally_find(tally, answer);
    return count ? count->ever : 0;
}

void wsc_tally_test_worths(WscTally *pooled, const WscTally *own, const char *answer) {
    double own_total = wsc_tally_total(own), own_count = seen(own, answer);
    double others = wsc_tally_total(pooled) - own_total + MAX(2, pooled->answer_count + 1);
    double share = (fmax(0, seen(pooled, answer) - own_count) + 1) / others;
    for (int i = 0; i < WSC_WORTHS && others > 0; i++) {
        double worth = fmin(worths[i], others);
        pooled->fits[i] += log((worth * share + own_count) / (worth + own_total));
    }
}

double wsc_tally_pooled_worth(const WscTally *pooled) {
    int best = 0;
    for (int i = 1; pooled && i < WSC_WORTHS; i++) {
        if (pooled->fits[i] > fmax(pooled->fits[best], pooled->fits[0] + better_fit))
            best = i;
    }
    return worths[best];
}

#include "solve/mdp/prophets.h"

#include "solve/mdp/chapters.h"
#include "solve/mdp/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHARING_ROUNDS = 24 };
static const double NEGLIGIBLE = 1e-14;

typedef struct {
    WscItem item;      /* with its price after sharing */
    int number;        /* among the items */
    WscBitField usage; /* in a key; its word is WSC_NONE if the scene does not track it */
} Ware;

typedef struct {
    int need;
    bool apart;  /* it shares no service with another, and so fails independently */
    Ware *wares; /* by rising price */
    int ware_count;
    WscStretch *stretches, *next; /* room for the state in hand */
    double price;                 /* t */
} Prophet;

struct WscProphets {
    WscBudget *budget;
    int count;
    Prophet *all;
    WscSeriesNeed *series; /* one for each prophet, or NULL if that bound does not apply */
};

static int tries_left(const Ware *ware, const WscKey *key) {
    int used = ware->usage.word == WSC_NONE ? 0 : wsc_bit_field_get(ware->usage, key->usage);
    if ((uint64_t)used == ware->usage.ones)
        return 0;
    return ware->item.tries - (ware->item.counted ? used : 0);
}

/* lacking[j] is the chance that j steps are missing. Of those who make this try, the part dropout
 * makes no more. */
static void try_once(const WscItem *item, double dropout, int need, double *lacking) {
    for (int j = 1; j <= need; j++) {
        double from_above = j + item->reach <= need ? lacking[j + item->reach] : 0;
        lacking[j] = item->chance * from_above + MAX(1 - item->chance - dropout, 0) * lacking[j];
    }
}

/* Returns the expected number of steps that are missing afterwards. */
static double buy(const WscItem *item, int tries, int need, double *lacking) {
    double dropped[WSC_MAX_NEED + 1], expected = 0;
    for (int j = 1; j <= need; j++)
        dropped[j] = 0;
    for (; tries > 1; tries--) {
        for (int j = 1; j <= need; j++)
            dropped[j] += item->dropout * lacking[j];
        try_once(item, item->dropout, need, lacking);
    }
    try_once(item, 0, need, lacking);
    for (int j = 1; j <= need; j++)
        expected += j * (lacking[j] += dropped[j]);
    return expected;
}

/* Fills in the stretches. Returns the chance that all wares together are not enough. */
static double foresee(Prophet *prophet, const WscKey *key) {
    int need = prophet->need;
    double lacking[WSC_MAX_NEED + 1], lack = 1, per_step = 1.0 / need;
    memset(lacking, 0, need * sizeof *lacking);
    lacking[need] = 1;
    WscStretch *stretch = prophet->next = prophet->stretches;
    for (int w = 0; w < prophet->ware_count && lack > NEGLIGIBLE; w++) {
        const Ware *ware = &prophet->wares[w];
        int tries = tries_left(ware, key);
        if (!tries)
            continue;
        *stretch++ = (WscStretch){ware->item.price, lack, w};
        if (need == 1 && tries == 1)
            lack = lacking[1] *= 1 - ware->item.chance;
        else
            lack = per_step * buy(&ware->item, tries, need, lacking);
    }
    *stretch = (WscStretch){INFINITY, lack > NEGLIGIBLE ? lack : 0, WSC_NONE};
    prophet->price = 0;
    double short_of = 0;
    for (int j = 1; j <= need && lack > NEGLIGIBLE; j++)
        short_of += lacking[j];
    return short_of;
}

/* A prophet's bill grows with t by the number of steps that it lacks at that price. Any choice of
 * the t gives a bound; the best raises the one that lacks most, as long as that beats F. */
static double sum_of_bills(WscProphets *prophets, const WscKey *key, double stakes) {
    double failure = 0, failure_apart = 0, bound = 0;
    for (int p = 0; p < prophets->count; p++) {
        double short_of = foresee(&prophets->all[p], key);
        if (prophets->all[p].apart)
            failure_apart += (1 - failure_apart) * short_of;
        else
            failure = MAX(failure, short_of);
        prophets->budget->work += 1 + prophets->all[p].ware_count / 16;
    }
    failure += (1 - failure) * failure_apart;
    while (prophets->count) {
        Prophet *neediest = prophets->all;
        for (int p = 1; p < prophets->count; p++)
            if (prophets->all[p].next->lack > neediest->next->lack)
                neediest = &prophets->all[p];
        const WscStretch *stretch = neediest->next;
        if (stretch->lack <= failure)
            break;
        double spent = (stretch->until - neediest->price) * neediest->need;
        if (spent >= stakes)
            return bound + stakes * stretch->lack;
        bound += spent * stretch->lack;
        stakes -= spent;
        neediest->price = neediest->next++->until;
    }
    return bound + failure * stakes;
}

double wsc_prophets_bound(WscProphets *prophets, const WscKey *key, double stakes) {
    double bound = sum_of_bills(prophets, key, stakes);
    if (!prophets->series)
        return bound;
    for (int p = 0; p < prophets->count; p++) {
        prophets->series[p].stretches = prophets->all[p].stretches;
        prophets->budget->work += prophets->all[p].ware_count;
    }
    return fmax(bound, wsc_series_bound(prophets->series, prophets->count, stakes));
}

static int by_price(const void *left, const void *right) {
    const Ware *a = left, *b = right;
    if (a->item.price != b->item.price)
        return a->item.price < b->item.price ? -1 : 1;
    return a->number - b->number;
}

/* Scales each service's shares to a sum of 1, and prices the wares by them. */
static void apply_shares(WscProphets *prophets, const WscItem *items, int count, double *shares) {
    for (int first = 0, end = 0; first < count; first = end) {
        double sum = 0;
        for (; end < count && items[end].service == items[first].service; end++)
            sum += shares[end];
        for (int i = first; i < end; i++)
            shares[i] /= sum;
    }
    for (Prophet *prophet = prophets->all; prophet < prophets->all + prophets->count; prophet++) {
        for (Ware *ware = prophet->wares; ware < prophet->wares + prophet->ware_count; ware++)
            ware->item.price = shares[ware->number] * items[ware->number].price;
        qsort(prophet->wares, prophet->ware_count, sizeof(Ware), by_price);
    }
}

/* Any shares give a bound. It rises as cost is moved to the prophet who is likeliest to pay it. */
static void share_costs(WscProphets *prophets, const WscKey *key, const WscItem *items, int count,
                        double stakes) {
    g_autofree double *shares = g_new(double, count + 1);
    bool shared = false;
    for (int i = 0; i < count; i++) {
        shares[i] = 1;
        shared |= i > 0 && items[i].service == items[i - 1].service;
    }
    apply_shares(prophets, items, count, shares);
    for (int round = 0; shared && round < SHARING_ROUNDS; round++) {
        sum_of_bills(prophets, key, stakes);
        for (const Prophet *prophet = prophets->all; prophet < prophets->all + prophets->count;
             prophet++)
            for (const WscStretch *stretch = prophet->stretches; stretch->ware != WSC_NONE;
                 stretch++)
                shares[prophet->wares[stretch->ware].number] *=
                    pow(stretch->lack, 1.0 / (round + 3));
        apply_shares(prophets, items, count, shares);
        prophets->budget->work += count;
    }
}

static Ware ware_of(const WscSearch *search, int scene, const WscItem *item, int number) {
    const WscSceneFacts *facts = &search->survey->of[scene];
    WscBitField usage = search->graph->actions->of[item->service].usage;
    int word = usage.word - facts->first_word;
    usage.word = word >= 0 && word < facts->word_count ? word : WSC_NONE;
    return (Ware){*item, number, usage};
}

/* The conditions of series.h. */
static bool is_series(const WscProphets *prophets, const WscItem *items, int count) {
    for (int p = 0; p < prophets->count; p++)
        if (prophets->all[p].need != 1 || !prophets->all[p].apart)
            return false;
    for (int i = 0; i < count; i++)
        if (!items[i].steady)
            return false;
    return prophets->count > 1;
}

WscProphets *wsc_prophets_new(const WscSearch *search, const WscKey *key, const uint8_t *distances,
                              const GArray *items, double stakes, WscArena *arena) {
    const WscItem *list = (const WscItem *)(void *)items->data;
    int digits = search->graph->actions->digits->count, count = (int)items->len;
    WscProphets *prophets = wsc_arena_new0(arena, WscProphets, 1);
    prophets->budget = search->budget;
    prophets->all = wsc_arena_new0(arena, Prophet, digits);
    for (int digit = 0; digit < digits; digit++) {
        if (!distances[digit])
            continue;
        int own = 0;
        for (int i = 0; i < count; i++)
            own += list[i].digit == digit;
        Prophet *prophet = &prophets->all[prophets->count++];
        prophet->need = distances[digit];
        prophet->wares = wsc_arena_new0(arena, Ware, own);
        prophet->stretches = wsc_arena_new0(arena, WscStretch, own + 1);
        prophet->apart = true;
        for (int i = 0; i < count; i++) {
            if (list[i].digit != digit)
                continue;
            prophet->wares[prophet->ware_count++] = ware_of(search, key->scene, &list[i], i);
            prophet->apart &= (i == 0 || list[i - 1].service != list[i].service) &&
                              (i + 1 == count || list[i + 1].service != list[i].service);
        }
    }
    share_costs(prophets, key, list, count, stakes);
    if (is_series(prophets, list, count))
        prophets->series = wsc_arena_new0(arena, WscSeriesNeed, prophets->count);
    return prophets;
}

#include "learn/estimate.h"

#include <math.h>
#include <string.h>

/* A pooled latency or bill is worth this many calls to a context. */
static const double pooled_mean_worth = 8;
/* What a prior is still worth once a change or the calls themselves have contradicted it. */
static const double outdated_worth = 2;
/* A contradiction is this many standard errors, and this many answers more or less than expected.
 */
static const double contradiction = 3.5, contradicting_answers = 5;
/* These shape the draws. They were tuned on waterfalls, where regret is flat around them. */
static const double tempering = 0.7, runs_for_a_call = 10, hardly_seen = 2;

int wsc_outcome_answer(const WscService *service, int outcome, int group) {
    for (int later = service->group_count - 1; later > group; later--)
        outcome /= service->groups[later].answer_count;
    return outcome % service->groups[group].answer_count;
}

bool wsc_outcome_is_billed(const WscOutcome *outcome) {
    for (int i = 0; i < outcome->answer_count; i++) {
        if (outcome->answers[i]->billed)
            return true;
    }
    return false;
}

static const WscService *service_of(const WscModel *model, int situation) {
    return &model->scenario->services[model->situations[situation].service];
}

static const WscRecord *record_of(const WscReading *reading, const WscService *service) {
    return reading->learner == WSC_LEARN_OFF
               ? NULL
               : wsc_experience_record(reading->experience, service->name);
}

static double sum(const double *values, int count) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += values[i];
    return total;
}

/* Returns total. */
static double scale_to(double *values, int count, double total) {
    double before = sum(values, count);
    for (int i = 0; i < count; i++)
        values[i] = values[i] / before * total;
    return total;
}

/* One distribution of one service, while it is being estimated. */
typedef struct {
    const WscReading *reading;
    const WscRecord *record;
    const WscGroup *group; /* NULL for availability */
    int size;
    WscTopic topic;
} Distribution;

static const char *answer_name(const Distribution *distribution, int answer) {
    if (distribution->group)
        return distribution->group->answers[answer].name;
    return answer == 0 ? WSC_UP : WSC_FAILED;
}

/* For draws. A change is worth looking for in proportion to the runs that would gain by it. */
static double unrest_since(const WscReading *reading, double unrest) {
    return fmax(0, reading->experience->unrest - unrest) * reading->runs /
           reading->experience->runs;
}

enum { ALL_TIME = -1, UNSEEN_SPELL = -2 };

static int choose_spell(const WscReading *reading, const WscTally *tally) {
    if (reading->learner != WSC_LEARN_ADAPTIVE)
        return ALL_TIME;
    if (!reading->random || tally->spell_count == 0)
        return wsc_tally_likeliest_spell(tally);
    if (wsc_random_uniform(reading->random) <
        wsc_chance_of_change(unrest_since(reading, tally->unrest)))
        return UNSEEN_SPELL;
    double chances[WSC_MAX_SPELLS];
    for (int s = 0; s < tally->spell_count; s++)
        chances[s] = tally->spells[s].chance;
    return (int)wsc_random_pick(reading->random, chances, (size_t)tally->spell_count);
}

static void add_counts(const Distribution *distribution, const WscTally *tally, int spell,
                       double *counts) {
    for (int i = 0; i < distribution->size && spell != UNSEEN_SPELL; i++) {
        const WscCount *count = wsc_tally_find(tally, answer_name(distribution, i));
        if (count)
            counts[i] += spell == ALL_TIME ? count->ever : count->since[spell];
    }
}

/* Fills in the counts that still hold. Returns whether they date from a change. */
static bool read_counts(const Distribution *distribution, const char *context, double *counts) {
    memset(counts, 0, sizeof *counts * (size_t)distribution->size);
    WscTopic topic = distribution->topic;
    topic.context = context;
    const WscEntry *seen = wsc_record_entry(distribution->record, topic);
    topic.inferred = true;
    const WscEntry *inferred = wsc_record_entry(distribution->record, topic);
    if (inferred)
        add_counts(distribution, &inferred->tally, ALL_TIME, counts);
    if (!seen)
        return false;
    int spell = choose_spell(distribution->reading, &seen->tally);
    add_counts(distribution, &seen->tally, spell, counts);
    return spell == UNSEEN_SPELL || (spell >= 0 && seen->tally.spells[spell].first_chance > 0);
}

/* A two-sample test for each answer. */
static bool contradicts(const double *counts, const double *prior, int size) {
    double calls = sum(counts, size), worth = sum(prior, size);
    for (int i = 0; i < size && calls > 0; i++) {
        double common = (counts[i] + prior[i]) / (calls + worth);
        double gap = counts[i] / calls - prior[i] / worth;
        double variance = common * (1 - common) * (1 / calls + 1 / worth);
        if (fabs(gap) * calls >= contradicting_answers &&
            gap * gap > contradiction * contradiction * variance)
            return true;
    }
    return false;
}

/* The log of the chance of these counts under a Dirichlet prior, or under a flat one over the same
 * answers. */
static double log_evidence(const double *counts, const double *prior, int size, bool flat) {
    double evidence = 0, worth = 0, calls = 0;
    for (int i = 0; i < size; i++) {
        if (prior[i] <= 0)
            continue;
        double weight = flat ? 1 : prior[i];
        evidence += lgamma(weight + counts[i]) - lgamma(weight);
        worth += weight;
        calls += counts[i];
    }
    return evidence + lgamma(worth) - lgamma(worth + calls);
}

/* The odds may have changed before the first call, too. Without this, a service that is stated to
 * be poor would never be found to have become good. */
static bool draws_outdated_prior(const WscReading *reading, const double *counts,
                                 const double *prior, int size) {
    double odds = unrest_since(reading, 0);
    if (sum(counts, size) > 0)
        odds *= exp(fmin(50, log_evidence(counts, prior, size, true) -
                                 log_evidence(counts, prior, size, false)));
    return wsc_random_uniform(reading->random) * (1 + odds) < odds;
}

/* Returns what the prior is then worth. */
static double discount_prior(const Distribution *distribution, const double *counts, bool changed,
                             double worth, double *prior) {
    const WscReading *reading = distribution->reading;
    int size = distribution->size;
    if (worth <= outdated_worth)
        return worth;
    if (reading->random && distribution->group &&
        (changed || draws_outdated_prior(reading, counts, prior, size))) {
        for (int i = 0; i < size; i++)
            prior[i] = prior[i] > 0;
        return scale_to(prior, size, 1);
    }
    return changed || contradicts(counts, prior, size) ? scale_to(prior, size, outdated_worth)
                                                       : worth;
}

/* The experience counter, for all calls at once: p(y) = (p(y) e + n(y)) / (e + n). Returns e + n,
 * which the sum of the weights would miss by a rounding error. */
static double update(const Distribution *distribution, const double *counts, bool changed,
                     double worth, double *weights) {
    if (distribution->reading->learner == WSC_LEARN_ADAPTIVE)
        worth = discount_prior(distribution, counts, changed, worth, weights);
    for (int i = 0; i < distribution->size; i++)
        weights[i] += counts[i];
    return worth + sum(counts, distribution->size);
}

void wsc_odds_distribution(const WscModel *model, const WscOdds *odds, int situation, int aspect,
                           double *chances) {
    if (aspect == WSC_AVAILABILITY) {
        chances[0] = odds->availability[situation];
        chances[1] = 1 - chances[0];
        return;
    }
    const WscService *service = service_of(model, situation);
    const double *p = odds->p + model->situations[situation].first_outcome;
    memset(chances, 0, sizeof *chances * (size_t)service->groups[aspect].answer_count);
    for (int outcome = 0; outcome < service->declared_count; outcome++)
        chances[wsc_outcome_answer(service, outcome, aspect)] += p[outcome];
}

double wsc_estimate_weights(const WscReading *reading, const WscModel *model, int situation,
                            int aspect, const char *context, double *weights) {
    const WscService *service = service_of(model, situation);
    const WscSituation *keys = &model->situations[situation];
    const WscGroup *group = aspect == WSC_AVAILABILITY ? NULL : &service->groups[aspect];
    int size = aspect == WSC_AVAILABILITY ? 2 : service->groups[aspect].answer_count;
    Distribution distribution = {
        reading,
        record_of(reading, service),
        group,
        size,
        {aspect, group ? keys->odds_key : keys->availability_key, "", false}};
    double worth = fmax(group ? service->experience : service->availability_experience, 1e-9);
    wsc_odds_distribution(model, model->stated, situation, aspect, weights);
    scale_to(weights, size, worth);
    if (!distribution.record && !reading->random)
        return worth;

    g_autofree double *pooled = g_new(double, 2 * size);
    bool pooled_changed = read_counts(&distribution, "", pooled);
    if (!*context)
        return update(&distribution, pooled, pooled_changed, worth, weights);
    double *own = pooled + size;
    read_counts(&distribution, context, own);
    for (int i = 0; i < size && !pooled_changed; i++)
        pooled[i] = fmax(0, pooled[i] - own[i]);
    double total = update(&distribution, pooled, pooled_changed, worth, weights);
    const WscEntry *entry = wsc_record_entry(distribution.record, distribution.topic);
    double pooled_worth = wsc_tally_pooled_worth(entry ? &entry->tally : NULL);
    total = scale_to(weights, size, fmin(total, fmax(worth, pooled_worth)));
    return update(&distribution, own, false, total, weights);
}

/* How much of the posterior's spread a draw takes. Knowledge pays back over the runs to come, and
 * as many are expected as there have been. Lai's bound for a finite horizon is to explore while the
 * evidence against a service is under log(runs / calls), where whole draws go on to log(runs). */
static double boldness(const WscReading *reading, double calls) {
    double runs = reading->runs;
    return tempering * sqrt(log1p(runs / (runs_for_a_call * (1 + calls))) / log(2 + runs));
}

/* Turns weights into chances. A draw takes a gamma variate for each answer, by Wilson and
 * Hilferty's approximation, which stays finite and whose spread is easily scaled. An answer that
 * has hardly been seen is given the benefit of the doubt. */
static void weights_to_chances(const WscReading *reading, double *weights, int size) {
    double spread = reading->random ? boldness(reading, sum(weights, size)) : 0;
    for (int i = 0; spread > 0 && i < size; i++) {
        if (weights[i] <= 0)
            continue;
        double shape = weights[i] + spread * fmax(0, hardly_seen - weights[i]);
        double score = spread * wsc_random_normal(reading->random);
        double root = fmax(0.1, 1 + score / (3 * sqrt(shape)));
        weights[i] = shape * root * root * root;
    }
    scale_to(weights, size, 1);
}

static WscMoments blend(const WscReading *reading, WscMoments prior, const WscEntry *entry) {
    if (!entry)
        return prior;
    const WscGauge *gauge = &entry->gauge;
    bool adaptive = reading->learner == WSC_LEARN_ADAPTIVE;
    WscMoments seen = adaptive ? gauge->lately : gauge->ever;
    double gap = fabs(seen.mean - prior.mean);
    if (adaptive &&
        (gauge->changed || gap * sqrt(seen.count - 1) > contradiction * sqrt(seen.variance)))
        prior.count = fmin(prior.count, 1 / seen.count);
    if (reading->random && wsc_random_uniform(reading->random) <
                               wsc_chance_of_change(unrest_since(reading, gauge->unrest)))
        return (WscMoments){1, prior.count > 0 ? fmin(prior.mean, seen.mean) : seen.mean, 0};
    double count = prior.count + seen.count;
    return (WscMoments){count, (prior.count * prior.mean + seen.count * seen.mean) / count,
                        seen.variance};
}

WscMoments wsc_estimate_mean(const WscReading *reading, const WscModel *model, int situation,
                             int outcome, const char *context) {
    const WscService *service = service_of(model, situation);
    const WscOdds *stated = model->stated;
    WscTopic topic = {WSC_LATENCY, "", "", false};
    WscMoments estimate = {.mean = stated->latency[situation]};
    if (outcome != WSC_NONE) {
        topic = (WscTopic){WSC_BILLED, service->outcomes[outcome].name, "", false};
        estimate.mean = stated->cost[situation] +
                        stated->outcome_cost[model->situations[situation].first_outcome + outcome];
    }
    estimate.count = estimate.mean > 0 ? service->experience : 0;

    const WscRecord *record = record_of(reading, service);
    estimate = blend(reading, estimate, wsc_record_entry(record, topic));
    if (!*context)
        return estimate;
    topic.context = context;
    estimate.count = fmin(estimate.count, pooled_mean_worth);
    return blend(reading, estimate, wsc_record_entry(record, topic));
}

/* Few measurements say little about their own spread, so it starts as large as the mean. */
double wsc_relative_error(WscMoments moments) {
    if (moments.count <= 0 || moments.mean <= 0)
        return 0;
    double variation = moments.variance / (moments.mean * moments.mean) + 1 / (1 + moments.count);
    return fmin(1, sqrt(variation / moments.count));
}

static double moments_to_value(const WscReading *reading, WscMoments moments) {
    if (!reading->random || moments.mean <= 0)
        return moments.mean;
    double score = boldness(reading, moments.count) * wsc_random_normal(reading->random);
    return moments.mean * exp(score * wsc_relative_error(moments));
}

static void estimate_chances(const WscReading *reading, const WscModel *model, int situation,
                             const char *context, WscOdds *odds) {
    const WscService *service = service_of(model, situation);
    if (service->error != WSC_NONE) {
        double up[2];
        wsc_estimate_weights(reading, model, situation, WSC_AVAILABILITY, context, up);
        weights_to_chances(reading, up, 2);
        odds->availability[situation] = up[0];
    }
    if (service->declared_count == 1)
        return;
    double *p = odds->p + model->situations[situation].first_outcome;
    g_autofree double *chances = g_new(double, service->declared_count);
    for (int group = 0; group < service->group_count; group++) {
        wsc_estimate_weights(reading, model, situation, group, context, chances);
        weights_to_chances(reading, chances, service->groups[group].answer_count);
        for (int outcome = 0; outcome < service->declared_count; outcome++)
            p[outcome] =
                (group ? p[outcome] : 1) * chances[wsc_outcome_answer(service, outcome, group)];
    }
}

/* A bill replaces the cost of the call and of its outcome. No cost may be negative, so where a bill
 * is less than the call's cost, the rest of that moves to the outcomes. */
static void estimate_bills(const WscReading *reading, const WscModel *model, int situation,
                           const char *context, WscOdds *odds) {
    const WscService *service = service_of(model, situation);
    double *on_top = odds->outcome_cost + model->situations[situation].first_outcome;
    double least = 0;
    for (int outcome = 0; outcome < service->declared_count; outcome++) {
        if (!wsc_outcome_is_billed(&service->outcomes[outcome]))
            continue;
        WscMoments bill = wsc_estimate_mean(reading, model, situation, outcome, context);
        on_top[outcome] = moments_to_value(reading, bill) - odds->cost[situation];
        least = fmin(least, on_top[outcome]);
    }
    odds->cost[situation] += least;
    for (int outcome = 0; outcome < service->outcome_count; outcome++)
        on_top[outcome] -= least;
}

static double calls_in(const WscRecord *record, const char *key, const char *context) {
    const WscEntry *entry =
        wsc_record_entry(record, (WscTopic){WSC_AVAILABILITY, key, context, false});
    return entry ? wsc_tally_total(&entry->tally) : 0;
}

/* What is learned about a context pays back only in the runs that have it. */
static double share_of_runs(const WscReading *reading, const WscModel *model, GStrv contexts) {
    double own = 1, all = 1;
    for (int s = 0; contexts && s < model->situation_count; s++) {
        if (!*contexts[s])
            continue;
        const WscRecord *record = record_of(reading, service_of(model, s));
        own += calls_in(record, model->situations[s].availability_key, contexts[s]);
        all += calls_in(record, model->situations[s].availability_key, "");
    }
    return own / all;
}

WscOdds *wsc_estimate_odds(const WscReading *reading, const WscModel *model, GStrv contexts) {
    WscOdds *odds = wsc_odds_copy(model->stated);
    WscReading sober = {.experience = reading->experience, .learner = reading->learner};
    WscReading in_context = *reading;
    if (reading->random)
        in_context.runs *= share_of_runs(reading, model, contexts);
    for (int s = 0; s < model->situation_count; s++) {
        const WscService *service = service_of(model, s);
        /* One call says too little about a hidden situation to be worth making for that. */
        bool drawn = service->explore && service->request && !model->situations[s].reads_hidden;
        const char *context = contexts ? contexts[s] : "";
        const WscReading *used = *context ? &in_context : reading;
        if (!drawn)
            used = &sober;
        if (!used->random && !record_of(used, service))
            continue;

        estimate_chances(used, model, s, context, odds);
        estimate_bills(used, model, s, context, odds);
        odds->latency[s] =
            moments_to_value(used, wsc_estimate_mean(used, model, s, WSC_NONE, context));
    }
    return odds;
}

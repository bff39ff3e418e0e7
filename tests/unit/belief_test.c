#include "model/belief.h"

#include "../support/model.h"
#include "../support/unit.h"
#include "model/hidden.h"
#include "model/truth.h"

enum { LISTEN, SHAKE, PEEK, WEIGH };
enum { DONE, TIGER, COIN };
enum { LEFT, RIGHT, ERROR };

static const char SCENARIO[] =
    "variables: {done: [no, yes]}\ngoal: done\ngive_up: {tiger == left: 10, else: 30}\n"
    "hidden: {tiger: {left: 0.5, right: 0.5}, coin: {heads: 0.25, tails: 0.75}}\n"
    "defaults: {request: {url: 'http://127.0.0.1/'}}\n"
    "services:\n"
    "  listen: {outcomes: {left: {p: {tiger == left: 0.8, else: 0.2}, match: body.left}, right: "
    "{}}}\n"
    "  shake: {set: {tiger: {left: {tiger == left: 0.5, else: 0}, right: {tiger == left: 0.5, "
    "else: 1}}}}\n"
    "  peek: {outcomes: {left: {p: {tiger == left: 1, else: 0}, match: body.left}, right: {}}}\n"
    "  weigh: {cost: {coin == heads: 8, else: 4}}\n";

static const int32_t START[3] = {0};

static double update(WscBelief *belief, const WscModel *model, int service, int outcome) {
    return wsc_belief_update(belief, model->stated, START, service, outcome);
}

static void follows_bayes_rule(void) {
    g_auto(UnitModel) loaded = unit_model(SCENARIO);
    g_autoptr(WscBelief) belief = wsc_belief_new(loaded.model);
    update(belief, loaded.model, LISTEN, LEFT);
    update(belief, loaded.model, LISTEN, LEFT);
    ASSERT_NEAR(wsc_belief_marginal(belief, TIGER, LEFT), 16.0 / 17, 1e-12);
    update(belief, loaded.model, SHAKE, 0);
    ASSERT_NEAR(wsc_belief_marginal(belief, TIGER, LEFT), 8.0 / 17, 1e-12);
    ASSERT_NEAR(wsc_belief_give_up(belief, START), (8 * 10 + 9 * 30) / 17.0, 1e-12);
    ASSERT_NEAR(update(belief, loaded.model, WEIGH, 0), 5, 1e-12);

    g_autofree char *all = wsc_belief_text(belief, WSC_NONE);
    g_autofree char *one = wsc_belief_text(belief, WEIGH);
    ASSERT_TEXT(all, "tiger: right 52.9%; coin: tails 75%");
    ASSERT_TEXT(one, "coin: tails 75%");
}

static void keeps_independent_variables_apart(void) {
    g_auto(UnitModel) loaded = unit_model(SCENARIO);
    const WscHidden *hidden = loaded.model->hidden;
    CU_ASSERT_NOT_EQUAL(hidden->variable_factor[TIGER], hidden->variable_factor[COIN]);
    CU_ASSERT_EQUAL(hidden->service_factor[SHAKE], hidden->give_up_factor);
}

static void takes_an_impossible_outcome_at_its_word(void) {
    g_auto(UnitModel) loaded = unit_model(SCENARIO);
    g_autoptr(WscBelief) belief = wsc_belief_new(loaded.model);
    update(belief, loaded.model, PEEK, LEFT);
    update(belief, loaded.model, PEEK, RIGHT);
    ASSERT_NEAR(wsc_belief_marginal(belief, TIGER, RIGHT), 1, 1e-12);
    update(belief, loaded.model, LISTEN, ERROR);
    ASSERT_NEAR(wsc_belief_marginal(belief, TIGER, RIGHT), 1, 1e-12);
}

/* The chance that the run's first call, a listen, was made with the tiger on the left. */
static double left_in_hindsight(const WscModel *model, const WscPastCall *calls, int count,
                                const int32_t *truth) {
    g_autofree double *chances = wsc_belief_hindsight(model, model->stated, calls, count, truth);
    ASSERT_NEAR(chances[0] + chances[1], 1, 1e-12);
    return chances[wsc_model_situation(model, LISTEN, START) - model->first_situation[LISTEN]];
}

static void hindsight_weighs_later_evidence(void) {
    g_auto(UnitModel) loaded = unit_model(SCENARIO);
    const WscPastCall calls[] = {{START, LISTEN, LEFT}, {START, SHAKE, 0}, {START, PEEK, RIGHT}};
    ASSERT_NEAR(left_in_hindsight(loaded.model, calls, 2, NULL), 0.8, 1e-12);
    ASSERT_NEAR(left_in_hindsight(loaded.model, calls, 3, NULL), 2.0 / 3, 1e-12);
    const int32_t left[] = {WSC_NONE, LEFT, WSC_NONE};
    ASSERT_NEAR(left_in_hindsight(loaded.model, calls, 2, left), 1, 1e-12);
    /* The truth outweighs an outcome that rules it out. */
    ASSERT_NEAR(left_in_hindsight(loaded.model, calls, 3, left), 1, 1e-12);
}

static void truth_is_drawn_by_the_odds(void) {
    enum { RUNS = 20000 };
    g_auto(UnitModel) loaded = unit_model(SCENARIO);
    const WscModel *model = loaded.model;
    WscRandom random = wsc_random_seeded(1);
    double heads = 0, heard_left = 0;
    for (int run = 0; run < RUNS; run++) {
        int32_t values[3];
        wsc_truth_start(model, values, &random);
        wsc_truth_apply(model, values, SHAKE, 0, &random);
        int situation = wsc_model_situation(model, LISTEN, values);
        heard_left += wsc_truth_outcome(model, model->stated, situation, &random) == LEFT;
        heads += values[COIN] == 0;
    }
    ASSERT_NEAR(heads / RUNS, 0.25, 0.01);
    ASSERT_NEAR(heard_left / RUNS, 0.25 * 0.8 + 0.75 * 0.2, 0.01);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(follows_bayes_rule),
    UNIT_TEST(keeps_independent_variables_apart),
    UNIT_TEST(takes_an_impossible_outcome_at_its_word),
    UNIT_TEST(hindsight_weighs_later_evidence),
    UNIT_TEST(truth_is_drawn_by_the_odds),
    {0},
};

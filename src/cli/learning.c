#include "cli/learning.h"

#include "base/random.h"

const CliOption cli_learning_options[] = {
    {"learn", 0, CLI_CHOICE, "adaptive|counter|sarsa|off", "how experience enters the plan", 0, 0},
    {"seed", 0, CLI_INTEGER, "N", "make all that is random repeatable", 0, 0x1p53},
    {"alpha", 0, CLI_NUMBER, "A", "sarsa: the learning rate (0.05)", 0, 1},
    {"gamma", 0, CLI_NUMBER, "G", "sarsa: the discount (1)", 0, 1},
    {"lambda", 0, CLI_NUMBER, "L", "sarsa: the decay of traces (0.5)", 0, 1},
    {"epsilon", 0, CLI_NUMBER, "E", "sarsa: the share of calls chosen at random (0.02)", 0, 1},
    {"epsilon-half-life", 0, CLI_INTEGER, "RUNS", "sarsa: halve that share this often", 1, 1e12},
    {"belief-levels", 0, CLI_INTEGER, "N", "sarsa: round beliefs to this many levels (10)", 1, 1e6},
    {"from-zero", 0, CLI_FLAG, NULL, "sarsa: start values at 0, not at the stated figures", 0, 0},
    {0},
};

void cli_learning_settings(const CliCall *call, WscAdvisorSettings *settings) {
    settings->learner = (WscLearner)cli_choice(call, "learn", WSC_LEARN_ADAPTIVE);
    settings->seed =
        cli_given(call, "seed") ? (uint64_t)cli_number(call, "seed", 0) : wsc_random_fresh_seed();
    WscSarsaSettings usual = WSC_SARSA_DEFAULTS;
    settings->sarsa = (WscSarsaSettings){
        .alpha = cli_number(call, "alpha", usual.alpha),
        .gamma = cli_number(call, "gamma", usual.gamma),
        .lambda = cli_number(call, "lambda", usual.lambda),
        .epsilon = cli_number(call, "epsilon", usual.epsilon),
        .epsilon_half_life = cli_number(call, "epsilon-half-life", usual.epsilon_half_life),
        .belief_levels = (int)cli_number(call, "belief-levels", usual.belief_levels),
        .from_zero = cli_given(call, "from-zero"),
    };
}

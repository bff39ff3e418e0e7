#include "cli/learning.h"

#include "base/random.h"

const CliOption cli_learning_options[] = {
    {"learn", 0, CLI_CHOICE, "adaptive|counter|sarsa|off", "how experience enters the plan", 0, 0},
    {"seed", 0, CLI_INTEGER, "N", "make all that is random repeatable", 0, 0x1p53},
    {0},
};

void cli_learning_settings(const CliCall *call, WscAdvisorSettings *settings) {
    settings->learner = (WscLearner)cli_choice(call, "learn", WSC_LEARN_ADAPTIVE);
    settings->seed =
        cli_given(call, "seed") ? (uint64_t)cli_number(call, "seed", 0) : wsc_random_fresh_seed();
}

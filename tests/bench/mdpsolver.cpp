// Gives MDPSolver the `suppliers` scenario, state by state, and prints the least expected cost.
// Standard input: how many are needed, then the cost, chance of yes and chance of unknown of each.
// It is compiled together with MDPSolver's C++ sources.
#include "GeneralMDPmodel.h"
#include "ModifiedPolicyIteration.h"

#include <cstdio>
#include <iostream>

namespace {

struct Supplier {
    double cost, yes, unknown;
};

struct Action {
    double cost;
    int count;
    int next[3];
    double chances[3];
};

// A state has a digit for each supplier: 0 yes, 1 no, 2 unknown. The number 0 is the end, so states
// are numbered from 1, and each comes after those that it leads to, which suits Gauss-Seidel.
std::vector<Action> actions_of(int state, const std::vector<Supplier> &suppliers, int needed) {
    if (state == 0)
        return {{0, 1, {0}, {1}}};
    std::vector<Action> actions = {{200, 1, {0}, {1}}};
    int place = 1, have = 0;
    for (const Supplier &s : suppliers) {
        int digit = (state - 1) / place % 3;
        have += digit == 0;
        if (digit == 2)
            actions.push_back({s.cost,
                               3,
                               {state - 2 * place, state - place, state},
                               {s.yes, 1 - s.yes - s.unknown, s.unknown}});
        place *= 3;
    }
    if (have >= needed)
        actions.push_back({1, 1, {0}, {1}});
    return actions;
}

} // namespace

int main() {
    int needed = 0, states = 1;
    std::vector<Supplier> suppliers;
    std::cin >> needed;
    for (Supplier s{}; std::cin >> s.cost >> s.yes >> s.unknown; states *= 3)
        suppliers.push_back(s);

    Rewards rewards;
    TransitionMatrix matrix;
    rewards.setNumberOfRows(states + 1);
    matrix.setNumberOfRows(states + 1);
    for (int s = 0; s <= states; s++) {
        std::vector<Action> actions = actions_of(s, suppliers, needed);
        int count = static_cast<int>(actions.size());
        rewards.setNumberOfActions(count, s);
        matrix.setNumberOfActions(count, s);
        for (int a = 0; a < count; a++) {
            rewards.assignReward(-actions[a].cost, s, a);
            matrix.setNumberOfColumns(actions[a].count, s, a);
            for (int c = 0; c < actions[a].count; c++) {
                matrix.assignProb(actions[a].chances[c], s, a, c);
                matrix.assignColumn(actions[a].next[c], s, a, c);
            }
        }
    }

    // It needs a discount below 1. This one changes the cost by less than a millionth.
    GeneralMDPmodel model(&rewards, &matrix, 1 - 1e-8);
    Policy policy;
    ValueVector values;
    policy.setSize(states + 1);
    values.valueVector.assign(states + 1, 0);
    ModifiedPolicyIteration(1e3, "vi", "gs", "discounted", 0, 1, false, false, false, false)
        .solve(&model, &policy, &values);
    std::printf("%.10g\n", -values.valueVector[states]);
}

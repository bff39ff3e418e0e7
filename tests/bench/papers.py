#!/usr/bin/env python3
"""papers.py [FOLDER]: repeats the experiments of both papers, and draws them as SVG in FOLDER.

Doshi et al., Figure 6: the counter learns the manufacturer's odds, starting from thirds.
Wang et al., Figure 1: b-SARSA(lambda) beside two other learners, and under changing QoS. The paper
gives no services and only a few sentences on the other two, so all three are built from those.
"""
import csv
import io
import random
import re
import sys
from pathlib import Path
from statistics import fmean, median

from plot import Chart, as_svg
from simulation import SOURCE, Doc, new_store, saved, scratch_file, simulate, wsc

SEEDS = 20


def curves(scenario: str, *options: object) -> list[dict[str, str]]:
    table = wsc("simulate", scenario, "--store", "none", "--curves", "-", *options)
    return list(csv.DictReader(io.StringIO(table)))


def settles_at(values: list[float], bound: float) -> int:
    """The run from which the values stay under the bound."""
    return 1 + max((i + 1 for i, value in enumerate(values) if value >= bound), default=0)


def doshi() -> list[Chart]:
    truth = SOURCE / "examples/manufacturer.yaml"
    clueless = scratch_file(re.sub(r"p: \d+%,? ?", "", truth.read_text()), ".yaml")
    tables = [curves(clueless, "--world", truth, "--learn", "counter", "--runs", 500, "--seed", seed)
              for seed in range(SEEDS)]
    charts = []
    print(f"Doshi, Figure 6: median divergence of {SEEDS} seeds, in bits")
    for service, title in (("inventory", "(a) Inventory"), ("preferred", "(b) Preferred supplier")):
        lines = [[float(row["kl.check_" + service]) for row in table] for table in tables]
        middle = [median(values) for values in zip(*lines)]
        print(f"  {service:10}", *(f"run {run}: {middle[run - 1]:.4f} " for run in (100, 300, 500)),
              f"under 0.02 from run {settles_at(middle, 0.02)}")
        charts.append(Chart(title, "run", "divergence from the truth (bits)",
                            {f"seed {seed}": lines[seed][:300] for seed in range(3)}))
    return charts


STAGES, CANDIDATES, EPISODES, AGENTS = 6, 5, 4000, 4
PAPER = ("--learn", "sarsa", "--from-zero", "--alpha", 0.6, "--gamma", 0.9, "--epsilon", 0.6)
B_SARSA = (*PAPER, "--lambda", 0.5, "--belief-levels", 3)
# Each learner's options, and how many runs make one of its episodes.
LEARNERS = {
    "b-SARSA(lambda)": (B_SARSA, 1),
    "multi-agent SARSA, as described": ((*PAPER, "--lambda", 0, "--belief-levels", 1), AGENTS),
    "time-based, as described":
        ((*PAPER, "--lambda", 0, "--belief-levels", 3, "--epsilon-half-life", 2000), 1),
}


def composition() -> str:
    """Each stage needs one of its candidates. Replies hint at a hidden load, on which QoS depends."""
    def candidate(stage: int) -> Doc:
        done = {"set": {"stage": stage + 1}, "billed": "body.qos"}
        slow = {"p": {"load == high": 0.9, "else": 0.1}, "match": "body.slow", **done}
        return {"when": f"stage == {stage}", "outcomes": {"slow": slow, "quick": done}}

    return saved({
        "name": "composition", "variables": {"stage": f"0..{STAGES}"},
        "hidden": {"load": {"low": 0.5, "high": 0.5}}, "goal": f"stage == {STAGES}", "give_up": 1000,
        "defaults": {"calls": "unlimited", "request": {"url": "http://127.0.0.1/"}},
        "services": {f"s{j}_{i}": candidate(j) for j in range(STAGES) for i in range(CANDIDATES)},
    })


def random_qos(rng: random.Random) -> Doc:
    def mean() -> float:
        return round(max(3, rng.gauss(10, 4)), 2)

    return {"cost": {"load == high": mean(), "else": mean()}, "cost_spread": 1}


def qos_world(seed: int, changing: float = 0) -> str:
    """That share of the services gets new QoS, one after another from run 2,000 to 2,500."""
    rng = random.Random(seed)
    services = {f"s{j}_{i}": random_qos(rng) for j in range(STAGES) for i in range(CANDIDATES)}
    changed = rng.sample(sorted(services), round(changing * len(services)))
    changes = [{"at": 2000 + 500 * k // len(changed), "services": {name: random_qos(rng)}}
               for k, name in enumerate(changed)]
    return saved({"services": services, "changes": changes})


def smoothed(lines: list[list[float]], window: int) -> list[float]:
    means = [fmean(values) for values in zip(*lines)]
    return [fmean(means[max(0, i - window + 1):i + 1]) for i in range(len(means))]


def wang_effectiveness(scenario: str) -> Chart:
    print(f"Wang, Figure 1a: cost of an episode, mean of {SEEDS} worlds")
    lines = {}
    for name, (options, agents) in LEARNERS.items():
        costs, greedy = [], []
        for seed in range(SEEDS):
            setting = ("--world", qos_world(seed), "--seed", seed, "--store", new_store(), *options)
            table = curves(scenario, *setting, "--runs", EPISODES * agents)
            costs.append([float(row["cost"]) for row in table[::agents]])
            greedy.append(simulate(scenario, *setting, "--epsilon", 0, "--alpha", 0)["mean_cost"])
        lines[name] = smoothed(costs, 50)
        first, last = (fmean(c for cost in costs for c in cost[part])
                       for part in (slice(50), slice(-500, None)))
        print(f"  {name:32} first 50: {first:.1f}  last 500: {last:.1f}  greedy: {fmean(greedy):.1f}")
    return Chart("(a) Effectiveness", "episode", "cost (the negative reward)", lines)


def wang_adaptability(scenario: str, epsilon: float) -> Chart:
    print(f"Wang, Figure 1b: b-SARSA(lambda)'s cost above the optimum, with epsilon {epsilon}")
    periods = {"before": slice(1500, 2000), "during": slice(2000, 2500), "after": slice(-500, None)}
    lines = {}
    for share in (0.1, 0.15, 0.2):
        tables = [curves(scenario, "--world", qos_world(seed, share), "--seed", seed, *B_SARSA,
                         "--epsilon", epsilon, "--runs", EPISODES) for seed in range(SEEDS)]
        regrets = [[float(row["regret"]) for row in table] for table in tables]
        lines[f"{share:.0%} change"] = smoothed(regrets, 100)
        print(f"  {share:.0%} change", *(f" {name}: {fmean(fmean(r[period]) for r in regrets):.2f}"
                                         for name, period in periods.items()))
    return Chart(f"(b) Adaptability, epsilon {epsilon}", "episode", "cost above the optimum", lines)


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "doshi-figure-6.svg").write_text(as_svg(doshi()))
    scenario = composition()
    charts = [wang_effectiveness(scenario), *(wang_adaptability(scenario, e) for e in (0.6, 0.05))]
    (folder / "wang-figure-1.svg").write_text(as_svg(charts))


if __name__ == "__main__":
    main()

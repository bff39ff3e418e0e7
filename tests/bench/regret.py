#!/usr/bin/env python3
"""regret.py [SEEDS [FAMILY...]]: the regret of each learner over 4,000 runs.

The odds are not stated, except in a family that ends in +.
The worlds: still; shift, where at run 2,000 the best providers decline and a poor one becomes the
best; outage, where the best fails from run 2,000 to 2,500. b-SARSA gets the best of a grid of
parameters, chosen for each family and world on the first three seeds.
"""
import copy
import itertools
import math
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import families
from simulation import Doc, saved, simulate

RUNS, TUNING_SEEDS = 4000, 3
SIZES = {"stages": (3, 4), "quorum": (8, 3), "fields": (8, 4), "suppliers": (5, 2)}
SARSA_GRID = [
    ("--learn", "sarsa", "--alpha", alpha, "--lambda", decay, "--epsilon", epsilon)
    for alpha, decay, epsilon in itertools.product((0.02, 0.06, 0.15, 0.4), (0, 0.7), (0, 0.02, 0.08))
]


def true_scenario(family: str, seed: int) -> Doc:
    rng = random.Random(seed)
    if family in SIZES:
        doc: Doc = families.FAMILIES[family](rng, *SIZES[family])
        return doc
    providers = {
        f"s{i}": families.service(f"s{i}", round(rng.uniform(2, 10), 2),
                                  families.hit(round(rng.uniform(0.1, 0.9), 3), {"found": "yes"}))
        for i in range(12)
    }
    doc = families.scenario({"found": ["no", "yes"]}, "found", 200, providers)
    return doc


def without_odds(truth: Doc) -> Doc:
    stated = copy.deepcopy(truth)
    for service in stated["services"].values():
        for outcome in service.get("outcomes", {}).values():
            outcome.pop("p", None)
    return stated


def worlds(truth: Doc) -> dict[str, Doc]:
    providers = {name: s for name, s in truth["services"].items() if "outcomes" in s}

    def success(name: str) -> str:
        return str(next(iter(providers[name]["outcomes"])))

    def chance(name: str) -> float:
        p = providers[name]["outcomes"][success(name)]["p"]
        return float(p[:-1]) / 100 if isinstance(p, str) else float(p)

    def with_chance(name: str, p: float) -> Doc:
        return {"outcomes": {success(name): {"p": p}}}

    ranked = sorted(providers, key=lambda name: providers[name]["cost"] / chance(name))
    riser = min(ranked[len(ranked) // 2:], key=lambda name: providers[name]["cost"])
    shift = {name: with_chance(name, 0.1) for name in ranked[:len(ranked) // 4]}
    shift[riser] = with_chance(riser, 0.8 if success(riser) == "yes" else 0.9)
    best, usual = ranked[0], providers[ranked[0]].get("availability", 1)
    outage = [{"at": at, "services": {best: {"availability": availability}}}
              for at, availability in ((2000, 0), (2500, usual))]
    still = {"services": {name: {"outcomes": s["outcomes"]} for name, s in providers.items()}}
    return {"still": still,
            "shift": still | {"changes": [{"at": 2000, "services": shift}]},
            "outage": still | {"changes": outage}}


def mean_regret(trials: list[tuple[str, str]], options: tuple[object, ...]) -> float:
    def regret(seed: int) -> float:
        scenario, world = trials[seed]
        return float(simulate(scenario, "--world", world, "--runs", RUNS, "--seed", seed,
                              *options)["regret"])

    with ThreadPoolExecutor(2) as pool:
        return fmean(pool.map(regret, range(len(trials))))


def trials_of(family: str, world: str, seeds: int) -> list[tuple[str, str]]:
    truths = [true_scenario(family.rstrip("+"), seed) for seed in range(seeds)]
    return [(saved(truth if family.endswith("+") else without_odds(truth)),
             saved(worlds(truth)[world])) for truth in truths]


def ratio(regret: float, other: float) -> float:
    return regret / other if other else math.inf


def compare(family: str, world: str, seeds: int) -> None:
    trials = trials_of(family, world, seeds)
    tuned = min(SARSA_GRID, key=lambda options: mean_regret(trials[:TUNING_SEEDS], options))
    adaptive, counter, sarsa = (mean_regret(trials, options) for options in
                                (("--learn", "adaptive"), ("--learn", "counter"), tuned))
    print(f"{family:10} {world:7} {adaptive:9.0f} {counter:9.0f} {sarsa:9.0f}"
          f" {ratio(adaptive, counter):9.2f} {ratio(adaptive, sarsa):9.2f}  ",
          *tuned[2:], flush=True)


def main() -> None:
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    print("family     world    adaptive   counter     sarsa  /counter    /sarsa   sarsa's options")
    for family in sys.argv[2:] or ["waterfall", "waterfall+", *SIZES]:
        for world in ("still", "shift", "outage"):
            compare(family, world, seeds)


if __name__ == "__main__":
    main()

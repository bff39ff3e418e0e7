#!/usr/bin/env python3
"""Runs a second of wsc simulate, by CPU time, start-up included."""
import random
import resource

import families
from simulation import SOURCE, saved, simulate


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(name: str, scenario: str, learner: str, runs: int) -> None:
    before = cpu_seconds()
    simulate(scenario, "--learn", learner, "--runs", runs, "--seed", 1)
    print(f"{name:14} {learner:9} {runs:9,} runs {runs / (cpu_seconds() - before):12,.0f} a second")


def main() -> None:
    manufacturer = str(SOURCE / "examples/manufacturer.yaml")
    waterfall = saved(families.waterfall(random.Random(1), 30))
    measure("manufacturer", manufacturer, "off", 2_000_000)
    for learner in ("adaptive", "counter", "sarsa"):
        for runs in (4_000, 100_000):
            measure("manufacturer", manufacturer, learner, runs)
    for runs in (4_000, 100_000):
        measure("30 providers", waterfall, "adaptive", runs)


if __name__ == "__main__":
    main()

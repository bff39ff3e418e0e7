#!/usr/bin/env python3
"""Scenarios that fit no shortcut of the planner: shapes.py SHAPE SEED SIZE... > scenario.yaml

ring N        a cycle of N positions, where a failed move slips back, and leaps cost more
tangle V N    N services without limits, which read and flip V switches at random
"""
import random
import sys

from families import as_yaml, scenario, service

Doc = dict[str, object]


def ring(rng: random.Random, n: int) -> Doc:
    services: Doc = {}
    for reach in (1, 3, 7):
        thirds = {f"at < {n * k // 3}": round(rng.uniform(0.55, 0.8), 2) for k in (1, 2)}
        outcomes = {
            "moved": {"p": thirds | {"else": 0.6}, "match": "body.moved", "set": {"at": f"at + {reach}"}},
            "reset": {"p": 1 / n, "match": "body.reset", "set": {"at": 0}},
            "slipped": {"set": {"at": f"at - {reach}"}},
        }
        cost = round(reach ** 1.2 * rng.uniform(1, 2), 2)
        services[f"move{reach}"] = service("move", cost, outcomes, calls="unlimited")
    return scenario({"at": f"0..{n}"}, f"at == {n}", 10000 * n, services)


def tangle(rng: random.Random, v: int, n: int) -> Doc:
    names = [f"x{i}" for i in range(v)]

    def literal(name: str) -> str:
        return rng.choice(["", "not "]) + name

    services: Doc = {}
    for i in range(n):
        wanted = names[i % v]
        a, b, c, d = rng.sample([name for name in names if name != wanted], 4)
        outcomes = {
            "done": {"p": round(rng.uniform(0.6, 0.9), 2), "match": "body.done", "set": {wanted: "yes"}},
            "upset": {"set": {c: "no", d: rng.choice(["no", "yes"])}},
        }
        when = f"not {wanted} and ({literal(a)} or {literal(b)})"
        services[f"s{i}"] = service(f"s{i}", rng.randint(1, 20), outcomes, when=when, calls="unlimited")
    return scenario({name: ["no", "yes"] for name in names}, " and ".join(names), 100 * v, services)


SHAPES = {"ring": ring, "tangle": tangle}

if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[1] not in SHAPES:
        sys.exit(__doc__)
    seed, *sizes = map(int, sys.argv[2:])
    sys.stdout.write(as_yaml(SHAPES[sys.argv[1]](random.Random(seed), *sizes)))

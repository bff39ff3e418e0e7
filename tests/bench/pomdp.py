#!/usr/bin/env python3
"""The solver for hidden state: pomdp.py [peers] [noisy]

peers  the large models in $WSC_SHARED/pomdp, beside $SARSOP (pomdpsol) and $ZMDP (zmdp).
       The peers' seconds do not count their loading; ours do.
noisy  the proved gap on `families.py noisy SEED 4` and `noisy SEED 12`
"""
import lzma
import os
import random
import re
import subprocess
import sys
from collections.abc import Callable
from json import loads
from pathlib import Path
from typing import NamedTuple

from families import noisy
from simulation import SCRATCH, WSC, saved, scratch_file, wsc_json

MODELS = ("network", "Hallway", "Hallway2", "TagAvoid", "mit", "RockSample_7_8")
PEER_SECONDS = 10
NUMBER = r"(-?[\d.]+(?:e[-+]?\d+)?)"


class Result(NamedTuple):
    lower: float
    upper: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.lower:9.4f} .. {self.upper:<9.4f} {self.megabytes:4.0f} MB"


def measured(*command: object) -> tuple[str, float]:
    """The output of a command, and its peak memory in megabytes."""
    peak = scratch_file()
    timed = ["/usr/bin/time", "-f", "%M", "-o", peak, *map(str, command)]
    output = subprocess.run(timed, stdout=subprocess.PIPE, text=True, check=True, cwd=SCRATCH).stdout
    return output, int(Path(peak).read_text(encoding="utf-8")) / 1024


def run_wsc(model: str, seconds: float) -> Result:
    output, megabytes = measured(WSC, "solve", model, "--json", "--time-limit", seconds)
    return Result(loads(output)["lower_bound"], loads(output)["upper_bound"], megabytes)


def run_sarsop(program: str, model: str) -> Result:
    output, megabytes = measured(program, model, "--timeout", PEER_SECONDS, "-o", os.devnull)
    row = re.findall(r"^" + rf" +{NUMBER}" * 8, output, re.MULTILINE)[-1]
    return Result(float(row[3]), float(row[4]), megabytes)


def run_zmdp(program: str, model: str) -> Result:
    # Its general parser takes minutes on a file as large as RockSample.
    parser = ["-f"] if os.path.getsize(model) > 10**7 else []
    output, megabytes = measured(program, "solve", *parser, "-s", "hsvi", "-t", PEER_SECONDS,
                                 "-o", os.devnull, model)
    lower, upper = re.findall(rf"bounds \[ *{NUMBER} \.\. *{NUMBER}\]", output)[-1]
    return Result(float(lower), float(upper), megabytes)


def model_path(name: str) -> str:
    path = Path(os.environ["WSC_SHARED"], "pomdp", name + ".pomdp")
    if path.exists():
        return str(path)
    return scratch_file(lzma.decompress(Path(f"{path}.xz").read_bytes()).decode(), ".pomdp")


def verdict(ours: dict[float, Result], peer: Result) -> str:
    """Peers print six digits at most, and we stop at a gap of 0.001."""
    rounding = 1e-5 * abs(peer.lower) + 1e-4
    if any(own.lower > peer.upper + rounding or own.upper < peer.lower - rounding for own in ours.values()):
        return "THE BOUNDS CROSS"
    for seconds, own in ours.items():
        if own.lower >= peer.lower - rounding and own.upper <= peer.upper:
            return f"wsc has both bounds in {seconds} s"
    return "wsc falls short"


def beside_peers() -> None:
    runners: dict[str, Callable[[str, str], Result]] = {"SARSOP": run_sarsop, "ZMDP": run_zmdp}
    for name in MODELS:
        model = model_path(name)
        loading = wsc_json("solve", model, "--time-limit", 0.001)["seconds"]
        print(f"{name}: wsc has first bounds in {loading:.3f} s")
        ours = {seconds: run_wsc(model, seconds) for seconds in (0.1, 0.25, 0.5, 1, 2)}
        for seconds in (1, 2):
            print(f"  wsc     {seconds:2} s {ours[seconds]}")
        for variable, run in runners.items():
            if variable in os.environ:
                peer = run(os.environ[variable], model)
                print(f"  {variable:7} {PEER_SECONDS} s {peer}  {verdict(ours, peer)}", flush=True)
            else:
                print(f"  {variable} is not set")


def noisy_gaps() -> None:
    for size in (4, 12):
        results = [wsc_json("solve", saved(noisy(random.Random(seed), size)), "--store", "none")
                   for seed in range(1, 21)]
        gap = max(1 - result["lower_bound"] / result["expected_cost"] for result in results)
        print(f"noisy SEED {size}, the worst of 20 seeds: gap {gap:.3%}, "
              f"{max(result['seconds'] for result in results):.2f} s, "
              f"{max(result['nodes'] for result in results)} nodes", flush=True)


if __name__ == "__main__":
    PARTS = {"peers": beside_peers, "noisy": noisy_gaps}
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()

#!/usr/bin/env python3
"""Sentiment services with a hidden truth, against a tuned cascade: frugal.py

$WSC_SHARED/data/frugalml_yelp.csv is from FrugalML (Chen, Zaharia and Zou). Odds and the cascade
are fitted on one half. wscrun then labels the other half over HTTP.
The exit status is 1 unless it loses at least 20% less than the cascade.
"""
import csv
import json
import os
import random
import subprocess
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import permutations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from simulation import WSC, Doc, saved, scratch_file

PRICES = {"local": 0.001, "amazon": 0.75, "google": 2.5, "baidu": 3.5}
PENALTY = 10
LABELS = ("0", "1")
GRADES = 5
THRESHOLDS = 40

Row = dict[str, str]


def label(row: Row, service: str) -> str:
    return row[service + "_label"]


def confidence(row: Row, service: str) -> float:
    return float(row[service + "_conf"])


def cuts(rows: list[Row], service: str, count: int) -> list[float]:
    """Confidences that divide the rows into about as many equal parts."""
    values = sorted(confidence(row, service) for row in rows)
    return sorted({values[len(values) * part // count] for part in range(1, count)})


def outcomes(rows: list[Row], service: str) -> Doc:
    """A label and a grade of confidence, with their smoothed frequency for each truth."""
    counts: dict[str, Counter[str]] = {}
    matches = {}
    for said in LABELS:
        left = [row for row in rows if label(row, service) == said]
        for grade, limit in enumerate([*cuts(left, service, GRADES), 2]):
            name = f"said_{said}_grade_{grade}"
            counts[name] = Counter(row["truth"] for row in left if confidence(row, service) < limit)
            matches[name] = f"body.label == {said} and body.confidence < {limit}"
            left = [row for row in left if confidence(row, service) >= limit]
    total = {truth: sum(count[truth] + 1 for count in counts.values()) for truth in LABELS}
    return {name: {"match": matches[name],
                   "p": {f"truth == is_{truth}": (count[truth] + 1) / total[truth] for truth in LABELS}}
            for name, count in counts.items()}


def scenario(rows: list[Row]) -> Doc:
    services: Doc = {name: {"cost": price, "outcomes": outcomes(rows, name),
                            "request": {"url": "${env.BASE}/" + name + "/${input.row}"}}
                     for name, price in PRICES.items()}
    for said in LABELS:
        services[f"answer_{said}"] = {"cost": {f"truth == is_{said}": 0, "else": PENALTY},
                                      "set": {"answered": "yes"}}
    prior = {f"is_{truth}": fmean(row["truth"] == truth for row in rows) for truth in LABELS}
    return {"inputs": {"row": {}}, "variables": {"answered": ["no", "yes"]}, "hidden": {"truth": prior},
            "goal": "answered", "give_up": 10 * PENALTY, "services": services}


class Cascade(NamedTuple):
    """Asks the second service where the first is less confident than the threshold."""
    first: str
    second: str
    threshold: float

    def loss(self, rows: list[Row]) -> float:
        def one(row: Row) -> float:
            asked = [self.first] + [self.second] * (confidence(row, self.first) < self.threshold)
            return sum(PRICES[name] for name in asked) + PENALTY * (label(row, asked[-1]) != row["truth"])
        return fmean(map(one, rows))


def tuned_cascade(rows: list[Row]) -> Cascade:
    cascades = [Cascade(first, second, threshold) for first, second in permutations(PRICES, 2)
                for threshold in [0, *cuts(rows, first, THRESHOLDS)]]
    return min(cascades, key=lambda cascade: cascade.loss(rows))


def serve(rows: dict[str, Row]) -> str:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            _, service, number = self.path.split("/")
            row = rows[number]
            body = json.dumps({"label": int(label(row, service)), "confidence": confidence(row, service)})
            self.send_response_only(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body.encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def planned_loss(training: list[Row], held_out: list[Row]) -> float:
    rows = {row["row"]: row for row in held_out}
    batch = scratch_file("".join(json.dumps({"id": number, "row": number}) + "\n" for number in rows), ".jsonl")
    command = [f"{WSC}run", saved(scenario(training)), "--batch", batch, "-j", "4", "--store", "none",
               "--learn", "off", "--quiet"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True,
                            env={**os.environ, "BASE": serve(rows), "no_proxy": "*"}).stdout
    losses = []
    for result in map(json.loads, output.splitlines()):
        *asked, answer = (step["service"] for step in result["steps"])
        losses.append(sum(PRICES[name] for name in asked) +
                      PENALTY * (answer != "answer_" + rows[result["id"]]["truth"]))
    assert len(losses) == len(rows)
    return fmean(losses)


def main() -> None:
    with open(Path(os.environ["WSC_SHARED"], "data", "frugalml_yelp.csv"), encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    random.Random(1).shuffle(rows)
    training, held_out = rows[:len(rows) // 2], rows[len(rows) // 2:]
    cascade = tuned_cascade(training)
    theirs, ours = cascade.loss(held_out), planned_loss(training, held_out)
    print(f"Price plus penalty, on {len(held_out)} reviews")
    print(f"  {cascade.first}, then {cascade.second} below {cascade.threshold}: {theirs:.3f}")
    print(f"  wscrun: {ours:.3f}, {1 - ours / theirs:.1%} less")
    sys.exit(ours > 0.8 * theirs)


if __name__ == "__main__":
    main()

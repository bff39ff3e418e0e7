#!/usr/bin/env python3
"""Learning from the recorded behaviour of real services, in $WSC_SHARED/data.

routellm_mmlu.csv is from LMSYS's RouteLLM, llmperf_requests.csv from the Ray project's LLMPerf.
Neither has prices; those here are made up.
"""
import csv
import json
import os
import random
import sys
from pathlib import Path
from statistics import fmean

from simulation import Doc, new_store, saved, scratch_file, simulate, wsc, wsc_json

REQUEST = {"url": "http://127.0.0.1/"}


def read(name: str) -> list[dict[str, str]]:
    with open(Path(os.environ["WSC_SHARED"], "data", name), encoding="utf-8") as file:
        return list(csv.DictReader(file))


def json_lines(rows: list[Doc]) -> str:
    return scratch_file("".join(json.dumps(row) + "\n" for row in rows), ".jsonl")


def router(learn_by: list[str]) -> str:
    """One model answers each question, and a wrong answer costs 100."""
    answered = {"set": {"answered": "yes"}}
    outcomes = {"right": {"match": "body.ok", **answered}, "wrong": {"cost": 100, **answered}}
    return saved({
        "name": "router", "inputs": {"subject": {}}, "variables": {"answered": ["no", "yes"]},
        "goal": "answered", "give_up": 200,
        "defaults": {"request": REQUEST, "outcomes": outcomes, "learn_by": learn_by},
        "services": {"mixtral": {"cost": 1}, "gpt4": {"cost": 13}},
    })


def routing() -> None:
    models = ("mixtral", "gpt4")
    rows = [{"subject": row["subject"]} |
            {model: "right" if row[model + "_ok"] == "1" else "wrong" for model in models}
            for row in read("routellm_mmlu.csv")]
    costs: dict[str, list[tuple[float, float]]] = {"pooled": [], "by subject": []}
    for seed in range(5):
        random.Random(seed).shuffle(rows)
        half = len(rows) // 2
        past = json_lines([{"service": model, "outcome": row[model], "subject": row["subject"]}
                           for row in rows[:half] for model in models])
        for label, learn_by in (("pooled", []), ("by subject", ["input.subject"])):
            scenario, store = router(learn_by), new_store()
            wsc("learn", scenario, past, "--store", store)
            taught = simulate(scenario, "--replay", json_lines(rows[half:]), "--store", store,
                              "--seed", seed)
            untaught = simulate(scenario, "--replay", json_lines(rows), "--seed", seed)
            costs[label].append((taught["mean_cost"], untaught["mean_cost"]))
    print("RouteLLM, mean cost of 5 shuffles   taught one half   from nothing")
    for label, pairs in costs.items():
        print(f"  {label:32} {fmean(p[0] for p in pairs):16.2f} {fmean(p[1] for p in pairs):14.2f}")


def latencies() -> None:
    rows = [row for row in read("llmperf_requests.csv") if row["model"] == "70b"]
    providers = sorted({row["provider"] for row in rows})
    scenario = saved({
        "name": "fastest", "variables": {"answered": ["no", "yes"]}, "goal": "answered",
        "give_up": 100, "cost_per_second": 1,
        "defaults": {"request": REQUEST, "cost": 1, "set": {"answered": "yes"}},
        "services": {provider: {} for provider in providers},
    })
    calls = [{"service": row["provider"], "outcome": "error" if row["error_code"] else "ok",
              "latency": float(row["latency_s"])} for row in rows]
    store = new_store()
    wsc("learn", scenario, json_lines(calls), "--store", store)
    print("LLMPerf, 70b   availability   learned latency   mean of all rows")
    for provider, learned in wsc_json("model", scenario, "--store", store)["services"].items():
        careless = fmean(float(row["latency_s"]) for row in rows if row["provider"] == provider)
        print(f"  {provider:12} {learned['availability']:12.2f} {learned['latency']:17.2f}"
              f" {careless:18.2f}")
    print("  asked first:", wsc_json("solve", scenario, "--store", store)["first"])


if __name__ == "__main__":
    if "WSC_SHARED" not in os.environ:
        sys.exit("WSC_SHARED must name the folder that holds data/")
    routing()
    latencies()

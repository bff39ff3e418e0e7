#include "cli/wscrun_usage.h"

#include "cli/setup.h"

static const CliOption run_options[] = {
    {"id", 0, CLI_TEXT, "ID", "name the run, so that it is never started twice", 0, 0},
    {"mock", 0, CLI_OPTIONAL_PATH, "WORLD", "call a built-in server that plays the services", 0, 0},
    {"dry-run", 'n', CLI_FLAG, NULL, "show the first request, and send nothing", 0, 0},
    {"plan", 0, CLI_PATH, "FILE", "follow this plan from wsc export --format json", 0, 0},
    {"max-calls", 0, CLI_INTEGER, "N", "then take the cheapest way out (1000)", 1, 1e9},
    {"quiet", 'q', CLI_FLAG, NULL, "no trace, progress or summary", 0, 0},
    {"batch", 0, CLI_PATH, "FILE", "one run for each JSON line or CSV row; - is standard input", 0,
     0},
    {"jobs", 'j', CLI_INTEGER, "N", "runs at once (1 in a batch, else 64)", 1, 100000},
    {"csv", 0, CLI_FLAG, NULL, "print a batch's results as CSV", 0, 0},
    {"budget", 0, CLI_NUMBER, "AMOUNT", "start no run once the batch has cost this much", 0, 1e15},
    {"serve", 0, CLI_TEXT, "HOST:PORT", "take runs over HTTP, at POST /runs", 0, 0},
    {"queue", 0, CLI_INTEGER, "N", "runs that may wait at the server (1000)", 0, 1e7},
    {"gateway", 0, CLI_TEXT, "HOST:PORT", "make the calls of exported processes", 0, 0},
    {"submit", 0, CLI_FLAG, NULL, "only queue the run or the batch, for workers", 0, 0},
    {"worker", 0, CLI_FLAG, NULL, "take queued runs from the store", 0, 0},
    {"drain", 0, CLI_FLAG, NULL, "end the worker when all queued runs have ended", 0, 0},
    {"lease", 0, CLI_DURATION, "TIME", "others take over after this long a silence (30s)", 0.1,
     86400},
    {0},
};

const CliCommand cli_wscrun_usage = {
    .name = "wscrun",
    .operands = "SCENARIO",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Reach a scenario's goal with real HTTP calls, and learn from each.",
    .examples = "wscrun order.yaml --mock\n"
                "wscrun order.yaml -i sku=A-100 --id order-17\n"
                "wscrun order.yaml --batch orders.csv -j 16 > results.jsonl\n"
                "wscrun order.yaml --serve 127.0.0.1:8080",
    .options = {run_options, CLI_PLANNING_TABLES},
};

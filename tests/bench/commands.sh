#!/bin/bash
# Every command on a small and a large input: seconds and peak memory, as a Markdown table.
# Small is 5 providers and 100 runs; large is 10,000 providers, or 30 of them and 200,000 runs.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need python3 /usr/bin/time

# measure COMMAND: a batch in which some run gives up exits with 1.
measure() {
  local start=$EPOCHREALTIME
  /usr/bin/time -qo memory -f %M bash -c "exec $1" >out 2>err || (($? == 1)) || fail "$1: $(<err)"
  awk -v start="$start" -v end="$EPOCHREALTIME" \
    '{ printf " %.2g s, %.0f MB |", end - start, $1 / 1024 }' memory
}

row() {
  printf '| %s |' "$1"
  for size in small large; do (cd $size && measure "$2"); done
  echo
}

# prepare FOLDER PROVIDERS USED_PROVIDERS RUNS
prepare() {
  mkdir "$1"
  python3 "$WSC_SOURCE/tests/bench/families.py" waterfall 201 "$2" >"$1/wide.yaml"
  python3 "$WSC_SOURCE/tests/bench/families.py" waterfall 201 "$3" >"$1/used.yaml"
  seq "$4" | sed 's/.*/{"id": "run-&"}/' >"$1/rows.jsonl"
  (echo service,outcome && seq "$4" | sed 's/.*/s1,error/') >"$1/calls.csv"
  seq "$2" | sed 's|.*|  /p&: {get: {responses: {"200": {description: found}}}}|' |
    cat <(printf 'openapi: 3.0.0\ninfo: {title: api, version: "1"}\npaths:\n') - >"$1/api.yaml"
}

prepare small 5 5 100
prepare large 10000 30 200000
echo '| Command | Small | Large |'
echo '|---|---|---|'
row import 'wsc import api.yaml'
for command in check solve explain; do row $command "wsc $command wide.yaml"; done
for format in json dot svg prism bpel4ws wsbpel bpmn; do
  row "export $format" "wsc export wide.yaml --format $format -o $format"
done
row 'wscrun --mock' 'wscrun wide.yaml --mock --seed 1'
row 'wscrun --mock --batch' 'wscrun used.yaml --mock --seed 1 --store runs.db --batch rows.jsonl -j 64'
row 'the same again' 'wscrun used.yaml --mock --seed 1 --store runs.db --batch rows.jsonl -j 64'
row 'one more run' 'wscrun used.yaml --mock --seed 1 --store runs.db'
row simulate "wsc simulate used.yaml --runs \$(wc -l <rows.jsonl)"
for command in model runs report; do row $command "wsc $command used.yaml --store runs.db"; done
row copy 'wsc copy used.yaml --store runs.db --to copy.db'
row learn 'wsc learn used.yaml calls.csv --store copy.db'

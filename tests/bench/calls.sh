#!/bin/bash
# The call path: GETs to nginx with a throw-away store, and 2,000 runs that wait at once.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/bench/services.sh
source "$WSC_SOURCE/tests/bench/services.sh"
need /usr/bin/time

cat >get.yaml <<'END'
inputs: {order: , calls: {default: 10}}
variables: {n: 0..10}
goal: n == input.calls
give_up: 100
services:
  get:
    cost: 1
    calls: unlimited
    request: {url: "${env.BASE}/orders/${input.order}", query: {n: "${n}"}}
    match: body.ok
    set: {n: n + 1}
    save: {id: body.id}
END

# measure RUNS AT_ONCE: sets seconds, cpu (of all threads) and kilobytes.
measure() {
  local user system
  /usr/bin/time -o used -f '%e %U %S %M' \
    wscrun get.yaml --store none --batch rows.jsonl -j "$2" --quiet >out
  expect_goals "$1"
  read -r seconds user system kilobytes <used
  cpu=$(awk -v u="$user" -v s="$system" 'BEGIN { print u + s }')
}

start_nginx
order_rows 10000 >rows.jsonl
for at_once in 1 64 512; do
  measure 10000 $at_once
  printf '%s at a time: %.0f calls/s, %.0f for each CPU second\n' $at_once \
    "$(ratio 100000 "$seconds")" "$(ratio 100000 "$cpu")"
done

serve BASE <<<'/* delay=2000 200 {"ok": true, "id": 1}'
order_rows 2000 | sed 's/}/, "calls": 1}/' >rows.jsonl
measure 2000 2000
echo "$(jq -s 'map(.active) | max' BASE.log) runs at once on a service that takes 2 s:" \
  "$seconds s, $cpu s of CPU, $((kilobytes / 1024)) MB"

#!/bin/bash
# throughput.sh [PART]...: durable runs of three POSTs to nginx, beside wrk and DBOS.
# The parts are batch, single, serve and providers. DBOS needs WSC_NODE_MODULES and PostgreSQL.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/bench/services.sh
source "$WSC_SOURCE/tests/bench/services.sh"
need wrk curl

three_posts=$WSC_SOURCE/tests/bench/three-posts.yaml

# wrk_per_second URL
wrk_per_second() {
  cat >post.lua <<'END'
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = '{"order": "order-1"}'
END
  wrk --threads 1 --connections 64 --duration 3s --script post.lua "$1" >wrk.out
  expect_not_in wrk.out Non-2xx
  awk '/^Requests.sec/ { printf "%.0f", $2 }' wrk.out
}

# batch_per_second SCENARIO ROWS AT_ONCE
batch_per_second() {
  order_rows "$2" >rows.jsonl
  rm -f runs.db*
  per_second "$2" wscrun "$1" --store runs.db --batch rows.jsonl -j "$3" --quiet
  expect_goals "$2"
}

# report NAME RUNS_PER_SECOND AT_ONCE
report() {
  local line="$1: $2 runs/s"
  if (($3 > 1)); then line+=", $(ratio $((3 * $2)) "$ceiling") of wrk's calls"; fi
  if $with_dbos; then
    dbos[$3]=${dbos[$3]:-$(dbos_per_second "$3")}
    line+=", $(ratio "$2" "${dbos[$3]}") times DBOS (${dbos[$3]} runs/s)"
  fi
  echo "$line"
}

batch() {
  local rate
  rate=$(batch_per_second "$three_posts" 30000 64)
  report 'batch, 64 at a time' "$rate" 64
}

single() {
  local rate
  rate=$(batch_per_second "$three_posts" 3000 1)
  report 'batch, one at a time' "$rate" 1
}

serve() {
  local url rate
  wscrun "$three_posts" --store served.db --serve 127.0.0.1:0 --quiet 2>serve.err &
  eventually grep -q http:// serve.err
  url=$(grep -o 'http://.*' serve.err)
  rate=$(wrk_per_second "$url/runs")
  expect "$(curl -s "$url/metrics" | grep -c '^wsc_runs_total.* [1-9]')" 1
  kill $!
  wait $!
  report 'server, 64 at a time' "$rate" 64
}

# Each stage has ten providers. All claim the same odds, and the cheaper half always says no.
providers_scenario() {
  local stages=(new reserved charged shipped) stage provider path
  sed '/^defaults/,$d' "$three_posts"
  echo 'services:'
  for stage in 0 1 2; do
    cat <<END
  leave_${stages[stage]}:
    when: stage == ${stages[stage]}
    request: {json: {order: "\${input.order}"}}
    outcomes:
      yes: {p: 70%, match: body.ok, set: {stage: ${stages[stage + 1]}}, save: {id$stage: body.id}}
      no:
    providers:
END
    for provider in {0..9}; do
      path=$( ((provider < 5)) && echo no || echo yes)
      echo "      p$stage$provider: {cost: 1.$provider, request: {url: \"\${env.BASE}/$path/$provider\"}}"
    done
  done
}

providers() {
  local rate
  providers_scenario >providers.yaml
  rate=$(batch_per_second providers.yaml 30000 64)
  report 'learning among 30 providers, 64 at a time' "$rate" 64
}

start_nginx
ceiling=$(wrk_per_second "$BASE/reserve")
echo "wrk, 64 at a time: $ceiling calls/s"
dbos=()
with_dbos=false
if has_dbos; then
  # shellcheck source=tests/support/postgres.sh
  source "$WSC_SOURCE/tests/support/postgres.sh"
  start_postgres 'fsync = on'
  with_dbos=true
fi
(($#)) || set -- batch single serve providers
for part; do "$part"; done

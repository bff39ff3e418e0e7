#!/bin/bash
# Workers on PostgreSQL pay for orders while things go wrong, against a server that keeps books.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/postgres.sh
source "$WSC_SOURCE/tests/support/postgres.sh"
start_postgres
export WSC_STORE=$DATABASE

cat >order.yaml <<'END'
variables: {stage: [new, quoted, held, paid]}
goal: stage == paid
give_up: 100
defaults: {cost: 1, backoff: 10ms}
services:
  quote:
    when: stage == new
    request: {url: "${env.BANK}/quote/${run.id}"}
    set: {stage: quoted}
  hold:
    when: stage == quoted
    request: {url: "${env.BANK}/hold/${run.id}", json: {}, idempotency_key: Key}
    set: {stage: held}
  charge:
    when: stage == held
    request: {url: "${env.BANK}/charge/${run.id}", json: {}}
    set: {stage: paid}
END
serve BANK <<'END'
/charge/stuck-* until=thaw 200 {}
/* delay=5 200 {}
END

declare -A pid
start_worker() {
  wscrun order.yaml --store "$DATABASE" --worker -j 8 --lease 1s --learn counter >"$1.out" 2>"$1.err" &
  pid[$1]=$!
}
submitted=0
submit() {
  seq "$2" | jq -c --arg kind "$1" '{id: "\($kind)-\(.)"}' |
    wscrun order.yaml --submit --quiet --batch - >/dev/null
  submitted=$((submitted + $2))
}
all_ended() { (($(query "SELECT count(status) FROM wsc_runs") == submitted)); }
charged() { (($(grep -c "/charge/$1-" BANK.log) >= $2)); }
keep_busy() {
  submit "$1" 200
  eventually charged "$1" 20
}

# A worker is frozen with charges in flight, and sleeps through their take-over.
start_worker frozen
submit stuck 4
eventually charged stuck 4
expect_not_in "/proc/${pid[frozen]}/cmdline" "$postgres_password"
kill -STOP "${pid[frozen]}"
start_worker killed
start_worker steady
eventually all_ended
touch thaw
kill -CONT "${pid[frozen]}"
eventually grep -q "taken over by another process" frozen.err

keep_busy freeze
kill -STOP "${pid[frozen]}"
eventually all_ended
kill -CONT "${pid[frozen]}"

keep_busy kill
kill -9 "${pid[killed]}"
eventually all_ended

for mode in fast immediate; do
  keep_busy $mode
  control_postgres restart --mode=$mode
  eventually all_ended
done

# Commits are made but never answered: they wait for a standby that is not there, and are cut off.
require_standby() {
  query "ALTER SYSTEM SET synchronous_standby_names = '$1'"
  control_postgres reload
}
cut_commits() {
  [[ $(query "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") ]]
}
keep_busy unanswered
for _ in 1 2 3; do
  require_standby absent
  eventually cut_commits
  require_standby ''
done
eventually all_ended

for worker in frozen steady; do
  eventually grep -q "is back" $worker.err
  kill "${pid[$worker]}"
  wait "${pid[$worker]}"
  expect_not_in $worker.err "$postgres_password"
done

# The books: every run has ended, none was charged twice, and each hold kept its key.
wsc runs order.yaml --json >runs.jsonl
ids() { jq -r "select($1) | .id" runs.jsonl | sort; }
expect "$(ids '.status == "goal" or .status == "in_doubt"' | wc -l)" $submitted
expect "$(ids '.status == "in_doubt"' | grep -c stuck)" 4
jq -r '.path | select(startswith("/charge/")) | ltrimstr("/charge/")' BANK.log | sort >charges
expect "$(uniq -d charges)" ""
expect "$(ids '.status == "goal"' | comm -23 - charges)" ""
expect "$(jq -r 'select(.headers.key) | .path + .headers.key' BANK.log | sort -u | wc -l)" $submitted
# The counters equal the recorded calls, and no result was told that the store does not hold.
expect "$(wsc model order.yaml --json | jq -cS '.services | map_values(.calls)')" \
  "$(jq -scS '[.[].steps[].service] | group_by(.) | map({(.[0]): length}) | add' runs.jsonl)"
expect "$(cat frozen.out steady.out | grep -cvxFf runs.jsonl)" 0

#!/bin/bash
# Workers on PostgreSQL, with runs of three POSTs: beside DBOS on the same database, what a run costs
# the database, and how slow services scale with the number of workers.
#
#   WSC_NODE_MODULES=FOLDER tests/bench/workers.sh [many|single|scaling]...
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/postgres.sh
source "$WSC_SOURCE/tests/support/postgres.sh"
# shellcheck source=tests/bench/services.sh
source "$WSC_SOURCE/tests/bench/services.sh"
start_nginx
start_postgres
export WSC_STORE=$DATABASE
scenario=$WSC_SOURCE/tests/bench/three-posts.yaml

# Each batch has a name of its own, so that its rows are new runs.
submit() {
  order_rows "$1" | wscrun "$scenario" --submit --quiet --batch - --id "$EPOCHREALTIME" >/dev/null
}

# drain WORKERS JOBS: prints the results.
drain() {
  local worker pids=()
  for ((worker = 0; worker < $1; worker++)); do
    wscrun "$scenario" --worker --drain --quiet -j "$2" >"results.$worker" &
    pids+=($!)
  done
  wait "${pids[@]}"
  cat results.*
  rm results.*
}

submit_and_drain() {
  submit "$1"
  drain "$2" "$3"
}

# Microseconds of CPU that the server and all its processes, past and present, have used.
database_cpu() {
  local server
  server=$(head -n 1 "$postgres_folder/data/postmaster.pid")
  { cat /proc/[0-9]*/stat 2>/dev/null || true; } |
    awk -v server="$server" -v hz="$(getconf CLK_TCK)" \
      '$1 == server || $4 == server { ticks += $14 + $15 + $16 + $17 }
       END { printf "%.0f", ticks / hz * 1e6 }'
}
database_log() { query "SELECT pg_current_wal_lsn() - '0/0'"; }
database_size() { query "SELECT pg_database_size(current_database())"; }

run_batch() { order_rows "$1" | wscrun "$scenario" --quiet --batch - --id "$EPOCHREALTIME" -j "$2"; }

# beside_dbos JOBS RUNS: DBOS starts its runs itself, as a batch does. For a worker, submitting is
# part of the time and of the cost.
beside_dbos() {
  local cpu log size queued direct theirs
  cpu=$(database_cpu) log=$(database_log) size=$(database_size)
  queued=$(per_second "$2" submit_and_drain "$2" 1 "$1")
  expect_goals "$2"
  echo "$1 at a time, submitted and worked: $queued runs/s; each costs the database" \
    "$((($(database_cpu) - cpu) / $2)) µs of CPU, $((($(database_log) - log) / $2)) bytes of log" \
    "and $((($(database_size) - size) / $2)) of tables"
  direct=$(per_second "$2" run_batch "$2" "$1")
  expect_goals "$2"
  echo "  as a batch: $direct runs/s"
  if has_dbos; then
    theirs=$(dbos_per_second "$1")
    echo "  DBOS: $theirs runs/s; a worker does $(ratio "$queued" "$theirs") times as many," \
      "and a batch $(ratio "$direct" "$theirs")"
  fi
}

many() { beside_dbos 64 20000; }
single() { beside_dbos 1 2000; }

scaling() {
  local workers runs cpu rate=()
  serve SLOW <<<'/* delay=100 200 {"id": "{n}"}'
  for workers in 1 8; do
    runs=$((workers * 64 * 12))
    submit $runs
    cpu=$(database_cpu)
    rate[workers]=$(BASE=$SLOW per_second $runs drain $workers 64)
    expect_goals $runs
    echo "services of 100 ms, $workers × 64 at a time: ${rate[workers]} runs/s," \
      "$((($(database_cpu) - cpu) / runs)) µs of the database's CPU for each"
  done
  echo "  8 workers do $(ratio "${rate[8]}" "${rate[1]}") times the work of one"
}

(($#)) || set -- many single scaling
for part; do "$part"; done

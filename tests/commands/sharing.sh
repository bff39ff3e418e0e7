#!/bin/bash
# What workers share besides the queue: caps, a 429's pause, and what they learn.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/postgres.sh
source "$WSC_SOURCE/tests/support/postgres.sh"
need curl
start_postgres "fsync = off"
export WSC_STORE=$DATABASE

# scenario NAME SETTINGS: a cheap service with these settings, and a dear one.
scenario() {
  cat >"$1.yaml" <<END
variables: {done: [no, yes]}
goal: done
give_up: 100
services:
  cheap: {cost: 1, request: {url: "\${env.API}/cheap/\${run.id}"}, set: {done: yes}, $2}
  dear: {cost: 9, request: {url: "\${env.API}/dear/\${run.id}"}, set: {done: yes}}
END
}
submit() { seq "$2" | jq -c '{id: tostring}' | wscrun "$1.yaml" --submit --quiet --batch - >/dev/null; }
have_published() { [[ $(query "SELECT count(*) FROM wsc_drivers WHERE note <> ''" 2>err) == "$1" ]]; }
have_ended() { (($(cat worker-*.out | wc -l) >= $1)); }

# start_workers SCENARIO COUNT OPTION...
start_workers() {
  workers=()
  for ((i = 0; i < $2; i++)); do
    wscrun "$1.yaml" --worker --quiet "${@:3}" >"worker-$i.out" &
    workers+=($!)
  done
  eventually have_published "$2"
}
stop_workers() {
  kill "${workers[@]}"
  wait "${workers[@]}"
  rm worker-*.out
}

# One slot is one slot, however many want it, and each has its turn.
scenario alone 'concurrency: 1'
serve API <<<'/* delay=10 200 {}'
start_workers alone 3 -j 4
submit alone 24
eventually have_ended 24
expect "$(logged API .active | tr ' ' '\n' | sort -u)" 1
stop_workers

# Together they keep to the rate: 60 calls at 40 a second cannot be made in one.
scenario paced 'rate: 40/s'
rescript API <<<'/* 200 {}'
start_workers paced 3 -j 8
submit paced 60
eventually have_ended 60
expect "$(jq -s '.[-1].at - .[0].at > 1' API.log)" true
stop_workers

# Servers over one database answer for each other's runs, and make each once.
scenario served 'retries: 0'
rescript API <<<'/* delay=50 200 {}'
workers=()
for i in 0 1; do
  wscrun served.yaml --serve 127.0.0.1:0 >"worker-$i.out" 2>"server-$i.err" &
  workers+=($!)
  eventually grep -q http:// "server-$i.err"
done
ask() { curl -sS "$(grep -o 'http://[0-9.:]*' "server-$1.err")$2" "${@:3}"; }
ask 0 /runs --json '{}' -H 'Idempotency-Key: both' >first &
ask 1 /runs --json '{}' -H 'Idempotency-Key: both' >second
wait $!
expect "$(jq -r .status first second <(ask 1 /runs/both) | xargs)" "goal goal goal"
expect "$(requests API)" 1
stop_workers

# One worker is told to wait, and the other does.
scenario told 'retries: 1'
rescript API <<'END'
/cheap/1 times=1 429 Retry-After:2
/* 200 {}
END
start_workers told 2 -j 1
submit told 1
pause_is_known() { [[ $(query "SELECT 1 FROM wsc_drivers WHERE note LIKE '%cheap%'") ]] || have_ended 1; }
eventually pause_is_known
ticks() { query "SELECT min(expires) FROM wsc_drivers"; }
has_ticked() { (($(ticks) > $1 + 600000)); }
eventually has_ticked "$(ticks)"
submit told 2
eventually have_ended 2
expect "$(jq -s '.[1].at - .[0].at > 1.5' API.log)" true
stop_workers

# An outage that another process has met keeps a worker from the service.
scenario outage 'retries: 0'
rescript API <<'END'
/cheap/* 500
/* 200 {}
END
wscrun outage.yaml --worker --quiet --learn counter >worker-0.out &
workers=($!)
sed 's/cost: 9/cost: 99/; $a name: outage' outage.yaml >insistent.yaml
seq 400 | jq -c '{id: "other-\(.)"}' | wscrun insistent.yaml --batch - --learn counter --quiet -j 8 >out 2>err
eventually has_ticked "$(ticks)"
submit outage 1
eventually have_ended 1
expect "$(jq -r '.steps[0].service' worker-0.out)" dear
stop_workers

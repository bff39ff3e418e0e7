#!/bin/bash
# wscrun --serve, as its clients see it.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/ledger.sh
source "$WSC_SOURCE/tests/support/ledger.sh"

need curl

# start_server [OPTION]...: sets url and server.
start_server() {
  rm -f server.err
  wscrun ledger.yaml --learn off --serve 127.0.0.1:0 "$@" 2>server.err &
  server=$!
  eventually grep -qs http:// server.err
  url=$(grep -o 'http://.*' server.err)
}
# get PATH [OPTION]...: prints the status, and leaves the files body and headers.
get() { curl -s -o body -D headers -w '%{http_code}' "${@:2}" "$url$1"; }
# post PATH BODY [OPTION]...
post() { get "$1" -H 'Content-Type: application/json' --data-binary "$2" "${@:3}"; }
has_status() { [[ $(get "/runs/$1") == 200 && $(jq -r .status body) == "$2" ]]; }

open_bank '/unsafe if=slow until=go 200 {"charge": 1}' '/check if=cut times=1 stall'
start_server -j 2 --queue 1

# A run, and the same again under its key.
expect "$(post /runs '{"ref": "a"}' -H 'Idempotency-Key: k/1')" 200
expect "$(jq -r .id body) $(steps body)" 'k/1 check:ok unsafe:paid post:ok'
mv body first
expect "$(post /runs '{"ref": "a"}' -H 'Idempotency-Key: "k/1"')" 200
cmp body first
expect "$(get /runs/k%2F1)" 200
cmp body first
expect "$(post /runs '{"id": "k/1", "ref": "b"}')" 409
expect "$(requests BANK)" 3

# A caller's trace goes on.
trace=0af7651916cd43dd8448eb211c80319c
expect "$(post /runs '{"ref": "t"}' -H "traceparent: 00-$trace-b7ad6b7169203331-01")" 200
expect "$(grep -c $trace BANK.log)" 3

# Bad requests name their fault.
for bad in '{"ref": ' '[]' '{}' '{"ref": "a", "amount": "x"}' '{"ref": "a", "amonut": 1}'; do
  expect "$(post /runs "$bad") $(jq -r .status body)" '400 invalid'
done
expect_in body amonut
expect "$(get /runs/none) $(get /nothing) $(get /runs) $(get /healthz)" '404 404 405 200'
expect "$(get /healthz --head)" 200
head -c 2000000 /dev/zero >large
expect "$(post /runs @large)" 413

expect "$(get /metrics)" 200
expect_in body 'wsc_runs_total{scenario="ledger",status="goal"} 2'
expect_in body 'wsc_calls_total{scenario="ledger",service="unsafe",outcome="paid"} 2'
expect "$(get /openapi.json)" 200
expect "$(jq -c '.components.schemas.Inputs | [.required, .properties.amount]' body)" \
  '[["ref"],{"type":"number","default":10}]'
expect "$(jq '. as $all | [.. | ."$ref"? | values | split("/")[1:] as $path | $all | getpath($path)] |
  length > 0 and all' body)" true

# Without waiting, until the server is full.
expect "$(post '/runs?wait=false' '{"id": "s1", "ref": "slow1"}')" 202
expect_in headers 'Location: /runs/s1'
has_status s1 running
post /runs '{"id": "s2", "ref": "slow2"}' >/dev/null &
waiting=$!
eventually has_status s2 running
expect "$(post /runs '{"id": "s3", "ref": "slow3"}' -H 'Prefer: respond-async')" 202
expect "$(post /runs '{"ref": "a"}')" 503
expect_in headers Retry-After

# SIGTERM ends them all first, the one that has not had its turn too.
kill -TERM $server
eventually grep -q 'finishing 3 runs' server.err
touch go
wait $server
wait $waiting
expect "$(jq -r '.id + " " + .status' body)" 's2 goal'
expect "$(wsc runs ledger.yaml --json | jq -r .status | uniq -c | xargs)" '5 goal'

# What a killed server had accepted, the next one finishes.
start_server
expect "$(post '/runs?wait=false' '{"id": "c", "ref": "cut"}')" 202
eventually grep -q cut BANK.log
kill -9 $server
wait $server 2>/dev/null || true
export WSC_TOKEN=open-sesame-4711
start_server
expect "$(get /runs/c) $(get /healthz)" '401 200'
has_ended() { [[ $(get /runs/c --oauth2-bearer $WSC_TOKEN) == 200 && $(jq -r .status body) == goal ]]; }
eventually has_ended
kill -TERM $server
wait $server

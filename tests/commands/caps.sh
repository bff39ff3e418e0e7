#!/bin/bash
# rate, concurrency and a 429 hold for all the runs of a batch.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"

batch() {
  scenario <<<"  get: {request: {url: \"\${env.API}/\"}, set: {done: yes}, $1}"
  seq "$2" | sed 's/.*/{}/' >rows
  expect_status 0 wscrun s.yaml --store none --batch rows -j "$3"
}

rescript API <<<'/ delay=5 200'
batch 'concurrency: 3' 40 20
expect "$(jq -s 'map(.active) | max <= 3' API.log) $(requests API)" 'true 40'

# Tries count against the rate too. The last request cannot come before its turn.
printf '%s\n' '/ times=10 503' '/ 200' | rescript API
started=$EPOCHREALTIME
batch 'rate: 40/s, retries: 10' 11 11
expect "$(requests API)" 21
at_least "$(jq -s --argjson started "$started" '.[-1].at - $started' API.log)" 0.49

# One run is told to wait, and the runs that follow it wait too.
printf '%s\n' '/ times=1 429 Retry-After:1' '/ 200' | rescript API
batch 'concurrency: 1' 4 4
at_least "$(gap 1 2)" 0.95

# A time-out runs from when the request leaves, not while it waits its turn.
rescript API <<<'/ 200'
batch 'rate: 1/s, timeout: 1900ms, retries: 0' 3 3

# Many runs wait at once, each on a connection of its own.
rescript API <<<'/ until=go 200'
batch 'timeout: 2m' 300 300 &
eventually has_requests API 300
touch go
wait $!

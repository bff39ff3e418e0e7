# Sourced by tests of single calls. It starts the server named API.
# shellcheck shell=bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
serve API </dev/null

# scenario <SERVICES: writes s.yaml, whose goal is `done`, with these lines under `services`.
scenario() {
  {
    echo 'variables: {done: [no, yes], step: 0..3}'
    echo 'goal: done'
    echo 'give_up: 100'
    echo 'defaults: {backoff: 1ms}'
    echo 'services:'
    cat
  } >s.yaml
}

# ends STATUS OUTCOMES REQUESTS [OPTION...]: runs s.yaml once. Its result is in the file out.
ends() {
  local -A exits=([goal]=0 [gave_up]=1 [invalid]=2 [in_doubt]=3)
  expect_status "${exits[$1]}" wscrun s.yaml --store none "${@:4}"
  expect "$(grep -oP '"(status|outcome)":"\K[^"]*' out | paste -sd ' ')" "$1 $2"
  expect "$(wc -l <API.log)" "$3"
}

# gap FROM TO: the seconds between two requests, counted from 1.
gap() { jq -s --argjson from "$1" --argjson to "$2" '.[$to - 1].at - .[$from - 1].at' API.log; }

# at_least NUMBER BOUND
at_least() { awk -v n="$1" -v b="$2" 'BEGIN { exit !(n >= b) }' || fail "$1 is less than $2"; }

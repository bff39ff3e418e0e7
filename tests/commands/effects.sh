#!/bin/bash
# What is tried again, and what ends in doubt, for each kind of effects.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"

# service REQUEST_KEYS [SERVICE_KEYS]
service() {
  scenario <<END
  call:
    request: {url: "\${env.API}/x", $1}
    outcomes:
      ok: {match: body.ok, set: {done: yes}}
      ${3:-}
    ${2:-}
END
}

# try SCRIPT STATUS OUTCOME REQUESTS: the script's lines are parted by semicolons.
try() {
  tr ';' '\n' <<<"$1" | sed 's|^ *|/x |' | rescript API
  ends "${@:2}"
}
ok='200 {"ok": true}'

# The same replies to each kind: how the run ends, and how many requests it took.
while IFS='|' read -r script none idempotent unsafe; do
  for kind in "method: GET|$none" "method: PUT|$idempotent" "method: POST|$unsafe"; do
    service "${kind%|*}"
    read -r outcome count <<<"${kind#*|}"
    case $outcome in
    ok) status=goal ;;
    error) status=gave_up ;;
    *) status=in_doubt ;;
    esac
    try "$script" "$status" "$outcome" "$count"
  done
done <<END
$ok                    | ok 1    | ok 1       | ok 1
408                    | error 3 | error 3    | error 3
429                    | error 3 | error 3    | error 3
times=2 429; $ok       | ok 3    | ok 3       | ok 3
500                    | error 3 | in_doubt 3 | in_doubt 1
times=1 503; $ok       | ok 2    | ok 2       | in_doubt 1
close                  | error 3 | in_doubt 3 | in_doubt 1
times=1 reset; $ok     | ok 2    | ok 2       | in_doubt 1
cut $ok                | error 3 | in_doubt 3 | in_doubt 1
200 <html>             | error 1 | in_doubt 1 | in_doubt 1
302 Location:/login    | error 1 | in_doubt 1 | in_doubt 1
400                    | error 1 | error 1    | error 1
404 {"ok": true}       | error 1 | error 1    | error 1
times=1 503; 400       | error 2 | in_doubt 2 | in_doubt 1
times=1 503; 429       | error 3 | in_doubt 3 | in_doubt 1
END

# A key makes a POST idempotent, and is the same for each try but not for another run.
service 'method: POST, idempotency_key: Idempotency-Key'
try "times=2 503; $ok" goal ok 3
expect "$(jq -r '.headers["idempotency-key"]' API.log | sort -u | grep -cE '^[0-9a-f-]{36}$')" 1
ends goal ok 4
expect "$(jq -r '.headers["idempotency-key"]' API.log | sort -u | wc -l)" 2

# A declared outcome clears the doubt, but never a 409.
service 'method: PUT' '' 'refused: {match: "status in [402, 409]"}'
try '409' gave_up refused 1
try 'times=1 503; 402' gave_up refused 2
try 'times=1 503; 409' in_doubt in_doubt 2

# A status that is matched is an answer, and is not tried again.
service 'method: POST' '' 'busy: {match: status == 503}'
try '503' gave_up busy 1

# effects overrides the method's, and retries bounds the tries.
service 'method: POST' 'effects: none'
try '500' gave_up error 3
service 'method: GET' 'effects: unsafe'
try '500' in_doubt in_doubt 1
expect_in err 'effects: none'
service 'method: GET' 'retries: 0'
try '500' gave_up error 1

# Only a match that reads the status takes a reply outside 2xx; then the first that holds wins.
service 'method: GET' '' 'miss: {match: body.status != 1}'
try '401 {"status": 2}' gave_up error 1
scenario <<'END'
  call:
    request: {url: "${env.API}/x"}
    outcomes:
      stolen: {match: body.code == "stolen"}
      ok: {set: {done: yes}}
      declined: {match: status == 402}
END
try '402 {"code": "stolen"}' gave_up stolen 1
try '402 {}' gave_up declined 1

# A request that never left did nothing.
service 'method: POST'
: >API.log
stop_serving API
ends gave_up error 0
expect_in err 'connection refused'
expect_in err 'try 2'

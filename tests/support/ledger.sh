# Sourced after server.sh by tests that run ledger.yaml against a server named BANK.
# shellcheck shell=bash
cp --no-preserve=mode "$WSC_SOURCE/tests/scenarios/ledger.yaml" .

# open_bank [LINE]...: a bank that says yes to all, unless one of these lines of its script fits.
open_bank() {
  local start=serve
  [[ -e BANK.pid ]] && start=rescript
  "$start" BANK < <(printf '%s\n' "$@" '/* 200 {"charge": {n}}')
}

# payments COUNT: rows without ids.
payments() { seq -f '{"ref": "r%g"}' "$1"; }

# steps FILE: the steps of a result, as words.
steps() { jq -r '[.steps[] | "\(.service):\(.outcome)"] | join(" ")' "$1"; }

# expect_end PROCESS STATUS
expect_end() {
  local status=0
  wait "$1" || status=$?
  expect $status "$2"
}

# audit COUNT RESULTS: holds the results of `payments COUNT` against the bank's log and the store.
audit() {
  local findings
  expect "$(wc -l <"$2")" "$1"
  findings=$(jq -rn --slurpfile log BANK.log --slurpfile results "$2" '
    reduce ($log[] | select(.method == "POST") | .body |= fromjson) as $request
      ({}; .[$request.body.ref][$request.path[1:]] += [$request])
    | . as $books | $results | to_entries[] | "r\(.key + 1)" as $ref | .value as $run
    | ($run.steps | map({(.service): .outcome}) | add) as $said
    | ("unsafe", "keyed", "post") as $service | ($books[$ref][$service] // []) as $booked
    | if $service != "keyed" and ($booked | length) > 1 then "arrived twice"
      elif ($booked | map(.headers["idempotency-key"]) | unique | length) > 1 then "changed its key"
      elif $booked != [] and $said[$service] == null then "is not in the result"
      elif $booked == [] and ($said[$service] | IN("paid", "declined", "ok")) then "never arrived"
      elif $said[$service] == "paid" and ($run.output.charge | IN($booked[].n) | not) then "has another charge"
      elif ($run.status == "goal") != ($said.post == "ok") then "has the wrong status"
      elif $said[$service] == "in_doubt" and $run.status != "in_doubt" then "hides a doubt"
      else empty end
    | "\($ref): \($service) \(.)"')
  expect "$findings" ''
  wsc runs ledger.yaml --json | sort | cmp - <(sort "$2")
  expect "$(wsc model ledger.yaml --json | jq -Sc '.services | map_values(.calls | select(. > 0))')" \
    "$(jq -sSc 'reduce .[].steps[].service as $service ({}; .[$service] += 1)' "$2")"
}

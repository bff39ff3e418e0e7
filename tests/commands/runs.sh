#!/bin/bash
# wsc runs and wsc copy.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"

cat >order.yaml <<'END'
id: ${input.order}
inputs: {order: {}, total: {default: 100}}
variables: {paid: [no, yes], shipped: [no, yes]}
goal: shipped
give_up: 500
services:
  pay:
    when: not paid
    request: {json: {order: "${run.id}"}}
    outcomes:
      approved: {p: 90%, match: status == 200, cost: 0.02 * input.total, set: {paid: yes},
                 save: {receipt: body.id}}
      declined: {match: status == 402}
    providers:
      card: {cost: 1, request: {url: "${env.SHOP}/card"}}
      invoice: {cost: 30, request: {url: "${env.SHOP}/invoice"}}
  ship:
    when: paid
    cost: 5
    request: {url: "${env.SHOP}/ship", json: {receipt: "${saved.receipt}"}}
    set: {shipped: yes}
END
serve SHOP <<'END'
/card    if=lost close
/card    200 {"id": "c-1"}
/ship    200 {}
END
order() { wscrun order.yaml --learn off --quiet -i order="$1" "${@:2}"; }
runs() { wsc runs order.yaml "$@"; }
steps() { jq -r '[.status, .cost, (.steps[] | .service + ":" + .outcome)] | join(" ")' out; }

expect_status 0 runs
expect_in err "no runs in"
order fine >results
for id in lost-1 lost-2 lost-3; do
  expect_status 3 order $id -i total=200
  cat out >>results
done

# Listing.
expect "$(runs --json)" "$(<results)"
expect "$(runs | awk 'NR <= 3 { print $(NF - 3), $(NF - 2), $(NF - 1), $NF }' | paste -sd ,)" \
  "STATUS CALLS COST ID,goal 2 8 fine,in_doubt 1 1 lost-1"
expect "$(runs --status in_doubt --since 1h --json | jq -r .id | xargs)" "lost-1 lost-2 lost-3"
expect "$(runs --since 0 --json)" ""
expect_status 0 runs --id fine
expect_in out 'card: approved (cost 3,'
expect_in out 'saved {"receipt":"c-1"}'
expect "$(runs --id fine --json --calls | jq -c '[.inputs.total, .calls[].cost]')" "[100,3,5]"
expect_status 2 runs --id nobody
expect_in err "has no run with the id 'nobody'"

# A settlement that does not fit changes nothing.
refused() {
  expect_status 2 runs "${@:2}"
  expect_in err "$1"
}
refused "is not in doubt" --id fine --settle declined
refused "approved" --id lost-1 --settle aproved
refused "cannot be settled as 'in_doubt'" --id lost-1 --settle in_doubt
refused "--save receipt=VALUE" --id lost-1 --settle approved
refused "does not save 'receipt'" --id lost-1 --settle declined --save receipt=1
refused "--settle needs --id" --settle declined
refused "--since does not go with --prune" --prune 0 --since 1d
refused "are never pruned" --prune 0 --status in_doubt
expect "$(runs --json)" "$(<results)"

# Each way of settling, and how the run goes on.
rescript SHOP <<<'/* 200 {"id": "again"}'
expect_status 0 runs --id lost-1 --settle approved --save receipt=007
expect_status 0 runs --id lost-1 --json
expect "$(steps)" "interrupted 5 card:approved"
expect_status 0 order lost-1 -i total=200
expect "$(steps)" "goal 10 card:approved ship:ok"
expect "$(logged SHOP .body)" '{"receipt":"007"}'
expect_status 0 runs --id lost-1
expect_in out "card: in_doubt (cost 0, set aside)"

expect_status 0 runs --id lost-2 --settle error
expect_status 0 order lost-2 -i total=200
expect "$(steps)" "goal 40 card:error invoice:approved ship:ok"

expect_status 0 runs --id lost-3 --retry
expect_status 0 order lost-3 -i total=200
expect "$(steps)" "goal 10 card:approved ship:ok"

# A copy has all of it, and overwrites nothing.
rescript SHOP <<<'/* close'
expect_status 3 order lost-4
expect_status 0 wscrun order.yaml --submit -i order=later
expect_status 0 wsc copy order.yaml --to copy.db
expect "$(runs --store copy.db --json --calls)" "$(runs --json --calls)"
learned=$(wsc model order.yaml --json)
expect "$(wsc model order.yaml --json --store copy.db)" "$learned"
expect_status 2 wsc copy order.yaml --to copy.db
expect_in err "already has runs or experience of order"
expect_status 2 wsc copy order.yaml --store absent.db --to other.db
[[ ! -e other.db ]] || fail "a failed copy made a store"

# Pruning spares what is recent, in doubt or unfinished, and what has been learned.
expect_status 0 runs --prune 1d
expect_in err "removed 0 runs"
expect_status 0 runs --prune 0 --status gave_up
expect_in err "removed 0 runs"
expect_status 0 runs --prune 0 --status goal
expect_in err "removed 4 runs"
expect_status 0 runs --prune 0
expect "$(runs --json | jq -r '.id + ":" + .status' | xargs)" "lost-4:in_doubt later:queued"
expect "$(wsc model order.yaml --json)" "$learned"

# A saved value that is nested as deep as a reply may be is still read back from the store.
cat >deep.yaml <<'YAML'
variables: {done: [no, yes]}
goal: done
give_up: 9
services: {get: {request: {url: "${env.DEEP}/"}, save: {all: body}, set: {done: yes}}}
YAML
nested=$(printf '[%.0s' {1..199})$(printf ']%.0s' {1..199})
serve DEEP <<<"/ 200 $nested"
expect_status 0 wscrun deep.yaml --store deep.db --batch - --csv <<<'{"id": "deep"}'
expect_in out "$nested"
expect_status 0 wsc runs deep.yaml --store deep.db --calls
expect_in out get

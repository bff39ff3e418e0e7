#!/bin/bash
# Every version of wsc must go on with the stores that earlier ones wrote.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
need sqlite3
stores=$WSC_SOURCE/tests/stores
serve SHOP </dev/null

ending() {
  wscrun "$stores/order.yaml" --quiet --learn counter --id "$1" >out 2>err || true
  jq -r '[.status, .cost, .output.receipt // "-"] | join(" ")' out
}

go_on_with() {
  export WSC_STORE=$1
  rescript SHOP <<<'/* 200 {"id": "r-8"}'
  expect "$(wsc runs "$stores/order.yaml" --json | jq -r '.id + ":" + .status' | xargs)" \
    "done:goal doubt:in_doubt paying:interrupted shipping:interrupted waiting:queued"
  # 200 of the calls of pay are in the snapshot alone, and a quarter of those were declined.
  wsc model "$stores/order.yaml" --learn counter --json >model.json
  expect "$(jq .services.pay.calls model.json)" 203
  expect_near "$(jq .services.pay.outcomes.declined model.json)" 0.259434 1e-4

  expect "$(ending "done")" "goal 7 r-7"
  expect "$(ending paying)" "in_doubt 2 -"
  expect "$(ending shipping)" "goal 7 r-7"
  expect "$(ending waiting)" "goal 7 r-8"
  expect_status 0 wsc runs "$stores/order.yaml" --id doubt --settle declined
  expect "$(ending doubt)" "gave_up 2 -"
  expect "$(logged SHOP .target)" "/ship/shipping?receipt=r-7 /pay/waiting /ship/waiting?receipt=r-8"
}

sqlite3 old.db <"$stores/format-1.sqlite.sql" >/dev/null
go_on_with old.db

# shellcheck source=tests/support/postgres.sh
source "$WSC_SOURCE/tests/support/postgres.sh"
start_postgres "fsync = off"
query "$(<"$stores/format-1.postgresql.sql")" >/dev/null
go_on_with "$DATABASE"

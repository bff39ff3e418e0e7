#!/bin/bash
# The store's own suite on PostgreSQL, and what is particular to it: URLs, its tables, copying.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/postgres.sh
source "$WSC_SOURCE/tests/support/postgres.sh"
need jq
start_postgres "fsync = off"

cp "$WSC_SOURCE/examples/payment.yaml" .
pay() { wscrun payment.yaml --mock --quiet "$@"; }
tables() { query "SELECT count(*) FROM pg_tables WHERE tablename LIKE 'wsc%'"; }

# Reading makes no tables, and many processes may be the first to write.
expect_status 0 wsc runs payment.yaml --store "$DATABASE"
expect "$(tables)" 0
for i in {1..6}; do
  wscrun payment.yaml --submit --quiet --store "$DATABASE" -i payment_id="p$i" >/dev/null &
done
wait
expect "$(wsc runs payment.yaml --store "$DATABASE" --status queued --json | wc -l)" 6

WSC_TEST_STORE=$DATABASE "$WSC_BUILD/tests/unit/store_test"

# There and back, with enough lessons for a snapshot and more runs than a page.
seq 1100 | jq -c '{payment_id: tostring}' >rows.jsonl
sed -i 's/^name: payment/name: moved/; /delay:/d' payment.yaml
pay --store here.db --batch rows.jsonl -j 32 --seed 1 >/dev/null 2>err || true
pay --store here.db -i payment_id="ø'\"\\" >/dev/null || true
expect_status 0 wsc copy payment.yaml --store here.db --to "$DATABASE"
expect_in err "1101 runs"
expect_not_in err "$postgres_password"
expect_status 0 wsc copy payment.yaml --store "$DATABASE" --to back.db
contents() {
  wsc runs payment.yaml --json --calls --store "$1"
  wsc model payment.yaml --json --store "$1"
}
cmp <(contents here.db) <(contents "$DATABASE")
cmp <(contents here.db) <(contents back.db)

# refused STATUS URL MESSAGE: the password appears nowhere, however it was mistyped.
refused() {
  expect_status "$1" pay -i payment_id=x --store "$2"
  expect_in err "$3"
  expect_not_in err sesame
}
place=${DATABASE#*@}
refused 4 "postgresql://wsc:sesame@$place" "password authentication failed"
refused 4 "postgresql://wsc@$place?password=sesame" "password authentication failed"
refused 4 "${DATABASE}_absent" "does not exist"
for password in 'open@sesame' 'open/sesame' 'sesame%zz' '1/sesame' 'sesame?a/b'; do
  refused 2 "postgresql://wsc:$password@$place" "the store's URL is malformed"
done

refused 2 "postgresql://127.0.0.1?password=sesame@$place" "malformed"

query "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0"
refused 4 "${DATABASE%/*}/latin" "has the encoding LATIN1"
query "UPDATE wsc_format SET version = 99"
refused 4 "$DATABASE" "has format 99"
control_postgres stop
refused 4 "$DATABASE" "cannot be reached"

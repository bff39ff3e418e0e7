#!/bin/bash
# The SQLite store as a file: its mode, its format, and what else a path may turn out to be.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need sqlite3 jq

cat >ping.yaml <<'END'
variables: {done: [no, yes]}
goal: done
give_up: 9
services:
  ping: {request: {method: POST, url: "${env.URL}/ping"}, set: {done: yes}}
END
ping() { wscrun ping.yaml --mock --quiet "$@"; }

# Reading makes no store, and writing makes a private one.
expect_status 0 wsc runs ping.yaml --store new.db
[[ ! -e new.db ]] || fail "reading made a store"
umask 022
expect_status 0 ping --store new.db
expect "$(stat -c '%n %a' new.db*)" "new.db 600"

# Many processes may be the first.
for i in {1..8}; do ping --store race.db --id "run-$((i % 4))" >"race-$i" & done
wait
expect "$(cat race-? | jq -r .status | uniq -c | xargs)" "8 goal"
expect "$(wsc model ping.yaml --store race.db --json | jq .services.ping.calls)" 4

# Names that mean something to SQLite are plain files.
ping --store :memory: >/dev/null
ping --store 'file:a?mode=ro' >/dev/null
[[ -s :memory: && -s 'file:a?mode=ro' ]] || fail "a name was read as special"

# refused FILE MESSAGE: it is not touched.
refused() {
  local before
  before=$(cksum "$1")
  expect_status 4 ping --store "$1"
  expect_in err "the store $1 $2"
  expect "$(cksum "$1")" "$before"
}
refused ping.yaml "is not a wsc store"
sqlite3 theirs.db 'CREATE TABLE accounts (id)'
refused theirs.db "is another program's database"
sqlite3 new.db 'PRAGMA user_version = 99'
refused new.db "has format 99"
head -c 6000 race.db >cut.db
refused cut.db "is damaged"

expect_status 4 ping --store missing/x.db
expect_in err "cannot be made: No such file or directory"
mkdir folder
expect_status 4 ping --store folder
expect_in err "the store folder cannot be opened"
for location in mysql://me:hunter2@localhost/db 'host=localhost password=hunter2'; do
  expect_status 2 ping --store "$location"
  expect_not_in err hunter2
done

#!/bin/bash
# A store that is full or locked stops the calls, and loses nothing.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/ledger.sh
source "$WSC_SOURCE/tests/support/ledger.sh"

need sqlite3 prlimit

# lock STORE: until unlock.
lock() {
  mkfifo "$1.commands"
  sqlite3 -cmd '.timeout 60000' "$1" <"$1.commands" >"$1.locked" &
  exec {locker}>"$1.commands"
  echo 'BEGIN IMMEDIATE; SELECT 1;' >&"$locker"
  eventually test -s "$1.locked"
}
unlock() { echo .quit >&"$locker"; }

ROWS=400
open_bank
payments $ROWS >rows.jsonl
batch=(wscrun ledger.yaml --batch rows.jsonl -j 8)

# A store that stays locked is given up on. That takes a while, so it goes on beside the rest.
wscrun ledger.yaml --mock -i ref=first --store stuck.db --quiet >/dev/null || true
lock stuck.db
stuck_locker=$locker
wscrun ledger.yaml -i ref=stuck --store stuck.db >stuck.out 2>stuck.err &
stuck=$!

# The disk fills up, at a different moment each time.
within_kilobytes() { (ulimit -f "$1" && exec "${@:2}") | cat; }
for kilobytes in 200 260 330 400; do
  expect_status 4 within_kilobytes $kilobytes "${batch[@]}"
  expect_in err ledger.wsc.db
  expect_in err 'the same command goes on'
done
has_requests BANK 1
"${batch[@]}" >results 2>err || expect $? 3 # if a payment was in flight when the disk filled
audit $ROWS results

# An outcome that came too late for the store is at least told.
expect_not_in BANK.log stuck
open_bank '/unsafe until=full 200 {"charge": 1}'
mkfifo said
cat said >err &
listener=$!
wscrun ledger.yaml --learn off --id late -i ref=late >/dev/null 2>said &
eventually has_requests BANK 1 /unsafe
prlimit --pid $! --fsize=1
touch full
expect_end $! 4
wait $listener
expect "$(requests BANK /post)" 0
# A renewal of the lease may meet the limit before the reply comes.
grep -qE "had the outcome 'paid' of 'unsafe'|stopped after 1 call" err

# A lock that goes away is waited for, and meanwhile no payment leaves.
rm ledger.wsc.db*
open_bank '/check until=locked 200'
"${batch[@]}" >results 2>err &
running=$!
eventually has_requests BANK 8
lock ledger.wsc.db
touch locked
eventually grep -q 'waiting for it' err
expect "$(requests BANK /unsafe)" 0
unlock
wait $running
audit $ROWS results

# A signal meanwhile takes back the payment that was about to leave.
expect_not_in BANK.log stuck
open_bank '/check until=relocked 200'
once=(wscrun ledger.yaml --learn off --id patient -i ref=patient)
"${once[@]}" >/dev/null 2>err &
running=$!
eventually has_requests BANK 1
rm ledger.wsc.db.{commands,locked}
lock ledger.wsc.db
touch relocked
eventually grep -q 'waiting for it' err
kill -TERM $running
eventually grep -q 'to go on' err
unlock
expect_end $running 143
expect_status 0 "${once[@]}"
expect "$(logged BANK .path)" '/check /unsafe /post'

expect_end $stuck 4
locker=$stuck_locker unlock
expect_in stuck.err locked
expect "$(<stuck.out)" ''
expect_not_in BANK.log stuck

#!/bin/bash
# Batches against a server: order, ids, the budget, signals and slow readers.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/ledger.sh
source "$WSC_SOURCE/tests/support/ledger.sh"

batch() { wscrun ledger.yaml --learn counter --batch "$@"; }
afresh() {
  rm -f ledger.wsc.db*
  open_bank "$@"
}

# Runs overlap, up to -j, and results still come in the order of the rows.
afresh '/check times=1 until=others 200' '/check until=all 200'
payments 30 >rows.jsonl
batch rows.jsonl -j 5 >results 2>err &
eventually has_requests BANK 5
touch all
eventually has_requests BANK 29 /post
touch others
wait $!
expect "$(jq -s 'map(.active) | max' BANK.log)" 5
audit 30 results

# Rows without ids are known again after a spreadsheet has sorted and saved them, and equal rows
# are runs of their own.
afresh
printf 'ref,amount\na,1.50\nb,x\na,1.50\n' >day.csv
expect_status 2 batch day.csv
expect "$(requests BANK /post)" 2
printf 'Amount;Ref\n3;c\n1,5;a\n2;b\n1,5;a\n' >day.csv
expect_status 0 batch day.csv
expect "$(logged BANK 'select(.path == "/post") | .body | fromjson | .ref')" 'a a c b'

# Another file is another batch, unless --id says that it is the same.
cp day.csv copy.csv
expect_status 0 batch copy.csv --id day.csv
expect "$(requests BANK /post)" 4
expect_status 0 batch copy.csv
expect "$(requests BANK /post)" 8

# One id twice in a batch is one run.
afresh
printf '{"id": 7, "ref": "%s"}\n' a a b >twice.jsonl
expect_status 2 batch twice.jsonl -j 3
expect "$(jq -r '"\(.id):\(.status)"' out | paste -sd ' ')" '7:goal 7:goal 7:invalid'
expect "$(requests BANK /post)" 1

# Two processes share one batch, and each prints all of it.
afresh
payments 300 >rows.jsonl
batch rows.jsonl -j 4 >one 2>/dev/null &
batch rows.jsonl -j 4 >two 2>/dev/null
wait $!
cmp one two
audit 300 one

# The budget holds however many run at once, and counts what earlier commands spent.
afresh
for _ in 1 2; do
  expect_status 1 batch rows.jsonl -j 50 --budget 30
  expect "$(requests BANK /post) $(wc -l <out)" '10 10'
done
expect_status 0 batch rows.jsonl -j 50 --budget 900
audit 300 out

# Ctrl-C lets the payments in flight finish, so none is left in doubt.
afresh '/unsafe until=interrupted 200 {"charge": {n}}'
wscrun ledger.yaml --learn counter --batch rows.jsonl -j 4 >out 2>err &
eventually has_requests BANK 4 /unsafe
kill -INT $!
eventually grep -q 'calls in flight' err
touch interrupted
expect_end $! 130
expect "$(requests BANK)" 8
expect_status 0 batch rows.jsonl -j 4
audit 300 out

# A pipe is answered row by row.
afresh
rm results
mkfifo feed
batch - <feed >results 2>/dev/null &
exec {feeder}>feed
echo '{"ref": "r1"}' >&$feeder
eventually test -s results
echo '{"ref": "r2"}' >&$feeder
exec {feeder}>&-
wait $!
audit 2 results

# A reader that stalls holds up no call, and one that has gone stops the batch.
afresh
payments 600 >rows.jsonl
batch rows.jsonl -j 16 2>/dev/null | { eventually has_requests BANK 600 /post && cat; } >results
audit 600 results
afresh
into_full_device() { "$@" >/dev/full; }
expect_status 4 into_full_device batch rows.jsonl
expect_in err 'cannot write the results'
(($(requests BANK /post) < 600))

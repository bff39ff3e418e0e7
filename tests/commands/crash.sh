#!/bin/bash
# A batch of payments is killed again and again, and the bank's books must still agree.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/ledger.sh
source "$WSC_SOURCE/tests/support/ledger.sh"

KILLS=40
open_bank '/unsafe every=4 delay=1 402' '/keyed every=9 503' '/* every=3 delay=2 200 {"charge": {n}}'
batch=(wscrun ledger.yaml --batch rows.jsonl -j 8 --quiet)

has_logged() { (($(wc -l <BANK.log) >= $1)); }

# The file grows each time, so there is always work to be killed in.
for ((rows = 40, kills = 0; kills < KILLS; rows += 20)); do
  payments $rows >rows.jsonl
  wanted=$(($(wc -l <BANK.log) + 1 + RANDOM % 60))
  "${batch[@]}" >"early.$rows" 2>/dev/null &
  if ((kills % 5 == 0)); then
    sleep "0.0$((RANDOM % 2))$((RANDOM % 10))"
  else
    until has_logged $wanted || ! kill -0 $! 2>/dev/null; do :; done
  fi
  kill -9 $! 2>/dev/null || true
  wait $! 2>/dev/null || kills=$((kills + ($? == 137)))
done

payments $rows >rows.jsonl
expect_status 3 "${batch[@]}"
mv out results
audit $rows results
expect_in results '"service":"keyed"'

# No result that was printed before a kill changed afterwards.
expect "$(grep -h '}$' early.* | sort -u | comm -23 - <(sort results) | jq -Rc 'fromjson?')" ''

# Nothing is left to do.
before=$(requests BANK)
expect_status 3 "${batch[@]}"
cmp out results
expect "$(requests BANK)" "$before"

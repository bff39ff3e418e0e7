#!/bin/bash
# One run, cut off during each kind of call, and taken up again.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/ledger.sh
source "$WSC_SOURCE/tests/support/ledger.sh"

# cut_off PATH COMMAND...: kills the command while the bank sits on its request for PATH.
cut_off() {
  "${@:2}" >/dev/null 2>&1 &
  eventually has_requests BANK 1 "$1"
  kill -9 $!
  wait $! 2>/dev/null || true
}
pay() { exec wscrun "${scenario:-ledger.yaml}" --learn off --id "$1" -i "ref=$1" "${@:2}"; }
pays() { (pay "$@"); }
# edited SED_SCRIPT: a scenario of the same name.
edited() { { echo 'name: ledger' && sed "$1" ledger.yaml; } >edited.yaml; }

# A call without effects is made again.
open_bank '/check times=1 stall'
cut_off /check pay a
expect_status 0 pays a
expect "$(logged BANK .path)" '/check /check /unsafe /post'
expect "$(steps out)" 'check:ok unsafe:paid post:ok'

# The id has had its run: the result comes again, and other inputs are refused.
mv out first
expect_status 0 pays a
cmp out first
expect_status 2 pays a -i amount=11
expect_in err "another value of 'amount'"
edited 's/^  ref:/  note: {default: none}\n&/'
scenario=edited.yaml expect_status 0 pays a
expect "$(requests BANK)" 4

# The store has the inputs, so the id alone will do.
open_bank '/check times=1 stall'
cut_off /check pay alone -i amount=12
expect_status 2 wscrun ledger.yaml --id alone -i amount=13
expect_in err "another value of 'amount'"
expect_status 0 wscrun ledger.yaml --learn off --id alone
expect "$(steps out)" 'check:ok unsafe:paid post:ok'
expect_status 2 wscrun ledger.yaml --id unknown
expect_in err "input 'ref' is missing"

# An idempotent call is sent again with its key, and what was saved before is still there.
open_bank '/unsafe 402' '/keyed times=1 stall'
cut_off /keyed pay b
expect_status 0 pays b
expect "$(logged BANK .path)" '/check /unsafe /keyed /keyed /post'
expect "$(jq -s '[.[].headers["idempotency-key"] | values] | unique | length' BANK.log)" 1
expect "$(jq .cost out)" 13

# An unsafe call is not.
open_bank '/post stall'
cut_off /post pay c
expect_status 3 pays c
expect "$(steps out)" 'check:ok unsafe:paid post:in_doubt'
expect "$(jq .output.charge out)" "$(jq 'select(.path == "/unsafe") | .n' BANK.log)"
expect_in err 'effects: none'
expect "$(requests BANK /post)" 1

# Unless it has been declared harmless since.
open_bank '/post times=1 stall'
cut_off /post pay harmless
edited 's/^  post:/&\n    effects: none/'
scenario=edited.yaml expect_status 0 pays harmless
expect "$(requests BANK /post)" 2

# An edit of other things changes nothing, but an edited request is not sent with the old key.
for id in d e; do
  open_bank '/unsafe 402' '/keyed stall'
  cut_off /keyed pay $id
done
open_bank
edited 's/cost: 10/cost: 12/'
scenario=edited.yaml expect_status 0 pays d
edited 's|/keyed|/elsewhere|'
scenario=edited.yaml expect_status 3 pays e
expect "$(logged BANK .path)" '/keyed /post'

# A run whose past no longer fits is left for the scenario that it began with.
open_bank '/unsafe 402' '/keyed times=1 stall'
cut_off /keyed pay f
for edit in 's/^      unsafe:/      renamed:/' 's/^      keyed:/      renamed:/' 's/declined:/refused:/'; do
  edited "$edit"
  scenario=edited.yaml expect_status 2 pays f
  expect_in err 'the scenario has changed under this run'
done
expect "$(requests BANK)" 3
expect_status 0 pays f

# Two processes on one id: the second waits, and prints the same result.
open_bank '/unsafe until=go 200 {"charge": 7}'
pay g >one 2>/dev/null &
first=$!
eventually has_requests BANK 1 /unsafe
pay g >two 2>err &
eventually grep -q 'another process is driving' err
touch go
wait $first
wait $!
cmp one two
expect "$(logged BANK .path)" '/check /unsafe /post'

# A process that was frozen past its lease sends nothing more, and prints what its successor made.
open_bank '/check times=1 until=thawed 200'
pay frozen --lease 0.5s >one 2>err &
eventually has_requests BANK 1
kill -STOP $!
pays frozen >two 2>/dev/null
touch thawed
kill -CONT $!
wait $!
cmp one two
expect_in err 'taken over by another process'
expect "$(logged BANK .path)" '/check /check /unsafe /post'

# A signal lets the payment in flight finish, and the run goes on later.
open_bank '/unsafe until=later 200 {"charge": 7}'
pay h >out 2>err &
eventually has_requests BANK 1 /unsafe
kill -TERM $!
eventually grep -q stopping err
touch later
expect_end $! 143
expect "$(<out)" ''
expect "$(requests BANK /post)" 0
expect_status 0 pays h
expect "$(logged BANK .path)" '/check /unsafe /post'

# A secret input is not stored even where a reply repeats it, and is needed again to resume.
edited 's/^  ref:/  ref: {secret: true}/'
open_bank '/unsafe 402' '/keyed 200 {"charge": "for hush-hush-4711"}' '/post times=1 429 Retry-After:20'
secretly=(wscrun edited.yaml --learn off --id i)
"${secretly[@]}" -i ref=hush-hush-4711 >/dev/null 2>trace &
eventually grep -qs 'again in' trace
kill -TERM $!
expect_end $! 143
expect_status 2 "${secretly[@]}"
expect_status 0 "${secretly[@]}" -i ref=hush-hush-4711
expect "$(tail -n 1 BANK.log | jq -r '.body | fromjson | .charge')" 'for hush-hush-4711'
for file in ledger.wsc.db* out err trace; do expect_not_in "$file" hush-hush-4711; done

# The trace shows each try.
open_bank '/check times=1 503' '/unsafe close'
expect_status 3 pays k
expect "$(sed -E 's/ +/ /g; s/ [0-9.]+ m?s\b/ T/g' err | grep '^ [0-9]')" \
  " 1 check ... try 1 GET \${env.BANK}/check?ref=k -> 503 in T; again in T
 1 check ok cost 1 GET \${env.BANK}/check?ref=k -> 200 in T
 2 unsafe in_doubt cost 1 POST \${env.BANK}/unsafe -> no reply in T"

# A run that can make no request is invalid, and leaves its id free.
open_bank
# shellcheck disable=SC2016 # a template
edited 's|/check"|/check/${input.ref}"|'
expect_status 2 wscrun edited.yaml --id j -i ref=..
expect "$(jq -r .status out) $(requests BANK)" 'invalid 0'
expect_status 0 pays j

#!/bin/bash
# Scenarios as editors save them give the clean file's result; those past a limit are refused
# within caps on memory and time.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need python3 iconv

clean=$WSC_SOURCE/examples/payment.yaml
plan() { wsc export "$1" --format json; }
expected=$(plan "$clean")
same_plan() { cat >saved.yaml && expect "$(plan saved.yaml)" "$expected"; }

{ printf '\xef\xbb\xbf' && cat "$clean"; } | same_plan
sed 's/$/\r/' "$clean" | same_plan
tr '\n' '\r' <"$clean" | same_plan
sed 's/$/  /' "$clean" | same_plan
sed 's/^\( *\)/\1\1/' "$clean" | same_plan
head -c -1 "$clean" | same_plan
{ echo --- && cat "$clean" && printf -- '---\n# the end\n'; } | same_plan
iconv -t UTF-16 "$clean" | same_plan
expect "$(plan - <"$clean")" "$expected"

# A message has the right line, and no carriage return, in a file from Windows.
sed 's/^goal:/gaol:/; s/$/\r/' "$clean" >saved.yaml
expect_status 2 wsc check saved.yaml
expect_in err "saved.yaml:$(grep -n ^goal: "$clean" | cut -d: -f1):1: error: unknown key 'gaol'"
expect_not_in err '\x0d'

# A sanitizer reserves more address space than any cap allows.
capped() (
  ulimit -t 20
  if (ulimit -v 1000000 && wsc --version) >/dev/null 2>&1; then ulimit -v 1000000; fi
  exec "$@"
)

# refused MESSAGE PYTHON_EXPRESSION: the expression gives what follows a valid opening.
refused() {
  printf 'variables: {done: [no, yes]}\ngoal: done\ngive_up: 1\n' >big.yaml
  python3 -c "each = lambda n, form: ', '.join(form % i for i in range(n)); print($2)" >>big.yaml
  expect_status 2 capped wsc check big.yaml
  expect_in err "$1"
}

refused 'limit of 100' '"x-a: " + "[" * 100000'
refused 'limit of 100' '"x-0: &a0 []\n" + "".join(f"x-{i+1}: &a{i+1} [*a{i}]\n" for i in range(200))'
refused 'limit of 10000000 values' \
  '"x-0: &a0 []\n" + "".join(f"x-{i+1}: &a{i+1} [*a{i}, *a{i}]\n" for i in range(60))'
refused 'limit of 10000000 values' '"x-a: &a " + "a" * 1000000 + "\nx-b: [" + "*a, " * 1000 + "]"'
refused 'limit of 10000000 values' \
  '"defaults: {x-a: [%s]}\nservices: {%s}" % (each(4000, "%d"), each(4000, "s%d: "))'
refused 'limit of 10000000 values' \
  '"services: {a: {x-a: [%s], providers: {%s}}}" % (each(4000, "%d"), each(4000, "s%d: "))'
refused 'limit of 65536 outcomes' '"services: {a: {outcomes: [%s]}}" % each(40, "{a%d: , b: }")'
refused 'limit of 200' '"services: {a: {when: " + "not " * 100000 + "done}}"'
refused 'limit of 4194304 bytes' '"services: {a: {when: " + "done or " * 600000 + "done}}"'
refused 'limit of 1000'  '"services: {a: {request: {query: {%s}}}}" % each(1001, "q%d: 1")'

echo 'variables: {n: 0..2000000}' >big.yaml
expect_status 2 wsc check big.yaml
expect_in err 'limit of 1000000 steps'
truncate -s 65M big.yaml
expect_status 2 capped wsc check big.yaml
expect_in err 'larger than the limit of 64'
expect_status 2 capped wsc check /dev/zero

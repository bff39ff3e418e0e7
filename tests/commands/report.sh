#!/bin/bash
# The report's figures are those of the store, and a browser takes users' text as text.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
need xmllint

odd='<img src=x onerror=alert(1)>'
cat >pay.yaml <<YAML
name: 'pay</title><script>'
description: '$odd'
id: \${input.order}
inputs: {order: , card: {default: 4111-private}}
variables: {paid: [no, yes]}
goal: paid
give_up: 50
defaults:
  request: {method: POST, json: {card: "\${input.card}"}, auth: {bearer: "\${env.KEY}"}}
  outcomes: {ok: {p: 80%, match: body.ok == true, set: {paid: yes}}, no: }
services:
  cheap: {cost: 1, request: {url: "\${env.BANK}/cheap"}}
  '$odd': {cost: 9, request: {url: "\${env.BANK}/dear"}}
YAML
wsc report pay.yaml -o empty.html
expect_in empty.html 'The store holds no runs yet.'
expect "$(echo ./*.db*)" './*.db*'

serve BANK <<'SCRIPT'
/cheap times=6 200 {"ok": true}
/cheap times=3 200 {"ok": false}
/cheap 500
/dear 200 {"ok": true}
SCRIPT
export KEY=bearer-secret
(echo order && seq 9 && echo '<script>alert(2)</script>') >orders.csv
expect_status 3 wscrun pay.yaml --batch orders.csv --learn counter
wsc report pay.yaml --learn counter -o report.html
expect_not_in report.html "$KEY"
expect_not_in report.html 4111-private

check_page() {
  text() { xmllint --html --xpath "$1" "$page" 2>/dev/null | paste -sd '|'; }
  local page=$1
  expect "$(text '//dd/text()')" '10|90%|0|1|37|3.7'
  expect "$(text 'string(//*[@id="doubts"]//td[1])')" '<script>alert(2)</script>'
  expect "$(text 'string(//*[@id="spend"]//tr[2]/td[1])')" "$odd"
  expect "$(text '//*[@id="spend"]//td[position() = 2 or position() = 5]/text()')" '3|27|10|10'
  expect "$(text '//*[@id="plan"]//text[contains(., " call")][not(contains(., "run") or . = "0 calls")]/text()')" \
    '6 calls|3 calls|1 call|3 calls'
  # The counter: (0.8 * 10 + 6) / (10 + 9).
  expect "$(text 'string(//*[@id="odds"]//figcaption/b)')" 73.7%
  expect "$(text 'count(//*[@class="interval"]) = count(//figure)')" true
  expect "$(text 'count(//script | //img | //link | //*[@src or @href])')" 0
}
check_page report.html

need chromium
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --user-data-dir="$PWD/browser")
((EUID != 0)) || flags+=(--no-sandbox)
timeout 120 chromium "${flags[@]}" --dump-dom "file://$PWD/report.html" >shown.html 2>browser.log
check_page shown.html

#!/bin/bash
# The gateway, with curl in the place of an engine.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/gateway.sh
source "$WSC_SOURCE/tests/support/gateway.sh"

cat >order.yaml <<'END'
inputs:
  sku:
  weight: {default: 1}
variables: {parts: [no, yes], shipped: [no, yes]}
goal: shipped
give_up: 100
services:
  stock:
    when: not parts
    cost: 1
    request: {url: "${env.BASE}/stock/${input.sku}", auth: {bearer: "${env.KEY}"}}
    outcomes:
      in stock: {p: 50%, match: body.lot, set: {parts: yes}, save: {lot: body.lot, echo: body.echo}}
      sold out:
  ship:
    when: parts and input.weight < 20
    cost: 5
    request: {method: POST, url: "${env.BASE}/ship", json: {lot: "${saved.lot}"}}
    set: {shipped: yes}
END
export KEY=key-of-the-warehouse
serve BASE <<'END'
/stock/* 200 {"lot": 9007199254740993, "echo": "{Authorization}"}
/ship if=9007199254740993 200 {}
END
expect_status 0 wsc export order.yaml --format wsbpel -o package
fit=$(field package/process.bpel fit)
inputs='{"sku": "bolt"}'

# send ACTION [STEPS [SERVICE]]: leaves the reply in reply.json, and prints its outcome.
send() {
  jq -n --arg action "$1" --arg steps "${2:-}" --arg service "${3:-}" --arg fit "$fit" \
    --arg run "${run:-}" --argjson inputs "$inputs" '$ARGS.named' |
    curl -sS --json @- "$gateway" | tee reply.json | jq -r '.outcome // empty'
}

begin() {
  expect "$(send begin)" run-begun
  run=$(jq -r .run reply.json)
}

# refuses WHY ACTION [STEPS [SERVICE]]
refuses() {
  expect "$(send "${@:2}")" request-refused
  expect_in reply.json "$1"
}

# A run, with each request sent twice, and a restart.
start_gateway order.yaml 127.0.0.1:0
begin
refuses "does not allow a call of 'ship'" call '' ship
expect "$(send call '' stock) $(send call '' stock)" "in_stock in_stock"
crash_gateway
start_gateway order.yaml 127.0.0.1:0
expect "$(send call stock:in_stock ship) $(send call stock:in_stock ship)" "ok ok"
expect "$(jq -r .steps reply.json)" "stock:in_stock ship:ok"
refuses "another course" call stock:sold_out ship
for _ in 1 2; do
  send end 'stock:in_stock ship:ok'
  expect_in reply.json '"lot":9007199254740993'
  expect_not_in reply.json "$KEY"
done
send end stock:in_stock
expect_in reply.json "another course"
expect "$(send call stock:in_stock ship)" ok
expect "$(logged BASE .path)" "/stock/bolt /ship"
expect "$(wsc runs order.yaml --json | jq -r '"\(.id) \(.status) \(.cost)"')" "$run goal 6"
expect "$(wsc model order.yaml --json | jq .services.stock.calls)" 1

# A process cannot claim a call that only the gateway could have made.
begin
refuses "another course" call stock:in_stock ship
refuses "scenario lacks" call '' steal
refuses "scenario lacks" call stock:stolen ship

# A process can leave the rest of a run to the gateway.
expect "$(send call '' way-out) $(send call '' way-out)" "run-ended run-ended"
expect "$(jq -r '.status + " " + .steps' reply.json) $(requests BASE)" "goal stock:in_stock ship:ok 4"

# A repeat that comes while the call is under way waits for it.
rescript BASE <<'END'
/stock/* 200 {"lot": 1, "echo": 1}
/ship until=go 200 {}
END
begin
send call '' stock >/dev/null
send call stock:in_stock ship >first &
first=$!
eventually has_requests BASE 1 /ship
send call stock:in_stock ship >second &
touch go
wait $first $!
expect "$(<first) $(<second) $(requests BASE /ship)" "ok ok 1"

# After a crash during the call, a repeat is in doubt. Without the store, it is refused.
rm go
begin
send call '' stock >/dev/null
send call stock:in_stock ship &>/dev/null &
eventually has_requests BASE 2 /ship
crash_gateway
start_gateway order.yaml 127.0.0.1:0 --store none
refuses "has no run" call stock:in_stock ship
stop_gateway
start_gateway order.yaml 127.0.0.1:0
expect "$(send call stock:in_stock ship) $(requests BASE /ship)" "in_doubt 2"

# Inputs.
inputs='{}' refuses sku begin
expect "$(jq -r .status reply.json)" invalid
inputs='{"sku": "bolt", "weight": 25}' refuses "another plan" begin
inputs='{"sku": "bolt", "weight": 19}' begin

# SOAP, and its messages' schema.
request() {
  echo "<$1 xmlns='urn:wsc-gateway'><fit>$fit</fit><run>$run</run><steps>$2</steps>" \
    "<service>stock</service><inputs><sku xmlns='urn:wsc:order'>$3</sku><weight/></inputs><saved/></$1>"
}
valid() { expect_status 0 xmllint --noout --schema "$WSC_SOURCE/schemas/gateway.xsd" - <<<"$1"; }
body() { xmllint --xpath '/*/*/*' "$1"; }
rescript BASE <<<'/stock/* 200 {"lot": "<é>", "echo": [1]}'
soap "$gateway" begin "$(request begin '' å)" >reply.xml
run=$(field reply.xml run)
soap "$gateway" call "$(request call '' $'\xe5')" >reply.xml
expect "$(field reply.xml outcome) $(logged BASE .path)" "in_stock /stock/å"
soap "$gateway" end "$(request end stock:in_stock å)" >output.xml
expect "$(field output.xml lot) $(field output.xml echo)" "<é> [1]"
valid "$(request call '' å)"
valid "$(body reply.xml)"
valid "$(body output.xml)"
soap "$gateway" call '<call/>' >fault.xml
expect "$(field fault.xml faultcode)" soap:Client

# The schema in a package is the published one.
declared() { xmllint --xpath "//*[local-name()='schema']//*[@name or @processContents]/@*" "$1"; }
expect "$(declared package/gateway.wsdl)" "$(declared "$WSC_SOURCE/schemas/gateway.xsd")"

# Nothing that a web page can send is taken.
code() { curl -s -o /dev/null -w '%{http_code}' "$@" "$gateway"; }
message=$(jq -nc --arg fit "$fit" '{action: "begin", $fit, inputs: {sku: "bolt"}}')
expect "$(code --json "$message")" 200
[[ $(code -H 'Content-Type: text/plain' -d "$message") == 4* ]]
[[ $(code --json "$message" -H 'Origin: http://page.example') == 4* ]]
[[ $(code --json "$message" -H 'Host: page.example') == 4* ]]
expect "$(code)" 405
stop_gateway

expect_status 2 wscrun order.yaml --gateway 0.0.0.0:0
expect_in err WSC_TOKEN
WSC_TOKEN=a-token-of-fair-length start_gateway order.yaml 127.0.0.1:0
expect "$(code --json "$message") $(curl -sS "$gateway/healthz")" "401 ok"
expect "$(code --json "$message" -u engine:a-token-of-fair-length)" 200
stop_gateway

# New odds, costs and URLs still fit the package. New rules do not.
sed -i 's/50%/20%/; s/cost: 5/cost: 7/; s|/ship|/v2/ship|' order.yaml
start_gateway order.yaml 127.0.0.1:0 --mock
begin
[[ $(send call '' stock) == @(in_stock|sold_out) ]]
stop_gateway
sed -i 's/sold out/gone/' order.yaml
start_gateway order.yaml 127.0.0.1:0 --mock
refuses "export it again" begin
stop_gateway

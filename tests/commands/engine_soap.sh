#!/bin/bash
# A BPEL engine calls a spyne service itself, and makes the same calls as wscrun.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
/usr/bin/python3 -c 'import spyne' 2>/dev/null || skip "python3-spyne is not installed"
# shellcheck source=tests/support/engine.sh
source "$WSC_SOURCE/tests/support/engine.sh"

/usr/bin/python3 "$WSC_SOURCE/tests/support/spyne_service.py" calls spyne.url 2>spyne.err &
spyne=$!
eventually test -s spyne.url
curl -sS "$(<spyne.url)?wsdl" >warehouse.wsdl
cp "$WSC_SOURCE/tests/scenarios/soap/warehouse.yaml" .

# compare STATUS [NAME=VALUE]...
compare() {
  : >calls
  run_alone "${@:2}"
  mv calls wanted
  : >calls
  run_process "${@:2}"
  expect_same_result "$1"
  expect "$(<calls)" "$(<wanted)"
}

compare_all() {
  compare goal sku=bolt
  expect "$(tail -n 1 calls)" "ship lot north <bolt> & 'co' 2"
  compare goal sku=south-only quantity=12
  compare gave_up sku=bolt quantity=13
  compare goal sku=north-down
  compare goal sku=no-lot
  compare in_doubt sku=jam
  run_process quantity=3
  expect "$(result status)" invalid
  run_process sku=bolt quantity=2.5
  expect "$(result status)" invalid
}

for form in readable table; do
  deploy warehouse.yaml --form $form
  [[ ! -e package/gateway.wsdl ]] || fail "the package needs a gateway"
  compare_all
done

# Beside a JSON service, which gets what the engine's calls have saved.
serve BASE <<<'/notify 200 {}'
sed 's/^goal: shipped/  told: [no, yes]\ngoal: told/' warehouse.yaml >mixed.yaml
cat >>mixed.yaml <<'END'
  notify:
    when: shipped
    request: {url: "${env.BASE}/notify", json: {parcel: "${saved.parcel}", price: "${saved.price}"}}
    set: {told: yes}
END
start_gateway mixed.yaml 127.0.0.1:0 --store mixed.db
deploy mixed.yaml
expect_in err "the engine calls 'ship' itself"
compare_all
expect "$(logged BASE 'select(.n == 2) | .body')" '{"parcel":"parcel-2","price":19.5}'
stop_gateway
expect "$(wsc model mixed.yaml --store mixed.db --json | jq .services.ship.calls)" 5

# The journal may lack the engine's last call, so only the engine can go on with such a run.
start_gateway mixed.yaml "${gateway#http://}" --store mixed.db
run=$(jq -n --arg fit "$(field package/process.bpel fit)" '{action: "begin", $fit, inputs: {sku: "bolt"}}' |
  curl -sS --json @- "$gateway" | jq -r .run)
stop_gateway
expect_status 2 wscrun mixed.yaml --store mixed.db -i sku=bolt --id "$run"
expect_in err "an exported process began this run"

# A fault is an outcome only through the gateway.
sed 's/^      short:/      no_part: {p: 1%, match: "status == 500 and contains(text, '\''NoSuchPart'\'')"}\n&/' \
  warehouse.yaml >faults.yaml
start_gateway faults.yaml 127.0.0.1:0 --store none --learn off
deploy faults.yaml
expect_in err "'north' is called through the gateway"
compare gave_up sku=unknown
expect "$(result steps)" "north:no_part south:no_part"
compare goal sku=東京
stop_gateway

# Refused connections.
gateway=
deploy warehouse.yaml
kill $spyne
wait $spyne || true
compare gave_up sku=bolt
expect "$(result steps)" "north:error south:error"

#!/bin/bash
# npm's bpmn-engine runs a BPMN export along the paths that wscrun takes, and bpmnlint passes it.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/gateway.sh
source "$WSC_SOURCE/tests/support/gateway.sh"
need node xmllint
[[ -d ${WSC_NODE_MODULES:-}/bpmn-engine && -d $WSC_NODE_MODULES/bpmnlint ]] ||
  skip "WSC_NODE_MODULES has no bpmn-engine and bpmnlint"
export NODE_PATH=$WSC_NODE_MODULES
cp "$WSC_SOURCE"/examples/{manufacturer,payment}.yaml .
serve BASE </dev/null

use() {
  [[ -z ${gateway:-} ]] || stop_gateway
  scenario=$1.yaml package=$1
  start_gateway "$scenario" 127.0.0.1:0 --store none --learn off
  wsc export "$scenario" --format bpmn --gateway "$gateway" -o "$package" 2>notes
}
calls() { logged BASE '[.method, .target, .body]'; }

# compare EXIT_STATUS [NAME=VALUE] <SCRIPT
compare() {
  local script wanted inputs='{}'
  script=$(cat)
  rescript BASE <<<"$script"
  expect_status "$1" wscrun "$scenario" --store none --learn off ${2:+-i "$2"}
  wanted=$(calls && jq -c '[.status, (.steps | length)]' out && grep -o '"output":.*' out)
  rescript BASE <<<"$script"
  [[ -z ${2:-} ]] || inputs="{\"${2%%=*}\": \"${2#*=}\"}"
  expect_status "$1" node "$package/run.cjs" "$inputs"
  expect "$(calls && jq -c '[.status, (.steps | split(" ") | length)]' out && grep -o '"output":.*' out)" "$wanted"
}

use manufacturer
compare 0 'sku=Tromsø & <7>' <<'END'
/inventory/* times=2 200 {"status": "unknown"}
/inventory/* 500
/preferred/* 200 {"status": "yes"}
/* 200 {}
END
compare 1 <<<'/* 200 {"status": "no"}'
compare 3 <<'END'
/inventory/* 200 {"status": "yes"}
/assemble close
END

use payment
compare 0 payment_id=b <<'END'
/local/charges reset
/local/charges/b 200 {"result": "approved", "id": 9007199254740993}
END
mv out first
rescript BASE </dev/null
expect_status 0 node payment/run.cjs '{"payment_id": "b"}'
expect "$(<out) $(requests BASE)" "$(<first) 0"
expect_status 2 node payment/run.cjs '{"amount": "lots"}'
expect_in out payment_id

# A plan with thousands of paths, whose names are no identifiers.
{
  cat <<'END'
variables: {votes: 0..4}
goal: votes == 4
give_up: 1000
services:
  ask:
    request: {url: "${env.BASE}/vote"}
    outcomes: {"it's <yes>": {match: body.yes, set: {votes: votes + 1}}, "${no}": }
    providers:
END
  for i in {1..14}; do echo "      \"judge #$i & ø\": {cost: $i}"; done
} >quorum.yaml
use quorum
compare 0 <<'END'
/vote every=2 200 {"yes": true}
/vote 200 {}
END
stop_gateway

echo '{"extends": "bpmnlint:recommended"}' >.bpmnlintrc
ln -s "$WSC_NODE_MODULES" node_modules
node node_modules/bpmnlint/bin/bpmnlint.js --max-warnings 0 {manufacturer,payment,quorum}/process.bpmn
if [[ -d ${WSC_SHARED:-} ]]; then
  xmllint --noout --nonet --schema "$WSC_SHARED/bpel/xsd/bpmn20/BPMN20.xsd" ./*/process.bpmn
fi

#!/bin/bash
# A BPEL engine and the gateway make the same calls as wscrun, with the same result.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
# shellcheck source=tests/support/engine.sh
source "$WSC_SOURCE/tests/support/engine.sh"

cp "$WSC_SOURCE"/examples/*.yaml "$WSC_SOURCE"/tests/scenarios/{long-plan,odd-names,tiger}.yaml .
serve BASE </dev/null
export PREMIUM_KEY=premium-secret

# use SCENARIO [EXPORT_OPTION]...
use() {
  [[ -z ${gateway:-} ]] || stop_gateway
  start_gateway "$1" 127.0.0.1:0 --store none --learn off
  deploy "$@"
}

calls() { logged BASE '[.method, .target, .body, .headers["idempotency-key", "x-api-key"]]'; }

# compare STATUS [NAME=VALUE]... <SCRIPT
compare() {
  local script wanted
  script=$(cat)
  rescript BASE <<<"$script"
  run_alone "${@:2}"
  wanted=$(calls)
  rescript BASE <<<"$script"
  run_process "${@:2}"
  expect_same_result "$1"
  expect "$(calls)" "$wanted"
}

for form in readable table; do
  use manufacturer.yaml --form $form
  compare goal <<'END'
/inventory/* times=2 200 {"status": "unknown"}
/inventory/* 200 {"status": "no"}
/preferred/* 200 {"status": "yes"}
/* 200 {}
END
  compare gave_up 'sku=Tromsø & 東京 <7>' <<'END'
/inventory/* 500
/preferred/* reset
/* 200 {"status": "no"}
END
  compare in_doubt <<'END'
/inventory/* 200 {"status": "yes"}
/assemble close
END

  use payment.yaml --form $form
  compare goal payment_id=a amount=19.90 <<'END'
/local/charges 402 {}
/* times=1 503
/* 200 {"result": "approved", "id": "r-9007199254740993 é"}
END
  compare goal payment_id=b <<'END'
/local/charges reset
/local/charges/b 200 {"result": "approved", "id": "r-2"}
END
  compare gave_up payment_id=c <<<'/* 402 {"code": "stolen_card"}'
  compare in_doubt payment_id=d <<<'/* 500'

  # The same payment again has the same result, and makes no call.
  rescript BASE </dev/null
  run_process payment_id=b
  expect "$(result status) $(result receipt) $(result id) $(requests BASE)" "goal r-2 b 0"
  expect "$(result steps)" "local_acquirer:in_doubt look_up_charge:charged"
  run_process payment_id=e amount=lots
  expect "$(result status) $(requests BASE)" "invalid 0"
  expect_in result.xml amount
done

# Every example, against the mock of the same seed.
for example in "$WSC_SOURCE"/examples/*.yaml; do
  mapfile -t inputs < <(grep -m1 -- '^#.*wscrun.*--mock' "$example" | grep -oP -- "-i \K\w+=[^ ']+")
  wscrun "$example" --mock --seed 1 --store none --learn off "${inputs[@]/#/--input=}" \
    >result.json 2>err || true
  stop_gateway
  start_gateway "$example" 127.0.0.1:0 --mock --seed 1 --store none --learn off
  deploy "$example" "${inputs[@]/#/--input=}"
  run_process "${inputs[@]}"
  expect_same_result "$(jq -r .status result.json)"
done

use geocoding.yaml
compare goal 'address=a b&c/d#e+ø' <<'END'
/premium-maps/* 200 {"results": [{"confidence": 0.9, "lat": 59.91, "lon": 10.75}]}
/budget-maps/* 429
/* 200 {"results": []}
END

{
  echo 'variables: {found: [no, yes]}'
  echo 'goal: found'
  echo 'give_up: 1000'
  echo 'defaults: {retries: 0, outcomes: {hit: {p: 5%, match: body.hit, set: {found: yes}}, miss: {}}}'
  echo 'services:'
  for n in {1..40}; do echo "  s$n: {cost: $n, request: {url: \"\${env.BASE}/s$n\"}}"; done
} >waterfall.yaml
use waterfall.yaml
compare goal <<'END'
/s40 200 {"hit": true}
/* every=5 500
/* every=7 close
/* 200 {}
END
expect "$(jq '.steps | length' result.json)" 40

use long-plan.yaml
(($(grep -o ';[0-9]*=' package/process.bpel | wc -l) >= 1000)) || fail "the plan is short"
compare goal <<'END'
/* every=3 200 {}
/* every=11 503
/* 200 {"moved": true}
END

# A loop that does not end is left the same way.
use manufacturer.yaml
compare gave_up <<<'/* 200 {"status": "unknown"}'

use odd-names.yaml
rescript BASE <<'END'
/odd times=1 200 {}
/odd 200 {"n": 1}
END
run_process gr_x00F6__x00DF_e=4
expect "$(result steps)" "pay_go:ERROR pay_go_2:it_s_fine n:it_s_fine begin:it_s_fine goal:it_s_fine"
expect "$(result status) $(result the_x0020_size) $(result _x0032_)" 'goal 1 ["1",4]'

if [[ $engine_format == bpel4ws ]]; then
  WSC_TOKEN=a-token-of-fair-length use geocoding.yaml
  compare gave_up <<<'/* 200 {}'
fi

# The gateway dies while a call with effects is under way. It is not made again, and the process
# goes on with the gateway that takes its place.
stop_gateway
start_gateway payment.yaml 127.0.0.1:0 --store runs.db
deploy payment.yaml
rescript BASE <<'END'
/local/charges stall
/local/charges/* 200 {"result": "approved", "id": "r-3"}
END
run_process payment_id=f &
running=$!
eventually has_requests BASE 1
crash_gateway
start_gateway payment.yaml "${gateway#http://}" --store runs.db
wait $running
expect "$(result status) $(result steps)" "goal local_acquirer:in_doubt look_up_charge:charged"
expect "$(requests BASE /local/charges)" 1

# Nobody takes its place.
use manufacturer.yaml
rescript BASE <<'END'
/inventory/* 200 {"status": "yes"}
/assemble stall
END
run_process &
eventually has_requests BASE 2
crash_gateway
wait $!
expect "$(result status) $(result steps)" "in_doubt check_inventory:yes"
expect "$(result problem) $(requests BASE)" "the gateway does not answer 2"

# The scenario has changed under the process.
sed 's/when: assembled/when: spot/' manufacturer.yaml >edited.yaml
start_gateway edited.yaml "${gateway#http://}" --store none
run_process
expect "$(result status) $(requests BASE)" "invalid 2"
expect_in result.xml "export it again"

# A plan over beliefs, through one of its cycles.
use tiger.yaml
compare goal <<'END'
/listen times=1 200 {"side": "left"}
/listen 200 {"side": "right"}
END
expect "$(requests BASE)" 5

# Refused connections.
stop_serving BASE
use payment.yaml
compare gave_up payment_id=g </dev/null
use manufacturer.yaml
compare gave_up </dev/null
stop_gateway

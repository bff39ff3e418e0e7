#!/bin/bash
# Hidden variables through the commands: solve, run, mock and export.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
need python3

cp "$WSC_SOURCE"/examples/{llm-cascade,stuck-job}.yaml "$WSC_SOURCE"/tests/scenarios/*.yaml .
export WSC_STORE=none

# solved FILE FILTER: what jq makes of the solution. No time limit, so that load does not matter.
solved() { wsc solve "$1" --json --time-limit 600 "${@:3}" | jq -r "$2"; }
noisy() { python3 "$WSC_SOURCE/tests/bench/families.py" noisy "$@"; }

for name in tiger.yaml judged-cascade.yaml; do
  read -r _ cost first _ < <(grep "^$name" "$WSC_SOURCE/tests/scenarios/expected.tsv")
  expect_near "$(solved $name .expected_cost)" "$cost" 1e-3
  expect_near "$(solved $name .lower_bound)" "$cost" 1e-3
  expect "$(solved $name '[.first, .optimal] | join(" ")')" "$first true"
done
expect "$(solved tiger.yaml .nodes)" 8

# The exported model has the scenario's value, also without hidden variables.
for name in tiger judged-cascade llm-cascade manufacturer horizon free-loop; do
  wsc export $name.yaml --format pomdp -o $name.pomdp
  expect_near "$(solved $name.pomdp -.lower_bound)" "$(solved $name.yaml .expected_cost)" 1e-3
done
wsc export tiger.yaml --format pomdp --discount 0.95 -o discounted.pomdp
expect_in discounted.pomdp 'discount: 0.95'
expect_status 2 wsc export tiger.yaml --format dot --discount 0.95

for name in llm-cascade stuck-job; do
  expect "$(solved $name.yaml .optimal)" true
  expect_status 0 wscrun $name.yaml --mock --seed 4
  expect_in err 'belief: '
  for format in bpel4ws wsbpel bpmn; do
    expect_status 0 wsc export $name.yaml --format $format -o $name-$format
  done
  cmp <(wsc export $name.yaml --format json) <(wsc export $name.yaml --format json)
done

# The judge's failure has no chance in the scenario, and the run still makes the best of it.
serve BASE <<'END'
/small 200 {}
/large 200 {}
/judge 404
END
expect_status 0 wscrun judged-cascade.yaml --learn off
expect "$(jq -r '[.steps[].service] | join(" ")' out)" 'small_model judge large_model deliver'
wsc export judged-cascade.yaml --format json -o plan.json
expect "$(jq -r '.nodes[.nodes[.start].next.error].service' plan.json)" large_model

# A free cycle is no way out, and a slow one is closed.
sed 's/^variables:/&\n  lamp: [off, on]/' tiger.yaml >lamp.yaml
cat >>lamp.yaml <<'END'
  switch_on: {when: lamp == off, calls: unlimited, set: {lamp: on}}
  switch_off: {when: lamp == on, calls: unlimited, set: {lamp: off}}
END
expect_near "$(solved lamp.yaml .lower_bound)" 4.840081 1e-3
cat >slow.yaml <<'END'
variables: {won: [no, yes]}
hidden: {luck: {good: 0.5, bad: 0.5}}
goal: won
give_up: 1e6
services:
  draw:
    cost: 1
    calls: unlimited
    request: {url: "${env.BASE}"}
    outcomes:
      win: {p: {luck == good: 1e-4, else: 2e-5}, match: body.won, set: {won: yes}}
      lose:
END
expect_near "$(solved slow.yaml 'select(.optimal and .nodes <= 3).expected_cost')" 30000 1e-6

noisy 1 4 >noisy.yaml
expect "$(solved noisy.yaml .optimal)" true
# 2^40 joint values: fine as alternatives, and refused where a horizon ties them.
noisy 1 40 >noisy.yaml
expect "$(solved noisy.yaml .optimal --precision 0.05)" true
echo 'horizon: 9' >>noisy.yaml
expect_status 2 wsc solve noisy.yaml
expect_in err 'more than 16384 joint values'

sed 's/good: 0.6, bad: 0.4/good: 0.6, bad: 0.6/' judged-cascade.yaml >unsound.yaml
expect_status 2 wsc solve unsound.yaml
expect_in err "the chances of 'answer' sum to 1.2, not 1"

printf '%s\n' 'discount: 1' 'states: 1' 'actions: 1' 'observations: 1' 'T: 0 identity' \
  'O: 0 uniform' 'R: * : * : * : * 1' >endless.pomdp
expect_status 2 wsc solve endless.pomdp
expect_in err 'lower the discount'
sed 's/^discount: 1/discount: 0.5 values: cost/' endless.pomdp >costs.POMDP
expect_near "$(solved costs.POMDP .expected_cost)" 2 1e-3

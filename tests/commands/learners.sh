#!/bin/bash
# The learners over many runs: regret in a changing world, outages across processes, hidden odds.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
cp -r "$WSC_SOURCE"/examples/{manufacturer.yaml,worlds} "$WSC_SOURCE"/tests/scenarios/tiger.yaml .

regret() {
  for seed in 1 2 3 4 5; do
    wsc simulate manufacturer.yaml --world worlds/shortage.yaml -n 4000 --seed "$seed" --learn "$1" --json
  done | jq -s 'map(.regret) | add | floor'
}
((3 * $(regret adaptive) < $(regret counter))) || fail "adaptive does not keep up with changes"

# Each run is a process of its own, so all that they share is the store.
cat >two.yaml <<'END'
variables: {found: [no, yes]}
goal: found
give_up: 100
defaults: {request: {url: "${env.BASE}"}, retries: 0, set: {found: yes}}
services: {a: {cost: 1}, b: {cost: 5}}
END
echo 'services: {a: {availability: 0}}' >down.yaml
first_calls() {
  for _ in $(seq "$1"); do wscrun two.yaml --store two.db --seed 1 -q "$2"; done | jq -rj '.steps[0].service'
}
expect "$(first_calls 12 --mock=down.yaml)" aaabbabbbbab
expect "$(wsc model two.yaml --store two.db --json | jq .services.a.down)" true
expect "$(first_calls 8 --mock)" bbbbbaaa

# figure STORE SCENARIO SERVICE OUTCOME CASE FIELD
figure() {
  wsc model "$2" --store "$1" --json |
    jq --arg s "$3" --arg o "$4" --arg w "$5" ".services[\$s].figures[] | select(.outcome == \$o and .when == \$w).$6"
}

# Listening twice shows how often the two disagree, which tells both chances.
echo 'services: {listen: {outcomes: {hear_left: {p: {tiger == left: 0.75, else: 0.25}}}}}' >noisy.yaml
wsc simulate tiger.yaml --world noisy.yaml -n 4000 --seed 1 --store tiger.db >/dev/null
expect_near "$(figure tiger.db tiger.yaml listen hear_left 'tiger == left' value)" 0.75 0.04
expect "$(figure tiger.db tiger.yaml listen hear_left 'tiger == left' held)" null

# One verdict does not, so the judge's figures wait for the truth.
cat >judge.yaml <<'END'
variables: {sent: [no, yes]}
hidden: {answer: {good: 0.5, bad: 0.5}}
goal: sent
give_up: 30
services:
  judge:
    cost: 1
    request: {url: "${env.BASE}"}
    outcomes:
      pass: {p: {answer == good: 0.9, else: 0.1}, match: body.pass}
      fail:
  send: {cost: {answer == bad: 100, else: 0}, set: {sent: yes}}
END
echo 'services: {judge: {outcomes: {pass: {p: 1}}}}' >lenient.yaml
seq 20 | jq -c '{id: "r\(.)"}' | wscrun judge.yaml --batch - --mock=lenient.yaml --store judge.db -q >/dev/null
expect_near "$(figure judge.db judge.yaml judge pass else value)" 0.1 1e-9
expect "$(figure judge.db judge.yaml judge pass else held)" true
wsc model judge.yaml --store judge.db >out
expect_in out 'cannot tell these figures apart'
for id in r1 r2 r2; do expect_status 0 wsc learn judge.yaml --store judge.db --run $id --truth answer=bad; done
expect_in err 'told before'
expect_near "$(figure judge.db judge.yaml judge pass else value)" 0.25 1e-9
expect_status 2 wsc learn judge.yaml --store judge.db --run r99 --truth answer=bad
expect_in err "no run 'r99'"
expect_status 2 wsc learn judge.yaml --store judge.db --run r3 --truth sent=yes

# The truth takes the place of what was inferred from a run.
wscrun tiger.yaml --mock --id once --seed 1 --store once.db -q >result
wsc learn tiger.yaml --store once.db --run once --truth tiger=left >/dev/null
listens=$(jq '[.steps[] | select(.service == "listen")] | length' result)
expect_near "$(figure once.db tiger.yaml listen hear_left 'tiger == left' experience)" $((10 + listens)) 1e-6
expect_near "$(figure once.db tiger.yaml listen hear_left else experience)" 10 1e-6

# A secret cannot key what is learned, since that is stored.
sed -e '1i inputs: {key: {secret: true}}' -e 's/{cost: 1}/{cost: 1, learn_by: [input.key]}/' two.yaml >secret.yaml
expect_status 2 wscrun secret.yaml --mock -i key=hunter2 --store secret.db
expect_in err secret

The manufacturer: the first choice switches where the inventory's chance falls below 30%, as in
Figure 5 of Doshi et al.

  $ wsc explain scenarios/manufacturer.yaml

By hand: near then far costs 1 + 0.5 * (3 + 0.2 * 20) = 4.5, and far first 3 + 0.2 * (1 + 10) = 5.2.
After both, dear costs 19 + 0.5 * 20 = 29, which is 9 more than giving up. At worst a run costs 24.

  $ cat >shop.yaml <<'END'
  > variables: {found: [no, yes], member: [no, yes]}
  > goal: found
  > give_up: 20
  > defaults:
  >   request: {url: "${env.BASE}/find"}
  >   outcomes: {hit: {match: body.hit == true, set: {found: yes}}, miss: }
  > services:
  >   near: {cost: 1, outcomes: {hit: {p: 50%}}}
  >   far: {cost: 3, outcomes: {hit: {p: 80%}}}
  >   dear: {cost: 19, outcomes: {hit: {p: 50%}}}
  >   "club\e[2J": {when: member, outcomes: {hit: {p: 99%}}}
  > END
  $ wsc explain shop.yaml
  $ wsc explain shop.yaml --steps 1 | sed -n '/^The plan/,/^$/p'
  $ wsc explain shop.yaml --json | jq -c '.steps[0], .unused[0] | map_values(numbers |= (. * 1000 | round / 1000))'

Past calls turn the order round.

  $ (echo service,outcome; for i in $(seq 90); do echo near,miss; done) >past.csv
  $ wsc learn shop.yaml past.csv --learn counter 2>/dev/null
  $ wsc explain shop.yaml --learn counter | sed -n '/^What experience/,$p'

With hidden state, chances are those of the belief.

  $ wsc explain scenarios/tiger.yaml --steps 2 | sed -n '/^The plan/,/^$/p' | cut -d'[' -f1 | sed 's/ *$//'

Where nothing is worth a call:

  $ sed 's/give_up: 20/give_up: 1/' shop.yaml >poor.yaml
  $ wsc explain poor.yaml

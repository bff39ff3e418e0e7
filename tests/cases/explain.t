The manufacturer: the first choice switches where the inventory's chance falls below 30%, as in
Figure 5 of Doshi et al.

  $ wsc explain scenarios/manufacturer.yaml
  manufacturer
    expected cost     47.2969
    worst case        no limit: a cycle can go on
    reaches the goal  99.78%
    calls in a run    3.973
  
  The plan  [expected cost from there; the runner-up, and what it would add]
    1. check_inventory  [47.3; check_preferred +2.222]
    ├ yes 40% → 2. assemble  [10; check_preferred +20]
    │ └ ok → 3. ship  [5; check_preferred +20]
    │   └ ok → goal
    ├ no, error 50% → 4. check_preferred  [57.13; check_supplier +11.11]
    │ ├ yes 60% → assemble, as at 2
    │ ├ no, error 30% → 5. check_supplier  [84.74; check_spot +22.22]
    │ │ ├ yes 70% → assemble, as at 2
    │ │ ├ no, error 20% → 6. check_spot  [146.3; giving up +853.7]
    │ │ │ ├ yes 90% → assemble, as at 2
    │ │ │ ├ no, error 5% → give up
    │ │ │ └ unknown 5% → check_spot, as at 6
    │ │ └ unknown 10% → check_supplier, as at 5
    │ └ unknown 10% → check_preferred, as at 4
    └ unknown 10% → check_inventory, as at 1
  
  What would change the first choice, and to what
    check_inventory, yes 40%: below 30%, check_preferred
    check_inventory, no 50%: above 62.5%, check_preferred
    check_inventory, unknown 10%: above 32.5%, check_preferred
    check_inventory, availability 100%: below 75%, check_preferred
    check_inventory, cost 10: above 13.33, check_preferred
    assemble, availability 100%: below 3%, giving up
    assemble, cost 5: above 970, giving up
    check_preferred, yes 60%: above 80%, check_preferred
    check_preferred, no 30%: below 6.7%, check_preferred
    check_preferred, cost 20: below 15, check_preferred
    ship, availability 100%: below 3.5%, giving up
    ship, cost 5: above 970, giving up
    check_supplier, cost 40: below 17.5, check_supplier
    check_spot, cost 80: below 22.5, check_spot

Worked out: near then far costs 1 + 0.5 * (3 + 0.2 * 20) = 4.5, and far first 3 + 0.2 * (1 + 10) = 5.2.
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
  shop
    expected cost     4.5
    worst case        24
    reaches the goal  90%
    calls in a run    1.5
  
  The plan  [expected cost from there; the runner-up, and what it would add]
    1. near  [4.5; far +0.7]
    ├ hit 50% → goal
    └ miss, error 50% → 2. far  [7; giving up +13]
      ├ hit 80% → goal
      └ miss, error 20% → 3. give up  [20; dear +9]
  
  Never used
    dear: loses 9 at best, at 3; it would pay at a cost below 10
    club\x1b[2J: not allowed at any step above
  
  What would change the first choice, and to what
    near, hit 50%: below 26.7%, far
    near, availability 100%: below 53.3%, far
    near, cost 1: above 1.875, far
    far, cost 3: below 1.6, far
    dear, cost 19: below 1, dear
  $ wsc explain shop.yaml --steps 1 | sed -n '/^The plan/,/^$/p'
  The plan  [expected cost from there; the runner-up, and what it would add]
    1. near  [4.5; far +0.7]
    ├ hit 50% → goal
    └ miss, error 50% → far …
  
  $ wsc explain shop.yaml --json | jq -c '.steps[0], .unused[0] | map_values(numbers |= (. * 1000 | round / 1000))'
  {"chance":1,"service":"near","expected_cost":4.5,"runner_up":"far","loss":0.7,"untried":0}
  {"service":"dear","allowed":true,"in_reserve":false,"step":4,"loss":9}

Past calls turn the order round.

  $ (echo service,outcome; for i in $(seq 90); do echo near,miss; done) >past.csv
  $ wsc learn shop.yaml past.csv --learn counter 2>/dev/null
  learned from 90 calls
  $ wsc explain shop.yaml --learn counter | sed -n '/^What experience/,$p'
  What experience has changed
    the plan for the stated figures would now cost 7.65, 0.65 more
    first → far in place of near
    near, hit: stated 50%, learned 5%
    near, miss: stated 50%, learned 95%

With hidden state, chances are those of the belief.

  $ wsc explain scenarios/tiger.yaml --steps 2 | sed -n '/^The plan/,/^$/p' | cut -d'[' -f1 | sed 's/ *$//'
  The plan
    1. listen
    ├ hear_left 50% → 2. listen
    │ ├ hear_left 74.5% → listen …
    │ └ hear_right 25.5% → listen, as at 1
    └ hear_right 50% → listen …
  

Where nothing is worth a call:

  $ sed 's/give_up: 20/give_up: 1/' shop.yaml >poor.yaml
  $ wsc explain poor.yaml
  poor
    expected cost     1
    worst case        1
    reaches the goal  0%
    calls in a run    0
  
  The plan  [expected cost from there; the runner-up, and what it would add]
    1. give up  [1; near +0.5]
  
  Never used
    near: loses 0.5 at best, at 1; it would pay at a cost below 0.5
    far: loses 2.2 at best, at 1; it would pay at a cost below 0.8
    dear: loses 18.5 at best, at 1; it would pay at a cost below 0.5
    club\x1b[2J: not allowed at any step above
  
  What would change the first choice, and to what
    near, cost 1: below 0.5, near
    far, cost 3: below 0.8, far
    dear, cost 19: below 0.5, dear

After an outage the cheapest plan gives up, but runs do not.

  $ printf '%s\n' 'variables: {v: [no, yes]}' 'goal: v' 'give_up: 2' \
  >   'services: {s: {cost: 1, request: {url: "${env.BASE}"}, set: {v: yes}}}' >down.yaml
  $ errors() { for _ in $(seq "$1"); do echo '{"service": "s", "outcome": "error"}'; done >errors.jsonl; wsc learn down.yaml errors.jsonl; }
  $ errors 2; wsc explain down.yaml --learn counter >/dev/null
  learned from 2 calls
  $ errors 50; for command in explain solve; do wsc "$command" down.yaml --learn counter >/dev/null; done
  learned from 50 calls
  wsc: note: runs keep trying where this plan gives up only because of learned availability
        = wsc export and wsc report show the plan that they follow
  wsc: note: runs keep trying where this plan gives up only because of learned availability
        = wsc export and wsc report show the plan that they follow

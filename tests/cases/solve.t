A plan that a person can read.

  $ wsc solve scenarios/compensation.yaml
  Optimal plan: expected cost 58.14, reaches the goal in 53.2% of runs
  
  1. reserve (cost 2, 1 call a run)
       held                        80%  -> 2. book_truck
       refused, error              20%  -> give up
       in_doubt                     0%  -> in doubt
  2. book_truck (cost 10, 0.8 calls a run)
       booked                    66.5%  -> goal
       full, error               33.5%  -> 3. release
       in_doubt                     0%  -> in doubt
  3. release (cost 1, 0.268 calls a run)
       ok, error                  100%  -> give up
       in_doubt                     0%  -> in doubt
  $ wsc solve scenarios/horizon.yaml --json | jq -c 'del(.seconds)'
  {"expected_cost":4,"lower_bound":4,"optimal":true,"success_probability":1,"first":"cheap","nodes":5}

Nothing to do, and nothing worth doing.

  $ echo '{variables: {a: [no, yes]}, goal: not a, give_up: 5, services: {s: {set: {a: yes}}}}' > idle.yaml
  $ wsc solve idle.yaml
  Optimal plan: expected cost 0, reaches the goal in 100% of runs
  
  No call is needed: the goal holds from the start.
  $ echo '{variables: {a: [no, yes]}, goal: a, give_up: 5, services: {s: {cost: 6, set: {a: yes}}}}' > dear.yaml
  $ wsc solve dear.yaml
  Optimal plan: expected cost 5, reaches the goal in 0% of runs
  
  It gives up at once, without a call.
  $ wsc solve dear.yaml --json | jq -c 'del(.seconds)'
  {"expected_cost":5,"lower_bound":5,"optimal":true,"success_probability":0,"first":null,"nodes":1}

Figures are checked for the given inputs, wherever the service can be called.

  $ cat > figures.yaml <<'.'
  > inputs: {weight: {default: 3}}
  > variables: {size: [none, small, large], done: [no, yes]}
  > goal: done
  > give_up: 50
  > services:
  >   measure: {set: {size: large}}
  >   ship:
  >     when: size != none
  >     cost: {size == small: 1, size == large: input.weight - 2}
  >     request: {url: "http://localhost/"}
  >     outcomes:
  >       sent: {p: 0.7, match: body.sent, set: {done: yes}}
  >       lost: {p: 0.29}
  > .
  $ wsc solve figures.yaml | head -n 1
  Optimal plan: expected cost 15.6465, reaches the goal in 70.7% of runs
  $ wsc solve figures.yaml -i weight=1
  figures.yaml:9:11: error: cost comes to -1 where size == large
      9 |     cost: {size == small: 1, size == large: input.weight - 2}
        |           ^
        = costs are never negative: put a reward into give_up instead
  [2]
  $ sed 's/0.29/0.2/' figures.yaml > sum.yaml; wsc solve sum.yaml
  sum.yaml:12:7: error: the chances of the outcomes of 'ship' sum to 0.9 where size == small
     12 |       sent: {p: 0.7, match: body.sent, set: {done: yes}}
        |       ^
        = make them sum to 1, or leave one p out so that it takes the rest
  [2]
  $ sed '/when:/d' figures.yaml > gap.yaml; wsc solve gap.yaml
  gap.yaml:8:11: error: no case of cost holds where size == none
      8 |     cost: {size == small: 1, size == large: input.weight - 2}
        |           ^
        = add a last case, else: AMOUNT
  [2]

An exported plan can be followed later, but only while it keeps the scenario's rules.

  $ wsc export scenarios/compensation.yaml --format json | tee plan.json
  {"start": 0, "nodes": [
    {"service": "reserve", "next": {"held": 1, "refused": 2, "error": 2, "in_doubt": 3}},
    {"service": "book_truck", "next": {"booked": 4, "full": 5, "error": 5, "in_doubt": 3}},
    {"end": "gave_up"},
    {"end": "in_doubt"},
    {"end": "goal"},
    {"service": "release", "next": {"ok": 2, "error": 2, "in_doubt": 3}}
  ]}
  $ follow() { sed "$1" scenarios/compensation.yaml > edited.yaml; sed "$2" plan.json > edited.json
  >   wscrun edited.yaml --mock --seed 1 --quiet --plan edited.json 2>&1 >result | sed '/^ *= make a plan/d'
  >   jq -r 'select(.steps != []) | "calls were made"' result; }
  $ follow '' ''
  calls were made
  $ follow 's/book_truck/book_van/' ''
  edited.json: error: node 1 calls 'book_truck', which is no service of the scenario
  $ follow 's/full:/taken:/' ''
  edited.json: error: node 1 leads to no node for the outcome 'taken' of 'book_truck'
  $ follow '/refused:/d; s/p: 0.8, //' ''
  edited.json: error: node 0 has an outcome that 'reserve' does not have
  $ follow 's/^goal:/horizon: 2\n&/' ''
  edited.json: error: the plan may make more calls than the horizon of 2
  $ follow 's/when: held/when: booked/' ''
  wscrun: error: the plan calls 'book_truck' where the scenario does not allow it (make a plan for this scenario and these inputs with wsc export --format json)
  $ follow '' 's/"refused": 2/"refused": 0/'
  edited.json: error: the plan may call 'reserve' more often than its calls: 1 allows
  $ follow 's/^  reserve:/&\n    calls: unlimited/' 's/"error": 2/"error": 0/'
  edited.json: error: the plan calls 'reserve' again after an error has dropped it
  $ follow '' 's/"gave_up"/"goal"/'
  wscrun: error: the plan ends in goal where the scenario says gave_up (make a plan for this scenario and these inputs with wsc export --format json)
  $ follow '' 's/"held": 1/"held": 99/'
  edited.json: error: node 0 leads to no node for the outcome 'held' of 'reserve'
  $ follow '' '3,$d'
  edited.json:3: error: this is not a plan in UTF-8 JSON: unexpected end of data

The model, for PRISM.

  $ wsc export scenarios/horizon.yaml --format prism
  // The least expected cost is Rmin=? [F "end"]. Free loops need -explicit.
  // Each v holds the number of a variable's value, each u a service's calls.
  mdp
  
  formula ended = stopped | (v0_done = 1);
  formula doubt = false;
  label "end" = ended;
  
  module run
    v0_done : [0..1];
    calls : [0..3];
    stopped : bool;
  
    [a0_cheap] !ended & true & calls < 3
      -> 0.5 : (stopped' = false) & (v0_done' = 1) & (calls' = calls + 1)
       + 0.5 : (stopped' = false) & (calls' = calls + 1);
    [a1_sure] !ended & true & calls < 3
      -> 1 : (stopped' = false) & (v0_done' = 1) & (calls' = calls + 1);
    [give_up] !ended -> (stopped' = true) & (v0_done' = 0);
    [] ended -> true;
  endmodule
  
  rewards "cost"
    [a0_cheap] true : 1.0000000000000000;
    [a1_sure] true : 10.000000000000000;
    [give_up] true : 100.00000000000000;
  endrewards
  $ wsc export scenarios/tiger.yaml --format prism
  scenarios/tiger.yaml:5:3: error: --format prism is for scenarios without hidden variables
      5 |   tiger: {left: 0.5, right: 0.5}
        |   ^
        = use --format pomdp
  [2]

wsc learn takes past calls, and wsc model shows what came of them.

  $ cat > shop.yaml <<'END'
  > inputs: {country: {default: NO}, total: {type: number}}
  > variables: {found: [no, yes]}
  > goal: found
  > give_up: input.total
  > defaults:
  >   request: {url: "${env.BASE}"}
  >   outcomes: {hit: {match: body.hit, set: {found: yes}}, miss: }
  > services:
  >   cheap: {cost: 1, learn_by: [input.country], outcomes: {hit: {p: 80%}}}
  >   model: {cost: 5, outcomes: {hit: {billed: body.tokens}}}
  > END
  $ { echo service,outcome,latency,billed,country
  >   for i in 1 2 3 4 5 6 7 8 9 10; do echo cheap,miss,250ms,,SE; echo cheap,hit,0.75,,NO; done
  >   echo cheap,error,0,,; echo model,hit,2,2,; echo model,hit,2,2,; } > calls.csv
  $ wsc learn shop.yaml calls.csv
  learned from 23 calls
  $ wsc model shop.yaml
                               learned     95% interval       stated  difference
  cheap: 21 calls
    hit                            60%    42.3% to 75.4%         80%  -20% !
    miss                           40%    24.6% to 57.7%         20%  +20% !
    availability                 97.6%    87.4% to 99.57%       100%  -2.4% !
    latency                       0.5s    0.38s to 0.62s          0s  +0.5s !
    [country=NO] hit             85.6%    57.6% to 96.3%         80%  +5.6%
    [country=NO] miss            14.4%     3.7% to 42.4%         20%  -5.6%
    [country=NO] availability    97.8%    85.1% to 99.72%       100%  -2.2% !
    [country=NO] latency        0.748s   0.609s to 0.886s         0s  +0.748s !
    [country=SE] hit               15%       4% to 43%           80%  -65% !
    [country=SE] miss              85%      57% to 96%           20%  +65% !
    [country=SE] availability    97.8%    85.1% to 99.72%       100%  -2.2% !
    [country=SE] latency        0.252s   0.206s to 0.299s         0s  +0.252s !
  model: 2 calls
    hit                          83.3%      31% to 98.2%         50%  +33.3%
    miss                         16.7%     1.8% to 69%           50%  -33.3%
    latency                         2s     0.4s to 3.6s           0s  +2s !
    billed for hit                 2.6    0.877 to 4.32            5  -2.4 !
  $ wsc model shop.yaml --json | jq -c '.services.cheap | del(.figures)'
  {"calls":21,"experience":30,"availability":0.975609756097561,"latency":0.5,"outcomes":{"hit":0.6,"miss":0.4},"down":false}
  $ wsc model shop.yaml --json -i country=SE | jq -c '.services.cheap.outcomes'
  {"hit":0.15,"miss":0.85}

The counter is a whole number of calls, whatever the chances are.

  $ printf '%s\n' 'variables: {v: [no, yes]}' 'goal: v' 'give_up: 1' \
  >   'services: {s: {request: {url: "${env.BASE}"}, outcomes: {a: , b: , c: }}}' > thirds.yaml
  $ echo '{"service": "s", "outcome": "a"}' > one.jsonl; wsc learn thirds.yaml one.jsonl
  learned from 1 call
  $ wsc model thirds.yaml --json | jq -c '.services.s | [.experience, (.outcomes[] * 600 | round)]'
  [2,400,100,100]

Every command plans with it, by context and with the learned bill.

  $ for country in NO SE; do wsc solve shop.yaml -i total=100 -i country=$country --json | jq -c '[.first, (.expected_cost * 100 | round / 100)]'; done
  ["cheap",4.2]
  ["model",17.39]
  $ wsc solve shop.yaml -i total=100 --learn off --json | jq '.expected_cost | round'
  12

A bad row is named, and nothing is learned from the file.

  $ cat > bad.jsonl <<'END'
  > {"service": "cheap", "outcome": "hit"}
  > {"service": "chaep", "outcome": "hit"}
  > {"service": "cheap", "outcome": "hot"}
  > {"service": "cheap"}
  > {"service": "cheap", "outcome": "hit", "latency": -1}
  > {"service": "cheap", "outcome": "hit", "at": "yesterday"}
  > END
  $ wsc learn shop.yaml bad.jsonl
  bad.jsonl:2: error: the scenario has no service 'chaep'
        = did you mean 'cheap'?
  bad.jsonl:3: error: service 'cheap' has no outcome 'hot'
        = did you mean 'hit'?
  bad.jsonl:4: error: the call has no outcome
  bad.jsonl:5: error: latency '-1' is not a duration
        = write seconds, such as 0.25, or a unit, such as 250ms
  bad.jsonl:6: error: at 'yesterday' is not a time
        = write 2024-05-17T09:30:00Z, or seconds since 1970
  wsc: note: nothing was learned
  [2]
  $ wsc model shop.yaml --json | jq .services.cheap.calls
  21
  $ wsc learn shop.yaml
  wsc: error: give either a file of calls, or --run and --truth
  [2]

Calls with a time are taken in its order, so a change among them shows, but not to the counter.

  $ wsc model shop.yaml --reset
  forgot what was learned about shop
  $ { echo service,outcome,at; seq 300 -1 1 | awk '{ print "model," ($1 > 270 ? "miss" : "hit") "," 1700000000 + $1 }'; } | wsc learn shop.yaml -
  learned from 300 calls
  $ for learner in adaptive counter; do wsc model shop.yaml --learn $learner --json | jq '.services.model.outcomes.hit * 100 | round'; done
  2
  90

Odds by cases need the variables of the cases, hidden ones too.

  $ printf 'service,outcome,tiger\nlisten,hear_left,right\nlisten,hear_left,\n' | wsc learn scenarios/tiger.yaml -
  learned from 2 calls
  -: warning: the odds of 'listen' cannot be learned from rows that lack a variable of the cases
        = add a column with its value before the call
  $ wsc model scenarios/tiger.yaml --json | jq -c '.services.listen.figures[] | select(.outcome == "hear_left") | [.when, .experience]'
  ["tiger == left",10]
  ["else",11]

Keyed on a visible variable, a provider's odds are learned apart for the hard cases that reach it.

  $ cat > hard.yaml <<'END'
  > variables: {found: [no, yes], missed: [no, yes]}
  > goal: found
  > give_up: 50
  > defaults:
  >   request: {url: "${env.BASE}"}
  >   outcomes: {hit: {match: body.hit, set: {found: yes}}, miss: {set: {missed: yes}}}
  > services: {first: {cost: 1}, second: {cost: 2, learn_by: [missed]}}
  > END
  $ { echo service,outcome,missed; yes second,hit,no | head -n 92; yes second,miss,yes | head -n 92; } | wsc learn hard.yaml -
  learned from 184 calls
  $ wsc model hard.yaml | grep 'missed.* hit'
    [missed=no] hit              97.9%    92.6% to 99.42%        50%  +47.9% !
    [missed=yes] hit              2.1%    0.58% to 7.4%          50%  -47.9% !
  $ wsc solve hard.yaml --json | jq -r .first
  second

In a world that is as stated, the stated plan has no regret, and nothing is written.

  $ cd examples
  $ wsc simulate manufacturer.yaml --runs 2000 --learn off --seed 1
  runs            2000
  mean cost       49.06, give or take 1.6
  predicted cost  47.2969
  goal reached    99.7%
  calls           8004, of which 0 exploring
  regret          0 in all
  $ ls | grep -c 'wsc.db'
  0
  [1]

A seed repeats all of it.

  $ for i in 1 2; do wsc simulate manufacturer.yaml --world worlds/shortage.yaml -n 3000 --seed 7 --curves - | md5sum; done | uniq | wc -l
  1

The regret of a fixed plan is exact. From run 10 on, asking a first costs 2 + 0.95 * 12, and b alone 12.

  $ cat > two.yaml <<'END'
  > variables: {found: [no, yes]}
  > goal: found
  > give_up: 20
  > defaults:
  >   request: {url: "${env.BASE}"}
  >   outcomes: {hit: {p: 0.8, match: body.hit, set: {found: yes}}, miss: }
  > services: {a: {cost: 2}, b: {cost: 8}}
  > END
  $ echo 'changes: [{at: 10, services: {a: {outcomes: {hit: {p: 0.05}}}}}]' > world.yaml
  $ wsc simulate two.yaml --world world.yaml -n 12 --learn off --curves - | cut -d, -f1,3,6- | sed 2,9d
  run,predicted_cost,regret,total_regret,kl,"kl.a","kl.b"
  8,4.4,0,0,0,0,0
  9,4.4,0,0,0,0,0
  10,4.4,1.4,1.4,1.93553,1.93553,0
  11,4.4,1.4,2.8,1.93553,1.93553,0

SARSA's is summed move by move, so it is none where it keeps to the best plan.

  $ for epsilon in 0 0.6; do wsc simulate two.yaml --learn sarsa --alpha 0 --epsilon $epsilon --seed 1 --json | jq '.regret / .runs * 10 | round / 10'; done
  0
  1.5

A fixed order is played beside the plan.

  $ wsc simulate two.yaml --order b,a -n 100 --learn off --seed 1 --json | jq -c '[.order.regret / .runs, .saving > 0] | .[0] |= (. * 100 | round / 100)'
  [4.8,true]
  $ wsc simulate manufacturer.yaml --order check_inventory,check_preferred --learn off --seed 1 | tail -n 2
  fixed order     mean cost 293.7, goal reached 73.6%
  the plan saves  244.41 a run (83.2%)
  $ wsc simulate two.yaml --order a,c
  wsc: error: the scenario has no service 'c'
        = choose from: a, b
  [2]

A recorded table shows what a plan really costs when services fail together.

  $ printf 'a,b\nhit,hit\nhit,hit\nhit,hit\nhit,hit\nmiss,miss\n' > table.csv
  $ wsc simulate two.yaml --replay table.csv --learn off
  runs            5
  mean cost       7.6, give or take 5.6
  predicted cost  4.4
  goal reached    80%
  calls           6, of which 0 exploring
  $ printf 'b\nhit\n' | wsc simulate two.yaml --replay - > /dev/null
  wsc: warning: the table has no outcome for 1 of the calls, so those were drawn from the world
  $ wsc simulate two.yaml --replay table.csv --runs 6
  wsc: error: --runs is more than the 5 rows of the table
  [2]
  $ printf 'a,b\nhit,mis\n' | wsc simulate two.yaml --replay -
  -:2: error: service 'b' has no outcome 'mis'
        = did you mean 'miss'?
  [2]

A store that is named keeps what was learned, SARSA's table too.

  $ echo 'services: {a: {outcomes: {hit: {p: 0.01}}}}' > world.yaml
  $ wsc simulate two.yaml --world world.yaml --learn sarsa --epsilon 0.3 --alpha 0.02 -n 4000 --seed 1 --store kept.db > /dev/null
  $ wsc export two.yaml --format json --learn sarsa --store kept.db | jq -r '.nodes[.start].service'
  b
  $ wsc export two.yaml --format json --learn sarsa | jq -r '.nodes[.start].service'
  a

Latency that is drawn from a normal distribution is learned, and enters the plan.

  $ echo 'cost_per_second: 1' >> two.yaml
  $ echo 'services: {a: {latency: 30s, latency_spread: 5s}}' > world.yaml
  $ wsc simulate two.yaml --world world.yaml --seed 1 --store slow.db > /dev/null
  $ wsc solve two.yaml --store slow.db --json | jq -r .first
  b

Runs are wound down as real ones are.

  $ wsc simulate ../scenarios/slow-cycle.yaml -n 3 --max-calls 5 --seed 1 | grep calls
  wsc: warning: 3 of the runs reached the limit on calls, as real ones would
        = raise it with --max-calls
  calls           45, of which 0 exploring

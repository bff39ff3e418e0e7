#!/bin/bash
# The mock plays any scenario with no set-up, at the odds of the scenario or of a world.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
need jq

# play SCENARIO RUNS [OPTION...]: the results, in the order of the rows, go to the file out.
play() {
  seq "$2" | sed 's/.*/{"id": "&"}/' >rows
  wscrun "$1" --batch rows --learn off --seed 1 -q "${@:3}" >unsorted || (($? == 1))
  sort unsorted >out
}
share() { jq -s "map(select($1)) | length / $2" out; }

# Nothing here would work, or end soon, if it were real.
cat >job.yaml <<'END'
variables: {job: [none, started, done], paid: [no, yes]}
goal: paid
give_up: 1000
services:
  start:
    when: job == none
    cost: 1
    rate: 1/h
    latency: 1h
    request:
      method: REPORT
      url: https://${env.HOST}/jobs
      form: {key: "${env.KEY}"}
      headers: {Origin: "https://wsc.invalid"}
      tls: {ca: absent.pem}
      auth: {oauth2: {token_url: "${env.TOKEN_URL}", client_id: a, client_secret: "${env.SECRET}"}}
    match: status == 202
    set: {job: started}
    save: {link: 'headers["Location"]'}
  poll:
    when: job == started
    cost: 1
    calls: unlimited
    delay: 1h
    request: {url: "${saved.link}"}
    outcomes:
      ready: {p: 50%, match: body.state == "ready", set: {job: done}, save: {bill: body.bill}}
      waiting:
  pay:
    when: job == done
    availability: 70%
    backoff: 1h
    request: {url: "${env.BANK}/pay/${saved.bill.id}", json: {total: "${saved.bill.net * 1.25}"}}
    set: {paid: yes}
END
# A proxy is not asked, or this one would refuse everything.
http_proxy=unusable://127.0.0.1 play job.yaml 1000 --mock -j 32
expect_near "$(share '.status == "goal"' 1000)" 0.7 0.07
expect "$(share '.status == "in_doubt"' 1)" 0
expect_near "$(jq -s 'map(.cost) | add / length' out)" 3 0.05

# A seed gives the same runs, however many go at once.
mv out first
play job.yaml 1000 --mock -j 1
cmp first out

cat >world.yaml <<'END'
services: {pay: {availability: 1}}
changes: [{at: 30, services: {pay: {availability: 0}}}]
END
play job.yaml 40 --mock=world.yaml
expect "$(jq -s 'map(select(.status == "goal").id | tonumber) | [length, max]' -c out)" '[30,30]'

# Hidden state stays the same within a run, so the tiger is mostly where it was heard.
cat >tiger.yaml <<'END'
variables: {door: [shut, open]}
hidden: {tiger: {left: 0.5, right: 0.5}}
goal: door == open
give_up: 1000
services:
  listen:
    cost: 1
    calls: 2
    request: {url: "${env.BASE}/listen"}
    outcomes:
      left: {p: {tiger == left: 0.9, else: 0.1}, match: body.side == "left"}
      right:
  open:
    request: {url: "${env.BASE}/open"}
    outcomes:
      eaten: {cost: 100, match: body.tiger, set: {door: open}}
      safe: {set: {door: open}}
    providers:
      open_left: {outcomes: {eaten: {p: {tiger == left: 1, else: 0}}}}
      open_right: {outcomes: {eaten: {p: {tiger == right: 1, else: 0}}}}
END
play tiger.yaml 2000 --mock
expect_near "$(share '.steps[-1].outcome == "eaten"' 2000)" 0.1 0.25

# The file's own example is played, and where no reply can be derived the trace asks for one.
cat >odd.yaml <<'END'
variables: {done: [no, yes]}
goal: done
give_up: 9
services:
  ask:
    request: {url: "${env.BASE}/"}
    match: body.n * body.n == 49
    set: {done: yes}
    save: {n: body.n}
END
expect_status 1 wscrun odd.yaml --mock
expect_in err "the mock has no reply that gives 'ok'"
echo '    example: {body: {n: -7}}' >>odd.yaml
expect "$(wscrun odd.yaml --mock -q | jq .output.n)" -7

wsc check finds nothing in scenarios that are right.

  $ for file in examples/{manufacturer,geocoding,payment}.yaml scenarios/{compensation,free-loop,horizon}.yaml
  > do wsc check --strict "$file"; done
  examples/manufacturer.yaml: ok
  examples/geocoding.yaml: ok
  examples/payment.yaml: ok
  scenarios/compensation.yaml: ok
  scenarios/free-loop.yaml: ok
  scenarios/horizon.yaml: ok

  $ head='variables: {parts: [no, yes], done: [no, yes], n: 0..3}
  > give_up: 100'
  $ get='request: {url: "${env.BASE}/"}'
  $ check() { printf '%s\n' "$head" "$@" >s.yaml; wsc check s.yaml 2>&1 | grep -v '^ *[0-9]* |'; return "${PIPESTATUS[0]}"; }

A goal out of reach: nothing sets it, its parts exclude each other, or calls or the horizon run out.

  $ check 'goal: done' 'services:' '  ship: {when: parts, set: {done: yes}}'
  s.yaml:3:7: error: the goal is unreachable
        = no service that can be called sets done to yes
  s.yaml:5:16: error: ship can never be called
        = no service that can be called sets parts to yes
  [2]
  $ check 'goal: parts and done' 'services:' '  a: {set: {parts: yes, done: no}}' '  b: {set: {parts: no, done: yes}}'
  s.yaml:3:7: error: the goal is unreachable
        = the condition holds in no state that a run can get to
  [2]
  $ check 'goal: n == 3' 'services:' '  a: {calls: 2, set: {n: n + 1}}'
  s.yaml:3:7: error: the goal is unreachable
        = that would take more calls than are allowed; `calls` is 1 by default
  [2]
  $ check 'goal: n == 3' 'horizon: 2' 'services:' '  a: {calls: unlimited, set: {n: n + 1}}'
  s.yaml:3:7: error: the goal is unreachable
        = no run gets there within horizon: 2
  [2]
  $ check 'goal: n == 3' 'horizon: 3' 'services:' '  a: {calls: 3, set: {n: n + 1}}'
  s.yaml: ok
  $ check 'goal: not done' 'services:' '  a: {set: {done: yes}}'
  s.yaml:3:7: error: the goal holds from the start, so services can never be called
        = a variable starts at its first value: [no, yes]
  [2]

The other commands still plan.

  $ printf '%s\n' "$head" 'goal: done' 'services: {a: {set: {parts: yes}}}' >s.yaml
  $ wsc solve s.yaml --json | grep -o '"expected_cost": *[0-9]*'
  "expected_cost":100

A service that is allowed only after the goal.

  $ check 'goal: done' 'services:' '  a: {set: {done: yes}}' '  notify: {when: done}'
  s.yaml:6:18: error: notify can never be called
        = the condition holds in no state that a run can get to before its goal
  [2]

Conditions on inputs may go either way, whatever the default.

  $ check 'inputs: {express: {default: false}, size: {default: 0}}' 'goal: done' 'services:' \
  >   '  a: {set: {n: input.size, parts: yes}}' '  b: {when: input.express and n == 3, set: {done: yes}}' \
  >   '  c: {when: parts, set: {done: yes}}'
  s.yaml: ok

A saved value that may not be there yet, with the run that shows it.

  $ buy="  buy: {$get, outcomes: {hit: {match: body.ok, set: {parts: yes}, save: {lot: body.lot}}, miss: }}"
  $ check 'goal: done' 'services:' "$buy" '  ship: {request: {url: "http://h/${saved.lot}"}, set: {done: yes}}'
  s.yaml:6:37: error: ship can be called before saved.lot exists (at the start)
        = let its `when` require a value that the saving outcome sets, or add a fallback with ??
  [2]
  $ ship='  ship: {when: parts, request: {url: "http://h/${saved.lot}"}, set: {done: yes}}'
  $ check 'goal: done' 'services:' "$buy" "$ship"
  s.yaml: ok
  $ check 'goal: done' 'services:' "$buy" "$ship" '  borrow: {set: {parts: yes}}'
  s.yaml:6:50: error: ship can be called before saved.lot exists (after borrow: ok)
        = let its `when` require a value that the saving outcome sets, or add a fallback with ??
  [2]
  $ check 'goal: done' 'services:' "$buy" '  ship: {request: {url: "http://h/${saved.lot ?? 0}"}, set: {done: yes}}'
  s.yaml: ok

Examples are held against their outcomes.

  $ outcomes() { check 'goal: done' 'services:' '  a:' "    ${request:-$get}" '    outcomes:' "${@/#/      }"; }
  $ outcomes 'hit: {match: body.n > 1, set: {done: yes}, example: {body: {n: 2}}}' 'miss: {example: {body: {n: 3}}}'
  s.yaml:9:23: error: this example does not match its outcome 'miss'
        = the outcome 'hit' takes it
  [2]
  $ outcomes 'hit: {match: body.n > 1, set: {done: yes}, save: {id: body.id}, example: {body: {n: 2}}}'
  s.yaml:8:80: error: this example does not match its outcome 'hit'
        = it lacks the value to save as id
  [2]
  $ outcomes 'hit: {match: body.n > 1, set: {done: yes}, example: {status: 404, body: {n: 2}}}'
  s.yaml:8:59: error: this example does not match its outcome 'hit'
        = a reply outside 2xx needs a match that reads status
  [2]
  $ outcomes 'hit: {match: body.n * body.n == 1369 + body.m * body.m and body.m > 1000, set: {done: yes}}'
  s.yaml:8:7: note: --mock finds no reply of a that gives 'hit'
        = if there is one, show it: example: {status: 200, body: ...}
  s.yaml: ok

Outcomes that take the wrong replies.

  $ outcomes 'miss:' 'hit: {match: body.ok, set: {done: yes}}' 'gone: {match: status == 410}'
  s.yaml:9:7: warning: no reply of a is 'hit', since 'miss' takes it first
        = an outcome without a match takes any 2xx reply: give it a match, or list it last
  s.yaml: ok
  $ outcomes 'hit: {match: status == "ok", set: {done: yes}}' 'miss:'
  s.yaml:8:20: warning: status is the HTTP status, a number, and never 'ok'
        = for a field of the reply, type body.status
  s.yaml: ok
  $ request='request: {url: "${env.BASE}/", json: {}}' outcomes 'paid: {match: status == 200, set: {done: yes}}' 'declined: {match: status != 200}'
  s.yaml:9:25: warning: this takes a 504 for 'declined', though a may then have been carried out
        = name the statuses that mean it, so that others leave the call in doubt
  s.yaml: ok
  $ check 'goal: done' 'services:' '  a: {set: {done: yes}, save: {id: body.id}}'
  s.yaml:5:36: warning: a has no request, so there is no reply to save id from
  s.yaml: ok

Requests, the id and the output. A secret's line is not shown.

  $ check 'goal: done' 'services:' '  a:' '    set: {done: yes}' '    request:' '      url: http://h/' \
  >   '      headers: {content-type: text/xml}' '      body: <run>${run.id}</run>'
  s.yaml:10:13: warning: values go into body unescaped, so one may break it or change its meaning
        = give it as xml
  s.yaml: ok
  $ check 'id: job' 'goal: done' 'services:' '  a:' '    set: {done: yes}' '    latency: 1m' '    request:' \
  >   '      url: http://example.org/{{input.sku}}' '      auth: {bearer: hunter2}' '      tls: {ca: ca.pem}' \
  >   'output: {key: "${env.KEY}", lot: "${saved.lot}"}'
  s.yaml: warning: line 11 holds a secret, for all who read the file to see
        = type ${env.NAME}, whose value is hidden wherever it turns up
  s.yaml:3:5: warning: every run has this id, so later runs only repeat the first one's result
        = build it from an input: ${input.NAME}
  s.yaml:6:3: warning: the latency of a is not below its timeout
  s.yaml:10:12: warning: this is no template, and stays as it is typed
        = a template is written ${input.NAME}
  s.yaml:10:12: warning: credentials go to this URL unencrypted
        = type https://
  s.yaml:12:17: warning: there is no file ./ca.pem
  s.yaml:13:18: warning: this is a secret, which no result shows
  s.yaml:13:37: warning: no outcome saves 'lot', so this is always null
  s.yaml: ok
  $ wsc check s.yaml 2>&1 | grep -c hunter2
  0
  [1]
  $ wsc check s.yaml --strict 2>/dev/null
  [2]
  $ check 'inputs: {link: }' 'goal: done' 'services:' '  a: {set: {done: yes}, request: {url: "${input.link}"}}'
  s.yaml:6:43: error: an input cannot open a URL, since it could send the request anywhere
        = open it with https:// or with ${env.NAME}
  [2]
  $ check 'goal: done' 'services:' '  a: {set: {done: yes}, request: {soap: {wsdl: none.wsdl, operation: Get}}}' | sed 's|open .*/|open |'
  s.yaml:5:41: error: cannot open none.wsdl: No such file or directory

Plans that nobody wants.

  $ check 'goal: done' 'services:' '  a: {cost: 101, set: {done: yes}}'
  s.yaml:2:10: warning: the plan gives up at once, since no call is expected to cost less
        = give_up is the whole price of ending without the goal, in the same unit as the costs
  s.yaml: ok
  $ wsc check scenarios/slow-cycle.yaml
  scenarios/slow-cycle.yaml:15:3: warning: about 95% of runs will reach 1000 calls, where wscrun winds a run down
     15 |   reset: {when: phase == reset, cost: 0.5, set: {phase: draw}}
        |   ^
        = limit `calls`, set a horizon, or raise wscrun's --max-calls
  scenarios/slow-cycle.yaml: ok

Without an input that the plan needs, the figures that do not read it are still judged.

  $ priced=('inputs: {total: {type: number}}' 'goal: done' 'services:' '  a: {cost: input.total - 10, set: {done: yes}}')
  $ check "${priced[@]}"
  s.yaml:3:10: note: the plan depends on this input, so it was not checked
        = add -i total=VALUE
  s.yaml: ok
  $ wsc check s.yaml -i total=20
  s.yaml: ok
  $ wsc check s.yaml -i total=5 2>&1 | head -1
  s.yaml:6:13: error: cost comes to -5
  $ check "${priced[@]}" "  b: {$get, outcomes: {x: {p: 0.7, match: body.x}, y: {p: 0.6}}}"
  s.yaml:3:10: note: the plan depends on this input, so it was not checked
        = add -i total=VALUE
  s.yaml:7:50: error: the chances of the outcomes of 'b' sum to 1.3
        = make them sum to 1, or leave one p out so that it takes the rest
  [2]

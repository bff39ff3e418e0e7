A scenario that cannot be loaded: each message has its place, shows the line and says what to type.

  $ head='variables: {done: [no, yes], n: 0..3}
  > goal: done
  > give_up: 100'
  $ top() { printf '%s\n' "$@" >s.yaml; wsc check s.yaml; }
  $ service() { top "$head" 'services:' "  a: $1"; }
  $ request() { service "{set: {done: yes}, request: $1}"; }

Several at a time.

  $ top "$head" 'horizn: 3' 'services:' '  a: {cost: -1, timeout: 5, when: dnoe, set: {done: yse}}'

What is missing, and what is no scenario.

  $ top '# nothing yet'
  $ top 'name: x'
  $ top '- a'
  $ top 'openapi: 3.0.0'
  $ wsc check missing.yaml

YAML's traps.

  $ request '{url: ${env.BASE}/a}'
  $ request '{url: {{base}}}'
  $ service '{request: {url: "http://h/"}, match: body.items[0].id == 1}'
  $ service '{when: count(done, n > 1) >= 1}'
  $ service '{cost: 0,5}'
  $ service '{cost:5}'
  $ service '{when: !done }'
  $ service '*base'
  $ service '&a {<<: *a}'
  $ service '{<<: 5}'
  $ service '{description: "\0"}'
  $ service '{description: "C:\data"}'
  $ service '{description: "open}'
  $ top "$head" 'services:' '  a: {cost: 1' '  b: {cost: 2}'
  $ top "$head" 'services:' '  a:' '    match: "x" == body.a'
  $ top "$head" 'services:' '  a:' '    description: note: read this'
  $ top "$head" 'services:' '  a:' '    cost: 1' '   calls: 2'
  $ top "$head" 'services:' $'\ta: {}'
  $ top "$head" 'services:' $'\u00a0\u00a0a: {}'
  $ top "$head" 'services:' '  a:' '    request:' '      url: “http://h/”'
  $ top "$head" '<<<<<<< HEAD' 'services:'
  $ top "$head" $'name: caf\xe9' 'services:' 2>&1 | grep -v '|'
  $ top "$head" 'services: {}' '---' 'name: other'

A duplicate names both lines, also where a provider takes a service's name.

  $ top "$head" 'services:' '  a: {}' '  b: {}' '  a: {}'
  $ top "$head" 'services:' '  a: {}' '  b: {providers: {a: {}}}'
  $ request '{url: "http://h/", headers: {Accept: a, accept: b}}'

Declarations.

  $ top 'inputs: {sku: string, n: {type: int}, m: {type: integer, default: 1.5}}' "$head" 'services:'
  $ top 'variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}' 'goal: true' 'give_up: 1' 'services:'
  $ top "$head" 'hidden: {done: {a: 1}, q: [good, bad]}' 'services:'
  $ top "$head" 'inputs: {key: {secret: true}}' 'id: ${input.key}' 'services:'

Names in expressions.

  $ service '{when: done == maybe or n or body.ok or input.x}'
  $ top "$head" 'hidden: {q: {good: 1}}' 'inputs: {country: }' 'services:' '  a: {when: q == good and input.country == NO}'
  $ service '{cost: 2 * n}'
  $ service '{request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}'
  $ request '{url: "http://h/${saved.lot}"}'

Services and outcomes.

  $ service '{url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}'
  $ service '{outcomes: {hit: {p: 30}, miss: {probability: 0.7}}}'
  $ service '{set: {done: yes}, outcomes: {hit: }}'
  $ service '{set: {done: {yes: 0.5, no: 0.5}, m: 1, n: high}, cost_spread: 1}'
  $ service '{request: {url: "http://h/"}, outcomes: [{hit: }, {miss: }]}'
  $ service '{request: {url: "http://h/"}, outcomes: [{a: {set: {n: 1}}, b: }, {c: {set: {n: 2}}, d: }]}'
  $ service '{request: {url: "http://h/", method: POST}, outcomes: {error: {p: 0.1}, in_doubt: }}'

Requests.

  $ request 'http://h/'
  $ request '{method: GET}'
  $ request '{url: "example.org/a", json: {}, form: {}, idempotency_key: true}'
  $ request '{url: "http://h/", body: {a: 1}, headers: {a b: "x\ny"}, auth: secret}'
  $ request '{url: "http://h/", auth: {oauth2: {client_id: a, client_secret: b}}, tls: {verify: no}}'

Figures that do not add up.

  $ service '{request: {url: "http://h/"}, outcomes: {x: {p: 0.7, match: body.x, set: {done: yes}}, y: {p: 0.6}}}'
  $ service '{cost: {n == 0: 1}, calls: 2, set: {done: yes, n: 1}}'

A scenario that cannot be loaded: each message has its place, shows the line and says what to type.

  $ head='variables: {done: [no, yes], n: 0..3}
  > goal: done
  > give_up: 100'
  $ top() { printf '%s\n' "$@" >s.yaml; wsc check s.yaml; }
  $ service() { top "$head" 'services:' "  a: $1"; }
  $ request() { service "{set: {done: yes}, request: $1}"; }

Several at a time.

  $ top "$head" 'horizn: 3' 'services:' '  a: {cost: -1, timeout: 5, when: dnoe, set: {done: yse}}'
  s.yaml:4:1: error: unknown key 'horizn' in a scenario
      4 | horizn: 3
        | ^
        = did you mean 'horizon'?
  s.yaml:6:13: error: a cost cannot be negative
      6 |   a: {cost: -1, timeout: 5, when: dnoe, set: {done: yse}}
        |             ^
        = state a reward as the cost of missing it, in give_up or on the other outcomes
  s.yaml:6:26: error: expected a duration, not '5'
      6 |   a: {cost: -1, timeout: 5, when: dnoe, set: {done: yse}}
        |                          ^
        = type a number and its unit: 250ms, 2s, 5m or 1h
  s.yaml:6:35: error: unknown name 'dnoe'
      6 |   a: {cost: -1, timeout: 5, when: dnoe, set: {done: yse}}
        |                                   ^
        = did you mean 'done'?
  s.yaml:6:53: error: 'yse' is not a value of done
      6 |   a: {cost: -1, timeout: 5, when: dnoe, set: {done: yse}}
        |                                                     ^
        = did you mean 'yes'?
  [2]

What is missing, and what is no scenario.

  $ top '# nothing yet'
  s.yaml:1:1: error: the file is empty
      1 | # nothing yet
        | ^
        = a scenario needs variables, goal, give_up and services: see wsc-scenario(5)
  [2]
  $ top 'name: x'
  s.yaml:1:1: error: the scenario has no 'goal'
      1 | name: x
        | ^
        = say when a run is done, as in goal: shipped
  s.yaml:1:1: error: the scenario has no 'give_up'
      1 | name: x
        | ^
        = say what it costs to end without the goal, as in give_up: 100
  s.yaml:1:1: error: the scenario has no 'services'
      1 | name: x
        | ^
        = list what can be called, under services:
  [2]
  $ top '- a'
  s.yaml:1:1: error: expected a scenario (a mapping), not a list
      1 | - a
        | ^
        = type name: value for each, without a dash
  [2]
  $ top 'openapi: 3.0.0'
  s.yaml:1:1: error: this is an OpenAPI document, not a scenario
      1 | openapi: 3.0.0
        | ^
        = wsc import makes a scenario of it
  [2]
  $ wsc check missing.yaml
  missing.yaml: error: cannot open the file: No such file or directory
  [2]

YAML's traps.

  $ request '{url: ${env.BASE}/a}'
  s.yaml:5:41: error: within { } or [ ], a value that holds ${ needs quotes
      5 |   a: {set: {done: yes}, request: {url: ${env.BASE}/a}}
        |                                         ^
        = type "${...}", with the whole value inside the quotes
  [2]
  $ request '{url: {{base}}}'
  s.yaml:5:41: error: YAML reads {{...}} as a mapping in a mapping
      5 |   a: {set: {done: yes}, request: {url: {{base}}}}
        |                                         ^
        = a template is written "${input.name}"
  [2]
  $ service '{request: {url: "http://h/"}, match: body.items[0].id == 1}'
  s.yaml:5:53: error: within { } or [ ], a value that holds a bracket needs quotes
      5 |   a: {request: {url: "http://h/"}, match: body.items[0].id == 1}
        |                                                     ^
        = put the whole value in quotes: 'body.items[0].id'
  [2]
  $ service '{request: {url: "http://h/"}, match: 404}'
  s.yaml:5:43: error: expected a condition on the reply, not '404'
      5 |   a: {request: {url: "http://h/"}, match: 404}
        |                                           ^
        = type status == 404
  [2]
  $ service '{when: count(done, n > 1) >= 1}'
  s.yaml:5:23: error: the expression ends where ',' or ')' is due
      5 |   a: {when: count(done, n > 1) >= 1}
        |                       ^
  s.yaml:5:25: error: unknown key 'n > 1) >= 1' in a service
      5 |   a: {when: count(done, n > 1) >= 1}
        |                         ^
        = within { }, a comma ends a value: put the whole value in quotes, and write decimals with a point
  [2]
  $ service '{cost: 0,5}'
  s.yaml:5:15: error: unknown key '5' in a service
      5 |   a: {cost: 0,5}
        |               ^
        = within { }, a comma ends a value: put the whole value in quotes, and write decimals with a point
  [2]
  $ service '{outcomes: {miss:}}'
  s.yaml:5:22: error: within { } or [ ], a colon needs a space after it
      5 |   a: {outcomes: {miss:}}
        |                      ^
        = type the space, also before a comma or a closing bracket
  [2]
  $ top "$head" 'services:' '  a:' '    request:' '      url: {{base}}/a'
  s.yaml:7:13: error: YAML reads {{...}} as a mapping in a mapping
      7 |       url: {{base}}/a
        |             ^
        = a template is written "${input.name}"
  [2]
  $ top "$head" 'name x' 'services:'
  s.yaml:4:1: error: this line has no ': ' after its key
      4 | name x
        | ^
        = type key: value, with a space after the colon
  [2]
  $ service '{cost:5}'
  s.yaml:5:7: error: unknown key 'cost:5' in a service
      5 |   a: {cost:5}
        |       ^
        = type a space after the colon
  [2]
  $ service '{when: !done }'
  s.yaml:5:13: error: '!done' is a YAML tag, which means nothing here
      5 |   a: {when: !done }
        |             ^
        = type not to negate a condition, ${env.NAME} to read the environment, or put the value in quotes
  [2]
  $ service '*base'
  s.yaml:5:6: error: no anchor &base ends before this alias
      5 |   a: *base
        |      ^
        = define it above, or put text that starts with * in quotes
  [2]
  $ service '&a {<<: *a}'
  s.yaml:5:14: error: no anchor &a ends before this alias
      5 |   a: &a {<<: *a}
        |              ^
        = define it above, or put text that starts with * in quotes
  [2]
  $ service '{<<: 5}'
  s.yaml:5:7: error: << merges only mappings
      5 |   a: {<<: 5}
        |       ^
        = type <<: *name, where &name marks a mapping
  [2]
  $ service '{description: "\0"}'
  s.yaml:5:20: error: text cannot hold the character \0
      5 |   a: {description: "\0"}
        |                    ^
  [2]
  $ service '{description: "C:\data"}'
  s.yaml:5:23: error: within double quotes, a backslash starts an escape
      5 |   a: {description: "C:\data"}
        |                       ^
        = use single quotes, or double the backslash
  [2]
  $ service '{description: "open}'
  s.yaml:5:20: error: this quote is never closed
      5 |   a: {description: "open}
        |                    ^
  [2]
  $ top "$head" 'services:' '  a: {cost: 1' '  b: {cost: 2}'
  s.yaml:5:6: error: this bracket is not closed, or a comma is missing by line 6
      5 |   a: {cost: 1
        |      ^
        = close it, and put values that hold brackets or ${ in quotes
  [2]
  $ top "$head" 'services:' '  a:' '    match: "x" == body.a'
  s.yaml:6:16: error: a value that starts with a quote must end with it
      6 |     match: "x" == body.a
        |                ^
        = put the whole value in the other kind of quotes: '"a" == b'
  [2]
  $ top "$head" 'services:' '  a:' '    description: note: read this'
  s.yaml:6:22: error: a value that holds ': ' needs quotes
      6 |     description: note: read this
        |                      ^
        = put the whole value in quotes, or start a new line for each key
  [2]
  $ top "$head" 'services:' '  a:' '    cost: 1' '   calls: 2'
  s.yaml:7:4: error: this line is not indented like the keys before it
      7 |    calls: 2
        |    ^
        = line it up with the keys that it belongs with
  [2]
  $ top "$head" 'services:' $'\ta: {}'
  s.yaml:5:1: error: YAML is indented with spaces, not tabs
      5 |  a: {}
        | ^
        = replace each tab with spaces
  [2]
  $ top "$head" 'services:' $'\u00a0\u00a0a: {}'
  s.yaml:5:1: error: unknown key '  a' in a scenario
      5 |   a: {}
        | ^
        = it holds a non-breaking space: type plain ones
  [2]
  $ top "$head" 'services:' '  a:' '    request:' '      url: “http://h/”'
  s.yaml:7:12: error: YAML does not take curly quotes as quotes
      7 |       url: “http://h/”
        |            ^
        = type straight quotes, around the curly ones if those are meant
  [2]
  $ top $'name:\u00a0x' "$head"
  s.yaml:1:6: error: this is a non-breaking space
      1 | name: x
        |      ^
        = type a plain one
  [2]
  $ top "$head" '<<<<<<< HEAD' 'services:'
  s.yaml:4:1: error: this is a marker of a merge conflict
      4 | <<<<<<< HEAD
        | ^
        = resolve the conflict
  [2]
  $ top "$head" $'name: caf\xe9' 'services:' 2>&1 | grep -v '|'
  s.yaml:4:11: error: the file is not UTF-8 text
        = save it with the encoding UTF-8
  $ top "$head" 'services: {}' '---' 'name: other'
  s.yaml:5:1: error: a second YAML document starts here
      5 | ---
        | ^
        = delete the ---, or give each document a file of its own
  [2]

A duplicate names both lines, also where a provider takes a service's name.

  $ top "$head" 'services:' '  a: {}' '  b: {}' '  a: {}'
  s.yaml:7:3: error: duplicate key 'a', on line 5 and line 7
      7 |   a: {}
        |   ^
        = rename or delete one of them
  [2]
  $ top "$head" 'services:' '  a: {}' '  b: {providers: {a: {}}}'
  s.yaml:6:19: error: two services are named 'a', on line 5 and line 6
      6 |   b: {providers: {a: {}}}
        |                   ^
        = each provider becomes a service, so it needs a name of its own
  [2]
  $ request '{url: "http://h/", headers: {Accept: a, accept: b}}'
  s.yaml:5:74: error: duplicate header 'accept', on line 5 and line 5
      5 |   a: {set: {done: yes}, request: {url: "http://h/", headers: {Accept: a, accept: b}}}
        |                                                                          ^
  [2]

Declarations.

  $ top 'inputs: {sku: string, n: {type: int}, m: {type: integer, default: 1.5}}' "$head" 'services:'
  s.yaml:1:15: error: expected an input (a mapping), not 'string'
      1 | inputs: {sku: string, n: {type: int}, m: {type: integer, default: 1.5}}
        |               ^
        = type sku: {type: string}
  s.yaml:1:33: error: expected one of string, integer, number, boolean, json, not 'int'
      1 | inputs: {sku: string, n: {type: int}, m: {type: integer, default: 1.5}}
        |                                 ^
  s.yaml:1:67: error: input 'm' must be an integer, not "1.5"
      1 | inputs: {sku: string, n: {type: int}, m: {type: integer, default: 1.5}}
        |                                                                   ^
        = to allow decimals, declare it with type: number
  [2]
  $ top 'variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}' 'goal: true' 'give_up: 1' 'services:'
  s.yaml:1:13: error: 'a-b' cannot name a variable
      1 | variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}
        |             ^
        = use letters, digits and _, and start with a letter
  s.yaml:1:23: error: 'not' is a word of the language, and cannot name a variable
      1 | variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}
        |                       ^
  s.yaml:1:40: error: c has the value 'x' twice
      1 | variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}
        |                                        ^
  s.yaml:1:47: error: a range runs from low to high
      1 | variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}
        |                                               ^
  s.yaml:1:56: error: a range is written without brackets
      1 | variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}
        |                                                        ^
        = type e: 0..5
  s.yaml:1:67: error: f needs a list of values or a range
      1 | variables: {a-b: [x], not: [x], c: [x, x], d: 3..1, e: [0..5], f: no}
        |                                                                   ^
        = type [no, yes] or 0..5; the first value is the initial one
  [2]
  $ top "$head" 'hidden: {done: {a: 1}, q: [good, bad]}' 'services:'
  s.yaml:2:7: error: 'done' is hidden, so a run cannot read it
      2 | goal: done
        |       ^
        = only the cases of an amount read hidden variables
  s.yaml:4:10: error: done is both visible, on line 1, and hidden
      4 | hidden: {done: {a: 1}, q: [good, bad]}
        |          ^
  s.yaml:4:27: error: q needs a chance for each of its values
      4 | hidden: {done: {a: 1}, q: [good, bad]}
        |                           ^
        = type q: {good: 70%, bad: 30%}
  [2]
  $ top "$head" 'inputs: {key: {secret: true}}' 'id: ${input.key}' 'services:'
  s.yaml:5:7: error: this is stored, so it cannot read the secret 'key'
      5 | id: ${input.key}
        |       ^
  [2]

Names in expressions.

  $ service '{when: done == maybe or n or body.ok or input.x}'
  s.yaml:5:21: error: 'maybe' is not a value of done
      5 |   a: {when: done == maybe or n or body.ok or input.x}
        |                     ^
        = choose from: no, yes
  s.yaml:5:30: error: n has no value yes or true, so it is no condition by itself
      5 |   a: {when: done == maybe or n or body.ok or input.x}
        |                              ^
        = compare it: n > 0
  s.yaml:5:35: error: 'body' cannot be read here
      5 |   a: {when: done == maybe or n or body.ok or input.x}
        |                                   ^
        = goal and when read visible variables and input.*; to act on a reply, let an outcome set a variable
  s.yaml:5:46: error: unknown input 'x'
      5 |   a: {when: done == maybe or n or body.ok or input.x}
        |                                              ^
        = the scenario declares no inputs
  [2]
  $ top "$head" 'hidden: {q: {good: 1}}' 'inputs: {country: }' 'services:' '  a: {when: q == good and input.country == NO}'
  s.yaml:7:13: error: 'q' is hidden, so a run cannot read it
      7 |   a: {when: q == good and input.country == NO}
        |             ^
        = only the cases of an amount read hidden variables
  s.yaml:7:44: error: unknown name 'NO'
      7 |   a: {when: q == good and input.country == NO}
        |                                            ^
        = text needs quotes: "NO"
  [2]
  $ service '{cost: 2 * n}'
  s.yaml:5:17: error: 'n' cannot be read here
      5 |   a: {cost: 2 * n}
        |                 ^
        = an amount reads input.*; to depend on a variable, type a table of cases: {condition: amount, else: amount}
  [2]
  $ service '{request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}'
  s.yaml:5:25: error: unknown name 'BASE'
      5 |   a: {request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}
        |                         ^
        = type env.BASE, input.BASE or saved.BASE
  s.yaml:5:33: error: a path cannot start at 'inputs'
      5 |   a: {request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}
        |                                 ^
        = did you mean 'input'?
  s.yaml:5:45: error: run has only run.id, not run.name
      5 |   a: {request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}
        |                                             ^
  s.yaml:5:80: error: unknown name 'ok'
      5 |   a: {request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}
        |                                                                                ^
        = type body.ok for a field, or "ok" for text
  s.yaml:5:87: error: 'done' cannot be read here
      5 |   a: {request: {url: "${BASE}/${inputs.x}/${run.name}"}, match: body.status == ok and done}
        |                                                                                       ^
        = this reads status, headers, text, body, xpath(), input.* and saved.*
  [2]
  $ request '{url: "http://h/${saved.lot}"}'
  s.yaml:5:52: error: no outcome saves 'lot'
      5 |   a: {set: {done: yes}, request: {url: "http://h/${saved.lot}"}}
        |                                                    ^
        = add save: {lot: body.lot} to the outcome that brings it
  [2]

Services and outcomes.

  $ service '{url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}'
  s.yaml:5:7: error: unknown key 'url' in a service
      5 |   a: {url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}
        |       ^
        = it belongs under a service's request
  s.yaml:5:32: error: expected a whole number from 0 to 1000000000, not 'many'
      5 |   a: {url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}
        |                                ^
        = for no limit, type unlimited
  s.yaml:5:44: error: expected a rate, not '10'
      5 |   a: {url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}
        |                                            ^
        = type calls and a period: 10/s, 600/m, 1000/h or 5/10s
  s.yaml:5:57: error: expected one of none, idempotent, unsafe, not 'safe'
      5 |   a: {url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}
        |                                                         ^
  s.yaml:5:72: error: expected true or false, not '0'
      5 |   a: {url: "http://h/", calls: many, rate: 10, effects: safe, explore: 0}
        |                                                                        ^
  [2]
  $ service '{outcomes: {hit: {p: 30}, miss: {probability: 0.7}}}'
  s.yaml:5:3: error: a has no request, so it is a local decision with a single outcome
      5 |   a: {outcomes: {hit: {p: 30}, miss: {probability: 0.7}}}
        |   ^
        = add request: {url: "${env.BASE}/path"}; planning and --mock work without that variable
  s.yaml:5:27: error: a chance lies between 0 and 1, unlike 30
      5 |   a: {outcomes: {hit: {p: 30}, miss: {probability: 0.7}}}
        |                           ^
        = for a percentage, type 30%
  s.yaml:5:39: error: unknown key 'probability' in an outcome
      5 |   a: {outcomes: {hit: {p: 30}, miss: {probability: 0.7}}}
        |                                       ^
        = an outcome's chance is called p
  [2]
  $ service '{match: body.ok, set: {done: yes}}'
  s.yaml:5:3: error: a has no request, so it is a local decision and gets no reply
      5 |   a: {match: body.ok, set: {done: yes}}
        |   ^
        = add request: {url: "${env.BASE}/path"}; planning and --mock work without that variable
  [2]
  $ service '{set: {done: yes}, outcomes: {hit: }}'
  s.yaml:5:7: error: 'set' cannot stand beside outcomes
      5 |   a: {set: {done: yes}, outcomes: {hit: }}
        |       ^
        = move it into the outcome that it belongs to
  [2]
  $ service '{set: {done: {yes: 0.5, no: 0.5}, m: 1, n: high}, cost_spread: 1}'
  s.yaml:5:19: error: only a hidden variable can be set by chance
      5 |   a: {set: {done: {yes: 0.5, no: 0.5}, m: 1, n: high}, cost_spread: 1}
        |                   ^
        = give each value of done an outcome of its own
  s.yaml:5:40: error: unknown variable 'm'
      5 |   a: {set: {done: {yes: 0.5, no: 0.5}, m: 1, n: high}, cost_spread: 1}
        |                                        ^
        = choose from: done, n
  s.yaml:5:49: error: unknown name 'high'
      5 |   a: {set: {done: {yes: 0.5, no: 0.5}, m: 1, n: high}, cost_spread: 1}
        |                                                 ^
        = choose from: done, n
  s.yaml:5:69: error: cost_spread and latency_spread belong in a world file
      5 |   a: {set: {done: {yes: 0.5, no: 0.5}, m: 1, n: high}, cost_spread: 1}
        |                                                                     ^
  [2]
  $ service '{request: {url: "http://h/"}, outcomes: [{hit: {set: {done: yes}}}, {miss: }]}'
  s.yaml:5:48: warning: a list declares independent groups, so all these outcomes happen at once
      5 |   a: {request: {url: "http://h/"}, outcomes: [{hit: {set: {done: yes}}}, {miss: }]}
        |                                                ^
        = for alternatives, leave the dashes out
  s.yaml: ok
  $ service '{request: {url: "http://h/"}, outcomes: [{a: {set: {n: 1}}, b: }, {c: {set: {n: 2}}, d: }]}'
  s.yaml:5:83: error: another group sets n too, on line 5
      5 |   a: {request: {url: "http://h/"}, outcomes: [{a: {set: {n: 1}}, b: }, {c: {set: {n: 2}}, d: }]}
        |                                                                                   ^
        = one reply gives an outcome of each group: give each group its own variable
  [2]
  $ service '{request: {url: "http://h/", method: POST}, outcomes: {error: {p: 0.1}, in_doubt: }}'
  s.yaml:5:69: error: unknown key 'p' in the built-in outcome error
      5 |   a: {request: {url: "http://h/", method: POST}, outcomes: {error: {p: 0.1}, in_doubt: }}
        |                                                                     ^
        = p belongs to a declared outcome; the chance of an error is 1 - availability
  s.yaml:5:78: error: in_doubt must set a value that stands for the doubt, and not a variable's first
      5 |   a: {request: {url: "http://h/", method: POST}, outcomes: {error: {p: 0.1}, in_doubt: }}
        |                                                                              ^
        = type set: {charge: unsure}, say, and add a service whose when requires that; or leave in_doubt out, and it ends the run
  [2]

Requests.

  $ request 'http://h/'
  s.yaml:5:34: error: expected a request (a mapping), not 'http://h/'
      5 |   a: {set: {done: yes}, request: http://h/}
        |                                  ^
        = type request: {url: "..."}
  [2]
  $ request '{method: GET}'
  s.yaml:5:34: error: a request needs 'url'
      5 |   a: {set: {done: yes}, request: {method: GET}}
        |                                  ^
  [2]
  $ request '{url: "example.org/a", json: {}, form: {}, idempotency_key: true}'
  s.yaml:5:40: error: expected a URL that starts with http:// or https://, not 'example.org/a'
      5 |   a: {set: {done: yes}, request: {url: "example.org/a", json: {}, form: {}, idempotency_key: true}}
        |                                        ^
        = type the whole URL, or start it with ${env.NAME}
  s.yaml:5:73: error: a request has only one of json, form, xml and body
      5 |   a: {set: {done: yes}, request: {url: "example.org/a", json: {}, form: {}, idempotency_key: true}}
        |                                                                         ^
  s.yaml:5:94: error: expected the name of the header that carries the key, not 'true'
      5 |   a: {set: {done: yes}, request: {url: "example.org/a", json: {}, form: {}, idempotency_key: true}}
        |                                                                                              ^
        = type Idempotency-Key, say; each call gets its own value
  [2]
  $ request '{url: "http://h/", body: {a: 1}, headers: {a b: "x\ny"}, auth: secret}'
  s.yaml:5:59: error: expected text, not a mapping
      5 |   a: {set: {done: yes}, request: {url: "http://h/", body: {a: 1}, headers: {a b: "x\ny"}, auth: secret}}
        |                                                           ^
        = body is sent as it is typed; to send JSON, call it json
  s.yaml:5:77: error: expected a header's name, such as X-Api-Key, not 'a b'
      5 |   a: {set: {done: yes}, request: {url: "http://h/", body: {a: 1}, headers: {a b: "x\ny"}, auth: secret}}
        |                                                                             ^
  s.yaml:5:82: error: a header cannot hold a line break
      5 |   a: {set: {done: yes}, request: {url: "http://h/", body: {a: 1}, headers: {a b: "x\ny"}, auth: secret}}
        |                                                                                  ^
        = keep it on one line, or start a folded block with >-
  s.yaml:5:97: error: expected auth (a mapping), not 'secret'
      5 |   a: {set: {done: yes}, request: {url: "http://h/", body: {a: 1}, headers: {a b: "x\ny"}, auth: secret}}
        |                                                                                                 ^
        = type {bearer: TOKEN}, {basic: {user: USER, password: PASSWORD}} or {oauth2: {token_url: URL, client_id: ID, client_secret: SECRET}}
  [2]
  $ request '{url: "http://h/", auth: {oauth2: {client_id: a, client_secret: b}}, tls: {verify: no}}'
  s.yaml:5:68: error: oauth2 needs 'token_url'
      5 | ... a: {set: {done: yes}, request: {url: "http://h/", auth: {oauth2: {client_id: a, client_secret: b}}, tls: {verify: no}}}
        |                                                                      ^
  s.yaml:5:109: error: unknown key 'verify' in tls
      5 | ... a: {set: {done: yes}, request: {url: "http://h/", auth: {oauth2: {client_id: a, client_secret: b}}, tls: {verify: no}}}
        |                                                                                                               ^
        = choose from: ca, cert, key, key_password
  [2]

Figures that do not add up.

  $ service '{request: {url: "http://h/"}, outcomes: {x: {p: 0.7, match: body.x, set: {done: yes}}, y: {p: 0.6}}}'
  s.yaml:5:47: error: the chances of the outcomes of 'a' sum to 1.3
      5 |   a: {request: {url: "http://h/"}, outcomes: {x: {p: 0.7, match: body.x, set: {done: yes}}, y: {p: 0.6}}}
        |                                               ^
        = make them sum to 1, or leave one p out so that it takes the rest
  [2]
  $ service '{cost: {n == 0: 1}, calls: 2, set: {done: yes, n: 1}}'
  s.yaml:5:13: error: no case of cost holds where n == 1
      5 |   a: {cost: {n == 0: 1}, calls: 2, set: {done: yes, n: 1}}
        |             ^
        = add a last case, else: AMOUNT
  [2]

#!/bin/bash
# Faults that users have met in other tools that call services, each with what is right.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"

two_providers() {
  scenario <<END
  find:
    outcomes: {hit: {$1 set: {done: yes}}}
    providers:
      a: {cost: 1, request: {url: "\${env.API}/a", query: {q: "\${input.q}"}}}
      b: {cost: 2, request: {url: "\${env.API}/b", query: {q: "\${input.q}"}}}
inputs: {q: {default: fine}}
END
}
learned() { wsc model s.yaml --json | jq -r "$1"; }
rows() { for ((i = 0; i < $1; i++)); do echo "{\"id\": \"$2$i\", \"q\": \"$2\"}"; done; }

# Falling back comes to an end.
two_providers ''
rescript API <<<'/* 500'
ends gave_up 'error error' 6

# An error inside a 200 is no success, and is not learned as one.
two_providers 'save: {id: body.id},'
printf '%s\n' '/a 200 {"error": "overloaded"}' '/b 200 {"id": 7}' | rescript API
expect_status 0 wscrun s.yaml --learn counter
expect "$(jq -c '[.steps[].outcome, .output.id]' out)" '["error","hit",7]'
expect_in err 'no value to save as id'
expect "$(learned '.services.a.availability < 1 and .services.b.availability == 1')" true
rm s.wsc.db*

# Providers that were all down are used again once they recover, also by a new process.
two_providers ''
rescript API <<<'/* 503'
rows 20 down | expect_status 1 wscrun s.yaml --batch - -j 1
rescript API <<<'/* 200'
rows 5 up | expect_status 0 wscrun s.yaml --batch - -j 1
expect_status 0 wscrun s.yaml
rm s.wsc.db*

# One bad input shuts out no provider.
printf '%s\n' '/* if=q=bad 400' '/* 200' | rescript API
{ rows 20 bad && rows 3 good; } | expect_status 1 wscrun s.yaml --batch - -j 1
expect "$(jq -rs '.[20:] | map(.steps[].service) | join(" ")' out)" 'a a a'
expect "$(learned '[.services[].availability] | min')" 1
rm s.wsc.db*

# A key that the service echoes is in no output, store or export.
export KEY='k3y/with+zebra chars&9'
scenario <<'END'
  echo:
    request: {url: "${env.API}/${input.path}", query: {key: "${env.KEY}"}, auth: {basic: {user: me, password: "${env.KEY}"}}}
    set: {done: yes}
    save: {url: body.url, auth: body.auth}
inputs: {path: {default: good}}
END
printf '%s\n' '/good 200 {"url": "{target}", "auth": "{Authorization}"}' '/bad 500 no {target} {Authorization}' | rescript API
wscrun s.yaml &>seen
wscrun s.yaml -i path=bad &>>seen || true
{ wscrun s.yaml --dry-run && wsc export s.yaml --format bpmn -o package; } &>>seen
cat package/* s.wsc.db* >>seen
expect "$(jq -r .query.key API.log | sort -u)" "$KEY"
expect_in seen 'no /bad?key=${env.KEY}'
expect_not_in seen zebra
expect_not_in seen "$(printf 'me:%s' "$KEY" | base64 | cut -c 5-20)"
rm s.wsc.db*

# No credential follows a redirect, or a saved link, to another origin.
serve OTHER <<<'/* 200'
scenario <<'END'
  start:
    when: step == 0
    request: {url: "${env.API}/jobs/new", auth: {bearer: "${env.KEY}"}}
    set: {step: 1}
    save: {link: 'headers["Location"]'}
  follow:
    when: step == 1
    request: {url: "${saved.link}", auth: {bearer: "${env.KEY}"}}
    set: {done: yes}
END
rescript API <<<"/* 302 Location:$OTHER/x"
ends gave_up error 1
for link in "$OTHER/x" "${OTHER#http:}/x" "$API@${OTHER#http://}/x"; do
  rescript API <<<"/* 201 Location:$link"
  ends gave_up 'ok error' 1
done
expect "$(requests OTHER)" 0
for link in '7?a=1' '/jobs/7?a=1' "$API/jobs/7?a=1"; do
  rescript API <<<"/* 201 Location:$link"
  ends goal 'ok ok' 2
  expect "$(logged API .target)" '/jobs/new /jobs/7?a=1'
done

# A POST that is booked and then stalls, or whose reused connection closes, is sent once.
payment() {
  scenario <<END
  quote: {when: step == 0, request: {url: "\${env.API}/quote"}, set: {step: 1}}
  pay:
    when: step == 1
    timeout: $1
    request: {method: POST, url: "\${env.API}/pay", json: {}}
    set: {done: yes}
    providers: {a: {cost: 1}, b: {cost: 2}}
END
}
payment 1s
printf '%s\n' '/quote 200' '/pay stall' | rescript API
ends in_doubt 'ok in_doubt' 2
payment 30s
printf '%s\n' '/pay reused close' '/* 200' | rescript API
ends in_doubt 'ok in_doubt' 2

# Retry-After is waited for, or else backed off from.
scenario <<<'  get: {request: {url: "${env.API}/x"}, set: {done: yes}}'
retry_after() {
  printf '%s\n' "/x times=1 503 Retry-After:$1" '/x 200' | rescript API
  ends goal ok 2
}
retry_after 1
at_least "$(gap 1 2)" 0.95
retry_after 'Sun,~06~Nov~1994~08:49:38~GMT Date:Sun,~06~Nov~1994~08:49:37~GMT'
at_least "$(gap 1 2)" 0.95
for value in 'Sun,~06~Nov~1994~08:49:37~GMT' soon 86400 -5; do retry_after "$value"; done

# A 204 is a success whose body paths are absent, and a 404 can be an answer.
scenario <<'END'
  get:
    request: {url: "${env.API}/x"}
    outcomes:
      full: {match: exists(body.id)}
      gone: {match: status == 404}
      empty: {set: {done: yes}}
END
rescript API <<<'/x 204'
ends goal empty 1
rescript API <<<'/x 404'
ends gave_up gone 1

# Values keep their types and digits, text stays text, and each is escaped once.
scenario <<'END'
  get:
    when: step == 0
    request: {url: "${env.API}/get/${input.odd}", query: {q: "${input.odd}", country: NO, zip: 01234}}
    outcomes:
      yes: {set: {step: 1}, save: {n: body.n, s: body.s, id: body.id, price: body.price}}
  put:
    when: step == 1
    request:
      url: ${env.API}/put/${saved.id}
      json: {n: "${saved.n}", s: "${saved.s}", id: "${saved.id}", price: "${saved.price}", country: NO, zip: 01234}
    set: {done: yes}
inputs: {odd: }
END
rescript API <<<'/* 200 {"n": 7, "s": "a\"b", "id": 9007199254740993, "price": 19.90}'
ends goal 'yes ok' 2 -i 'odd=a b&c/d#e+ø'
expect "$(logged API .path)" '/get/a b&c/d#e+ø /put/9007199254740993'
expect "$(jq -sc '.[0].query' API.log)" '{"q":"a b&c/d#e+ø","country":"NO","zip":"01234"}'
expect "$(jq -sr '.[1].body' API.log)" \
  '{"n":7,"s":"a\"b","id":9007199254740993,"price":19.90,"country":"NO","zip":"01234"}'
expect_in out '"id":9007199254740993'

# Two services of one name, and odds that do not sum to 1, are refused before any call.
: >API.log
scenario <<'END'
  get: {request: {url: "${env.API}/1"}, set: {done: yes}}
  get: {request: {url: "${env.API}/2"}, set: {done: yes}}
END
expect_status 2 wscrun s.yaml --store none
expect_in err 's.yaml:7:'
expect_in err 'line 6'
scenario <<'END'
  lookup:
    request: {url: "${env.API}/x"}
    outcomes: {hit: {p: 0.7, match: body.hit, set: {done: yes}}, miss: {p: 0.6}}
END
expect_status 2 wscrun s.yaml --store none
expect_in err "'lookup'"
expect "$(requests API)" 0

# A tie does not make the plan loop, and a slow cycle is solved to the end.
cp "$WSC_SOURCE"/tests/scenarios/{free-loop,slow-cycle}.yaml .
expect_near "$(wsc solve free-loop.yaml --json | jq .expected_cost)" 10 1e-6
expect "$(wscrun free-loop.yaml --mock 2>/dev/null | jq '.steps | length < 100')" true
expect_near "$(wsc solve slow-cycle.yaml --json | jq .expected_cost)" 9999.5 1e-6

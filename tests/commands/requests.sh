#!/bin/bash
# Requests as the server gets them, and those that are refused before they leave.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"
need xmllint

# request YAML: a scenario of one request, with the input v.
request() {
  scenario <<END
  call: {request: $1, set: {done: yes}}
inputs: {v: {default: x}, none: {default: null}, pin: {default: null, secret: true}}
END
  rescript API <<<'/* 200'
}
got() { expect "$(logged API "$1")" "$2"; }
odd="<a & 'b'> \${env.API} \"c\"+"

request '{url: "${env.API}/", form: {a: "${input.v}", b: [1, 2], c: "${input.none}"}}'
ends goal ok 1 -i 'v=1+1 = ø&'
got '.method, .headers["content-type"], .body' 'POST application/x-www-form-urlencoded a=1%2B1%20%3D%20%C3%B8%26&b=1&b=2'

request '{url: "${env.API}/", xml: "<a b=\"${input.v}\">${input.v}<![CDATA[${input.v}]]></a>"}'
ends goal ok 1 -i "v=$odd]]>"
logged API .body >body.xml
expect "$(xmllint --xpath 'concat(/a/@b, /a)' body.xml)" "$odd]]>$odd]]>$odd]]>"
rescript API <<<'/* 200'
ends goal ok 1 -i $'v=a\n\tb'
logged API .body >body.xml
expect "$(xmllint --xpath 'string(/a/@b)' body.xml)" $'a\n\tb'

request '{method: PATCH, url: "${env.API}/", body: "${input.v}", headers: {content-type: text/csv, X-Empty: "", X-V: "${input.v}"}}'
ends goal ok 1 -i "v=$odd"
got '.method, .headers["content-type"], .headers["x-empty"], .headers["x-v"], .body' "PATCH text/csv  $odd $odd"

for method in HEAD DELETE POST PURGE; do
  request "{method: $method, url: \"\${env.API}/a b/ø?x=1#top\", query: {y: 2}}"
  API=$API/ ends goal ok 1
  got '.method, .target, .headers["content-type"]' "$method /a%20b/%C3%B8?x=1&y=2 null"
done

# Credentials, from the environment or from a file.
request '{url: "${env.API}/", auth: {basic: {username: "${input.v}", password: "${env.KEY}"}}}'
KEY='p:w' ends goal ok 1
got .headers.authorization "Basic $(printf x:p:w | base64)"
request '{url: "${env.API}/", auth: {basic: {user: me, password: "${env.KEY}"}}}'
rescript API <<<'/ 401 not {Authorization}'
KEY=pw ends gave_up error 1
expect_in err 'not Basic ${auth.basic1}'
request '{url: "${env.API}/", auth: {bearer: "${env.KEY}"}, headers: {X-Zone: "${env.ZONE ?? 1}"}}'
expect_status 2 wscrun s.yaml --store none
expect_in err 'KEY is not set'
expect_not_in err 'ZONE is'
printf '\xef\xbb\xbfsesame-1\r\n' >key
KEY_FILE=key ends goal ok 1
got '.headers.authorization, .headers["x-zone"]' 'Bearer sesame-1 1'
KEY_FILE=missing expect_status 2 wscrun s.yaml --store none
expect_in err 'KEY_FILE names this file'
KEY=k API=${API#http://} expect_status 2 wscrun s.yaml --store none
expect_in err '${env.API} must start with http:// or https://'

request '{url: "${env.API}/", auth: {bearer: inherited}, headers: {authorization: own}}'
expect_status 0 wscrun s.yaml --dry-run
expect "$(grep -i authorization out)" 'authorization: own'

scenario <<'END'
  call: {request: {url: "${env.API}/"}, set: {done: yes}}
  off: {calls: 0, request: {url: "${env.UNSET}/"}, set: {done: yes}}
END
rescript API <<<'/ 200'
ends goal ok 1

# An optional input that is saved is not the reply's to give.
scenario <<'END'
  call: {request: {method: POST, url: "${env.API}/"}, save: {note: input.note}, set: {done: yes}}
inputs: {note: {default: null}}
END
rescript API <<<'/ 200'
ends goal ok 1

# Even a short secret is not in the trace.
request '{url: "${env.API}/", query: {pin: "${input.pin}"}}'
ends goal ok 1 -i pin=qz
got .query.pin qz
expect_not_in err qz
rescript API <<<'/ 402 wrong code in {target}'
ends gave_up error 1 -i pin=739
expect_in err 'wrong code in /?pin=${input.pin}'

# No data moves a request up its path, to another host or into another header.
refused() {
  request "$1"
  wscrun s.yaml --store none -i "v=$2" >out 2>err && fail "sent with $2"
  expect_in err "$3"
  expect "$(requests API)" 0
}
refused '{url: "${env.API}/a/${input.v}/b"}' .. 'path segment'
refused '{url: "${env.API}/a/.${input.v}"}' . 'path segment'
refused '{url: "${env.API}${input.v}"}' 0 "host's name"
refused '{url: "${input.v}/a"}' "$API" 'URL'
refused '{url: "${env.API}/", headers: {X-V: "${input.v}"}}' $'a\r\nX-Admin: 1' 'line break'
refused '{url: "${env.API}/", xml: "<a>${input.v}</a>"}' $'\x01' 'control character'
refused '{url: "${env.API}/${input.none}"}' x 'has no value'
request '{url: "${env.API}${input.v}"}'
API=$API/a/ ends goal ok 1
got .target /a/x
expect_in err 'GET ${env.API}x'
expect_status 0 wscrun s.yaml --mock
request '{url: "${env.API}/a/${input.v}.json"}'
ends goal ok 1 -i v=..
got .target /a/...json

# The calls of a run are spans of one trace.
scenario <<'END'
  first: {when: step == 0, request: {url: "${env.API}/"}, set: {step: 1}}
  second: {when: step == 1, request: {url: "${env.API}/"}, set: {done: yes}}
END
rescript API <<<'/* 200'
ends goal 'ok ok' 2
jq -r .headers.traceparent API.log | grep -E '^00-[0-9a-f]{32}-[0-9a-f]{16}-01$' >spans
expect "$(cut -d - -f 2 spans | uniq | wc -l) $(cut -d - -f 3 spans | uniq | wc -l)" '1 2'

# A reply is unpacked, and limited by its unpacked size.
scenario <<<'  get: {request: {url: "${env.API}/"}, set: {done: yes}, save: {n: body.n}}'
echo '{"n": 5}' | gzip >small.gz
head -c 17000000 /dev/zero | gzip -1 >large.gz
rescript API <<<'/ 200 Content-Encoding:gzip @small.gz'
ends goal ok 1
expect "$(jq .output.n out)" 5
rescript API <<<'/ 200 Content-Encoding:gzip @large.gz'
ends gave_up error 1
expect_in err 'limit of 16 MiB'

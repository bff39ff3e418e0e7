#!/bin/bash
# What wscrun's servers let in, and how they bound their connections.
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"
need curl

# shellcheck disable=SC2016 # ${...} is for wsc
scenario <<<'  get: {request: {url: "${env.API}/"}, set: {done: yes}, timeout: 2m}'
rescript API <<<'/ 200'

# start FILES: a server that may open so many files, at the URL in url.
start() {
  : >serving
  (ulimit -n "$1" && exec wscrun s.yaml --store none --serve 127.0.0.1:0 -q) 2>>serving &
  server=$!
  eventually grep -q http:// serving
  url=$(grep -o 'http://[0-9.:]*' serving)
}
stop() {
  kill "$server"
  wait "$server"
}
post() { curl -s -o /dev/null -w '%{http_code}' --json "${body-{\}}" "$@" "$url/runs"; }

expect_status 2 wscrun s.yaml --store none --serve 0.0.0.0:0
expect_in err WSC_TOKEN
expect_status 2 wscrun s.yaml --store none --serve 8080
expect_in err HOST:PORT

start 1024
expect "$(post -H 'Origin: http://page.invalid')" 403
expect "$(post -H 'Sec-Fetch-Site: cross-site')" 403
expect "$(post -H 'Host: 127.0.0.1.page.invalid')" 403
for type in 'text/plain' 'TEXT/plain ; charset=json' multipart/form-data; do
  expect "$(post -H "Content-Type: $type")" 415
done
form='Content-Type: application/x-www-form-urlencoded'
expect "$(body='' post -H "$form") $(body=a=1 post -H "$form") $(body='' post -H Content-Type:)" '415 415 415'
expect "$(post -H "$form" -H 'Origin: null')" 403
expect "$(requests API)" 0
expect "$(post -H "$form") $(post -H Content-Type:)" '200 200'
for host in localhost:1 '[::1]:1' 127.0.0.2; do expect "$(post -H "Host: $host")" 200; done
stop

WSC_TOKEN=open-sesame start 1024
expect "$(post) $(post --oauth2-bearer open-sesamE) $(post -u open-sesame:)" '401 401 401'
expect "$(post --oauth2-bearer open-sesame) $(post -u any:open-sesame -H 'Host: wsc.invalid')" '200 200'
expect "$(post --oauth2-bearer open-sesame -H 'Origin: null')" 403
stop

# With few files, clients wait to be accepted, and none is lost. Nor does one that leaves do harm.
start 64
rescript API <<<'/ until=go 200'
post --max-time 0.2 >/dev/null || true
curl -s --no-progress-meter -o /dev/null -w '%{http_code}\n' --parallel --parallel-immediate --parallel-max 100 \
  -H 'Connection: close' --json '{}' "$url/runs#[1-100]" >codes &
clients=$!
eventually has_requests API 6
touch go
wait $clients
expect "$(grep -c '^200$' codes)" 100
stop

#!/bin/bash
# OAuth2 client credentials: one token for all runs, renewed when it ends or is refused.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"

export SECRET='s3cret word'
scenario <<'END'
  pay:
    request:
      url: ${env.API}/pay
      json: {}
      auth: {oauth2: {token_url: "${env.API}/token", client_id: shop, client_secret: "${env.SECRET}", scope: a b}}
    set: {done: yes}
END
grant='200 {"access_token": "token-number-{n}", "expires_in": 3600}'
script() { printf '%s\n' "$@" | rescript API; }
batch() { yes '{}' | head -n "$1" >rows || true; expect_status 0 wscrun s.yaml --store none --batch rows -j "$2"; }

script "/token $grant" '/pay 200'
batch 20 8
expect "$(requests API /token) $(requests API /pay)" '1 20'
expect "$(jq -sr '.[0] | .headers.authorization, .body' API.log | paste -sd ' ')" \
  "Basic $(printf 'shop:s3cret%%20word' | base64) grant_type=client_credentials&scope=a%20b"

script "/token ${grant/3600/0}" '/pay 200'
batch 3 1
expect "$(logged API .path)" '/token /pay /token /pay /token /pay'

# A 401 did nothing, so even a payment is sent again with a new token: once.
script "/token $grant" '/pay times=1 401' '/pay 200'
ends goal ok 4
expect "$(jq -r 'select(.path == "/pay").headers.authorization' API.log | uniq | wc -l)" 2
script "/token $grant" '/pay 401 bad {Authorization}'
ends gave_up error 4
expect_in err 'bad Bearer ${auth.token'
expect_not_in err token-number

# Some servers want the credentials in the body.
script "/token if=client_secret=s3cret%20word $grant" '/token 401' '/pay 200'
ends goal ok 3

# Without a token, nothing is sent and nothing is in doubt.
script '/token 401 {"error": "invalid_client"}'
ends gave_up error 2
expect_in err 'no access token: token_url answered 401 invalid_client'
script '/token times=2 503' "/token $grant" '/pay 200'
ends goal ok 4

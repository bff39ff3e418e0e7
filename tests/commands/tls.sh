#!/bin/bash
# Servers are verified, and a client certificate is shown where one is named.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"
need openssl

# certify NAME SUBJECT_NAME [KEY_OPTION...]: a self-signed NAME.pem and NAME.key.
certify() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2 -subj "/CN=$1" \
    -addext "subjectAltName=$2" -out "$1.pem" -keyout "$1.key" "${@:3}" 2>/dev/null
}
certify server IP:127.0.0.1 -nodes
certify stranger DNS:stranger.invalid -nodes
certify client DNS:client.invalid -passout pass:unlock

# listen CERTIFICATE [OPTION...]: exports the server's URL as TLS.
listen() {
  : >listening
  openssl s_server -www -accept 127.0.0.1:0 -cert "$1.pem" -key "$1.key" "${@:2}" &>listening &
  on_exit kill $!
  eventually grep -q '^ACCEPT' listening
  TLS=https://$(sed -n 's/^ACCEPT //p' listening)
  export TLS
}
with() { scenario <<<"  get: {request: {url: \"\${env.TLS}/\", tls: {$1}}, set: {done: yes}}"; }

listen server
with ''
ends gave_up error 0
expect_in err certificate
SSL_CERT_FILE=server.pem ends goal ok 0
with 'ca: server.pem'
mkdir elsewhere
(cd elsewhere && expect_status 0 wscrun ../s.yaml --store none)
with 'ca: absent.pem'
expect_status 2 wscrun s.yaml --store none
expect_in err 'cannot open this file'

listen stranger
with 'ca: stranger.pem'
ends gave_up error 0

listen server -Verify 1 -verify_return_error -CAfile client.pem
with 'ca: server.pem'
ends gave_up error 0
with 'ca: server.pem, cert: client.pem, key: client.key, key_password: "${env.PASS}"'
PASS=unlock ends goal ok 0
PASS=wrong ends gave_up error 0

# Sourced after lib.sh by tests that need a gateway.
# shellcheck shell=bash
need curl xmllint

# start_gateway SCENARIO ADDRESS [OPTION]...: sets gateway to its URL. It writes gateway.err.
start_gateway() {
  : >gateway.err
  wscrun "$1" --gateway "$2" "${@:3}" 2>>gateway.err &
  gateway_pid=$!
  eventually grep -q -e ' at http://' -e 'error:' gateway.err
  gateway=$(sed -n 's/.* at \(http:.*\)/\1/p' gateway.err)
  [[ -n $gateway ]] || fail "no gateway: $(<gateway.err)"
}

stop_gateway() {
  kill "$gateway_pid"
  wait "$gateway_pid" || fail "the gateway failed: $(<gateway.err)"
}

crash_gateway() {
  kill -9 "$gateway_pid"
  wait "$gateway_pid" 2>/dev/null || true
}

# soap URL ACTION BODY [CURL_OPTION]...: prints the reply.
soap() {
  curl -sS -m 100 -H 'Content-Type: text/xml; charset=utf-8' -H "SOAPAction: \"$2\"" "${@:4}" "$1" \
    --data-binary "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body>$3</s:Body></s:Envelope>"
}

# field FILE NAME: the text of the first element of that name.
field() { xmllint --xpath "normalize-space(//*[local-name()='$2'])" "$1"; }

# Sourced after lib.sh by tests that run exports on a real engine. That is Virtuoso, unless
# WSC_WSBPEL_DEPLOY names a program that deploys a WS-BPEL package and prints the process's URL.
# shellcheck shell=bash
[[ ${WSC_ENGINES:-} == 1 ]] || skip "WSC_ENGINES is not 1"

# Rarely, and never on demand, a process on Virtuoso gives no reply. So a test that ends in curl's
# time-out is run once more on a new engine. A process that always hangs, or a wrong reply, fails.
if [[ -z ${WSC_ENGINE_ATTEMPT:-} ]]; then
  for attempt in 1 2; do
    status=0
    WSC_ENGINE_ATTEMPT=$attempt bash "$WSC_SOURCE/tests/commands/${0##*/}" || status=$?
    ((status == 28)) || break
  done
  exit "$status"
fi

# shellcheck source=tests/support/gateway.sh
source "$WSC_SOURCE/tests/support/gateway.sh"
# shellcheck source=tests/support/virtuoso.sh
source "$WSC_SOURCE/tests/support/virtuoso.sh"

if [[ -n ${WSC_WSBPEL_DEPLOY:-} ]]; then
  engine_format=wsbpel engine_deploy=$WSC_WSBPEL_DEPLOY
else
  engine_format=bpel4ws engine_deploy=deploy_on_virtuoso
  start_virtuoso
fi

# deploy SCENARIO [OPTION]...: exports into package/, for the gateway if there is one.
deploy() {
  scenario=$1
  rm -rf package
  expect_status 0 wsc export "$@" --format $engine_format -o package --store none \
    ${gateway:+--gateway "$gateway"}
  process=$("$engine_deploy" package)
  namespace=$(xmllint --xpath 'string(/*/@targetNamespace)' package/process.wsdl)
}

# run_process [NAME=VALUE]...: leaves the reply in result.xml.
run_process() {
  local input inputs=
  for input; do
    inputs+="<${input%%=*}><![CDATA[${input#*=}]]></${input%%=*}>"
  done
  soap "$process" run "<run xmlns='$namespace'>$inputs</run>" >result.xml || {
    local status=$?
    echo "no reply for $scenario at line ${BASH_LINENO[*]}" >&2
    tail gateway.err "$virtuoso_dir/out" >&2 || true
    return "$status"
  }
}

result() { field result.xml "$1"; }

# run_alone [NAME=VALUE]...: the same run by wscrun, into result.json.
run_alone() {
  wscrun "$scenario" --store none --learn off "${@/#/--input=}" >result.json 2>err || true
  [[ -s result.json ]] || fail "wscrun has no result: $(<err)"
}

# expect_same_result STATUS: of the process and of wscrun.
expect_same_result() {
  [[ $(result status) == "$1" ]] || fail "the process did not end in $1: $(<result.xml)"
  expect "$(jq -r .status result.json)" "$1"
  expect "$(result steps)" "$(jq -r '[.steps[] | "\(.service):\(.outcome)"] | join(" ")' result.json)"
  local key
  for key in $(jq -r '.output | keys[]' result.json); do
    expect "$(result "$key")" "$(jq -r --arg key "$key" '.output[$key] // ""' result.json)"
  done
}

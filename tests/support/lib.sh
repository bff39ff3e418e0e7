# Sourced by every script that tests or times the commands. It puts the built programs on PATH,
# moves to an empty scratch folder, and on exit ends its background jobs.
# shellcheck shell=bash
set -euo pipefail

WSC_SOURCE=${WSC_SOURCE:-$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")}
WSC_BUILD=$(realpath "${WSC_BUILD:-$WSC_SOURCE/build}")
export WSC_SOURCE WSC_BUILD PATH="$WSC_BUILD:$WSC_BUILD/tests/support:$PATH" LC_ALL=C.UTF-8
unset WSC_STORE http_proxy https_proxy HTTP_PROXY HTTPS_PROXY all_proxy ALL_PROXY

scratch=$(mktemp -d)
cd "$scratch"
exit_actions=()

# on_exit COMMAND...: runs when the script ends, the latest first.
on_exit() { exit_actions=("$(printf '%q ' "$@")" "${exit_actions[@]}"); }

leave() {
  local action
  for action in "${exit_actions[@]}"; do eval "$action" 2>/dev/null || true; done
  # shellcheck disable=SC2046 # one word for each process id
  kill -9 $(jobs -pr) 2>/dev/null || true
  wait 2>/dev/null
  cd / && rm -rf "$scratch"
}
trap leave EXIT
trap 'echo "FAIL: ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR

fail() {
  echo "FAIL: line ${BASH_LINENO[*]}: $*" >&2
  exit 1
}

skip() {
  echo "SKIP: $*"
  exit 77
}

# need PROGRAM...: skips the test without them.
need() {
  local program
  for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# Public schemas, models and data stay outside the project.
need_shared() { [[ -d ${WSC_SHARED:-} ]] || skip "WSC_SHARED names no folder"; }

# expect ACTUAL EXPECTED
expect() { [[ $1 == "$2" ]] || fail "got <$1>, expected <$2>"; }

# expect_near ACTUAL EXPECTED RELATIVE_TOLERANCE
expect_near() {
  awk -v a="$1" -v e="$2" -v t="$3" 'BEGIN { exit !(a ~ /[0-9]/ && (a - e) ^ 2 <= (t * e) ^ 2) }' ||
    fail "got <$1>, expected $2 within $3"
}

# expect_status STATUS COMMAND...: leaves its output in the files out and err.
expect_status() {
  local status=0
  "${@:2}" >out 2>err || status=$?
  [[ $status == "$1" ]] || fail "status $status, expected $1: ${*:2}"$'\n'"$(tail -n 20 err)"
}

# expect_in FILE TEXT, expect_not_in FILE TEXT
expect_in() { grep -qF -- "$2" "$1" || fail "$1 lacks <$2>:"$'\n'"$(head -n 20 "$1")"; }
expect_not_in() { [[ $(grep -acF -- "$2" "$1") == 0 ]] || fail "$1 holds <$2>"; }

# eventually COMMAND...: waits up to a minute for it to succeed.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never came true: $*"
    sleep 0.02
  done
}

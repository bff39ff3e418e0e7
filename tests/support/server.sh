# Sourced after lib.sh by tests that need services. server.c describes scripts and logs.
# shellcheck shell=bash
need jq

# serve NAME <SCRIPT: starts a server, and exports its URL as NAME. Its log is NAME.log.
serve() {
  rescript "$1"
  rm -f "$1.url"
  "$WSC_BUILD/tests/support/server" "$PWD/$1.script" "$PWD/$1.log" "$PWD/$1.url" &
  echo $! >"$1.pid"
  on_exit kill $!
  eventually test -s "$1.url"
  export "$1=$(<"$1.url")"
}

# rescript NAME <SCRIPT: gives a server a new script and an empty log.
rescript() {
  cat >"$1.new"
  mv "$1.new" "$1.script"
  : >"$1.log"
}

# stop_serving NAME: from now on, connections to it are refused.
stop_serving() {
  kill "$(<"$1.pid")"
  wait "$(<"$1.pid")" || true
}

# requests NAME [PATH]: how many requests the server has had.
requests() { jq -s --arg path "${2:-}" 'map(select($path == "" or .path == $path)) | length' "$1.log"; }

# has_requests NAME COUNT [PATH]: whether it has had that many, for `eventually`.
has_requests() { (($(requests "$1" "${3:-}") >= $2)); }

# logged NAME FILTER: what a jq filter makes of each request, on one line.
logged() { jq -rc "$2" "$1.log" | paste -sd ' '; }

# Sourced after lib.sh by the benchmarks of wscrun: nginx as the services, and DBOS as the peer.
# shellcheck shell=bash
PATH=$PATH:/usr/sbin
need nginx awk

# start_nginx: exports its URL as BASE. /no/* answers {"ok": false}, and all else {"ok": true}.
start_nginx() {
  local port attempt
  mkdir nginx
  for attempt in {1..10}; do
    port=$((20000 + RANDOM % 10000))
    cat >nginx/conf <<END
worker_processes 1;
pid pid;
events { worker_connections 1000; }
http {
  access_log off;
  keepalive_requests 100000000;
  default_type application/json;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:$port;
    location / { return 200 '{"ok": true, "id": "\$connection-\$connection_requests"}'; }
    location /no/ { return 200 '{"ok": false}'; }
  }
}
END
    if nginx -p "$PWD/nginx" -c conf -e log 2>/dev/null; then
      on_exit nginx -p "$PWD/nginx" -c conf -e log -s stop
      export BASE=http://127.0.0.1:$port
      return
    fi
  done
  fail "nginx did not start in $attempt attempts: $(tail -n 5 nginx/log)"
}

# order_rows COUNT: JSON lines for three-posts.yaml, without ids.
order_rows() { awk -v n="$1" 'BEGIN { while (i++ < n) printf "{\"order\": \"order-%d\"}\n", i }'; }

# per_second COUNT COMMAND...: how many a second, if the command does that many. Its output is in out.
per_second() {
  local start=$EPOCHREALTIME
  "${@:2}" >out
  awk -v n="$1" -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { printf "%.0f", n / (end - start) }'
}

# ratio A B
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.3g", a / b }'; }

# expect_goals COUNT: so many of the results in out reached the goal.
expect_goals() { expect "$(grep -c '"status":"goal"' out)" "$1"; }

has_dbos() {
  [[ -d ${WSC_NODE_MODULES:-}/@dbos-inc/dbos-sdk ]] && return
  echo "DBOS is left out: WSC_NODE_MODULES names no folder that holds @dbos-inc/dbos-sdk"
  return 1
}

# dbos_per_second AT_ONCE: on the PostgreSQL at DATABASE.
dbos_per_second() {
  NODE_PATH=$WSC_NODE_MODULES node --no-deprecation "$WSC_SOURCE/tests/bench/dbos.cjs" \
    "$DATABASE" "$BASE" "$1" 4 | tail -n 1
}

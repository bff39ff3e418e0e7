# Sourced after lib.sh by tests that need PostgreSQL. It runs in the scratch folder, on loopback.
# shellcheck shell=bash
grep -q 'define HAVE_POSTGRESQL' "$WSC_BUILD/config.h" || skip "built without PostgreSQL"
need pg_config
PATH=$(pg_config --bindir):$PATH
need initdb pg_ctl psql
unset "${!PG@}"

postgres_folder=$PWD/postgres
postgres_password=sesame-4711

# The server refuses to run as root.
as_database_owner() {
  if ((EUID == 0)); then
    setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"
  else
    "$@"
  fi
}

# control_postgres start|stop|restart [OPTION]...
control_postgres() {
  as_database_owner pg_ctl --silent --wait -D "$postgres_folder/data" -l "$postgres_folder/log" "$@"
}

# start_postgres [SETTING]...: exports its URL as DATABASE. Settings are lines of postgresql.conf.
# shellcheck disable=SC2120 # the settings are optional
start_postgres() {
  local port attempt
  mkdir "$postgres_folder"
  echo "$postgres_password" >"$postgres_folder/password"
  if ((EUID == 0)); then
    chmod a+x .
    chown -R nobody "$postgres_folder"
  fi
  as_database_owner initdb -D "$postgres_folder/data" --no-sync --encoding=UTF8 --locale=C \
    --username=wsc --auth=password --pwfile="$postgres_folder/password" >"$postgres_folder.log"
  printf '%s\n' "listen_addresses = '127.0.0.1'" "unix_socket_directories = ''" "$@" \
    >>"$postgres_folder/data/postgresql.conf"
  on_exit control_postgres stop --mode=immediate
  # Ports below the range that the system hands out by itself.
  for attempt in {1..10}; do
    port=$((20000 + RANDOM % 10000))
    echo "port = $port" >>"$postgres_folder/data/postgresql.conf"
    if control_postgres start 2>/dev/null; then
      export DATABASE=postgresql://wsc:$postgres_password@127.0.0.1:$port/postgres
      return
    fi
  done
  fail "PostgreSQL did not start in $attempt attempts: $(tail -n 5 "$postgres_folder/log")"
}

# query SQL: its rows, without decoration.
query() { psql --no-psqlrc --quiet --tuples-only --no-align -v ON_ERROR_STOP=1 "$DATABASE" -c "$1"; }

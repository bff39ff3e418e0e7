#!/bin/bash
# One run of three POSTs in a new process, store included, beside curl making the same calls.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/bench/services.sh
source "$WSC_SOURCE/tests/bench/services.sh"
need hyperfine curl jq /usr/bin/time

start_nginx
run="wscrun $WSC_SOURCE/tests/bench/three-posts.yaml -i order=1 --store"
post="--json {\\\"order\\\":\\\"1\\\"} $BASE"
hyperfine --shell=none --style=none --warmup 10 --runs 200 --export-json times.json \
  -n curl --prepare true "curl $post/reserve --next $post/charge --next $post/ship" \
  -n 'wscrun' --prepare true "$run kept.db" \
  -n 'wscrun, making its store' --prepare 'rm -f new.db new.db-wal new.db-shm' "$run new.db" 2>/dev/null
jq -r '.results[0].median as $curl | .results[] |
  "\(.command): \(.median * 1e4 | round / 10) ms, \(.median / $curl * 100 | round / 100) of curl"' times.json

# shellcheck disable=SC2086 # a command line
/usr/bin/time -f 'wscrun: %M kB at most' $run kept.db --quiet >out
expect_goals 1

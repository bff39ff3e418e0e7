#!/bin/bash
# scale.sh [ROWS]: the memory and the pace of a million rows, and 2,000 runs that wait at once.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
# shellcheck source=tests/bench/services.sh
source "$WSC_SOURCE/tests/bench/services.sh"
# shellcheck source=tests/support/server.sh
source "$WSC_SOURCE/tests/support/server.sh"
need /usr/bin/time

three_posts=$WSC_SOURCE/tests/bench/three-posts.yaml
rows=${1:-1000000}

serve SLOW <<<'/* delay=1000 200 {"id": {n}}'
order_rows 2000 >rows.jsonl
BASE=$SLOW /usr/bin/time -f '2000 runs of three 1 s calls: %e s, %M kB at most' \
  wscrun "$three_posts" --store slow.db --batch rows.jsonl -j 2000 --quiet >out
expect_goals 2000
echo "requests that waited at once: $(jq -s 'map(.active) | max' SLOW.log)"

# Prints the rate of each tenth of the results.
pace() {
  local start=$EPOCHREALTIME tenth
  for tenth in {1..10}; do
    read -r
    echo "tenth $tenth: $(awk -v n=$((rows / 10)) -v start="$start" -v end="$EPOCHREALTIME" \
      'BEGIN { printf "%.0f", n / (end - start) }') runs/s"
    start=$EPOCHREALTIME
  done
}

start_nginx
order_rows "$rows" >rows.jsonl
/usr/bin/time -f "$rows rows: %e s, %M kB at most" \
  wscrun "$three_posts" --store rows.db --batch rows.jsonl -j 64 --quiet |
  tee out | stdbuf -oL sed -n "0~$((rows / 10))p" | pace
expect_goals "$rows"
echo "the store: $(du -m rows.db | cut -f 1) MB"

#!/bin/bash
# planner.sh [families] [replan] [peers]: the planner's speed, for the whole process.
#
# SEEDS       of the scenarios (default: 101 102 103)
# PRISM       the path of PRISM's bin/prism
# MDPSOLVER   the path of mdpsolver.cpp, compiled with MDPSolver
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need python3 jq /usr/bin/time

bench=$WSC_SOURCE/tests/bench
read -ra seeds <<<"${SEEDS:-101 102 103}"
export PYTHONDONTWRITEBYTECODE=1

# measure COMMAND...: leaves its output in out, and sets cpu (seconds) and megabytes.
measure() {
  local TIMEFORMAT="%3U + %3S"
  { time /usr/bin/time -f %M -o memory "$@" >out 2>err; } 2>clock
  cpu=$(printf %.3f "$(jq -n "$(<clock)")")
  megabytes=$(($(tail -n 1 memory) / 1024))
}

# solve GENERATOR SHAPE SEED SIZE...: sets cost and own_cpu too.
solve() {
  python3 "$bench/$1.py" "${@:2}" >s.yaml
  measure wsc solve s.yaml --json
  cost=$(jq .expected_cost out)
  own_cpu=$cpu
  printf '%-32s %8s s %5s MB  cost %-12.7g %s\n' "${*:2}" "$cpu" "$megabytes" "$cost" \
    "$(jq -r 'if .optimal then "optimal" else "proved within \((1 - .lower_bound / .expected_cost) * 1000 | round / 10)%" end' out)"
}

# report_peer NAME COST: after solve and measure.
report_peer() {
  printf '  %-30s %8s s %5s MB  cost %-12.7g %s times as long\n' "$1" "$cpu" "$megabytes" "$2" \
    "$(jq -n "$cpu / $own_cpu * 10 | round / 10")"
  expect_near "$2" "$cost" 1e-5
}

# beside_prism OPTION...
beside_prism() {
  [[ -n ${PRISM:-} ]] || { echo "  PRISM is not set" && return; }
  wsc export s.yaml --format prism -o s.prism
  measure "$PRISM" s.prism -pf 'Rmin=? [F "end"]' -javamaxmem 8g -cuddmaxmem 4g -maxiters 10000000 "$@"
  report_peer "PRISM $*" "$(awk '/^Result:/ { print $2 }' out)"
}

beside_mdpsolver() {
  [[ -n ${MDPSOLVER:-} ]] || { echo "  MDPSOLVER is not set" && return; }
  echo "$1" >suppliers.txt
  sed -n 's/^  check[0-9]*: //p' s.yaml |
    jq -r '[.cost, (.outcomes.yes.p, .outcomes.unknown.p | rtrimstr("%") | tonumber / 100)] | @tsv' >>suppliers.txt
  measure "$MDPSOLVER" <suppliers.txt
  report_peer MDPSolver "$(<out)"
}

families() {
  local row seed
  for row in 'suppliers 14 3' 'suppliers 24 3' 'quorum 26 4' 'fields 22 5' 'quorum 60 4' 'fields 60 8' \
    'waterfall 10000' 'stages 10 1000' 'stages 100 100' 'stages 100 1000'; do
    for seed in "${seeds[@]}"; do
      # shellcheck disable=SC2086 # the sizes
      solve families "${row%% *}" "$seed" ${row#* }
    done
  done
}

replan() {
  local size
  make -s -C "$WSC_BUILD" tests/bench/replan >/dev/null
  echo "manufacturer: planned again in $("$WSC_BUILD/tests/bench/replan" "$WSC_SOURCE/examples/manufacturer.yaml") µs"
  for size in 12 30; do
    python3 "$bench/families.py" waterfall "${seeds[0]}" $size >s.yaml
    echo "waterfall $size: planned again in $("$WSC_BUILD/tests/bench/replan" s.yaml) µs"
  done
}

peers() {
  solve families suppliers "${seeds[0]}" 14 3
  beside_prism -sparse
  beside_mdpsolver 3
  solve shapes ring "${seeds[0]}" 5000
  beside_prism -sparse -epsilon 1e-10 # by default it stops a thousandth short
  solve shapes tangle "${seeds[0]}" 16 48
  beside_prism -sparse
}

(($#)) || set -- families replan peers
for part; do
  case $part in
  families | replan | peers) "$part" ;;
  *) fail "there is no part $part" ;;
  esac
done

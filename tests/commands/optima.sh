#!/bin/bash
# wsc solve meets each optimum without hidden state in scenarios/expected.tsv.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need jq python3

checked=0
while IFS='|' read -r name cost first _; do
  file=$WSC_SOURCE/tests/scenarios/$name
  if [[ $name == families.py* ]]; then
    file=family.yaml
    # shellcheck disable=SC2086 # the family, its seed and its sizes
    python3 "$WSC_SOURCE"/tests/bench/$name >"$file"
  fi
  grep -q '^hidden:' "$file" && continue
  wsc solve "$file" --json --time-limit 600 >out
  expect "$name $(jq .optimal out)" "$name true"
  expect_near "$(jq .expected_cost out)" "$cost" 1e-6
  expect_near "$(jq .lower_bound out)" "$cost" 1e-6
  [[ -z $first ]] || expect "$(jq -r .first out)" "$first"
  checked=$((checked + 1))
done < <(tail -n +2 "$WSC_SOURCE/tests/scenarios/expected.tsv" | tr '\t' '|')
((checked >= 14)) || fail "only $checked optima were checked"

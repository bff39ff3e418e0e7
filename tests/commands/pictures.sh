#!/bin/bash
# SVG and DOT draw the whole plan, the same each time, and keep users' text as text.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need xmllint dot jq

count() { xmllint --xpath "count($2)" "$1"; }
for scenario in "$WSC_SOURCE"/examples/*.yaml "$WSC_SOURCE"/tests/scenarios/{tiger,horizon}.yaml; do
  wsc export "$scenario" --format json >plan.json
  wsc export "$scenario" --format svg -o plan.svg
  wsc export "$scenario" --format svg | cmp - plan.svg
  expect "$(count plan.svg '//*[@class="head"]')" "$(jq '[.nodes[].service // empty] | length' plan.json)"
  wsc export "$scenario" --format dot | dot -Tplain >plain
  expect "$(grep -c ^node plain)" "$(jq '.nodes | length' plan.json)"
  expect "$(grep -c ^edge plain)" "$(jq '[.nodes[] | [.next[]?] | unique[]] | length' plan.json)"
done

name='<b>&amp;"\N</text>'
cat >odd.yaml <<YAML
name: '</title><script>'
variables: {done: [no, yes]}
goal: done
give_up: 9
services:
  '$name': {cost: 1, set: {done: yes}}
YAML
wsc export odd.yaml --format svg -o own.svg
wsc export odd.yaml --format dot | dot -Tsvg -o graphviz.svg
for picture in own.svg graphviz.svg; do
  expect "$(count $picture "//*[local-name()='text'][.='$name']")" 1
  expect "$(count $picture "//*[local-name()='script']")" 0
done

# A plan without a call is still a picture.
sed -i 's/give_up: 9/give_up: 0.5/' odd.yaml
wsc export odd.yaml --format svg -o empty.svg
expect_in empty.svg 'expected cost 0.5, reaches the goal in 0% of runs'

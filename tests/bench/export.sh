#!/bin/bash
# Exports of a plan of over 10,000 nodes: whole commands, so loading and planning are included.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need hyperfine jq

sed 's/0\.\.60/0..136/; s/== 60/== 136/; s/horizon: 70/horizon: 168/; s/give_up: 500/give_up: 1500/' \
  "$WSC_SOURCE/tests/scenarios/long-plan.yaml" >plan.yaml
echo "$(wsc solve plan.yaml --json | jq .nodes) nodes"

commands=(-n 'planning alone' 'wsc solve plan.yaml --json')
for format in bpel4ws wsbpel; do
  for form in table readable; do
    commands+=(-n "$format, $form" "wsc export plan.yaml --format $format --form $form -o package")
  done
done
commands+=(-n bpmn 'wsc export plan.yaml --format bpmn -o package')
hyperfine --shell=none --style=none --runs 5 --export-json times.json "${commands[@]}" 2>/dev/null
jq -r '.results[] |
  "\(.command): \(.median * 1000 | round) ms (\((.user + .system) * 1000 | round) ms of CPU)"' times.json

#!/bin/bash
# The JSON Schemas and the manual agree with the loader, and with what the commands print.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need jq
python=/usr/bin/python3 # the one that Debian's packages are for
"$python" -c 'import jsonschema, yaml' 2>/dev/null || skip 'python3-jsonschema or python3-yaml is missing'

schemas=$WSC_SOURCE/schemas
cp -r --no-preserve=mode "$WSC_SOURCE"/examples/payment.yaml "$WSC_SOURCE"/tests/scenarios/{*.yaml,soap} .

# judge SCHEMA FILE...: prints each file with valid or invalid.
judge() {
  "$python" - "$schemas/$1.schema.json" "${@:2}" <<'END'
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
for name in sys.argv[2:]:
    document = yaml.load(open(name), yaml.CSafeLoader)
    as_json = json.loads(json.dumps(document))
    print(name, "valid" if jsonschema.Draft7Validator(schema).is_valid(as_json) else "invalid")
END
}

judge scenario ./*.yaml soap/*.yaml "$WSC_SOURCE"/examples/*.yaml >verdicts
expect_not_in verdicts invalid

# The schema has just the keys of the scenario that uses them all, and the manual has each.
expect_status 0 wsc check every-key.yaml --strict
for key in $(jq -r '[.. | .properties? | objects | keys[]] | unique[]' "$schemas/scenario.schema.json"); do
  grep -qE "(^|[ {])$key:" every-key.yaml || fail "every-key.yaml lacks $key"
  grep -qw -- "$key" "$WSC_SOURCE/man/wsc-scenario.5" || fail "the manual lacks $key"
done

# The manual's opening scenario and its closing world fit each other.
block() { sed -n "/^\.Sh $1/,/^\.Ed/p" "$WSC_SOURCE/man/wsc-scenario.5" | sed '1,/^\.Bd/d; $d'; }
block DESCRIPTION >restock.yaml
block WORLDS >restock.world
expect_status 0 wsc check restock.yaml --strict
expect_status 0 wsc simulate restock.yaml --world restock.world --runs 10

# Both refuse the same slips.
mkdir bad
slips=('s/^horizon/horizn/' 's/^give_up/x-give_up/' 's/^horizon: 8/horizon: -1/' 's/type: string/type: text/'
  's/0\.\.2/0-2/' 's/  job:/  job-id:/' 's/timeout: 5s/timeout: 5/' 's/effects: none/effects: safe/'
  's|600/m|600|' 's/97%/97/' 's/cost: 4/cost: -4/' 's/again: true/again: maybe/' 's/bearer:/token:/'
  's/status: 200/status: 20/' 's/in_doubt: {/in_doubt: {p: 0, /' 's/calls: 2/calls: 2.5/')
for i in "${!slips[@]}"; do
  sed "${slips[i]}" every-key.yaml >"bad/$i.yaml"
  expect_status 2 wsc model "bad/$i.yaml" --store none
done
judge scenario bad/*.yaml >verdicts
expect_not_in verdicts ' valid'

# Results: runs that ended either way, a row that is refused, and one that waits in the queue.
echo 'services: {pay: {availability: 0}}' >down.world
printf '%s\n' '{"payment_id": "a"}' '{"payment_id": "b", "amount": "much"}' 'not json' >rows
{
  wscrun every-key.yaml --mock --seed 1 -i job=1 || true
  wscrun payment.yaml --mock=down.world --seed 1 -i payment_id=c || true
  wscrun payment.yaml --mock --seed 1 --batch - <rows || true
  head -1 rows | wscrun payment.yaml --submit --batch - --store queue.db >/dev/null
  wsc runs payment.yaml --store queue.db --json
} 2>/dev/null >results
expect "$(jq -rs 'map(.status) | unique | join(" ")' results)" 'gave_up goal invalid queued'
split -l 1 --additional-suffix .json results result-
judge result result-*.json >verdicts
expect_not_in verdicts invalid
jq -c 'del(.steps)' result-aa.json >broken.json
expect "$(judge result broken.json)" 'broken.json invalid'

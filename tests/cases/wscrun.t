Ports and times vary.

  $ steady() { "$@" 2>&1 | sed -E 's/127.0.0.1:[0-9]+/MOCK/; s/ +[0-9.]+ m?s\b/ T/g'; return "${PIPESTATUS[0]}"; }
  $ cd examples

A run shows its calls, then its result. This world leaves nothing to chance.

  $ cat >sure.yaml <<'END'
  > services:
  >   check_inventory: {outcomes: {yes: {p: 0}, no: {p: 1}, unknown: {p: 0}}}
  >   check_preferred: {outcomes: {yes: {p: 1}, no: {p: 0}, unknown: {p: 0}}}
  > END
  $ steady wscrun manufacturer.yaml --mock=sure.yaml --learn counter --id first
  manufacturer: run first, against a mock
    1  check_inventory  no        cost 10     GET http://MOCK/inventory/A-100 -> 200 in T
    2  check_preferred  yes       cost 20     GET http://MOCK/preferred/A-100 -> 200 in T
    3  assemble         ok        cost 5      POST http://MOCK/assemble -> 200 in T
    4  ship             ok        cost 5      POST http://MOCK/ship -> 200 in T
  goal reached after 4 calls in T, at a cost of 40
  {"id":"first","status":"goal","cost":40,"steps":[{"service":"check_inventory","outcome":"no"},{"service":"check_preferred","outcome":"yes"},{"service":"assemble","outcome":"ok"},{"service":"ship","outcome":"ok"}],"state":{"inventory":"no","preferred":"yes","supplier":"unknown","spot":"unknown","assembled":"yes","shipped":"yes"},"output":{}}

Where state is hidden, it shows what the run believes.

  $ echo 'hidden: {tiger: {left: 1, right: 0}}' >left.yaml
  $ sed 's/0\.85/1/; s/0\.15/0/' ../scenarios/tiger.yaml >keen.yaml
  $ steady wscrun keen.yaml --mock=left.yaml --learn off --id doors
  keen: run doors, against a mock
         belief: tiger: left 50%
    1  listen      hear_left   cost 1      GET http://MOCK/listen -> 200 in T
         belief: tiger: left 100%
    2  open_right  ok          cost 0
         belief: tiger: left 100%
  goal reached after 2 calls in T, at a cost of 1
  {"id":"doors","status":"goal","cost":1,"steps":[{"service":"listen","outcome":"hear_left"},{"service":"open_right","outcome":"ok"}],"state":{"opened":"yes"},"output":{}}

A run that goes on too long takes the cheapest way out.

  $ wscrun ../scenarios/slow-cycle.yaml --mock --seed 1 --id slow --max-calls 3 --quiet | jq -c '[.status, (.steps | length) <= 13]'
  wscrun: run slow has made 3 calls, and takes the cheapest way out
  ["gave_up",true]

All that is missing is named at once, and no store is made for it.

  $ wscrun payment.yaml -i amount=lots
  wscrun: error: input 'payment_id' is missing
        = give it as payment_id=VALUE
  wscrun: error: input 'amount' must be a number, not "lots"
  payment.yaml:40:27: error: the environment variable BASE is not set
     40 |         request: {url: "${env.BASE}/local/charges"}
        |                           ^
        = set BASE, or BASE_FILE to a file that holds it; or try the scenario with --mock
  [2]
  $ BASE=https://pay.example.com wscrun payment.yaml -i payment_id=17 --learn counter --dry-run | grep -v traceparent
  wscrun: the run would begin with this request of 'local_acquirer'
  POST ${env.BASE}/local/charges
  Content-Type: application/json
  
  {"reference":"17","amount":80.00,"card":"tok_test"}
  $ find . -name '*.db'

A frozen plan is followed, even where another has become cheaper.

  $ wsc export manufacturer.yaml --format json -o plan.json
  $ sed -i 's/cost: 10$/cost: 500/' manufacturer.yaml
  $ for plan in '' --plan=plan.json; do wscrun manufacturer.yaml --mock --learn counter -q $plan | jq -r '.steps[0].service'; done
  check_preferred
  check_inventory

Options that do not belong together are refused.

  $ wscrun payment.yaml --batch rows.csv --serve :0
  wscrun: error: --serve does not go with --batch
  [2]
  $ wscrun payment.yaml --drain
  wscrun: error: --drain needs --worker
  [2]
  $ wscrun payment.yaml --mock -i payment_id=1 --id ''
  wscrun: error: the run's id is empty
  [2]

A bad row spoils only itself. In CSV, text that looks like a formula stays text.

  $ cat >yes.yaml <<'END'
  > services:
  >   local_acquirer: {availability: 1, outcomes: {approved: {p: 1}, stolen_card: {p: 0}}}
  > END
  $ printf 'Payment ID;Amount;Note\r\n=1+1;12,50;x\r\nb;lots;\r\n"c;d";7;\r\n' >rows.csv
  $ wscrun payment.yaml --mock --batch rows.csv --learn counter --dry-run >request
  wscrun: the run would begin with this request of 'local_acquirer'
  rows.csv:1: warning: the column 'Note' is not used
  rows.csv:3: error: input 'amount' must be a number, not "lots"
  wscrun: 2 valid rows, 1 invalid
  [2]
  $ tail -n 1 request
  {"reference":"=1+1","amount":12.50,"card":"tok_test"}
  $ wscrun payment.yaml --mock=yes.yaml --learn counter --batch rows.csv --csv >results.csv 2>log
  [2]
  $ cat results.csv
  "line","id","status","cost","steps","output.receipt","error"
  2,"'=1+1","goal",0.2,"local_acquirer: approved","mock-receipt",""
  3,"","invalid",0,"","","input 'amount' must be a number, not ""lots"""
  4,"c;d","goal",0.134,"local_acquirer: approved","mock-receipt",""
  $ steady cat log
  rows.csv:1: warning: the column 'Note' is not used
  rows.csv:3: error: input 'amount' must be a number, not "lots"
  3 runs in T: 2 goal, 1 invalid; 2 calls at a cost of 0.334
    service            calls        cost     each  outcomes
    local_acquirer         2       0.334 T  2 approved
  $ printf '{"amount": 1}\n{"payment_id": \n{"id": [1]}\n' | wscrun payment.yaml --mock --batch - -q 2>/dev/null
  {"id":null,"status":"invalid","cost":0,"steps":[],"state":{},"output":{},"error":"input 'payment_id' is missing","line":1}
  {"id":null,"status":"invalid","cost":0,"steps":[],"state":{},"output":{},"error":"the line is not one whole JSON object: unexpected end of data","line":2}
  {"id":null,"status":"invalid","cost":0,"steps":[],"state":{},"output":{},"error":"'id' must be text or a number","line":3}
  [2]
  $ printf 'amount\n5\n' | wscrun payment.yaml --mock --batch -
  -:1: error: the header has no column 'payment_id'
  [2]
  $ wscrun payment.yaml --mock --batch /dev/null
  /dev/null: warning: there are no rows

What rows lack, -i gives.

  $ printf 'amount\n5\n' | wscrun payment.yaml --mock --batch - -q -i payment_id=e | jq -r .id
  e

Runs are queued once, and a worker drives them.

  $ wscrun payment.yaml --store queue.db --submit --batch rows.csv 2>/dev/null
  {"id":"=1+1","status":"queued"}
  {"id":null,"status":"invalid","cost":0,"steps":[],"state":{},"output":{},"error":"input 'amount' must be a number, not \"lots\"","line":3}
  {"id":"c;d","status":"queued"}
  [2]
  $ wscrun payment.yaml --store queue.db --submit -i 'payment_id=c;d' -i amount=7
  {"id":"c;d","status":"known"}
  wscrun: 0 queued, 1 known already, 0 invalid
  $ sed 's/^give_up.*/give_up: 9/' payment.yaml >edited.yaml
  $ wscrun edited.yaml --store queue.db --mock --worker --drain -q
  wscrun: warning: runs that were queued with another version of the scenario are left; submit them again, or start a worker with that version
  $ wscrun payment.yaml --store queue.db --mock=yes.yaml --learn counter --worker --drain -j 1 -q | jq -c '[.id, .status]'
  ["=1+1","goal"]
  ["c;d","goal"]
  $ sed -i 's/{default: tok_test}/{secret: true}/' payment.yaml
  $ wscrun payment.yaml --store queue.db --submit -i payment_id=f -i card_token=tok
  payment.yaml:13:3: error: a secret input is never stored, so it cannot be queued
     13 |   card_token: {secret: true}
        |   ^
        = give workers 'card_token' as an env value, or leave out --submit
  [2]

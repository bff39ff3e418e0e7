A package is a folder, and the same bytes each time.

  $ wsc export examples/payment.yaml --format bpel4ws
  wsc: error: --format bpel4ws writes a folder
        = name it with -o DIR
  [2]
  $ wsc export examples/payment.yaml --format bpel4ws -o one -i amount=120
  wsc: note: the plan is made for amount=120; for another value it may not be the cheapest
  $ wsc export examples/payment.yaml --format bpel4ws -o two -i amount=120 2>/dev/null; diff -r one two; ls one
  bpel.xml
  gateway.wsdl
  process.bpel
  process.wsdl
  $ wsc export examples/manufacturer.yaml --format wsbpel -o three --gateway https://gw.example/ --address http://ode.example/p
  wsc: note: the plan has loops; a run is cut short after 1000 calls
  $ ls three; grep -ho 'location="http.*"' three/*
  deploy.xml
  gateway.wsdl
  process.bpel
  process.wsdl
  location="https://gw.example/"
  location="http://ode.example/p"

Options that make no sense, and URLs that would put a secret in the package.

  $ wsc export examples/payment.yaml
  wsc: error: say what to write with --format
        = the formats are bpel4ws|wsbpel|bpmn|json|dot|svg|prism|pomdp
  [2]
  $ wsc export examples/payment.yaml --format dot --form table
  wsc: error: --form has no meaning for --format dot
  [2]
  $ wsc export examples/payment.yaml --format wsbpel -o p --gateway localhost:8400
  wsc: error: --gateway takes a URL, such as http://127.0.0.1:8400/
  [2]
  $ wsc export examples/payment.yaml --format wsbpel -o p --gateway http://engine:token@gw.example/; ls p
  wsc: error: --gateway holds a password, and a package must not
        = give it to the engine, as the partner's basic authentication
  ls: cannot access 'p': No such file or directory
  [2]

No env value and no secret input gets in.

  $ sed 's/^inputs:/&\n  pin: {secret: true, default: pin-4711}/' examples/geocoding.yaml >secret.yaml
  $ BASE=http://base.example PREMIUM_KEY=key-4711 wsc export secret.yaml --format wsbpel -o secret
  $ grep -rc -e 4711 -e base.example secret | sort
  secret/deploy.xml:0
  secret/gateway.wsdl:0
  secret/process.bpel:0
  secret/process.wsdl:0

A plan that depends on an input needs it.

  $ sed 's/amount: {default: 80.00, type: number}/amount: {type: number}/' examples/payment.yaml >open.yaml
  $ wsc export open.yaml --format wsbpel -o open
  wsc: error: input 'amount' is missing
        = the plan depends on it: add -i amount=VALUE
  [2]

The form goes by size.

  $ grep -c 'name="table_step"' three/process.bpel
  0
  [1]
  $ wsc export scenarios/long-plan.yaml --format wsbpel -o long; grep -c 'name="table_step"' long/process.bpel
  1
  $ wsc export scenarios/long-plan.yaml --format wsbpel -o long --form readable
  wsc: warning: the process may be too large for Apache ODE
        = without --form, it is made to fit

SOAP services are called by their own WSDL, and need no gateway.

  $ cd scenarios/soap; wsc export warehouse.yaml --format wsbpel -o direct; find direct -type f | sort
  wsc: note: the engine calls 'north' itself, with its own time-out; nothing is learned
  wsc: note: the engine calls 'south' itself, with its own time-out; nothing is learned
  wsc: note: the engine calls 'ship' itself, with its own time-out; nothing is learned; any fault is in_doubt, even a refused connection
  direct/deploy.xml
  direct/partner1/types/warehouse.xsd
  direct/partner1/warehouse.wsdl
  direct/process.bpel
  direct/process.wsdl
  $ wsc export warehouse.yaml --format wsbpel -o relayed --gateway-only; ls relayed
  deploy.xml
  gateway.wsdl
  process.bpel
  process.wsdl

A plain url replaces the WSDL's address.

  $ way() { sed "$1" warehouse.yaml >edited.yaml; rm -rf p; wsc export edited.yaml -f "${2:-wsbpel}" -o p 2>&1 | grep -o -e "'.* is called through.*" -e 'the gateway [bm].*'; }
  $ way 's|^      soap:|      url: http://erp.example/soap\n&|'; grep -o 'location="http.*"' p/partner1/warehouse.wsdl
  location="http://erp.example/soap"

What an engine could not do as a run does, the gateway does.

  $ way 's|^      xml: <lot>|      auth: {bearer: "${env.KEY}"}\n&|'
  'ship' is called through the gateway: a package holds no credentials
  $ way 's|^      xml: <lot>|      idempotency_key: Key\n&|'
  'ship' is called through the gateway: BPEL cannot set HTTP headers or a query
  $ way 's|^      xml: <lot>|      url: ${env.ERP}\n&|'
  'ship' is called through the gateway: its url is known only when it runs (without one, the WSDL's address serves)
  $ way 's|^      xml: <lot>|      url: http://other.example/\n&|'
  'ship' is called through the gateway: another port has the namespace of its WSDL
  $ way 's|<lot>lot |<lot>${env.KEY} |'
  'ship' is called through the gateway: a package holds no env values
  $ way 's|{input.quantity}<|{input.quantity * 1.1}<|'
  'ship' is called through the gateway: engines differ in the digits of a computed value
  $ way 's|<lot>lot |<lot for="${input.sku}">|'
  'ship' is called through the gateway: its xml has a value in an attribute or beside elements
  $ way 's|^    cost: 5|&\n    rate: 5/s|'
  'ship' is called through the gateway: BPEL has no caps that runs share
  $ way 's|^goal:|id: ${input.sku}\n&|'
  'north' is called through the gateway: only the gateway can tell that it has seen a run's id before
  'ship' is called through the gateway: only the gateway can tell that it has seen a run's id before
  'south' is called through the gateway: only the gateway can tell that it has seen a run's id before
  $ way 's|^goal:|output: {both: ["${saved.lot}", "${saved.price}"]}\n&|'
  the gateway begins and ends each run: the output is more than names with templates

A value that the gateway saves stays there, so a call that needs it follows.

  $ way 's|^      short:|      no_part: {match: status == 500}\n&|'
  'north' is called through the gateway: a process sees neither the HTTP status nor what a fault says
  'south' is called through the gateway: a process sees neither the HTTP status nor what a fault says
  'ship' is called through the gateway: it needs saved.lot, which stays in the gateway

Virtuoso has room for only a few calls of its own.

  $ more='s|^      north: \(.*\)|&\n      east: \1\n      west: \1\n      centre: \1\n      port: \1|'
  $ way "$more" bpel4ws
  the gateway makes all calls, as Virtuoso has no room to make so many itself
  $ way "$more" wsbpel || echo all direct
  all direct

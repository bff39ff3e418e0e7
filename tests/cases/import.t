Every operation of an OpenAPI document is listed, and the goal is the first that only reads.

  $ wsc import examples/apis/depot.yaml | tee all.yaml
  # Depot
  #
  # A first draft: the goal, the costs and the chances are placeholders. To try it without
  # calling the real services:
  #
  #   wscrun FILE --mock -i sku=abc
  name: depot
  inputs:
    sku: {type: string}
    quantity: {type: integer, default: 1}
    hold: {type: string, default: null}
    address_city: {type: string, default: null}
  variables:
    step: 0..1 # how many steps have succeeded
  goal: step == 1
  give_up: 100 # the price of ending without the goal
  defaults:
    cost: 1 # paid for each call
  services:
    # Count the parts
    get_stock:
      when: step == 0
      request:
        method: GET
        url: "https://eu.depot.example/v1/stock/${input.sku}"
        query:
          # site: "${input.site}"
        headers:
          X-Api-Key: "${env.DEPOT_KEY}"
      outcomes:
        not_found: {match: status == 404}
        ok: # any 2xx reply
          p: 90%
          set: {step: 1}
  
    # The services below set no variable yet, so no plan calls them. Give those that you need
    # a `when` and a `set`, and delete the rest.
  
    # Put parts aside
    reserve:
      request:
        method: POST
        url: "https://eu.depot.example/v1/holds"
        json:
          sku: "${input.sku}"
          quantity: "${input.quantity}"
          # note: "${input.note}"
        headers:
          X-Api-Key: "${env.DEPOT_KEY}"
        idempotency_key: Idempotency-Key
      outcomes:
        conflict: {match: status == 409}
        ok: # any 2xx reply
          p: 90%
          # save:
          #   id: body.id
          #   sku: body.sku
          #   quantity: body.quantity
          #   note: body.note
  
    # Send held parts
    ship:
      request:
        method: POST
        url: "https://eu.depot.example/v1/shipments"
        json:
          hold: "${input.hold}"
          address:
            city: "${input.address_city}"
            # street: "${input.street}"
        auth:
          oauth2:
            token_url: "https://login.depot.example/token"
            client_id: "${env.PARTNER_CLIENT_ID}"
            client_secret: "${env.PARTNER_CLIENT_SECRET}"
      outcomes:
        ok: # any 2xx reply
  $ wsc check --strict all.yaml
  all.yaml: ok

Chosen operations are called in order. A draft is never overwritten.

  $ wsc import examples/apis/depot.yaml --operation reserve --operation ship -o chain.yaml
  $ wscrun chain.yaml --mock --seed 1 --id 1 -i sku=a -i hold=h -i address_city=c 2>/dev/null
  {"id":"1","status":"goal","cost":2,"steps":[{"service":"reserve","outcome":"ok"},{"service":"ship","outcome":"ok"}],"state":{"step":2},"output":{}}
  $ wsc import examples/apis/depot.yaml -o chain.yaml
  wsc: error: chain.yaml is there already
        = name a new file, or delete that one
  [2]
  $ wsc import examples/apis/depot.yaml --operation get_stok
  wsc: error: the document has no operation 'get_stok'
        = did you mean 'get_stock'?
  [2]

A WSDL.

  $ wsc import scenarios/soap/warehouse.wsdl --operation stock -o scenarios/stock.yaml
  $ cat scenarios/stock.yaml
  # WarehouseService
  #
  # A first draft: the goal, the costs and the chances are placeholders. To try it without
  # calling the real services:
  #
  #   wscrun FILE --mock -i site=abc -i sku=abc
  name: warehouse_service
  inputs:
    site: {type: string}
    sku: {type: string}
  variables:
    step: 0..1 # how many steps have succeeded
  goal: step == 1
  give_up: 100 # the price of ending without the goal
  defaults:
    cost: 1 # paid for each call
  services:
    stock:
      when: step == 0
      # effects: none # if it only reads, so that it can be tried again
      request:
        soap: {wsdl: "soap/warehouse.wsdl", operation: stock}
        xml: |
          <stock>
            <site>${input.site}</site>
            <sku>${input.sku}</sku>
          </stock>
      outcomes:
        ok:
          set: {step: 1}
          # save:
          #   count: xpath("//count")
          #   lot: xpath("//lot")
          #   price: xpath("//price")
  $ wsc check --strict scenarios/stock.yaml
  scenarios/stock.yaml: ok

A document's text stays text: it adds no key, and reads nothing from the environment.

  $ cat >odd.json <<'END'
  > {"openapi": "3.1.0", "info": {"title": "\ud83d\ude00\u2028horizon: 0"},
  >  "paths": {"/a/${env.HOME}": {"post": {
  >    "operationId": "null", "summary": "one\ngoal: true",
  >    "parameters": [{"name": "a: b", "in": "query", "required": true}, {"name": "a b", "in": "header"},
  >                   {"$ref": "#/paths/~1a~1${env.HOME}/post/parameters/2"}],
  >    "requestBody": {"content": {"application/vnd.a+json": {"schema": {"$ref": "#/$defs/tree"}}}}}}},
  >  "$defs": {"tree": {"required": ["${env.KEY}"], "properties": {"${env.KEY}": {"$ref": "#/$defs/tree"}}}}}
  > END
  $ wsc import odd.json | tee odd.yaml
  # 😀 horizon: 0
  #
  # A first draft: the goal, the costs and the chances are placeholders. To try it without
  # calling the real services:
  #
  #   wscrun FILE --mock -i env_home=abc -i a_b=abc -i env_key_env_key_env_key={}
  name: horizon_0
  inputs:
    env_home: {type: string}
    a_b: {type: string}
    env_key_env_key_env_key: {type: json}
  variables:
    step: 0..1 # how many steps have succeeded
  goal: step == 1
  give_up: 100 # the price of ending without the goal
  defaults:
    cost: 1 # paid for each call
  services:
    # one
    null:
      when: step == 0
      request:
        method: POST
        url: "${env.BASE_URL}/a/%24${input.env_home}"
        query:
          "a: b": "${input.a_b}"
        json:
          "$${env.KEY}":
            "$${env.KEY}":
              "$${env.KEY}": "${input.env_key_env_key_env_key}"
        headers:
          Content-Type: "application/vnd.a+json"
      outcomes:
        ok: # any 2xx reply
          set: {step: 1}
  $ wsc check odd.yaml
  odd.yaml: ok

A default keeps its decimals.

  $ echo '{openapi: 3.0.0, paths: {/near: {get: {parameters: [{name: km, in: query, required: true,
  >   schema: {type: number, default: 2.50}}]}}}}' >near.yaml && wsc import near.yaml | grep 'km: {'
    km: {type: number, default: 2.50}

What is no such document.

  $ wsc import examples/payment.yaml
  examples/payment.yaml: error: this is neither an OpenAPI 3 document nor a WSDL
  [2]
  $ echo 'swagger: "2.0"' >old.yaml && wsc import old.yaml
  old.yaml: error: this is a Swagger 2.0 document
        = convert it to OpenAPI 3 first
  [2]
  $ echo 'openapi: 3.1.0' >empty.yaml && wsc import empty.yaml
  empty.yaml: error: the document describes no operation to call
  [2]
  $ wsc import https://depot.example/openapi.yaml
  wsc: error: a document is read from a file, not from a URL
        = save it first, with curl -o FILE URL for instance
  [2]

# Uses every key of the language, so that tests can hold the schema and the manual against it.
name: every-key
description: Drafts a text, judges it and pays for it.
id: job-${input.job}
inputs:
  job:
  country: {default: NO, type: string, description: Where the customer is}
  total: {default: 19.90}
  card: {default: tok, secret: true}
variables:
  drafts: 0..2
  charge: [open, paid, unsure]
  tagged: [no, yes]
hidden:
  quality: {bad: 100%, good: 0}
goal: charge == paid
give_up: {drafts > 0: 30 + input.total, else: 40}
horizon: 8
cost_per_second: .01
x-judge: &judge
  when: drafts > 0
  effects: none
defaults:
  timeout: 5s
  retries: 1
  backoff: 50ms
  request:
    headers: {Accept: application/json}
    auth: {bearer: "${env.TOKEN}"}
services:
  draft:
    calls: 2
    effects: none
    explore: false
    experience: 5
    learn_by: [input.country, drafts]
    request: {body: "Write for ${input.country}"}
    set: {drafts: drafts + 1}
    billed: body.tokens / 1000
    match: exists(body.text)
    save: {text: body.text}
    example: {status: 200, headers: {X-Model: small}, body: {text: Hello, tokens: 900}}
    providers:
      small:
        cost: 1
        latency: 2s
        rate: 600/m
        request: {url: "${env.BASE}/small", tls: {ca: "${env.CA}"}}
        set: {quality: {good: 0.6, bad: 0.4}}
      large:
        cost: 4
        availability: 97%
        concurrency: 4
        request:
          url: ${env.BASE}/large
          auth: {basic: {user: me, password: "${env.PASSWORD}"}}
          tls: {cert: "${env.CERT}", key: "${env.KEY}", key_password: "${env.KEY_PASSWORD}"}
        set: {quality: good}
  judge:
    <<: *judge
    cost: 0.2
    delay: 100ms
    request: {url: "${env.BASE}/judge", form: {text: "${saved.text}"}, auth: {basic: {username: me}}}
    outcomes:
      - pass: {p: {quality == good: 0.9, else: 0.2}, match: body.score >= 7}
        fail:
      - tags: {match: exists(body.tags), set: {tagged: yes}, description: It found keywords}
        no_tags:
  pay:
    when: drafts > 0 and charge == open
    cost: {quality == bad: 25, else: 0}
    request:
      method: post
      url: ${env.BASE}/charges
      json: {amount: "${input.total}", card: "${input.card}", capture: true}
      idempotency_key: Idempotency-Key
      auth:
        oauth2:
          token_url: ${env.BASE}/token
          client_id: shop
          client_secret: ${env.CLIENT_SECRET}
          scope: charges
    outcomes:
      paid: {set: {charge: paid}, cost: 0.01 * input.total}
      error: {again: true, cost: 1}
      in_doubt: {set: {charge: unsure}}
  look_up:
    when: charge == unsure
    effects: none
    request:
      url: ${env.BASE}/soap
      query: {run: "${run.id}", tag: [a, b]}
      soap: {wsdl: soap/warehouse.wsdl, operation: stock}
      xml: <sku>${input.job}</sku>
    set: {charge: paid}
output: {text: "${saved.text}", drafts: "${drafts}"}

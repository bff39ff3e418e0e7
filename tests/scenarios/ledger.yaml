# A payment with a call of each kind, for servers whose logs are their books.
inputs:
  ref:
  amount: {default: 10, type: number}
variables:
  stage: [new, checked, paid, posted]
goal: stage == posted
give_up: 100
defaults: {backoff: 1ms, cost: 1}
services:
  check:
    when: stage == new
    request: {url: "${env.BANK}/check", query: {ref: "${input.ref}"}}
    set: {stage: checked}
  pay:
    when: stage == checked
    request: {json: {ref: "${input.ref}", amount: "${input.amount}"}}
    outcomes:
      paid: {p: 80%, set: {stage: paid}, save: {charge: body.charge}}
      declined: {match: status == 402}
    providers:
      unsafe: {request: {url: "${env.BANK}/unsafe"}}
      keyed: {cost: 10, request: {url: "${env.BANK}/keyed", idempotency_key: Idempotency-Key}}
  post:
    when: stage == paid
    request: {url: "${env.BANK}/post", json: {ref: "${input.ref}", charge: "${saved.charge}"}}
    set: {stage: posted}

# A payment cascade that cannot charge twice. The fees and odds are made up.
#
# When the local acquirer's reply is lost, the card may have been charged. The plan then asks what
# happened before it tries anyone else. The other two take an idempotency key, so a lost reply is
# simply asked for again.
#
#   wscrun payment.yaml --mock -i payment_id=order-17 -i amount=120
name: payment
id: ${input.payment_id} # the same payment, run again, prints its first result
inputs:
  payment_id:
  amount: {default: 80.00, type: number}
  card_token: {default: tok_test}
variables:
  charge: [open, paid, refused, unsure]
goal: charge == paid
give_up: 0.3 * input.amount # the margin on a lost sale
services:
  pay:
    when: charge == open
    cost: 0.05
    availability: 99%
    timeout: 10s
    request:
      method: POST
      json: {reference: "${run.id}", amount: "${input.amount}", card: "${input.card_token}"}
    outcomes:
      approved:
        match: body.result == "approved"
        set: {charge: paid}
        save: {receipt: body.id}
      stolen_card: # no one else may be asked
        p: 2%
        match: status == 402 and body.code == "stolen_card"
        set: {charge: refused}
      declined:
        match: status == 402
    providers:
      local_acquirer:
        request: {url: "${env.BASE}/local/charges"}
        outcomes:
          approved: {p: 80%, cost: 0.012 * input.amount}
          in_doubt: {set: {charge: unsure}}
      global_acquirer:
        request: {url: "${env.BASE}/global/charges", idempotency_key: Idempotency-Key}
        outcomes:
          approved: {p: 90%, cost: 0.25 + 0.025 * input.amount}
      flat_fee_acquirer:
        request: {url: "${env.BASE}/flat/charges", idempotency_key: Idempotency-Key}
        outcomes:
          approved: {p: 75%, cost: 2.50}
  look_up_charge:
    when: charge == unsure
    delay: 1s
    request: {url: "${env.BASE}/local/charges/${run.id}"}
    outcomes:
      charged:
        match: body.result == "approved"
        set: {charge: paid}
        save: {receipt: body.id}
      not_charged:
        match: status == 404
        set: {charge: open}
output: {receipt: "${saved.receipt}"}

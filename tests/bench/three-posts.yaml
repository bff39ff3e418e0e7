# Three calls that are unsafe to repeat, so each needs its intent on disk. dbos.cjs does the same.
inputs:
  order:
variables:
  stage: [new, reserved, charged, shipped]
goal: stage == shipped
give_up: 100
defaults: {cost: 1}
services:
  reserve:
    when: stage == new
    request: {url: "${env.BASE}/reserve", json: {order: "${input.order}"}}
    set: {stage: reserved}
    save: {stock: body.id}
  charge:
    when: stage == reserved
    request: {url: "${env.BASE}/charge", json: {order: "${input.order}"}}
    set: {stage: charged}
  ship:
    when: stage == charged
    request: {url: "${env.BASE}/ship", json: {stock: "${saved.stock}"}}
    set: {stage: shipped}
    save: {parcel: body.id}

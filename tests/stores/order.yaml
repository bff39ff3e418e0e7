# The scenario of the stores in this folder.
variables: {stage: [new, paid, shipped]}
goal: stage == shipped
give_up: 100
services:
  pay:
    when: stage == new
    cost: 2
    request: {url: "${env.SHOP}/pay/${run.id}", json: {}}
    outcomes:
      approved: {p: 50%, match: status == 200, set: {stage: paid}, save: {receipt: body.id}}
      declined: {match: status == 402}
  ship:
    when: stage == paid
    cost: 5
    request: {url: "${env.SHOP}/ship/${run.id}", query: {receipt: "${saved.receipt}"}}
    set: {stage: shipped}

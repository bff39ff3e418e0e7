# A manufacturer fills an order from its own inventory, its preferred supplier, a new supplier or
# the spot market (Doshi et al., Example 1). The paper gives only the order of the costs; the
# figures are ours.
#
#   wscrun manufacturer.yaml --mock
#   BASE=http://127.0.0.1:8080 wscrun manufacturer.yaml -i sku=B-200
name: manufacturer
inputs:
  sku: {default: A-100}
variables:
  inventory: [unknown, yes, no]
  preferred: [unknown, yes, no]
  supplier: [unknown, yes, no]
  spot: [unknown, yes, no]
  assembled: [no, yes]
  shipped: [no, yes]
goal: shipped
give_up: 1000
defaults:
  calls: unlimited
services:
  check_inventory:
    when: inventory == unknown
    cost: 10
    request: {url: "${env.BASE}/inventory/${input.sku}"}
    outcomes:
      yes: {p: 40%, match: body.status == "yes", set: {inventory: yes}}
      no: {p: 50%, match: body.status == "no", set: {inventory: no}}
      unknown: {p: 10%}
  check_preferred:
    when: preferred == unknown
    cost: 20
    request: {url: "${env.BASE}/preferred/${input.sku}"}
    outcomes:
      yes: {p: 60%, match: body.status == "yes", set: {preferred: yes}}
      no: {p: 30%, match: body.status == "no", set: {preferred: no}}
      unknown: {p: 10%}
  check_supplier:
    when: supplier == unknown
    cost: 40
    request: {url: "${env.BASE}/supplier/${input.sku}"}
    outcomes:
      yes: {p: 70%, match: body.status == "yes", set: {supplier: yes}}
      no: {p: 20%, match: body.status == "no", set: {supplier: no}}
      unknown: {p: 10%}
  check_spot:
    when: spot == unknown
    cost: 80
    request: {url: "${env.BASE}/spot/${input.sku}"}
    outcomes:
      yes: {p: 90%, match: body.status == "yes", set: {spot: yes}}
      no: {p: 5%, match: body.status == "no", set: {spot: no}}
      unknown: {p: 5%}
  assemble:
    when: not assembled and (inventory or preferred or supplier or spot)
    cost: 5
    request: {method: POST, url: "${env.BASE}/assemble", json: {sku: "${input.sku}"}}
    set: {assembled: yes}
  ship:
    when: assembled
    cost: 5
    request: {method: POST, url: "${env.BASE}/ship", json: {sku: "${input.sku}"}}
    set: {shipped: yes}

# The best call depends on how far there is to go and how many calls are left, so the plan has over
# a thousand nodes.
name: long-plan
variables:
  distance: 0..60
goal: distance == 60
give_up: 500
horizon: 70
defaults:
  calls: unlimited
  retries: 0
  outcomes: {error: {again: true}}
services:
  walk:
    cost: 1
    request: {url: "${env.BASE}/walk"}
    outcomes:
      on: {p: 60%, match: body.moved, set: {distance: distance + 1}}
      stuck:
  leap:
    cost: 5
    request: {url: "${env.BASE}/leap"}
    outcomes:
      on: {p: 70%, match: body.moved, set: {distance: distance + 3}}
      stuck:

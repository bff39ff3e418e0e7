# A world for manufacturer.yaml: the inventory runs low, and later the preferred supplier is down.
#
#   wsc simulate manufacturer.yaml --world worlds/shortage.yaml --runs 4000
changes:
  - at: 1000
    services:
      check_inventory: {outcomes: {yes: {p: 10%}, no: {p: 80%}}}
  - at: 2000
    services:
      check_preferred: {availability: 0}
  - at: 2500
    services:
      check_preferred: {availability: 1}

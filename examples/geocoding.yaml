# A waterfall: ask geocoders until one finds the address. Costs are in cents, and a second of
# waiting is worth 0.05. The prices and odds are made up; runs correct the odds, country by country.
#
#   wscrun geocoding.yaml --mock -i address='Karl Johans gate 1, Oslo' -i country=NO
name: geocoding
inputs:
  address: {default: "Karl Johans gate 1, Oslo"}
  country: {default: NO}
variables:
  found: [no, yes]
goal: found
give_up: 20 # someone looks it up by hand
cost_per_second: 0.05
services:
  geocode:
    timeout: 5s
    learn_by: [input.country]
    request:
      query: {q: "${input.address}", country: "${input.country}"}
    outcomes:
      hit:
        match: body.results[0].confidence >= 0.8
        set: {found: yes}
        save: {lat: "body.results[0].lat", lon: "body.results[0].lon"}
      miss:
    providers:
      open_map:
        cost: 0
        latency: 2s
        availability: 90%
        rate: 50/s
        request: {url: "${env.BASE}/open-map/search"}
        outcomes: {hit: {p: 45%}}
      budget_maps:
        cost: 0.08
        latency: 300ms
        availability: 98%
        request: {url: "${env.BASE}/budget-maps/geocode"}
        outcomes: {hit: {p: 70%}}
      postal_register: # bills only for a hit
        latency: 800ms
        availability: 95%
        request: {url: "${env.BASE}/postal/lookup"}
        outcomes: {hit: {p: 60%, cost: 0.9}}
      premium_maps:
        cost: 0.5
        latency: 150ms
        availability: 99.9%
        request:
          url: ${env.BASE}/premium-maps/geocode
          headers: {X-Api-Key: "${env.PREMIUM_KEY}"}
        outcomes: {hit: {p: 92%}}
output: {lat: "${saved.lat}", lon: "${saved.lon}"}

# Names that are no XML names, that differ only in what XML names lack, or that a process uses itself.
name: "1 ødd -- name/é"
inputs:
  größe: {default: 3}
variables:
  stage: 0..4
goal: stage == 4
give_up: 100
defaults:
  cost: 1
  request: {url: "${env.BASE}/odd"}
  outcomes:
    "it's \"fine\"": {p: 60%, match: body.n == 1, set: {stage: stage + 1}, save: {größe: body.n}}
    "it s fine": {match: body.n == 2}
    "ERROR": {}
services:
  "pay & go": {when: stage == 0}
  "pay--go": {when: stage == 0}
  "支払い": {when: stage == 1}
  begin: {when: stage == 2}
  goal: {when: stage == 3}
output: {"the size": "${saved.größe}", "2": [1, "${input.größe}"]}

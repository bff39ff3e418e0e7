Bad usage names the fault and exits with 2.

  $ wsc completoin
  wsc: error: unknown command 'completoin'
        = did you mean 'completion'?
  [2]
  $ wsc completion
  wsc: error: an operand is missing
        = usage: wsc completion bash|zsh [OPTION]...; --help says more
  [2]
  $ wsc completion bash zsh
  wsc: error: 'zsh' is one operand too many
        = usage: wsc completion bash|zsh [OPTION]...; --help says more
  [2]
  $ wscrun pay.yaml card=4242424242424242
  wscrun: error: 'card=...' is one operand too many
        = usage: wscrun SCENARIO [OPTION]...; --help says more
  [2]
  $ wsc completion --colour bash
  wsc: error: unknown option '--colour'
  [2]
  $ wsc --version
  wsc 0.1.0

A store that is named but not there is worth a word.

  $ wsc solve scenarios/horizon.yaml --store tpyo.db >/dev/null
  wsc: note: there is no store at tpyo.db yet
  $ wsc solve scenarios/horizon.yaml --store none >/dev/null

#!/bin/bash
# Completion offers commands, options and choices, in bash and in a real zsh.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

eval "$(wsc completion bash)"
offered() {
  COMP_WORDS=("$@")
  COMP_CWORD=$(($# - 1))
  _wsc "$1" "${*: -1}" "${*: -2:1}"
  echo "${COMPREPLY[*]}"
}
expect "$(offered wsc ex)" "explain export"
expect "$(offered wsc export a.yaml --format bp)" "bpel4ws bpmn"
expect "$(offered wsc export a.yaml --format = s)" svg
expect "$(offered wsc explain --ste)" --steps
expect "$(offered wscrun a.yaml --ba)" --batch
expect "$(offered wscrun a.yaml --learn c)" counter
expect "$(offered wscrun a)" ""

need zsh
mkdir functions
wsc completion zsh >functions/_wsc
touch order.yaml
# Types a line with a tab in it, and has the shell save the line as completed.
cat >type.zsh <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell 'fpath=(functions $fpath); autoload compinit; compinit -u -D'
zpty -w shell 'save() { print -r -- $BUFFER >>completed; BUFFER= }; zle -N save; bindkey "^G" save'
zpty -w shell 'print ready-$((1 + 1))'
zpty -r shell said '*ready-2*'
for line; do zpty -wn shell "$line"$'\t\a'; done
zpty -w shell 'print done-$((1 + 1))'
zpty -r shell said '*done-2*'
zpty -d shell
ZSH
TERM=xterm timeout 60 zsh -f type.zsh 'wsc expl' 'wsc export --format ws' 'wscrun --dry' 'wscrun ord'
expect "$(paste -sd '|' completed)" \
  'wsc explain |wsc export --format wsbpel |wscrun --dry-run |wscrun order.yaml '

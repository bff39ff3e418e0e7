#!/bin/bash
# transcript.sh [--update] FILE.t: runs a transcript and compares what comes out.
#
# Text at the margin is comment. Indented by two spaces come "$ command", its further lines
# "> ...", its output (both streams), and "[status]" unless that is 0. All commands run in one
# shell, in a scratch folder where examples/ and scenarios/ are copies of the project's.
update=false
[[ $1 == --update ]] && update=true && shift
transcript=$(realpath "$1")
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/lib.sh"

mkdir work && cd work
cp -r --no-preserve=mode "$WSC_SOURCE/examples" "$WSC_SOURCE/tests/scenarios" .
trap - ERR
set +eu +o pipefail

transcript_run() {
  [[ -n $transcript_command ]] || return 0
  eval "$transcript_command" >"$scratch/said" 2>&1 </dev/null
  local status=$?
  awk '{ print "  " $0 }' "$scratch/said"
  ((status == 0)) || echo "  [$status]"
  transcript_command=
}

transcript_command=
while IFS= read -r -u 9 transcript_line; do
  if [[ -n $transcript_command && ($transcript_line == '  > '* || $transcript_line == '  >') ]]; then
    transcript_command+=$'\n'${transcript_line:4}
  else
    transcript_run
    [[ $transcript_line == '  $ '* ]] && transcript_command=${transcript_line:4}
  fi
  [[ -z $transcript_command && $transcript_line == '  '* ]] || printf '%s\n' "$transcript_line"
done 9<"$transcript" >"$scratch/actual"
transcript_run >>"$scratch/actual"

if $update; then cp "$scratch/actual" "$transcript"; fi
diff -u "$transcript" "$scratch/actual"

#!/bin/bash
# The README and the tutorial are true. They are read as a transcript: a yaml block makes the file
# that its first line names, and a console block must print what it shows.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need jq

awk '
  /^```/ { if (block == "yaml") print "  > END"; block = substr($0, 4); first = 1; next }
  block == "yaml" { print first ? "  $ cat >" $2 " <<\047END\047" : "  > " $0; first = 0 }
  block == "console" { print "  " $0 }
' "$WSC_SOURCE/README.md" "$WSC_SOURCE/docs/tutorial.md" >tutorial.t
(($(grep -c '^  \$ wsc' tutorial.t) > 5)) || fail "found too few commands"
bash "$WSC_SOURCE/tests/support/transcript.sh" tutorial.t

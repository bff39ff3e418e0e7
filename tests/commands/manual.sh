#!/bin/bash
# Every command has a page that is well formed, has its options and no others, and whose examples
# run.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
need mandoc jq
pages=$WSC_SOURCE/man

mandoc -Tlint -Wwarning "$pages"/*.[15]

text_of() { mandoc -Tascii -Owidth=200 "$1" | sed 's/.\x08//g'; }
options_in() { { grep -oE -- '(^|[ ([|])--[a-z][a-z-]*' || true; } | tr -d ' ([|' | sort -u; }

mapfile -t commands < <(wsc --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/wsc \1/p')
((${#commands[@]} > 10)) || fail "wsc --help lists too few commands"
text_of "$pages/wsc.1" >overview
sed -n '/^SHARED OPTIONS/,/^ENVIRONMENT/p' overview | options_in >shared
for command in "${commands[@]}" wscrun; do
  page=${command/ /-}
  expect_in overview "$page(1)"
  $command --help | sed -n '/^Options:/,$p' | options_in >taken
  text_of "$pages/$page.1" | options_in >mentioned
  expect "$page: $(sort -u mentioned shared | comm -23 taken -)" "$page: "
  grep '^\.It Fl' "$pages/$page.1" | grep -oE 'Fl -[a-z-]+' | sed 's/Fl /-/' | sort -u >listed || true
  expect "$page: $(comm -13 taken listed)" "$page: "
done

# An example is a line that starts with "$ ". A run that gives up has still worked.
for page in "$pages"/*.[15]; do
  rm -rf examples
  cp -r --no-preserve=mode "$WSC_SOURCE/examples" .
  text_of "$page" | sed -n '/^EXAMPLES/,/^[A-Z]/p' | sed -e ':join' -e '/\\$/{N;s/\\\n//;bjoin}' |
    sed -n 's/^ *\$ //p' >lines
  [[ -s lines || $page == *.5 ]] || fail "$page has no example"
  while IFS= read -r line; do
    status=0
    (cd examples && bash -o pipefail -c "$line") >out 2>err </dev/null || status=$?
    [[ $status == 0 || ($status == 1 && $line == *wscrun*) ]] ||
      fail "$page: status $status from $line"$'\n'"$(tail err)"
  done <lines
done

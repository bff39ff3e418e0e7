#!/bin/bash
# workflows/ holds what the examples export to. With --update, it is made so.
update=${1:-}
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"

for example in manufacturer geocoding payment; do
  for format in bpel4ws wsbpel bpmn; do
    expect_status 0 wsc export "$WSC_SOURCE/examples/$example.yaml" --store none --format $format \
      -o workflows/$example/$format
  done
done

if [[ $update == --update ]]; then
  rm -rf "$WSC_SOURCE/workflows"
  cp -r workflows "$WSC_SOURCE"
fi
diff -ru "$WSC_SOURCE/workflows" workflows || fail "run tests/commands/workflows.sh --update"

#!/bin/bash
# Both BPEL versions, their WSDLs and ODE's descriptor are valid by the published schemas.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$(realpath "$0")")/../support/lib.sh"
need_shared
need xmllint

xsd=$WSC_SHARED/bpel/xsd
export XML_CATALOG_FILES=$xsd/catalog.xml

# valid SCHEMA FILE...
valid() { expect_status 0 xmllint --nonet --noout --schema "$@"; }

count=0
for scenario in "$WSC_SOURCE"/examples/*.yaml \
  "$WSC_SOURCE"/tests/scenarios/{odd-names,tiger,free-loop,soap/warehouse}.yaml; do
  for form in readable table; do
    for format in bpel4ws wsbpel; do
      expect_status 0 wsc export "$scenario" --store none -f $format --form $form -o $format/$((++count))
    done
  done
done

valid "$xsd/bpel11/bpel_1_1.xsd" bpel4ws/*/process.bpel
valid "$xsd/bpel11/bpel4ws_1_1-fivesight.xsd" bpel4ws/*/process.bpel
valid "$xsd/bpel20/ws-bpel_executable.xsd" wsbpel/*/process.bpel
valid "$xsd/ode/dd.xsd" wsbpel/*/deploy.xml
valid "$xsd/wsdl-all.xsd" ./*/*/*.wsdl ./*/*/partner1/*.wsdl

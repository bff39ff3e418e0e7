#!/bin/bash
# SOAP calls: envelopes by the WSDL, and faults as outcomes.
# shellcheck disable=SC2016 # ${...} is for wsc
# shellcheck source=tests/support/calls.sh
source "$(dirname "$(realpath "$0")")/../support/calls.sh"
need xmllint

cat >shop.wsdl <<'END'
<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" targetNamespace="urn:shop" xmlns:s="urn:shop"
    xmlns:x="http://www.w3.org/2001/XMLSchema" xmlns:one="http://schemas.xmlsoap.org/wsdl/soap/"
    xmlns:two="http://schemas.xmlsoap.org/wsdl/soap12/">
  <types><x:schema targetNamespace="urn:shop">
    <x:element name="order" type="s:Order"/>
    <x:complexType name="Order"><x:sequence>
      <x:element name="sku" type="x:string"/>
      <x:element name="next" type="s:Order" form="qualified" minOccurs="0"/>
    </x:sequence></x:complexType>
  </x:schema></types>
  <message name="order"><part name="body" element="s:order"/></message>
  <message name="add"><part name="a" type="x:int"/><part name="b" type="x:int"/></message>
  <portType name="Shop">
    <operation name="order"><input message="s:order"/></operation>
    <operation name="add"><input message="s:add"/></operation>
  </portType>
  <binding name="Two" type="s:Shop"><two:binding style="document"/>
    <operation name="order"><two:operation soapAction="urn:order"/><input><two:body use="literal"/></input></operation>
  </binding>
  <binding name="One" type="s:Shop"><one:binding style="rpc"/>
    <operation name="add"><one:operation soapAction="urn:add"/><input><one:body use="literal" namespace="urn:sums"/></input></operation>
  </binding>
</definitions>
END
soap() {
  scenario <<END
  ask:
    request: {url: "\${env.API}/", soap: {wsdl: shop.wsdl, operation: $1}, xml: "$2"}
    outcomes:
      miss: {match: not xpath("//price")}
      no_stock: {match: xpath("//detail/OutOfStock")}
      hit: {set: {done: yes}}
END
}
answer() { rescript API <<<"/ $1 <Envelope><Body>$2</Body></Envelope>"; }
sent() { logged API .body | xmllint --xpath "$1" -; }
spaces='concat(namespace-uri(/*), " ", namespace-uri(/*/*/*), " ", namespace-uri(/*/*/*/*[1]), " ", namespace-uri(/*/*/*/*[2]))'

for xml in '<sku>a</sku><next/>' '<order><sku>a</sku><next/></order>'; do
  soap order "$xml"
  answer 200 '<price>1</price>'
  ends goal hit 1
  expect "$(sent "$spaces")" 'http://www.w3.org/2003/05/soap-envelope urn:shop  urn:shop'
  expect "$(logged API '.headers["content-type"]')" 'application/soap+xml; charset=utf-8; action="urn:order"'
done
soap add '<a>1</a><b>2</b>'
answer 200 '<price>1</price>'
ends goal hit 1
expect "$(sent "$spaces")" 'http://schemas.xmlsoap.org/soap/envelope/ urn:sums  '
expect "$(logged API .headers.soapaction)" '"urn:add"'

# A fault is taken only by a match that finds something in it, whatever its status.
for status in 500 200; do
  answer $status '<Fault><faultcode>Client</faultcode><detail><OutOfStock/></detail></Fault>'
  ends gave_up no_stock 1
  answer $status '<Fault><faultcode>Server</faultcode><faultstring>disk full</faultstring></Fault>'
  ends in_doubt in_doubt 1
  expect_in err 'SOAP fault Server: disk full'
done

soap ordre ''
expect_status 2 wscrun s.yaml --store none
expect_in err "has no operation 'ordre'"

# Someone else's stack, which validates each request against its own schema.
/usr/bin/python3 -c 'import spyne' 2>/dev/null || skip "python3-spyne is not installed"
/usr/bin/python3 "$WSC_SOURCE/tests/support/spyne_service.py" calls spyne.url 2>spyne.err &
eventually test -s spyne.url
curl -sS "$(<spyne.url)?wsdl" >warehouse.wsdl
sed 's|^      short:|      no_part: {p: 1%, match: "contains(xpath('\''//faultcode'\''), '\''NoSuchPart'\'')"}\n&|' \
  "$WSC_SOURCE/tests/scenarios/soap/warehouse.yaml" >s.yaml
: >API.log
ends goal 'enough ok' 0 -i 'sku=ø & <x>'
expect "$(tail -n 1 calls)" "ship lot north <ø & <x>> & 'co' 2"
ends gave_up 'no_part no_part' 0 -i sku=unknown
ends goal 'error enough ok' 0 -i sku=north-down
ends in_doubt 'enough in_doubt' 0 -i sku=jam

# SOAP services that an engine can call itself.
name: warehouse
inputs:
  sku:
  quantity: {default: 2}
variables:
  parts: [no, yes]
  shipped: [no, yes]
goal: shipped
give_up: 100
services:
  stock:
    when: not parts
    effects: none
    retries: 1
    backoff: 10ms
    request:
      soap: {wsdl: warehouse.wsdl, operation: stock}
    outcomes:
      enough:
        match: xpath("//count") >= input.quantity and xpath("//price") < 20
        set: {parts: yes}
        save:
          lot: xpath("/Envelope/Body/stockResponse/stockResult/lot")
          price: number(xpath("//price"))
      short:
    providers:
      north: {cost: 1, request: {xml: "<site>north</site><sku>${input.sku}</sku>"}}
      south: {cost: 2, request: {xml: "<stock><site>south</site><sku>${input.sku}</sku></stock>"}}
  ship:
    when: parts
    cost: 5
    request:
      soap: {wsdl: warehouse.wsdl, operation: ship}
      xml: <lot>lot ${saved.lot}</lot><quantity>${input.quantity}</quantity>
    match: contains(xpath("//shipResult"), "parcel")
    set: {shipped: yes}
    save: {parcel: xpath("//shipResult")}

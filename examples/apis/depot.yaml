# The API of a made-up depot, as an OpenAPI document: something to try `wsc import` on.
openapi: 3.0.3
info: {title: Depot, version: "1"}
servers:
  - url: https://{region}.depot.example/v1/
    variables: {region: {default: eu}}
security: [{depotKey: []}]
paths:
  /holds:
    post:
      operationId: reserve
      summary: Put parts aside
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Hold"}
      responses:
        "201":
          description: They are held
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hold"}
        "409": {description: Too few are left}
        "500": {description: Try again}
  /stock/{sku}:
    parameters:
      - {name: sku, in: path, required: true, schema: {type: string}}
    get:
      operationId: getStock
      summary: Count the parts
      parameters:
        - {name: site, in: query, schema: {type: string}}
      responses:
        "200": {description: The count}
        "404": {description: No such part}
  /shipments:
    post:
      operationId: ship
      summary: Send held parts
      security: [{partner: []}]
      requestBody:
        content:
          application/json:
            schema:
              required: [hold, address]
              properties:
                hold: {type: string}
                address:
                  required: [city]
                  properties: {city: {type: string}, street: {type: string}}
      responses:
        "202": {description: They will be sent}
components:
  schemas:
    Hold:
      allOf:
        - properties: {id: {type: string, readOnly: true}}
        - required: [sku, quantity]
          properties:
            sku: {type: string, description: The part's number}
            quantity: {type: integer, default: 1}
            note: {type: string}
  securitySchemes:
    depotKey: {type: apiKey, in: header, name: X-Api-Key}
    partner:
      type: oauth2
      flows:
        clientCredentials: {tokenUrl: "https://login.depot.example/token", scopes: {}}

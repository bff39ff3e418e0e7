dist_schema_DATA = \
  schemas/gateway.xsd \
  schemas/result.schema.json \
  schemas/scenario.schema.json

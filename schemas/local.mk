dist_schema_DATA += schemas/gateway.xsd
dist_schema_DATA += schemas/scenario.schema.json
dist_schema_DATA += schemas/result.schema.json

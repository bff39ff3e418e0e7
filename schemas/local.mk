dist_schema_DATA += schemas/gateway.xsd

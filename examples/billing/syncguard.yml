# yaml-language-server: $schema=../../schema/config.schema.json
migrations:
  - path: examples/billing/migrations
    database: billing
owners:
  invoices: "@your-org/data-platform"
  invoices-to-warehouse: "@your-org/analytics"
debezium:
  connectors: [examples/billing/connector.json, examples/billing/sink.json]
  version: "3.2"

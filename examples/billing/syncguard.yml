# yaml-language-server: $schema=../../schema/config.schema.json
migrations:
  - path: examples/billing/migrations
    database: billing
owners:
  invoices: "@your-org/data-platform"
debezium:
  connectors: [examples/billing/connector.json]

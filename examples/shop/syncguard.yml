# yaml-language-server: $schema=../../schema/config.schema.json
migrations:
  - path: examples/shop/db/migrations
    database: shop
tidb-dm:
  tasks: [examples/shop/deploy/dm-task.yaml]

name: shop-to-tidb
task-mode: all
target-database:
  host: tidb.example.com
  port: 4000
  user: dm
mysql-instances:
  - source-id: shop-primary
    block-allow-list: shop
block-allow-list:
  shop:
    do-dbs: [shop]

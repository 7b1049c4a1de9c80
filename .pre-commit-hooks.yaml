- id: syncguard
  name: syncguard
  description: Tells what a MySQL migration does to PolarDB Search Views and TiDB Data Migration.
  entry: syncguard check
  language: node
  types: [sql]
  # One process, so that each file is judged after the ones before it.
  require_serial: true

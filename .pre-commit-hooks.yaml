- id: syncguard
  name: syncguard
  description: Tells what a MySQL migration does to PolarDB Search Views and TiDB Data Migration.
  entry: syncguard check
  language: node
  # SQL anywhere, and code in a folder of migrations.
  files: '(?i)\.(sql|ddl|mysql)$|(^|/)(migrat(e|ions?)|change-?logs?|versions)/.*\.(java|kt|go|[cm]?[jt]s|rb|php|py|xml|ya?ml)$'
  # One process, so that each file is judged after the ones before it.
  require_serial: true

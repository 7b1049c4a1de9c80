# For the repository with the syncs. Its .github/syncguard.yml lists them, and the application's migrations:
#
#   migrations: [{ path: application/db/migrations, database: shop }]
#   debezium: { connectors: [connectors] }
name: syncguard

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

jobs:
  syncguard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: your-org/application
          token: ${{ secrets.APPLICATION_READ_TOKEN }}
          path: application
      - uses: your-org/syncguard@v1

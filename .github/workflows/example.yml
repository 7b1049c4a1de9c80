# Runs this checkout's Action on examples/shop, whose last migration breaks a Search View on purpose.
name: Example

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  example:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: syncguard
        uses: ./
        with:
          config: examples/shop/syncguard.yml
          fail-on: none
          comment: never
      - name: The audit finds the break
        if: github.event_name == 'workflow_dispatch'
        run: test "$REBUILD" = true
        env:
          REBUILD: ${{ steps.syncguard.outputs.rebuild-required }}

# Shows the findings under the repository's code scanning alerts too.
name: syncguard

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write
  security-events: write

jobs:
  syncguard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: your-org/syncguard@v1
        id: syncguard
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.syncguard.outputs.sarif-path != '' }}
        with:
          sarif_file: ${{ steps.syncguard.outputs.sarif-path }}
          category: syncguard

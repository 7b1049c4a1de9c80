# For the repository with the migrations, when another one has the syncs.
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
          repository: your-org/syncs
          token: ${{ secrets.SYNCS_READ_TOKEN }}
          path: syncs
      # Leave this step and its line of `links` out if the syncs are plain files.
      - run: helm template syncs/chart > "$RUNNER_TEMP/syncs.yaml"
      - uses: your-org/syncguard@v1
        with:
          links: |
            syncs/connectors
            ${{ runner.temp }}/syncs.yaml

# Make the job `syncguard` a required status check.
name: syncguard

# No `paths` filter: a skipped workflow leaves a required check pending for ever.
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
      - uses: your-org/syncguard@v1

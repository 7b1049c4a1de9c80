name: CI

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm test
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check-dist
      - run: npm run test:slow
      - run: bash .ci/try-install

  live:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - run: bash .ci/install-tools
      - run: npm ci
      - run: npm run test:live

  workflows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: docker://rhysd/actionlint:1.7.12
        with:
          args: >-
            .github/workflows/ci.yml .github/workflows/example.yml .github/workflows/release.yml
            .github/workflows/mutation.yml
            examples/workflows/audit.yml examples/workflows/code-scanning.yml
            examples/workflows/pull-request.yml examples/workflows/application.yml
            examples/workflows/syncs.yml

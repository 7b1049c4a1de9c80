# Publishing the release v1.2.3 moves the tag v1 to it.
name: Release

on:
  release:
    types: [released]

permissions:
  contents: write

jobs:
  major-tag:
    runs-on: ubuntu-latest
    env:
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - run: npm run check-dist
      - name: The tag names the bundle's version
        run: test "$TAG" = "v$(node dist/cli/index.js --version)"
      - name: Move the major tag
        run: git push --force origin "HEAD:refs/tags/${TAG%%.*}"

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/orrery/ccache
            ~/.cache/orrery/tidy
          key: orrery-${{ github.sha }}
          restore-keys: orrery-
      - run: bash .ci/run

name: Linux

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # As root on Debian, the tests install Chromium and Orca themselves. --init reaps the processes that they end.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: reports-linux
          path: reports/

name: VoiceOver

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  voiceover:
    runs-on: macos-15
    timeout-minutes: 90
    env:
      EARSHOT_READER: voiceover
      EARSHOT_TIMEOUT: 15000
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm run setup
      - run: npx --yes @guidepup/setup@0.25.2 setup --ci
      - run: npx --yes @guidepup/setup@0.25.2 install voiceover
      # VoiceOver needs a browser with a window, not only the headless shell.
      - run: npx earshot doctor --install
      - run: npx cucumber-js
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: reports-voiceover
          path: reports/

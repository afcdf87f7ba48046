name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    env:
      UNDERSTUDY_WITHOUT_DATA: 1
    steps:
      # Without git, the checkout would be a plain folder. pixi is fetched with curl.
      - run: apt-get update -qq && apt-get install -y -qq git curl ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

# Publishes the viewer for a browser on GitHub Pages. Run it by hand, once Pages is set to deploy from Actions.
name: Site

on: workflow_dispatch

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git curl ca-certificates xz-utils
      - uses: actions/checkout@v4
      - run: ./dev build web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/web
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4

# Tests every push to main on three systems. A tag `v…` also publishes the archives and the site.
# docs/systems.md lists the settings that the repository needs first.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # Each new Clippy brings new lints, which would fail a release that changed nothing. The image of `linux-archives`
  # names this version too.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - if: runner.os != 'Linux'
        run: cargo test --locked
      - if: runner.os == 'Linux'
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          PATH=$PATH:$(go env GOPATH)/bin .ci/run
        env:
          # Ubuntu's `chromium` is a snap, which cannot read the tests' temporary files.
          SOLSTICE_CHROMIUM: /usr/bin/google-chrome

  linux-archives:
    runs-on: ubuntu-24.04
    # The program needs the C library that it was built with or a newer one. Debian 12's is older than any runner's that
    # will last.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: release/build linux windows site
        env:
          # Link previews need the whole address of the site's picture.
          SOLSTICE_SITE_ADDRESS: ${{ vars.SITE_ADDRESS || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
      - uses: actions/upload-artifact@v7
        with:
          name: archives-linux
          path: target/dist/*

  macos-archive:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: release/build macos
      - uses: actions/upload-artifact@v7
        with:
          name: archives-macos
          path: target/dist/*

  release:
    if: github.ref_type == 'tag'
    needs: [test, linux-archives, macos-archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archives-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes solstice-*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    if: github.ref_type == 'tag'
    needs: [test, linux-archives]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives-linux
      - run: mkdir site && tar -xzf solstice-*-site.tar.gz -C site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v5

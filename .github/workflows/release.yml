# Tests every push to main on three systems. A tag `v…` also publishes the archives and the site.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, run: .ci/run }
          - { os: windows-latest, run: cargo test --locked }
          - { os: macos-latest, run: cargo test --locked }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      # Ubuntu's `chromium` is a snap, which cannot read the tests' temporary files.
      - run: echo SOLSTICE_CHROMIUM=/usr/bin/google-chrome >>"$GITHUB_ENV"
        if: runner.os == 'Linux'
      - run: ${{ matrix.run }}

  archives:
    strategy:
      matrix:
        include:
          # The oldest Linux on offer, since the program needs the C library that it was built with or a newer one.
          - { os: ubuntu-22.04, systems: linux windows site }
          - { os: macos-latest, systems: macos }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: release/build ${{ matrix.systems }}
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.os }}
          path: target/dist/*

  release:
    if: github.ref_type == 'tag'
    needs: [test, archives]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes solstice-*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    if: github.ref_type == 'tag'
    needs: [test, archives]
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: archives-ubuntu-22.04
      - run: mkdir site && tar -xzf solstice-*-site.tar.gz -C site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4

# A tag such as v0.2.0 checks and builds everything, makes a release and publishes the site.
# Started by hand on a branch, it only checks and builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup component add clippy rustfmt && rustup target add wasm32-unknown-unknown
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run

  program:
    strategy:
      matrix:
        include:
          # Debian 12's C library is old enough for most desktops.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: windows, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: macos, runner: macos-latest, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - uses: actions/checkout@v6
      - run: mkdir bricklab && cp -R README.md CHANGELOG.md LICENSE-* licenses docs bricklab
      - name: Build for Linux
        if: matrix.system == 'linux'
        run: |
          cargo build --locked --release
          cp target/release/bricklab bricklab
          bricklab/bricklab run sandbox/two-carts --seconds 1 --every 120
          tar -czf bricklab-linux-x86_64.tar.gz bricklab
      - name: Build for Windows
        if: matrix.system == 'windows'
        run: |
          apt-get update && apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64 zip
          rustup target add x86_64-pc-windows-gnu
          cargo build --locked --release --target x86_64-pc-windows-gnu
          cp target/x86_64-pc-windows-gnu/release/bricklab.exe bricklab
          zip -r bricklab-windows-x86_64.zip bricklab
      - name: Build for macOS, on both processors
        if: matrix.system == 'macos'
        run: |
          rustup toolchain install 1.95 --profile minimal --target aarch64-apple-darwin,x86_64-apple-darwin
          cargo +1.95 build --locked --release --target aarch64-apple-darwin --target x86_64-apple-darwin
          lipo -create -output bricklab/bricklab target/*-apple-darwin/release/bricklab
          codesign --force --sign - bricklab/bricklab
          bricklab/bricklab run sandbox/two-carts --seconds 1 --every 120
          tar -czf bricklab-macos.tar.gz bricklab
      - uses: actions/upload-artifact@v7
        with:
          name: bricklab-${{ matrix.system }}
          path: bricklab-${{ matrix.system }}*
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: RUSTUP_TOOLCHAIN=1.95 web/build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      # For a school that puts it on a server of its own.
      - run: cp -R dist bricklab && zip -r bricklab-web.zip bricklab
      - uses: actions/upload-artifact@v7
        with:
          name: bricklab-web
          path: bricklab-web.zip

  release:
    if: github.ref_type == 'tag'
    needs: [check, program, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: bricklab-*
          merge-multiple: true
      - run: |
          sha256sum bricklab-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" bricklab-* SHA256SUMS --verify-tag \
            --title "Bricklab ${GITHUB_REF_NAME#v}" --notes "CHANGELOG.md, beside each program, says what is new."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

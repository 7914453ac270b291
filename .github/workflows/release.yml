# A tag such as v0.2.0 builds the program for the three systems, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, since a program needs the C library that it was built with, or a newer one.
          - { name: linux-x86_64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { name: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { name: macos-apple-silicon, runner: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, runner: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PACKAGE: tilescope-${{ matrix.name }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET"
      - name: Check the demo with what was built
        if: matrix.name != 'macos-intel'
        run: '"target/$TARGET/release/tilescope" check assets/demo'
      - name: Pack
        run: |
          mkdir "$PACKAGE" packages
          cp -r README.md CHANGELOG.md LICENSE docs screenshots "$PACKAGE"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/tilescope.exe" "$PACKAGE"
            7z a "packages/$PACKAGE.zip" "$PACKAGE"
          else
            cp "target/$TARGET/release/tilescope" "$PACKAGE"
            tar -czf "packages/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACKAGE }}
          path: packages/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." tilescope-*

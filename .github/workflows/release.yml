# A tag such as v0.1.0 gives a draft release, for a maintainer to publish. A run by hand only builds and tests.
name: release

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
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: cargo test --release --locked
      # On Linux this builds in a container with an old glibc, so that the binary runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: "2_28"
      - name: Test the wheel
        run: |
          python -m pip install pytest dist/*.whl
          python -m pytest tests/python/test_package.py
      - name: Pack the archive
        run: |
          mkdir release && cp dist/*.whl release
          python .github/archive.py release/*.whl "$RUNNER_OS" "$RUNNER_ARCH"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: release

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum oddsmith-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

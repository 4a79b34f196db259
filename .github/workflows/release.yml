# A tag such as v0.1.0 builds an archive on each system, tries it, and drafts a release.
# Started by hand, it only builds and tries.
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
  dist:
    strategy:
      fail-fast: false
      matrix:
        # The grammars are C, so each system builds its own. The older Ubuntu asks for an older glibc.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - name: Keep the line ends of the files that are embedded
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: make dist
      - name: Unpack the archive
        run: mkdir unpacked && tar -xzf dist/*.tar.gz -C unpacked --strip-components=1
      - name: The tag is the program's version
        if: github.ref_type == 'tag'
        run: test "v$(unpacked/bin/etude-lsp --version | cut -d ' ' -f 3)" = "$GITHUB_REF_NAME"
      - name: Issue, run and close a drill
        run: |
          unpacked/bin/etude-lsp init practice
          unpacked/bin/etude-lsp next --drill shared-rows
          unpacked/bin/etude-lsp check
          unpacked/bin/etude-lsp reveal --yes
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  draft:
    needs: dist
    # One system's failure does not hold back the others' archives. A person reads the draft before it is published.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum etude-lsp-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes etude-lsp-* SHA256SUMS

# Builds the wheel on each system, and runs it there. It publishes nothing: the wheels stay with the run.
name: Release
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        # A wheel for Linux needs a C library at least as new as its builder's, so these are the oldest on offer.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      # The locks are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: scripts/wheel dist
      - name: Judge C++ with the system's own compiler
        run: |
          pipx install dist/*.whl
          casewright new sum
          casewright judge sum --uncontained
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: dist/*.whl

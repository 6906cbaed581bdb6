# Builds the release of each system, and keeps it as an artifact of the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"

      # For `dumpbin` and `lib`.
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'

      - name: Build
        # In bash, Git's own `link` would hide the linker.
        shell: pwsh
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          python scripts/release.py

      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          fctd doctor
          fctd -C workflows/author check

      - uses: actions/upload-artifact@v4
        with:
          name: fctd-${{ runner.os }}
          path: dist

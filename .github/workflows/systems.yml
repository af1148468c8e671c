# Follows docs/setup.md on the systems that .ci/run cannot try.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  dev-container:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: devcontainers/ci@v0.3
        with:
          push: never
          runCmd: ./workbook check --all --solution

  ubuntu:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./workbook --yes
      - run: ./workbook --yes test

  # GitHub's Windows and macOS machines promise no OpenCL device. With none, the solutions are
  # built and started, and CTest reports them as skipped.
  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install opencl libpng --triplet x64-windows
      - run: >-
          cmake --preset default -DWORKBOOK_CUDA=off
          --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel
      - run: ctest --preset solutions -C Release -R opencl

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: brew install libpng opencl-clhpp-headers
      - run: >-
          cmake --preset default
          -DOPENCL_CPP_INCLUDE_DIR="$(brew --prefix opencl-clhpp-headers)/include"
          -DCMAKE_CXX_FLAGS="-I$(brew --prefix opencl-headers)/include"
      - run: cmake --build build --parallel 3
      - run: ctest --preset solutions -R opencl

# All that ./workbook needs, for any Linux and with no root. See docs/setup.md.
name: gpu-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx>=12
  - clang>=15
  - cmake>=3.25
  - ninja
  # OpenCL: a device, the loader and the C++ bindings
  - pocl
  - ocl-icd
  - clhpp
  # The libraries of the tools
  - elfutils
  - fmt
  - jsoncpp
  - libboost-devel
  - libpng
  - libuv
  - tomlplusplus
  - zlib
  # For ./workbook test
  - catch2
  - nlohmann_json

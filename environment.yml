# All that ./workbook needs, for any Linux and with no root. See docs/setup.md.
name: gpu-workbook
channels:
  - conda-forge
dependencies:
  - gxx>=12
  # The usual build of clang brings settings files. PoCL's older clang reads them too, and then fails.
  - clang >=15 default_nocfg*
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
  # Thrust, CUB and libcu++, for programs that use them
  - cccl=2.3
  # For lesson 25 and ./workbook bench
  - clblast
  # For ./workbook debug
  - gdb
  # For ./workbook test
  - catch2
  - nlohmann_json

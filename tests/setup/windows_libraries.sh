#!/bin/sh
# A step of windows.sh: gives MinGW the two libraries that Debian does not build for it.
set -eu
toolchain=$PWD/cmake/toolchains/mingw.cmake
prefix=/usr/x86_64-w64-mingw32
cd "$(mktemp -d)"

if [ ! -e $prefix/lib/libOpenCL.dll.a ]; then
    cp -r /usr/include/CL $prefix/include
    gendef /usr/lib/*/wine/x86_64-windows/opencl.dll
    x86_64-w64-mingw32-dlltool --input-def opencl.def --output-lib $prefix/lib/libOpenCL.dll.a
fi

if [ ! -e $prefix/include/png.h ]; then
    apt-get -qq -o APT::Sandbox::User=root source --download-only --tar-only libpng1.6 >/dev/null
    tar -xf libpng*.orig.tar.* --strip-components=1
    cmake -B build -G Ninja --toolchain "$toolchain" --install-prefix $prefix \
        -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_TOOLS=OFF >/dev/null
    cmake --build build --target install >/dev/null
fi

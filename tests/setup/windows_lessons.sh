#!/bin/sh
# A step of windows.sh: builds the OpenCL solutions in a folder, and runs them under Wine.
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
build=$1
export WINEDEBUG=-all XDG_RUNTIME_DIR=/tmp

cmake -B "$build" -G Ninja --no-warn-unused-cli --toolchain cmake/toolchains/mingw.cmake \
    -DZLIB_USE_STATIC_LIBS=ON -DWORKBOOK_CUDA=off -DWORKBOOK_WERROR=ON
cmake --build "$build" --parallel "$(nproc)"

wineboot --init
# CTest waits for whatever holds a test's output open, so Wine's services must start before it.
wineserver --wait
wineserver --persistent
wineboot
# Debian has no CLBlast for Windows.
ctest --test-dir "$build" -R opencl-solution -E libraries --output-on-failure --no-tests=error \
    --output-log "$build/tests.log"
! grep -q Skipped "$build/tests.log" || fail "a lesson found no OpenCL device"

cd "$(mktemp -d)"
mkdir '图片 文件夹'
filter=$build/bin/22-image-filter-opencl-solution.exe
cp "$checkout/docs/images/trace.png" plain.png
cp plain.png '图片 文件夹/猫咪.png'
wine "$filter" --image plain.png >/dev/null
wine "$filter" --image '图片 文件夹\猫咪.png' >/dev/null
cmp plain-blurred-opencl.png 猫咪-blurred-opencl.png
status=0
wine "$filter" --image '没有.png' 2>errors || status=$?
[ $status = 2 ] || fail "a missing picture gave the status $status, not 2"
expect_line errors '没有.png'
echo "The OpenCL solutions pass under Wine, and --image takes a Chinese path."

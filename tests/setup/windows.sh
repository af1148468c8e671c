#!/bin/sh
# Builds the OpenCL solutions for Windows with MinGW, and runs them under Wine. Run it as root:
#   sh tests/setup/windows.sh FOLDER
# The folder gets a Debian system with all that this needs. A second run reuses it.
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/setup/debian_root.sh
. "$checkout/tests/setup/debian_root.sh"
[ $# = 1 ] || stop "usage: sh tests/setup/windows.sh FOLDER"

open_root "$1"
sed -n 's/^deb /deb-src /p' "$root/etc/apt/sources.list" >"$root/etc/apt/sources.list.d/source.list"
# Wine passes OpenCL's calls on to PoCL.
install_inside cmake g++-mingw-w64-x86-64-posix libz-mingw-w64-dev mingw-w64-tools ninja-build \
    opencl-clhpp-headers pocl-opencl-icd wine wine64

copy='/home/learner/我的 工作簿'
copy_checkout "$root$copy"
inside root "$copy" sh tests/setup/windows_libraries.sh
inside learner "$copy" sh tests/setup/windows_lessons.sh /home/learner/build

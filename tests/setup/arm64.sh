#!/bin/sh
# Cross-compiles the tools for Arm64, and runs the sample mistakes under qemu-user. Run it as root:
#   sh tests/setup/arm64.sh FOLDER
# The folder gets a Debian system with all that this needs. A second run reuses it.
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/setup/debian_root.sh
. "$checkout/tests/setup/debian_root.sh"
# shellcheck source=scripts/packages.sh
. "$checkout/scripts/packages.sh"
[ $# = 1 ] || stop "usage: sh tests/setup/arm64.sh FOLDER"

open_root "$1"
inside root / dpkg --add-architecture arm64
# The compilers are the host's own programs. Only the libraries are for Arm.
set -- clang cmake g++-aarch64-linux-gnu ninja-build opencl-clhpp-headers qemu-user
for package in $LEARNER_PACKAGES; do
    case $package in *-dev) set -- "$@" "$package:arm64" ;; esac
done
install_inside "$@"

copy_checkout "$root/workbook"
inside root /workbook cmake -B /build -G Ninja --no-warn-unused-cli \
    --toolchain cmake/toolchains/arm64.cmake \
    -DWORKBOOK_TOOLS=ON -DWORKBOOK_LESSONS=OFF -DWORKBOOK_WERROR=ON
inside root /workbook cmake --build /build --parallel "$(nproc)"
inside root /workbook CXX=aarch64-linux-gnu-g++ sh tests/setup/mistakes.sh /build qemu-aarch64

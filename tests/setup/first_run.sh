#!/bin/sh
# What a learner does first, in a copy of the workbook with nothing built. PACKAGE_LIST is the file
# that the package manager writes last, so that the time leaves the packages out.
#   sh tests/setup/first_run.sh PACKAGE_LIST
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
cd "$checkout"
mkdir build
log=build/first-run.log

start=$(date +%s)
sh workbook >$log 2>&1 </dev/null || {
    tail -n 60 $log >&2
    fail "./workbook did not start"
}
installed=$(stat -c %Y "$1")
echo "The first run took $(($(date +%s) - (installed > start ? installed : start))) s after the packages."
expect_line $log '01-setup-check CUDA: passed on the CUDA simulator'
expect_line $log '01-setup-check OpenCL: passed on the OpenCL simulator and on '
expect_line $log '02-variable-add OpenCL: failed'
! grep 'warning:' $log || fail "a learner's first run shows the compiler's warnings"

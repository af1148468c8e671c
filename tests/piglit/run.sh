#!/bin/sh
# Runs piglit's OpenCL tests on the simulator, and fails unless exactly those in exceptions.txt do
# not pass. It needs apt, to download Debian's piglit, of which it unpacks only the OpenCL files.
#   sh tests/piglit/run.sh [CLCHECK]
# With `env` for CLCHECK, the tests run on this machine's own platform instead.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
checker=${1:-$here/../../build/tool/lib/gpu-workbook/clcheck}
command -v "$checker" >/dev/null || { echo "error: there is no $checker; run ./workbook list to build it" >&2 && exit 2; }

files=${XDG_CACHE_HOME:-$HOME/.cache}/gpu-workbook/piglit
if [ ! -e "$files/unpacked" ]; then
    mkdir -p "$files"
    (cd "$files" && apt-get download piglit && dpkg --fsys-tarfile piglit_*.deb |
        tar x --wildcards '*/cl/*' '*/bin/cl-*' '*/libpiglitutil.so*' '*/libpiglitutil_cl.so*' && rm piglit_*.deb && touch unpacked)
fi
cd "$files"/usr/lib/*/piglit

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
# The tests make mistakes on purpose, so only piglit's own result counts. Findings go to a file.
# shellcheck disable=SC2016
{ find tests/cl/program/execute generated_tests/cl -name '*.cl' && ls bin/cl-api-*; } |
    LD_LIBRARY_PATH=$PWD/lib PIGLIT_SOURCE_DIR=$PWD WORKBOOK_REPORT=$results/report xargs -n 1 -P "$(nproc)" sh -c '
        case $1 in *.cl) tester=bin/cl-program-tester ;; *) tester= ;; esac
        result=$(timeout 300 "$0" $tester "$1" 2>&1 | sed -n "s/^PIGLIT: {\"result\": \"\(.*\)\" }/\1/p")
        echo "${result:-crash} $1"' "$checker" | sort -k 2 >"$results/all"

for kind in '\.cl$' ' bin/'; do
    echo "$(grep "$kind" "$results/all" | grep -c '^pass') of $(grep -c "$kind" "$results/all") passed: $(test "$kind" = ' bin/' && echo API || echo kernel) tests"
done
grep -v '^pass' "$results/all" | cut -d ' ' -f 2 >"$results/others"
grep -v '^#\|^$' "$here/exceptions.txt" | sort | diff -u --label expected --label found - "$results/others"

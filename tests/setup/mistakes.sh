#!/bin/sh
# Runs sample mistakes of both APIs in the simulators. Each must be named on a line that has the
# mark "// fault: KIND", and must print its "// prints:" line and nothing else with -DFIXED.
#   sh tests/setup/mistakes.sh BUILD_TREE [EMULATOR]
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
[ $# -ge 1 ] || stop "usage: sh tests/setup/mistakes.sh BUILD_TREE [EMULATOR]"
tools=$1/lib/gpu-workbook
emulator=${2:-}
[ -x "$tools/cudasim-c++" ] || stop "the simulators are not built in $1"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# run_sample SOURCE [FLAG] leaves the program's two streams in $scratch, and sets $status.
run_sample() {
    case $1 in
        *.cu)
            $emulator "$tools/cudasim-c++" --cache "$scratch/cache" "$@" -o "$scratch/program"
            set -- "$scratch/program"
            ;;
        *)
            ${CXX:-c++} -g1 "$@" -o "$scratch/program" -lOpenCL
            set -- "$tools/clcheck" ${emulator:+"$(command -v "$emulator")"} "$scratch/program"
            ;;
    esac
    status=0
    # shellcheck disable=SC2086
    timeout 300 $emulator "$@" >"$scratch/output" 2>"$scratch/errors" || status=$?
}

is_named() {
    sed -n "s|.*$(basename "$1"):\([0-9]*\):.*\[\(.*\)\]\$|\1 \2|p" \
        "$scratch/errors" >"$scratch/findings"
    read -r line kind <"$scratch/findings" && sed -n "${line}p" "$1" | grep -q "// fault:.* $kind"
}

is_right() {
    [ "$status" = 0 ] && [ ! -s "$scratch/errors" ] &&
        [ "$(cat "$scratch/output")" = "$(sed -n 's|^// prints: ||p' "$1")" ]
}

failures=0
report() {
    echo "FAILED: $1 (status $status)"
    cat "$scratch/output" "$scratch/errors"
    failures=$((failures + 1))
}

set -- "$checkout"/tests/programs/cuda/samples/*.cu
for name in barrier-in-branch count-for-bytes endless-stride-loop local-bins-not-cleared \
    misaligned-vector missing-barrier no-bounds-guard pinned-read-too-early pixel-outside-image \
    wrong-fence; do
    set -- "$@" "$checkout/tests/programs/opencl/$name.cpp"
done
for source; do
    name=${source#"$checkout"/tests/programs/}
    echo "$name"
    run_sample "$source"
    is_named "$source" || report "$name is not named on its line"
    run_sample "$source" -DFIXED
    is_right "$source" || report "$name is not clean once fixed"
done
[ "$failures" = 0 ] || fail "$failures of $(($# * 2)) runs"
echo "All $# mistakes are named, and are clean once fixed."

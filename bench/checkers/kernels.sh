#!/bin/sh
# How fast kernels run in the simulator, as ratios in one run.
#   sh bench/checkers/kernels.sh [ROUNDS] [OTHER_CHECKOUT]
# With another checkout, such as version 0.1, also the checked kernels here against those there.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
rounds=${1:-5}
other=${2:+$(cd "$2" && pwd)}
# shellcheck source=bench/checkers/timing.sh
. "$root/bench/checkers/timing.sh"
source=$root/bench/checkers/kernels.cu

# build CHECKOUT NAME
build() {
    sh "$1/workbook" --version >/dev/null
    "$1/build/tool/lib/gpu-workbook/cudasim-c++" "$source" -o "$scratch/$2"
}

g++ -std=c++20 -O2 "$root/bench/checkers/plain_product.cpp" -o "$scratch/plain_product"
build "$root" here
[ -z "$other" ] || build "$other" there
for round in $(seq 0 "$rounds"); do
    echo "round $round of $rounds" >&2
    timed sampled 0 "$root/workbook" run "$source" --sample 8 -- naive 1024
    timed plain 0 "$scratch/plain_product" 1024
    for build in ${other:+here there}; do
        timed "tiled-$build" 0 "$scratch/$build" tiled 256
        timed "reduce-$build" 0 "$scratch/$build" reduce 1048576
    done
done
ratio "naive product of 1024, --sample 8 / plain C++ (s)" sampled plain 5
[ -n "$other" ] || exit 0
ratio "checked tiled product of 256 / the other checkout's (s)" tiled-here tiled-there 0.5
ratio "checked reduction of 2^20 / the other checkout's (s)" reduce-here reduce-there 0.5

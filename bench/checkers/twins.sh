#!/bin/sh
# An edited lesson's verdict in the simulator: OpenCL against its CUDA twin, as ratios in one run.
#   sh bench/checkers/twins.sh [ROUNDS] [OTHER_CHECKOUT]
# With another checkout, such as the last release, also CUDA here against CUDA there.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
rounds=${1:-7}
other=${2:+$(cd "$2" && pwd)}
lessons="08 18 21"
# shellcheck source=bench/checkers/timing.sh
. "$root/bench/checkers/timing.sh"

# solved_workspace CHECKOUT NAME
solved_workspace() {
    sh "$1/workbook" init "$scratch/$2" >/dev/null
    cp -r "$scratch/$2"/solutions/* "$scratch/$2/lessons"
}

# verdict CHECKOUT WORKSPACE API LESSON EXTENSION edits that one of the learner's files first.
verdict() {
    for file in "$scratch/$2/solutions/$4"-*/*."$5"; do
        edit "$scratch/$2/lessons/${file#*/solutions/}"
    done
    timed "$2-$4-$5" 0 env WORKBOOK_ROOT="$scratch/$2" "$1/workbook" check "$4" --api "$3" --device sim
}

solved_workspace "$root" here
[ -z "$other" ] || solved_workspace "$other" there
for round in $(seq 0 "$rounds"); do
    echo "round $round of $rounds" >&2
    for each in $lessons; do
        verdict "$root" here opencl "$each" cl
        verdict "$root" here opencl "$each" cpp
        verdict "$root" here cuda "$each" cu
        [ -z "$other" ] || verdict "$other" there cuda "$each" cu
    done
done
for each in $lessons; do
    ratio "lesson $each: edited .cl / edited .cu (s)" "here-$each-cl" "here-$each-cu" 1.2
    ratio "lesson $each: edited .cpp / edited .cu (s)" "here-$each-cpp" "here-$each-cu" ""
    [ -z "$other" ] || ratio "lesson $each: edited .cu / the other checkout's (s)" "here-$each-cu" "there-$each-cu" 1
done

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

# verdict CHECKOUT WORKSPACE API LESSON EXTENSION... edits each of the learner's files first.
verdict() {
    checkout=$1 workspace=$2 api=$3 lesson=$4
    shift 4
    for extension; do
        for file in "$scratch/$workspace/solutions/$lesson"-*/*."$extension"; do
            edit "$scratch/$workspace/lessons/${file#*/solutions/}"
        done
    done
    timed "$workspace-$lesson-$(echo "$@" | tr ' ' +)" 0 env WORKBOOK_ROOT="$scratch/$workspace" \
        "$checkout/workbook" check "$lesson" --api "$api" --device sim
}

solved_workspace "$root" here
[ -z "$other" ] || solved_workspace "$other" there
for round in $(seq 0 "$rounds"); do
    echo "round $round of $rounds" >&2
    for each in $lessons; do
        verdict "$root" here opencl "$each" cl
        verdict "$root" here opencl "$each" cpp
        verdict "$root" here opencl "$each" cl cpp
        verdict "$root" here cuda "$each" cu
        [ -z "$other" ] || verdict "$other" there cuda "$each" cu
    done
done
for each in $lessons; do
    for edited in cl cpp cl+cpp; do
        ratio "lesson $each: edited $edited / edited cu (s)" "here-$each-$edited" "here-$each-cu" 1.2
    done
    [ -z "$other" ] || ratio "lesson $each: edited cu / the other checkout's (s)" "here-$each-cu" "there-$each-cu" 1
done

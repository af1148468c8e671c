#!/bin/sh
# What ten times as much queued work costs in the simulator, as ratios in one run.
#   sh bench/checkers/queues.sh [ROUNDS]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
rounds=${1:-5}
# shellcheck source=bench/checkers/timing.sh
. "$root/bench/checkers/timing.sh"

sh "$root/workbook" --version >/dev/null
"$root/build/tool/lib/gpu-workbook/cudasim-c++" "$root/bench/checkers/queues.cu" -o "$scratch/queues"
for round in $(seq 0 "$rounds"); do
    echo "round $round of $rounds" >&2
    timed chunks-many 0 "$scratch/queues" chunks 10000
    timed chunks-few 0 "$scratch/queues" chunks 1000
    for pattern in streams chain join; do
        timed "$pattern-many" 0 "$scratch/queues" "$pattern" 1000
        timed "$pattern-few" 0 "$scratch/queues" "$pattern" 100
    done
done
ratio "10,000 chunks in four streams / 1,000 (s)" chunks-many chunks-few 12
ratio "1,000 streams / 100 (s)" streams-many streams-few 12
ratio "the same, each waiting for the one before (s)" chain-many chain-few 12
ratio "the same, with the first waiting for all (s)" join-many join-few 12

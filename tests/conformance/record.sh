#!/bin/sh
# Records what the conformance programs print on a real GPU, and what Nsight Compute counts for the
# access patterns. Usage: record.sh [FOLDER]. The default is recorded/, beside this script.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
recorded=${1:-$here/recorded}
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
mkdir -p "$recorded"

# shellcheck disable=SC2016  # The inner shell expands them.
printf '%s\0' "$here"/programs/*.cu "$here/patterns.cu" |
    xargs -0 -n 1 -P "$(nproc)" sh -c \
        'nvcc -std=c++17 -arch=native --extended-lambda -w -o "$0/$(basename "$1" .cu)" "$1" \
            -lcublas -lcublasLt -lcurand' "$build"

status=0
# record PROGRAM RECORDING [ARGUMENT]
record() {
    if ! timeout 20 "$build/$1" ${3:+"$3"} >"$recorded/$2.txt"; then
        echo "record.sh: $2 failed" >&2
        status=1
    fi
}

for source in "$here"/programs/*.cu; do
    name=$(basename "$source" .cu)
    runs=$(sed -n 's|^// runs: ||p' "$source")
    [ -n "$runs" ] || record "$name" "$name"
    for run in $runs; do
        record "$name" "$name.$run" "$run"
    done
done

{
    nvidia-smi --id=0 --query-gpu=name,driver_version --format=csv,noheader
    nvcc --version | grep release
} >"$recorded/machine.txt"

if ! command -v ncu >/dev/null; then
    echo "record.sh: ncu is not installed, so the counts were not recorded" >&2
    exit "$status"
fi
ncu --version | grep Version >>"$recorded/machine.txt"

requests=l1tex__t_requests_pipe_lsu_mem_global_op
sectors=l1tex__t_sectors_pipe_lsu_mem_global_op
conflicts=l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op
metrics=${requests}_ld.sum,${sectors}_ld.sum,${requests}_st.sum,${sectors}_st.sum
metrics=$metrics,${conflicts}_ld.sum,${conflicts}_st.sum
if ! ncu --clock-control none --csv --print-units base --metrics "$metrics" "$build/patterns" \
    >"$build/counts.csv"; then
    cat "$build/counts.csv" >&2
    exit 1
fi
awk -F '","' -v metrics="$metrics" '
    /^"ID"/ { for (i = 1; i <= NF; ++i) { gsub(/"/, "", $i); column[$i] = i } }
    /^"[0-9]/ {
        kernel = $column["Kernel Name"]
        sub(/\(.*/, "", kernel)
        if (kernel != kernels[count]) kernels[++count] = kernel
        value = $column["Metric Value"]
        gsub(/[",]/, "", value)
        values[kernel, $column["Metric Name"]] = value
    }
    END {
        split(metrics, name, ",")
        print "pattern global_load_requests global_load_transactions global_store_requests",
            "global_store_transactions bank_conflicts"
        for (i = 1; i <= count; ++i) {
            k = kernels[i]
            print k, values[k, name[1]], values[k, name[2]], values[k, name[3]],
                values[k, name[4]], values[k, name[5]] + values[k, name[6]]
        }
    }' "$build/counts.csv" >"$recorded/counts.txt"
exit "$status"

# shellcheck shell=sh
# What the benchmarks of this folder share.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# timed NAME STATUS COMMAND... adds one time in seconds to NAME's list. It must exit with STATUS.
timed() {
    name=$1 wanted=$2 status=0
    shift 2
    start=$(date +%s%N)
    "$@" >"$scratch/log" 2>&1 || status=$?
    echo $(($(date +%s%N) - start)) | awk '{ print $1 / 1e9 }' >>"$scratch/$name"
    [ $status = "$wanted" ] || { cat "$scratch/log" >&2; echo "error: $name exited $status" >&2; exit 1; }
}

# The first value of each list is the warm-up.
median() { tail -n +2 "$scratch/$1" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }

ratio() {
    awk -v what="$1" -v a="$(median "$2")" -v b="$(median "$3")" -v most="$4" 'BEGIN {
        printf "%-58s %8.3f / %8.3f = %6.2f", what, a, b, a / b
        print (most == "" ? "" : "  (at most " most ")" (a / b > most ? "  MISSED" : "")) }'
}

edit() { echo "// $(date +%s%N)" >>"$1"; }

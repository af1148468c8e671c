# shellcheck shell=sh
# Shared by the scripts here, each of which tries the workbook on one kind of system.
set -eu
checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd -P)

stop() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# expect_line FILE PATTERN
expect_line() {
    grep -q -e "$2" "$1" || {
        cat "$1" >&2
        fail "no line above matches '$2'"
    }
}

# copy_checkout FOLDER makes a copy with nothing built, and no record of progress. Files keep
# their times, so a build of an earlier copy stays up to date.
copy_checkout() {
    rm -rf "$1"
    mkdir -p "$1"
    tar -C "$checkout" --exclude=./.git --exclude=./build --exclude=./.workbook -cf - . |
        tar -C "$1" --no-same-owner -xf -
}

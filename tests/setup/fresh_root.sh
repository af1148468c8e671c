#!/bin/sh
# Proves that scripts/packages.sh is complete: runs ./workbook in a minimal Debian 13, first as root
# and then as a user. Run it as root, with debootstrap installed:
#   sh tests/setup/fresh_root.sh NEW_FOLDER [ARGUMENTS FOR A FURTHER ./workbook CALL] [-- COMMAND...]
# Each COMMAND is a line for the shell, which the user runs in the workbook's folder.
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/setup/debian_root.sh
. "$checkout/tests/setup/debian_root.sh"
[ $# -ge 1 ] || stop "usage: sh tests/setup/fresh_root.sh NEW_FOLDER [ARGUMENTS] [-- COMMAND...]"
[ ! -e "$1/etc/workbook-root" ] || stop "$1 has been used before; name a new folder"

open_root "$1"
shift
copy='/home/learner/我的 工作簿'
copy_checkout "$root$copy"

as_learner() {
    inside root "$copy" chown -R learner .
    inside learner "$copy" "$@"
}

call_before_dashes() {
    past_dashes=false
    for word; do
        shift
        [ "$word" != -- ] || past_dashes=true
        $past_dashes || set -- "$@" "$word"
    done
    [ $# -eq 0 ] || inside root "$copy" sh workbook "$@"
}

inside root "$copy" sh tests/setup/first_run.sh /var/lib/dpkg/status
as_learner sh workbook check 05 08 --solution --api both
[ -z "$(as_learner sh workbook list 2>&1 >/dev/null)" ] || fail "a later run built something again"
call_before_dashes "$@"
while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done
[ $# -eq 0 ] || shift
for command; do
    echo "\$ $command"
    as_learner sh -c "$command"
done

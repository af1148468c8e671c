# shellcheck shell=sh disable=SC2154
# A minimal Debian 13 in a folder, so that a script can install packages and leave the machine's
# own alone. Read common.sh first.

# open_root FOLDER sets $root. It makes the system, unless an earlier call has.
open_root() {
    [ "$(id -u)" = 0 ] || stop "this needs root, to make a Debian system in $1"
    root=$(realpath -m -- "$1")
    [ ! -e "$root/etc/workbook-root" ] || return 0
    [ -z "$(ls -A "$root" 2>/dev/null)" ] || stop "$1 is not empty; name a new folder"
    command -v debootstrap >/dev/null || stop "there is no debootstrap: apt-get install debootstrap"
    echo "Making a Debian 13 system in $root."
    debootstrap --variant=minbase trixie "$root" >/dev/null ||
        stop "debootstrap failed; see $root/debootstrap/debootstrap.log"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/scratch"
    chroot "$root" useradd --create-home learner
    touch "$root/etc/workbook-root"
}

# inside USER FOLDER COMMAND... runs a command in the system. PoCL reads /sys. The mounts and all
# processes end with the command, since it has namespaces of its own.
inside() {
    user=$1
    folder=$2
    shift 2
    # shellcheck disable=SC2016
    unshare --mount-proc="$root/proc" --pid --fork --kill-child sh -ec '
        mount -rt sysfs sysfs "$0/sys"
        mount --rbind /dev "$0/dev"
        "$@"' "$root" \
        chroot --userspec="$user" "$root" env -i -C "$folder" PATH=/usr/sbin:/usr/bin:/sbin:/bin \
        HOME="$(grep "^$user:" "$root/etc/passwd" | cut -d : -f 6)" LANG=C.UTF-8 \
        ${http_proxy:+"http_proxy=$http_proxy"} "$@" </dev/null
}

install_inside() {
    echo "Installing packages there."
    inside root / apt-get -qq update
    inside root / DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" \
        >/dev/null
}

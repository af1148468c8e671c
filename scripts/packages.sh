# shellcheck shell=sh disable=SC2034,SC2154
# The packages of Debian 12 and Ubuntu 24.04 that the workbook needs, and how they are installed.
# ./workbook reads this file, and sets $assume_yes.

LEARNER_PACKAGES="g++ cmake ninja-build
    ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
    libboost-context-dev libfmt-dev libjsoncpp-dev libstb-dev libtomlplusplus-dev libuv1-dev"
# Installed along with the others, where the system has them.
OPTIONAL_PACKAGES="oclgrind liboclgrind-dev"
BENCH_PACKAGES="libclblast-dev"
BOOK_PACKAGES="cmark-gfm doxygen doxygen-awesome-css"
TEST_PACKAGES="catch2 nlohmann-json3-dev strace"
FULL_TEST_PACKAGES="$BENCH_PACKAGES $BOOK_PACKAGES
    clang clang-format clang-tidy dpkg-dev file git node-typescript shellcheck
    python3-pytest python3-selenium"
# Ubuntu has Chromium only as a snap, so there the browser tests are skipped unless it is on PATH.
BROWSER_PACKAGES="chromium chromium-driver"

stop() {
    printf 'error: %s\n' "$*" >&2
    exit 2
}

has_apt() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

missing_packages() {
    # shellcheck disable=SC2016,SC2086
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ' $1 2>/dev/null || true)
    for package in $1; do
        case " $installed" in
            *" installed $package "*) ;;
            *) printf ' %s' "$package" ;;
        esac
    done
}

# need_packages LIST installs those of the list that are missing, or stops. Without apt there is no
# telling, so the build is tried, and names the list if it fails.
need_packages() {
    wanted_packages=$1
    [ -z "${WORKBOOK_NO_INSTALL:-}" ] && has_apt || return 0
    missing=$(missing_packages "$1")
    [ -n "$missing" ] || return 0

    printf 'The workbook needs these packages:\n %s\n' "$missing" >&2
    by_hand="Install them with:
  sudo apt-get update && sudo apt-get install --no-install-recommends$missing
If you have them from elsewhere, set WORKBOOK_NO_INSTALL=1."
    as_root='env'
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || stop "installing needs root, and there is no sudo. $by_hand"
        if ! $assume_yes; then
            [ -t 0 ] || stop "there is no terminal to ask on; --yes installs them. $by_hand"
            printf 'Install them with sudo apt-get? [Y/n] ' >&2
            read -r answer || answer=n
            case $answer in '' | [Yy]*) ;; *) stop "nothing was installed. $by_hand" ;; esac
        fi
        as_root='sudo env'
        $as_root true || stop "sudo did not give root. $by_hand"
    fi
    # One unreachable source fails the update, though the others may have all that we need.
    $as_root apt-get -q update >&2 </dev/null || true
    # shellcheck disable=SC2086
    $as_root DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 install \
        --no-install-recommends $missing >&2 </dev/null || stop "apt-get failed. $by_hand"
    optional=$(missing_packages "$OPTIONAL_PACKAGES")
    # shellcheck disable=SC2086
    [ -z "$optional" ] || $as_root DEBIAN_FRONTEND=noninteractive apt-get -q -y install \
        --no-install-recommends $optional >&2 </dev/null ||
        echo "Going on without these optional packages:$optional" >&2
}

#!/bin/sh
# Makes the environment of environment.yml, which has the newest compilers, and in it tries the
# first run, some lessons and the sample mistakes. It needs micromamba, and no root:
#   sh tests/setup/conda.sh NEW_FOLDER
# shellcheck source=tests/setup/common.sh
. "$(dirname "$0")/common.sh"
[ $# = 1 ] || stop "usage: sh tests/setup/conda.sh NEW_FOLDER"
[ -z "$(ls -A "$1" 2>/dev/null)" ] || stop "$1 is not empty; name a new folder"
command -v micromamba >/dev/null || stop "there is no micromamba to make the environment with"
folder=$(realpath -m -- "$1")

copy_checkout "$folder/workbook"
cd "$folder/workbook"
micromamba env create --quiet --yes --prefix "$folder/environment" --file environment.yml
# A kernel that PoCL has cached elsewhere would hide that it cannot build one here.
activated() { micromamba run --prefix "$folder/environment" env POCL_CACHE_DIR="$folder/pocl" "$@"; }

activated c++ --version | head -n 1
activated sh tests/setup/first_run.sh "$folder/environment/conda-meta/history"
! grep ':FILEPATH=/\(usr/\)\?lib\|_DIR:PATH=/usr' build/tool/CMakeCache.txt ||
    fail "environment.yml lacks these, so they came from the system"
activated sh workbook check 08 11 18 22 --solution --api both
activated sh tests/setup/mistakes.sh build/tool

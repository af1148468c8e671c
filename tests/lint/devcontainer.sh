#!/bin/sh
# No container can be built here. So this reads the settings, and gives their commands to shellcheck.
# shellcheck source=tests/lint/common.sh
. tests/lint/common.sh
need jq
need shellcheck
cd .devcontainer

complain() {
    echo ".devcontainer: error: $*"
    exit 1
}
setting() { jq --exit-status --raw-output "$1" devcontainer.json; }

# An editor ignores a key that it does not know, so a misspelt one would go unnoticed.
unknown=$(setting 'keys - ["name", "build", "remoteUser", "onCreateCommand", "customizations"] | join(" ")')
[ -z "$unknown" ] || complain "devcontainer.json has unknown keys: $unknown"
dockerfile=$(setting .build.dockerfile)
[ -f "$dockerfile" ] || complain "there is no $dockerfile"

# One instruction a line, with no comments.
sed -e '/^#/d' -e ':join' -e '/\\$/ { N; s/\\\n//; b join' -e '}' "$dockerfile" >"$scratch/instructions"
! grep -Ev '^((FROM|RUN|ENV) |$)' "$scratch/instructions" || complain "that is not FROM, RUN or ENV"
user=$(setting .remoteUser)
grep -q "useradd [^&]* $user " "$scratch/instructions" || complain "$dockerfile adds no user $user"

sed -n 's/^RUN //p' "$scratch/instructions" >"$scratch/commands"
setting .onCreateCommand >>"$scratch/commands"
shellcheck --shell=sh "$scratch/commands"

#!/bin/sh
# clang-tidy over one part of the project: tools, tests, lessons, bench or programs. A
# further argument picks programs by a pattern.
# shellcheck source=tests/lint/common.sh
. tests/lint/common.sh
need clang-tidy
status=0

tidy() { clang-tidy --quiet "$@" 2>"$scratch/errors" || { cat "$scratch/errors"; status=1; }; }

# What CMake builds, as it builds it. Most of it is in unity files, which are much quicker to check
# than their parts, and which take their settings from their own folder.
tidy_built() {
    find "$1" -name .clang-tidy | while read -r settings; do
        [ ! -d "$build/${settings%/*}" ] || cp "$settings" "$build/$settings"
    done
    sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/compile_commands.json" |
        grep -F -e "$PWD/$1/" -e "$build/$1/" >"$scratch/files"
    while read -r file; do
        tidy -p "$build" --checks=-bugprone-suspicious-include \
            --extra-arg=-Wno-error --extra-arg=-Wno-unknown-warning-option "$file"
    done <"$scratch/files"
}

simulator=-isystem$build/lib/gpu-workbook/cudasim/include

# A .cu file is read through the simulator's headers, with its launches rewritten as C++. The
# overlay lets it and the CUDA files that it includes keep their names, and so their places among the settings.
tidy_cuda() {
    file=$1
    shift
    roots=
    # shellcheck disable=SC2013
    for part in "$file" "${file%/*}"/*.cuh $(sed -n 's/^#include "\(.*\.cu\)".*/\1/p' "$file"); do
        [ -e "$part" ] || continue
        rewritten=$scratch/rewritten-${part##*/}
        sed -E 's,^#include <(thrust|cub)/.*,#include "tests/lint/cub_stand_in.hpp",' "$part" >"$scratch/part.cu"
        "$build/lib/gpu-workbook/cudasim-c++" --rewrite-only "$scratch/part.cu" -o "$rewritten"
        # The simulator deals with launches in macros only after preprocessing.
        sed -zi 's/<<<[^>]*>>>//g; s/ __noinline__ / /g' "$rewritten"
        # clang takes inline PTX for the host's assembly.
        sed -Ei 's/\basm( volatile)?\(/INLINE_PTX(/g' "$rewritten"
        roots="$roots${roots:+,}{type: file, name: '$PWD/$part', external-contents: '$rewritten'}"
    done
    echo "{version: 0, use-external-names: false, roots: [$roots]}" >"$scratch/overlay"
    tidy "--vfsoverlay=$scratch/overlay" "$@" "$PWD/$file" -- -xc++ -std=c++17 -w -DFIXED \
        -D__CUDACC__ '-DINLINE_PTX(...)=(void)#__VA_ARGS__' "$simulator" -include cuda_runtime.h "-I$PWD"
}

# Reading OpenCL's C++ bindings takes far longer than checking an example of the manual, so those
# that share setup.hpp are checked as one file.
tidy_with_setup() {
    {
        printf '#include "%s"\n#include <cstdio>\n' "$PWD/$1"
        for example in docs/examples/*.cpp; do
            printf 'namespace %s {\n#include "%s"\n}\n' "$(basename "$example" .cpp | tr - _)" "$PWD/$example"
        done
    } >"$scratch/examples.cpp"
    tidy --config-file=.clang-tidy --header-filter=/docs/examples/ \
        --checks=-bugprone-suspicious-include "$scratch/examples.cpp" -- -w -std=c++17
}

# Reading the headers takes most of the time. So the lessons' files are checked as one, with $flags:
# first all the headers, and then each file in a namespace. A file that has check_main, or a header
# of its own, adds to the namespace workbook, and is checked alone.
tidy_together() {
    : >"$scratch/task.hpp"
    : >"$scratch/bodies.hpp"
    for file; do
        folder=$(basename "${file%/*}")
        if grep -v '"task.hpp"' "$file" | grep -Eq 'check_main|^#include "[a-z]*.hpp"'; then
            # shellcheck disable=SC2086
            tidy "$file" -- -std=c++17 "-I$PWD" $flags
            continue
        fi
        printf 'namespace lesson%s {\n#include "%s"\n#include "%s"\n}\n' "${folder%%-*}" \
            "$PWD/lessons/$folder/task.hpp" "$PWD/$file" >>"$scratch/bodies.hpp"
    done
    {
        echo '#include "common/gpu.hpp"'
        grep -hE '^#(include (<|"common/)|if|else|endif)' "$@" lessons/*/task.hpp | grep -v whole_program
        cat "$scratch/bodies.hpp"
    } >"$scratch/together.cpp"
    # shellcheck disable=SC2086
    tidy --config-file=.clang-tidy --checks=-bugprone-suspicious-include "$scratch/together.cpp" -- \
        -std=c++17 "-I$PWD" "-I$scratch" $flags
}

tidy_program() {
    case $1 in
        */setup.hpp) tidy_with_setup "$1" ;;
        tests/*.cu) tidy_cuda "$1" --config-file=tests/programs/.clang-tidy ;;
        *.cu) tidy_cuda "$1" ;;
        *.cl) tidy "$1" -- -xcl -cl-std=CL1.2 -Xclang -finclude-default-header ;;
        *.c) tidy "$1" -- -w -DFIXED ;;
        *) tidy "$1" -- -w -std=c++17 -DFIXED ;;
    esac
}

# tidy_bench FOLDER reads the folder's C++ files as one, and its peers with the toolkit's headers.
tidy_bench() {
    given=-I$PWD/lessons/${1##*/}
    printf '#include "%s"\n' "$PWD/$1"/*.cpp >"$scratch/all.cpp"
    tidy --config-file=.clang-tidy --checks=-bugprone-suspicious-include "$scratch/all.cpp" -- \
        -std=c++17 "-I$PWD" "$given" -DWORKBOOK_OPENCL
    for source in "$1"/*.cu; do
        case $source in
            *\*.cu) ;;
            */peers.cu)
                grep -v '^#include <cub/' "$source" >"$scratch/peers.cpp"
                tidy --config-file=.clang-tidy "$scratch/peers.cpp" -- -std=c++17 "-I$PWD" "-I$PWD/$1" \
                    "$given" "-isystem$headers" -include tests/lint/cub_stand_in.hpp
                ;;
            *) tidy_cuda "$source" "--extra-arg=$given" ;;
        esac
    done
}

case $2 in
    tools | tests) tidy_built "$2" ;;
    lessons)
        printf '#include "%s"\n' "$PWD"/common/*.cpp | grep -v '/opencl' >"$scratch/common.cpp"
        tidy --config-file=.clang-tidy --checks=-bugprone-suspicious-include "$scratch/common.cpp" -- \
            -std=c++17 "-I$PWD" "$simulator"
        for file in common/opencl*.cpp; do tidy "$file" -- -std=c++17 "-I$PWD"; done
        for folder in solutions/*; do
            tidy_cuda "$folder"/*.cu "--extra-arg=-I$PWD/lessons/${folder##*/}"
            tidy_program "$folder"/*.cl
        done
        flags=-DWORKBOOK_OPENCL
        tidy_together solutions/*/*.cpp
        # shellcheck disable=SC2046
        tidy_together $(grep -l WORKBOOK_OPENCL lessons/*/main.cpp)
        flags="$simulator -DCUDASIM_HOST_ONLY -DWORKBOOK_PNG"
        tidy_together lessons/*/main.cpp
        ;;
    bench)
        need_nvcc
        headers=$(cuda_headers)
        for folder in bench/harness bench/[0-9]*; do tidy_bench "$folder"; done
        tidy bench/harness/probes.cl -- -xcl -cl-std=CL1.2 -Xclang -finclude-default-header \
            -DGROUP=1 -DLOADS=1 -DLINKS=1
        ;;
    programs)
        {
            find bench/checkers tests -name '*.cu'
            find tests/programs/opencl -name '*.c' -o -name '*.cpp'
            find lessons -name 'demo*.*'
            find docs/examples -name '*.c' -o -name '*.cl' -o -name '*.cu' -o -name main.cpp
            echo docs/examples/setup.hpp
        } | grep -E "${3:-.}" >"$scratch/programs"
        while read -r program; do
            # These use far more of Thrust and CUB than the stand-in declares.
            grep -Eq '^#include <(thrust|cub)/' "$program" || tidy_program "$program"
        done <"$scratch/programs"
        ;;
esac
exit $status

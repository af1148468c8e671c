#!/bin/sh
# Builds one API's solutions through plain CMake, with warnings as errors. With nvcc, it also
# compiles the demos, and with the newer nvcc the shipped exercises.
# shellcheck source=tests/lint/common.sh
. tests/lint/common.sh

form=$2
api=cuda
flags=
case $form in
    opencl)
        api=opencl
        set -- -DWORKBOOK_CUDA=off
        ;;
    nvcc)
        need_nvcc
        set -- -DWORKBOOK_CUDA=nvcc "-DCMAKE_CUDA_COMPILER=$nvcc"
        ;;
    nvcc12)
        nvcc=${WORKBOOK_NVCC12:-}
        [ -x "$nvcc" ] || skip "WORKBOOK_NVCC12 does not name an nvcc of CUDA 12"
        "$nvcc" --version | grep 'release 12\.'
        flags=-arch=sm_61
        set -- -DWORKBOOK_CUDA=nvcc "-DCMAKE_CUDA_COMPILER=$nvcc" -DCMAKE_CUDA_ARCHITECTURES=61
        ;;
esac

cmake -S . -B "$scratch/build" -G Ninja -DWORKBOOK_TOOLS=OFF -DWORKBOOK_WERROR=ON "$@"
set --
for folder in solutions/*; do
    [ "$form $folder" = "nvcc12 solutions/25-libraries" ] || set -- "$@" "${folder##*/}-$api-solution"
done
ninja -C "$scratch/build" -j 1 "$@"
[ $api = cuda ] || exit 0

if [ "$form" = nvcc ]; then
    cut_exercises
    set -- "$scratch"/lessons/*/*.cu
else
    # That nvcc comes without cuBLAS, which is very large. The simulator's header stands in for it.
    simulated=$build/lib/gpu-workbook/cudasim/include
    flags="$flags -Xcompiler -idirafter,$simulated"
    set -- solutions/25-libraries/*.cu
fi
for file in "$@" lessons/*/demo*.cu; do
    lesson=$(basename "$(dirname "$file")")
    # shellcheck disable=SC2086
    "$nvcc" -std=c++17 $flags -w -I. "-Ilessons/$lesson" -c "$file" -o "$scratch/object.o"
done

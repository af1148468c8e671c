# Someone else's project, which knows nothing of the workbook.
cmake_minimum_required(VERSION 3.20)
project(scale LANGUAGES C CXX CUDA)
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CXX_STANDARD 11)

add_library(kernels scale.cu factor.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "70;90")
target_compile_options(kernels PRIVATE --use_fast_math -Xcompiler=-Wall)

add_executable(app main.cpp count.c)
target_link_libraries(app PRIVATE kernels CUDA::cudart)

# Makes the folder ${copied} look like a CUDA Toolkit to other projects' build files, for
# `workbook exec`. Its include/ is filled with the simulator's headers when the tools are built.
file(MAKE_DIRECTORY "${copied}/bin" "${copied}/linker" "${copied}/nvvm/libdevice")
file(CREATE_LINK ../../cudasim-c++ "${copied}/bin/nvcc" SYMBOLIC)
file(CREATE_LINK ../../cudasim-c++ "${copied}/linker/ld" SYMBOLIC)

# The driver takes these libraries out of every link, so a real linker sees them only without it.
# Each is a linker script that asks for a file, so the linker prints "cannot find" and the advice.
foreach(name IN ITEMS cuda cudadevrt cudart cudart_static culibos nvToolsExt nvidia-ml nvrtc
        cublas cublas_static cublasLt cublasLt_static curand curand_static cufft cusolver cusparse cudnn)
    file(CONFIGURE OUTPUT "${copied}/lib64/lib${name}.a"
        CONTENT "INPUT(\"the CUDA simulator. Build this program with: workbook exec COMMAND\")\n")
endforeach()

# Parts of CUDA's runtime header that programs include by name.
foreach(name IN ITEMS builtin_types channel_descriptor cuda_device_runtime_api cuda_profiler_api
        cuda_texture_types device_atomic_functions device_functions
        device_types driver_functions driver_types host_defines math_functions
        sm_20_atomic_functions sm_20_intrinsics sm_30_intrinsics sm_60_atomic_functions
        texture_fetch_functions texture_indirect_functions texture_types vector_functions vector_types)
    file(CONFIGURE OUTPUT "${copied}/include/${name}.h" CONTENT "#include <cuda_runtime.h>\n")
endforeach()

# The other names of NVTX's header.
foreach(name IN ITEMS nvToolsExt nvToolsExtCuda nvToolsExtCudaRt nvtx3/nvToolsExtCuda nvtx3/nvToolsExtCudaRt)
    file(CONFIGURE OUTPUT "${copied}/include/${name}.h" CONTENT "#include <nvtx3/nvToolsExt.h>\n")
endforeach()

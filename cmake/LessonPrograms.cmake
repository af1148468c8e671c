# Defines add_lesson_program(), and the forms of common/ that the programs link.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
file(GLOB common_headers CONFIGURE_DEPENDS common/*.hpp)
set(common_cuda_sources ${common_sources})
set(common_opencl_sources ${common_sources})
list(FILTER common_cuda_sources EXCLUDE REGEX "/opencl[^/]*$")
list(FILTER common_opencl_sources EXCLUDE REGEX "/cuda[^/]*$")

# Without libpng the lessons still build and pass, but they read and save no pictures.
find_package(PNG 1.6 QUIET)
if(NOT PNG_FOUND)
    message(STATUS "Lessons will not read or save pictures: there is no libpng")
endif()

# Windows gives a program its arguments in the system's code page, which cannot spell every file's
# name. This manifest asks for UTF-8, which is what common/ expects.
set(utf8_manifest "")
if(MSVC)
    set(utf8_manifest "${CMAKE_CURRENT_LIST_DIR}/windows/utf8.manifest")
elseif(WIN32)
    enable_language(RC)
    add_library(utf8-manifest OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/windows/utf8.rc")
    set(utf8_manifest $<TARGET_OBJECTS:utf8-manifest>)
endif()

function(add_common api)
    add_library(common-${api} STATIC EXCLUDE_FROM_ALL ${common_${api}_sources})
    target_include_directories(common-${api} PUBLIC "${PROJECT_SOURCE_DIR}")
    if(PNG_FOUND)
        target_compile_definitions(common-${api} PUBLIC WORKBOOK_PNG)
        target_link_libraries(common-${api} PUBLIC PNG::PNG)
    endif()
    set_target_properties(common-${api} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    workbook_warnings(common-${api})
endfunction()

find_package(OpenCL QUIET)
find_path(OPENCL_CPP_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS})
if(OpenCL_FOUND AND OPENCL_CPP_INCLUDE_DIR)
    add_common(opencl)
    target_compile_definitions(common-opencl PUBLIC WORKBOOK_OPENCL)
    target_include_directories(common-opencl SYSTEM PUBLIC "${OPENCL_CPP_INCLUDE_DIR}")
    target_link_libraries(common-opencl PUBLIC OpenCL::OpenCL $<TARGET_NAME_IF_EXISTS:throw_site>)
else()
    message(STATUS "OpenCL lessons are left out: there is no OpenCL library or no CL/opencl.hpp")
endif()

# simulator_object(RESULT NAME SOURCE [FOLDER]) compiles with cudasim-c++, which CMake does not
# know as a compiler.
function(simulator_object result name source)
    set(object "${PROJECT_BINARY_DIR}/simulated/${name}.o")
    set(headers "")
    if(ARGC GREATER 3)
        file(GLOB headers "${ARGV3}/*.hpp" "${ARGV3}/*.h" "${ARGV3}/*.cuh")
    endif()
    add_custom_command(OUTPUT "${object}"
        COMMAND cudasim-c++ --cache "${PROJECT_BINARY_DIR}/simulated" "-I${PROJECT_SOURCE_DIR}"
            "$<$<BOOL:${ARGN}>:-I${ARGN}>" $<$<BOOL:${simulated_png}>:-DWORKBOOK_PNG>
            -c "${source}" -o "${object}"
        DEPENDS cudasim-c++ "${source}" ${headers} ${common_headers}
        COMMENT "Building ${name} for the CUDA simulator" COMMAND_EXPAND_LISTS VERBATIM)
    set(${result} "${object}" PARENT_SCOPE)
endfunction()

if(WORKBOOK_CUDA_BUILDER STREQUAL nvcc)
    add_common(cuda)
    target_include_directories(common-cuda SYSTEM PUBLIC ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
    target_compile_options(common-cuda INTERFACE
        $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo -Wno-deprecated-gpu-targets>)
elseif(WORKBOOK_CUDA_BUILDER STREQUAL sim)
    # cudasim-c++ looks for libpng only where the compiler does.
    try_compile(simulated_png SOURCE_FROM_CONTENT png.cpp
        "#include <png.h>\nint main() { return png_access_version_number() == 0; }\n"
        LINK_LIBRARIES png NO_CACHE)
    list(TRANSFORM common_cuda_sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
    string(JOIN "" lines ${lines})
    file(CONFIGURE OUTPUT simulated/common.cpp CONTENT "${lines}" @ONLY)
    simulator_object(simulated_common common "${PROJECT_BINARY_DIR}/simulated/common.cpp")
    add_custom_command(OUTPUT "${simulated_common}" APPEND DEPENDS ${common_cuda_sources})
    add_custom_target(common-simulated DEPENDS "${simulated_common}")
endif()

function(add_simulated_program target folder source link_flags)
    simulator_object(main ${target}-main "${folder}/main.cpp" "${folder}")
    simulator_object(answer ${target} "${source}" "${folder}")
    set(program "${PROJECT_BINARY_DIR}/bin/${target}")
    add_custom_command(OUTPUT "${program}"
        COMMAND cudasim-c++ "${answer}" "${main}" "${simulated_common}" -o "${program}"
            $<$<BOOL:${simulated_png}>:-lpng> ${link_flags}
        DEPENDS cudasim-c++ "${answer}" "${main}" "${simulated_common}"
        COMMENT "Linking ${target}" COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(${target} DEPENDS "${program}")
    add_dependencies(${target} common-simulated)
endfunction()

# add_lesson_program(TARGET LESSON API TREE) takes the answer from TREE: lessons or solutions. It
# adds no target if the API, or the learner's file, is missing.
function(add_lesson_program target lesson api tree)
    string(REGEX REPLACE "^[0-9]+-" "" stem ${lesson})
    string(REPLACE "-" "_" stem ${stem})
    set(folder "${PROJECT_SOURCE_DIR}/lessons/${lesson}")
    set(answer "${PROJECT_SOURCE_DIR}/${tree}/${lesson}/${stem}")
    if(api STREQUAL cuda)
        set(sources "${answer}.cu")
    else()
        set(sources "${answer}.cpp")
    endif()
    if(NOT EXISTS "${sources}")
        message(WARNING "${sources} is missing; ./workbook reset ${lesson} brings it back")
        return()
    endif()
    needs_of_lesson("${folder}" ${api})
    if(missing)
        message(STATUS "${target} is left out: it needs ${missing}")
        return()
    endif()
    if(api STREQUAL cuda AND WORKBOOK_CUDA_BUILDER STREQUAL sim)
        add_simulated_program(${target} "${folder}" "${sources}" "${link_flags}")
    endif()
    if(NOT TARGET common-${api})
        return()
    endif()

    if(api STREQUAL opencl)
        # The program reads its kernels when it runs, from whatever directory it is run in.
        set(path_source "${PROJECT_BINARY_DIR}/kernel_paths/${target}.cpp")
        file(CONFIGURE OUTPUT "${path_source}" @ONLY CONTENT "namespace workbook {
extern const char* const kKernelFile = R\"path(@answer@.cl)path\";\n}\n")
        list(APPEND sources "${path_source}")
    endif()
    add_executable(${target} EXCLUDE_FROM_ALL "${folder}/main.cpp" ${sources} ${utf8_manifest})
    target_include_directories(${target} PRIVATE "${folder}")
    target_link_libraries(${target} PRIVATE common-${api} ${libraries} ${link_flags})
    # The empty expression keeps multi-configuration generators from adding a folder.
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin$<0:>")
    if(tree STREQUAL lessons)
        workbook_warnings(${target} LEARNER)
    else()
        workbook_warnings(${target})
    endif()
endfunction()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

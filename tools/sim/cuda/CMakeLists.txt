# A learner's first run builds all of this, so each part is one unity source, and only the code that
# sees every access is optimized.
find_path(BOOST_CONTEXT_INCLUDE_DIR boost/context/detail/fcontext.hpp REQUIRED)
find_library(BOOST_CONTEXT_LIBRARY boost_context REQUIRED)

function(cudasim_target target)
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/tools")
    # In a unity build g++ takes each source for a header, and objects to its unnamed namespace.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    workbook_warnings(${target})
endfunction()

add_library(cudasim-rewrite STATIC
    rewrite/architectures.cpp rewrite/by_value.cpp rewrite/calls.cpp rewrite/declarations.cpp
    rewrite/kernels.cpp rewrite/launches.cpp rewrite/loops.cpp rewrite/rewrite.cpp rewrite/sides.cpp
    rewrite/tokens.cpp
    rewrite/unsupported.cpp rewrite/variables.cpp)
cudasim_target(cudasim-rewrite)

set(hot_sources
    checks/access.cpp checks/ordering.cpp checks/races.cpp checks/shadow.cpp core/atomics.cpp
    core/barriers.cpp core/scheduler.cpp core/warps.cpp hooks/compiler_hooks.cpp
    hooks/library_hooks.cpp report/path_recording.cpp)
set(cold_sources
    api/arrays.cpp api/call.cpp api/copies.cpp api/device.cpp api/kernels.cpp api/launches.cpp
    api/memory.cpp api/streams.cpp api/textures.cpp api/transfer.cpp
    checks/array_indices.cpp checks/barrier_findings.cpp checks/bounds.cpp checks/host_access.cpp
    checks/leaks.cpp checks/queued_work.cpp checks/race_findings.cpp checks/sides.cpp
    checks/unwritten.cpp
    core/block_order.cpp core/heaps.cpp core/mode.cpp core/regions.cpp core/shared_memory.cpp
    core/texture_unit.cpp core/timeline.cpp core/watchdog.cpp hooks/host_atomics.cpp
    report/crashes.cpp report/device_output.cpp report/names.cpp report/recording.cpp
    report/reporting.cpp report/statistics.cpp report/suspicions.cpp)
list(TRANSFORM hot_sources PREPEND runtime/)
list(TRANSFORM cold_sources PREPEND runtime/)
add_library(cudasim-hot OBJECT ${hot_sources})
add_library(cudasim-runtime STATIC ${cold_sources} $<TARGET_OBJECTS:cudasim-hot>)
foreach(target cudasim-hot cudasim-runtime)
    cudasim_target(${target})
    target_include_directories(${target} PRIVATE include)
    target_include_directories(${target} SYSTEM PRIVATE "${BOOST_CONTEXT_INCLUDE_DIR}")
    # Hooks find their callers through frame pointers, and checked programs are not PIE.
    target_compile_options(${target} PRIVATE -fno-omit-frame-pointer -fno-pie -U_FORTIFY_SOURCE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()
# Vectorized copies of small structs stall on the narrow stores that have just filled them.
target_compile_options(cudasim-hot PRIVATE -O2 -fno-strict-aliasing -fno-tree-vectorize -fno-tree-slp-vectorize)

# The driver finds the headers beside itself. The stamp tells it when precompiled ones are stale.
set(copied "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cudasim")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h)
add_custom_command(OUTPUT "${copied}/headers.stamp"
    COMMAND ${CMAKE_COMMAND} -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/include" "${copied}/include"
    COMMAND ${CMAKE_COMMAND} -E touch "${copied}/headers.stamp"
    DEPENDS ${headers}
    COMMENT "Copying the simulator's headers"
    VERBATIM)
add_custom_target(cudasim-headers DEPENDS "${copied}/headers.stamp")

add_executable(cudasim-c++
    driver/main.cpp driver/options.cpp driver/prelude.cpp driver/staging.cpp
    driver/toolchain.cpp)
cudasim_target(cudasim-c++)
target_link_libraries(cudasim-c++ PRIVATE cudasim-rewrite support)
target_compile_definitions(cudasim-c++ PRIVATE
    "CUDASIM_COMPILER=\"${CMAKE_CXX_COMPILER}\""
    "CUDASIM_SYSTEM_LIBRARIES=\"${BOOST_CONTEXT_LIBRARY}|${UV_LIBRARY}|${JSON_LIBRARY}\"")
add_dependencies(cudasim-c++ cudasim-headers cudasim-runtime findings)

install(TARGETS cudasim-c++ cudasim-runtime DESTINATION ${WORKBOOK_PRIVATE_DIR})
install(DIRECTORY "${copied}" DESTINATION ${WORKBOOK_PRIVATE_DIR})

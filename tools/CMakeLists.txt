# The tools find one another relative to their own executables, so the build tree has the layout
# of an installed copy: bin/workbook, and everything else in lib/gpu-workbook.
set(WORKBOOK_PRIVATE_DIR lib/gpu-workbook)
set(WORKBOOK_PRIVATE_DIR ${WORKBOOK_PRIVATE_DIR} PARENT_SCOPE)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${WORKBOOK_PRIVATE_DIR}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# add_tool(FOLDER VARIABLE...) adds the folder if each variable is true. Otherwise that is an error
# if the tools were asked for, and a remark if not: the lessons build without them.
function(add_tool folder)
    foreach(need IN LISTS ARGN)
        if(NOT ${need})
            if(NOT WORKBOOK_TOOLS STREQUAL auto)
                message(FATAL_ERROR "the tool ${folder} needs a package that is missing (${need})")
            endif()
            message(STATUS "The tool ${folder} is left out: a package is missing (${need})")
            return()
        endif()
    endforeach()
    add_subdirectory(${folder})
endfunction()

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)  # the tests use them too
find_path(UV_INCLUDE_DIR uv.h)
find_library(UV_LIBRARY uv)
find_path(JSON_INCLUDE_DIR json/json.h PATH_SUFFIXES jsoncpp)
find_library(JSON_LIBRARY jsoncpp)
find_path(DW_INCLUDE_DIR elfutils/libdw.h)
find_library(DW_LIBRARY dw)
find_library(ELF_LIBRARY elf)
find_library(BOOST_CONTEXT_LIBRARY boost_context)

# clang compiles OpenCL kernels. Distributions install it with its version in its name, as PoCL's
# packages need it.
function(is_new_enough_clang result program)
    execute_process(COMMAND "${program}" -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
    if(NOT version VERSION_GREATER_EQUAL 15)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
set(clang_names $ENV{WORKBOOK_CLANG} clang)
foreach(version RANGE 30 15 -1)
    list(APPEND clang_names clang-${version})
endforeach()
find_program(WORKBOOK_CLANG NAMES ${clang_names} VALIDATOR is_new_enough_clang NO_CMAKE_FIND_ROOT_PATH
    DOC "clang 15 or later, for OpenCL kernels")

foreach(package IN ITEMS fmt OpenCL tomlplusplus)
    find_package(${package} QUIET)
endforeach()

set(basics UV_INCLUDE_DIR UV_LIBRARY JSON_INCLUDE_DIR JSON_LIBRARY DW_INCLUDE_DIR DW_LIBRARY fmt_FOUND)
# Ninja starts on them in this order. With the longest first, no core waits idle at the end.
add_tool(workbook ${basics} tomlplusplus_FOUND)
add_tool(sim ${basics} BOOST_CONTEXT_LIBRARY)
add_tool(findings ${basics})
add_tool(support ${basics})
add_tool(throw_site ${basics})

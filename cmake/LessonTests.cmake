# CTest's view of the lessons. RunLesson.cmake does the work of each test.
set(run_lesson "${CMAKE_CURRENT_LIST_DIR}/RunLesson.cmake")

# add_lesson_test(LABEL TARGET LESSON) builds the target and runs it. What cannot run here is
# skipped, and says why.
function(add_lesson_test label target lesson)
    if(NOT TARGET ${target})
        add_test(NAME ${target} COMMAND "${CMAKE_COMMAND}" -E echo
            "SKIPPED: not run, as this build lacks the API or the source file")
    else()
        set(checker "")
        if(target MATCHES "-opencl" AND TARGET clcheck)
            set(checker $<TARGET_FILE:clcheck>)
        endif()
        add_test(NAME ${target} COMMAND "${CMAKE_COMMAND}" -DTARGET=${target} -DLESSON=${lesson}
            "-DBUILD=${PROJECT_BINARY_DIR}" -DCONFIG=$<CONFIG> "-DCHECKER=${checker}"
            "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DSUFFIX=${CMAKE_EXECUTABLE_SUFFIX} -P "${run_lesson}")
    endif()
    set_tests_properties(${target} PROPERTIES
        LABELS ${label} SKIP_REGULAR_EXPRESSION "SKIPPED: " RESOURCE_LOCK build-tree TIMEOUT 600)
endfunction()

# Here a missing GPU or tool is a failure: these tests are run to learn that the GPU agrees.
function(add_gpu_tests lesson api)
    set(target ${lesson}-${api}-solution)
    add_test(NAME "gpu: ${target}" COMMAND "${CMAKE_COMMAND}" -DTARGET=${target} -DLESSON=${lesson}
        "-DBUILD=${PROJECT_BINARY_DIR}" -DGPU=${api} -P "${run_lesson}")
    set_tests_properties("gpu: ${target}" PROPERTIES LABELS gpu RUN_SERIAL ON TIMEOUT 300)
    if(NOT api STREQUAL cuda)
        return()
    endif()
    cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH toolkit)
    find_program(COMPUTE_SANITIZER compute-sanitizer HINTS "${toolkit}" REQUIRED)
    foreach(tool IN ITEMS memcheck racecheck initcheck synccheck)
        add_test(NAME "${tool}: ${target}" COMMAND "${COMPUTE_SANITIZER}" --tool ${tool}
            --error-exitcode 1 $<TARGET_FILE:${target}> --checked)
        set_tests_properties("${tool}: ${target}" PROPERTIES LABELS gpu TIMEOUT 300
            FAIL_REGULAR_EXPRESSION "Warning: Race|Error: Race|not supported")
    endforeach()
endfunction()

# One lesson's program as a test: cmake -DTARGET= -DLESSON= -DBUILD= [-DCONFIG=] [-DCHECKER=clcheck]
# [-DEMULATOR=wine -DSUFFIX=.exe] -P RunLesson.cmake. With -DGPU=API it is already built, and must
# run on an NVIDIA GPU.
cmake_minimum_required(VERSION 3.25)
set(folder "${CMAKE_CURRENT_LIST_DIR}/../lessons/${LESSON}")
set(program "${BUILD}/bin/${TARGET}${SUFFIX}")

function(run_program)
    execute_process(COMMAND ${EMULATOR} ${ARGV} RESULT_VARIABLE status TIMEOUT 120
        OUTPUT_VARIABLE output ERROR_VARIABLE errors ECHO_OUTPUT_VARIABLE ECHO_ERROR_VARIABLE)
    set(errors "${errors}" PARENT_SCOPE)
    if(status STREQUAL 77 AND NOT GPU)
        message("SKIPPED: not run")
        return()
    elseif(NOT status STREQUAL 0)
        message(FATAL_ERROR "${TARGET} failed: ${status}")
    endif()
    file(STRINGS "${folder}/expected.txt" expected)
    string(REPLACE "\r" "" output "${output}")
    foreach(line IN LISTS expected)
        string(FIND "${output}" "${line}\n" found)
        if(found EQUAL -1)
            message(FATAL_ERROR "${TARGET} should have printed: ${line}")
        endif()
    endforeach()
endfunction()

if(GPU)
    run_program("${program}" --device NVIDIA)
    # Kept so that a lesson's recording can be made again: see docs/adding-a-lesson.md.
    file(WRITE "${BUILD}/recorded/${LESSON}/recorded-${GPU}.txt" "${errors}")
    return()
endif()

set(targets ${TARGET})
if(CHECKER)
    list(APPEND targets clcheck)
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD}" --config "${CONFIG}" --target ${targets}
    COMMAND_ERROR_IS_FATAL ANY)
if(CHECKER)
    file(STRINGS "${folder}/lesson.toml" uninitialized_off REGEX "^oclgrind_uninitialized_off")
    if(uninitialized_off)
        set(ENV{WORKBOOK_UNINITIALIZED} 0)
    endif()
    run_program("${CHECKER}" "${program}")
endif()
run_program("${program}")

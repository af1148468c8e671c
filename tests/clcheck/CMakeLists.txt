workbook_tests(clcheck platform_test.cpp programs_test.cpp runs_test.cpp LIBRARIES findings)
add_dependencies(test-clcheck clcheck)
target_compile_definitions(test-clcheck PRIVATE "COMPILER=\"${CMAKE_CXX_COMPILER}\"")

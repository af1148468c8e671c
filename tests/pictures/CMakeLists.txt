# Reading and writing PNG files, and lesson 22's --image.
find_package(PNG REQUIRED)
workbook_tests(pictures image_flag_test.cpp png_test.cpp
    LIBRARIES workbook-core PNG::PNG ZLIB::ZLIB)
target_compile_definitions(test-pictures PRIVATE WORKBOOK_PNG)
# common/ is C++17, whose only way to open a UTF-8 path C++20 deprecates.
target_compile_options(test-pictures PRIVATE -Wno-deprecated-declarations)

workbook_tests(layers layers_test.cpp LIBRARIES support)

workbook_tests(findings format_test.cpp report_test.cpp LIBRARIES findings)

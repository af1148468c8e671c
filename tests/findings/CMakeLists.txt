workbook_tests(findings format_test.cpp report_test.cpp wording_test.cpp LIBRARIES findings)

// printf in kernels. As on a GPU, the text appears when the host next waits for the kernel.
#pragma once

#include <cstdarg>

#include "findings/work_order.hpp"

namespace cudasim {

int print_on_device(const char* format, va_list arguments);
/// Prints what finished kernels wrote.
void flush_device_output();
void discard_device_output(findings::Work work);
/// At the program's end: output that nothing waited for is a mistake.
void report_lost_output();

}  // namespace cudasim

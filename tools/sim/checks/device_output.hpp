// printf in kernels. As on a GPU, the text appears when the host next waits for the kernel.
#pragma once

#include <string_view>

#include "sim/engine/launch.hpp"

namespace sim {

void print_on_device(Thread& thread, Caller caller, std::string_view text);

/// Prints what finished kernels wrote or, with `unfinished_too`, what all of them did.
void flush_device_output(bool unfinished_too = false);
void discard_device_output(Work work);

/// At the program's end: output that nothing waited for is a mistake.
void report_lost_output();

}  // namespace sim

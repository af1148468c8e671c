// Thrust, CUB and libcu++, which NVIDIA calls CCCL. A program gets the headers that are installed.
#pragma once

#include <optional>
#include <string>

#include "findings/diagnostics.hpp"

namespace cudasim::driver {

bool is_cccl_header(const std::string& header);
/// Whether an include folder has a copy of one of the libraries.
bool holds_cccl(const std::string& folder);

/// The text that stands for an #include of such a header, at that line of a file.
std::string cccl_inclusion(const std::string& header, const findings::Place& place);

/// The message, if the compiler did not find such a header.
std::optional<std::string> missing_cccl_header(
    const std::vector<findings::Diagnostic>& diagnostics);

}  // namespace cudasim::driver

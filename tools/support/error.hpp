#pragma once

#include <stdexcept>

namespace support {

/// The call or the set-up is wrong. The message is for the user, and each main() prints it.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace support

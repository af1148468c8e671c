// The file helpers of tools/support, under their short names.
#pragma once

#include "support/files.hpp"

namespace tool {

namespace fs = std::filesystem;

// NOLINTBEGIN(misc-unused-using-decls): for those who include this
using support::ending_of;
using support::entries_of;
using support::Keep;
using support::Lock;
using support::make_folders;
using support::read_file;
using support::stamp_of;
using support::TemporaryFolder;
using support::write_file;
// NOLINTEND(misc-unused-using-decls)

}  // namespace tool

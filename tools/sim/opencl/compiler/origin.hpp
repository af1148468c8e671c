// Finds a kernel's text in the files that it may have come from: a .cl file, or the string
// literals of a host file, however they are quoted, split or escaped.
#pragma once

#include <string>
#include <vector>

#include "sim/opencl/front_end.hpp"

namespace clsim {

struct Origin {
    struct Token {
        std::size_t offset;  ///< In the kernel's text.
        Place place;         ///< Empty if the token is in no file.
    };
    std::vector<Token> tokens;

    Place place(std::size_t offset) const;
};

Origin find_origin(const std::string& text, const std::vector<std::string>& files);

/// Files that the program opened for reading are the first candidates.
void note_opened_file(const char* path);

/// Those files, the host sources, and the kernel files and headers near them.
std::vector<std::string> candidate_files(const std::vector<Place>& callers);

}  // namespace clsim

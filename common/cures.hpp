/// @file
/// Grading: the set-up failures that people meet, with the cause and the cure of each.
#pragma once

#include <string>
#include <vector>

namespace workbook {

/// One way in which a set-up fails.
struct Cure {
    const char* symptom;             ///< Text that the error message holds.
    const char* cause;               ///< What is wrong.
    const char* cure;                ///< What to do, as a command where there is one.
    const char* in_words = symptom;  ///< The symptom as the API words it, if it also has a name.
};

/// All of them.
const std::vector<Cure>& all_cures();

/// The first whose symptom is in `message`, or null.
const Cure* find_cure(const std::string& message);

/// The cause and the cure, a line each.
std::string describe(const Cure& cure);

}  // namespace workbook

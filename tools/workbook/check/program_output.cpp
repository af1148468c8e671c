#include "workbook/check/program_output.hpp"

#include <algorithm>

#include "workbook/base/text.hpp"

namespace tool {
namespace {

// A driver built on clang prints such a line itself, and keeps the messages in its build log.
bool is_compilers_tally(const std::string& line) {
    return line.ends_with(" generated.") && line.find_first_not_of("0123456789") > 0 &&
           (contains(line, " warning") || contains(line, " error"));
}

}  // namespace

std::string notes_of(const CheckedRun& run) {
    std::string errors = run.process.errors;
    for (const std::string& words : run.lesson.printed) {
        if (const std::size_t at = errors.rfind(words); at != std::string::npos)
            errors.erase(at, words.size());
    }
    std::string notes;
    for (const std::string& line : split(errors)) {
        if (!is_compilers_tally(line)) notes += line + "\n";
    }
    return notes;
}

std::optional<std::string> first_missing_line(const std::string& output,
                                              const std::string& expected, bool any_order) {
    Strings lines = split(output);
    for (const std::string& wanted : split(expected)) {
        // A printf with no newline leaves its text at the start of the next line.
        const auto found =
            std::find_if(lines.begin(), lines.end(),
                         [&wanted](const std::string& line) { return line.ends_with(wanted); });
        if (found == lines.end()) return wanted;
        lines.erase(any_order ? found : lines.begin(), std::next(found));
    }
    return std::nullopt;
}

}  // namespace tool

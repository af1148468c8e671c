// What g++, clang, nvcc and the linkers print, as data. Compilers give no other form that they all
// share, so this is the one place that reads their words.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "findings/message.hpp"
#include "support/strings.hpp"

namespace findings {

/// One error or warning, with all the lines that belong to it.
struct Diagnostic {
    enum class Level { Error, Warning, Other };

    Level level = Level::Other;
    Place place = {};
    std::string text = {};    ///< What follows "error: ", without the option.
    std::string option = {};  ///< What stands in square brackets at the end, such as -Wvla.

    support::Strings context = {};  ///< Such as "In function 'f':".
    support::Strings lines = {};    ///< The message itself, and the source that it quotes.
    std::vector<support::Strings> notes = {};

    /// As it was printed.
    std::string whole() const;
};

std::vector<Diagnostic> read_diagnostics(std::string_view messages);

/// The name that an error says is not declared, without its namespace or class; or else nothing.
std::string undeclared_name(const Diagnostic& error);

/// One sentence of advice, if the error is one of the usual slips.
Message advice_for(std::string_view error, Api api);

/// The finding for a warning that deserves one: a missing return, a wrong format, or one that
/// cudasim-c++ has worded itself.
std::optional<Finding> as_finding(const Diagnostic& warning);
/// Those of all the warnings, one for each line.
std::vector<Finding> useful_warnings(std::string_view messages);

/// Whether it is about a function with no return, as a warning or as it ran.
bool is_missing_return(const Finding& finding);

/// Whether a right program may get this warning too, so that it must not fail a lesson.
bool is_only_advice(const Finding& finding);

}  // namespace findings

// The command line of cudasim-c++.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace cudasim::driver {

constexpr int compile_error = 1;
constexpr int cannot_run = 2;  ///< A bad call, or a feature that is not modelled.
constexpr int killed = 137;    ///< The host compiler was. A shell gives this status too.

/// Ends the run. The message is printed as it is.
struct Failure : std::runtime_error {
    Failure(int exit_status, const std::string& message)
        : std::runtime_error(message), status(exit_status) {}

    int status;
};

/// A failure that is about the call or the set-up, not about a line of source.
Failure bad_call(const std::string& message);

enum class Action {
    Link,
    LinkLibrary,
    LinkDeviceCode,
    Archive,
    Compile,
    ListHeaders,
    Rewrite,
    Help,
    Version,
};

struct Options {
    Action action = Action::Link;
    std::vector<std::string> inputs;
    std::vector<std::string> include_folders;
    std::vector<std::string> first_headers;  ///< Included before each source.
    std::vector<std::string> macros;         ///< Whole -D and -U options.
    std::vector<std::string> warnings;       ///< Whole -W options.
    std::vector<std::string> host_flags;     ///< Those that change what the host compiler accepts.
    std::vector<std::string> link_flags;     ///< Whole -l, -L and -Wl options.
    std::string standard = "-std=c++17";
    std::string c_standard = "-std=gnu17";
    std::string output;
    std::string output_folder;
    std::string cache;
    std::string encoding;
    std::string dependency_file;
    std::string dependency_target;
    bool lists_headers = false;        ///< Even with no dependency_file.
    bool adds_header_targets = false;  ///< So that make goes on when a header is deleted.
    bool debug = false;                ///< Whether to describe variables too, and not only lines.
    bool relaxed_constexpr = false;
    bool openmp = false;
    bool all_are_cuda = false;
    bool verbose = false;
    bool runs_program = false;
};

extern const char* const usage;

Options parse_options(const std::vector<std::string>& arguments);
/// Throws if the inputs do not suit the action.
void validate(const Options& options);

enum class Language { Cuda, Cpp, C, None };
Language language_of(const std::string& file, const Options& options);

/// The bytes of a file that the call names.
std::string contents_of(const std::string& file);

}  // namespace cudasim::driver

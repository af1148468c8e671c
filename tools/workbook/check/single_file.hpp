// The steps that `run`, `trace` and `debug` take with a whole program.
#pragma once

#include <optional>

#include "workbook/check/problems.hpp"

namespace tool {

struct RunCommand {
    std::string file;    ///< The first source, which names the program.
    Strings more_files;  ///< The other sources.
    Strings flags;       ///< For the compiler: whole -D, -I and -std options, and the like.
    Strings libraries;   ///< Whole -l and -L options.
    bool stats = false;
    Limits limits = {.seconds = 60};
    Strings arguments;
};

/// The program's sources, decoded. Throws Error if one has an ending that no source has.
Answer read_sources(const RunCommand& command);

Api api_of(const Answer& sources);

struct Refusal {
    Problem problem;
    int status;  ///< To exit with.
};

/// Builds `program`, or says why not. `warnings` gets those of the compiler that matter.
std::optional<Refusal> build_file(const RunCommand& command, const Answer& sources,
                                  const fs::path& program,
                                  std::vector<findings::Finding>* warnings = nullptr);

/// Whether our input is a terminal, and we are not in its background.
bool can_read_terminal();

/// Runs the program within the limits of `run`, and passes its output on as it is.
support::Command file_command(const RunCommand& command, const fs::path& program);

/// Prints the run's problems and its verdict, and returns the exit status. Throws Error if the
/// checker could not judge the program.
int conclude(const RunCommand& command, const CheckedRun& run, const Answer& sources);

}  // namespace tool

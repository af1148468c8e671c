// A check in a process of its own, which is this program started again. This is both ends of it.
#pragma once

#include <string>
#include <string_view>

#include "workbook/check/check.hpp"

namespace tool {

/// The first argument of a worker. It is not for people, so --help does not list it.
constexpr std::string_view kWorkerFlag = "--check-worker";

/// What a worker has found so far.
struct CheckUpdate {
    Verdict verdict;
    std::string next_device = {};  ///< The real device that is still to run, if there is one.

    bool is_final() const { return next_device.empty(); }
};

/// The command line that starts a worker.
Strings worker_command(const CheckRequest& request);

/// The worker's main(), given the words after kWorkerFlag. It prints each update as one line.
int run_worker(const Strings& words);

/// Reads one such line. Throws the Error that the check threw.
CheckUpdate read_update(const std::string& line);

}  // namespace tool

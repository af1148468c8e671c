// Runs checks in processes of their own: side by side, and so that they can be stopped at once.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/process.hpp"
#include "workbook/check/worker.hpp"

namespace tool {

/// Destroying it stops the checks, and all that they started.
class RunningChecks {
public:
    /// What a check's updates wait for: the whole verdict of each earlier request, or only its
    /// first update. With the second, no real device holds up another check's result.
    enum class After { WholeVerdict, FirstUpdate };

    RunningChecks(const std::vector<CheckRequest>& requests, After after);

    /// Whether every check has given its whole verdict, or its error.
    bool done() const { return !waiting_for(); }
    /// The index of the first request that has not.
    std::optional<std::size_t> waiting_for() const;

    /// The next update, if one comes within a tenth of a second. Throws the Error that a check
    /// threw.
    std::optional<CheckUpdate> next();

private:
    struct Worker {
        std::string unread;  ///< What it has printed, and next() has not handed over.
        bool has_spoken = false;
        bool is_done = false;
    };

    std::vector<support::Command> commands_for(const std::vector<CheckRequest>& requests);
    std::optional<std::size_t> next_to_speak() const;

    After after_;
    std::vector<Worker> workers_;
    support::Pool pool_;
};

/// Runs all the checks, with a status line meanwhile, and hands over each whole verdict in turn.
std::vector<Verdict> check_all(const std::vector<CheckRequest>& requests,
                               const std::function<void(const Verdict&)>& on_verdict);

}  // namespace tool

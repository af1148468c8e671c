// Runs other programs, with no shell between, within limits.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace support {

struct Command {
    std::vector<std::string> arguments;                   ///< The first is looked up on PATH.
    std::map<std::string, std::string> environment = {};  ///< Added to ours.
    std::string directory = {};                           ///< Ours if empty.
    bool inherit_input = false;                           ///< Otherwise the input is empty.
    bool inherit_output = false;  ///< Both streams. Then nothing here sees what it prints.
    /// With a limit, the program runs in a process group of its own, which is killed as a whole.
    /// That happens even if this process is killed.
    std::optional<std::chrono::milliseconds> time_limit = {};
    bool output_restarts_clock = false;            ///< Makes the time limit one on silence.
    std::optional<std::size_t> output_limit = {};  ///< Bytes, both streams together.
    std::optional<std::size_t> memory_limit = {};  ///< Resident bytes.
    /// If set, these get the output as it comes, and the result does not keep it.
    std::function<void(std::string_view)> on_output = {};
    std::function<void(std::string_view)> on_errors = {};
    /// Asked ten times a second. If it says yes, that restarts the clock too.
    std::function<bool()> has_progressed = {};
};

enum class Ending { Exited, Signalled, NotStarted, TooSlow, TooMuchOutput, TooMuchMemory };

struct Finished {
    Ending ending = Ending::NotStarted;
    int status = 0;      ///< The exit status, or the signal.
    std::string output;  ///< Standard output.
    std::string errors;  ///< Standard error, or why the program did not start.

    bool succeeded() const { return ending == Ending::Exited && status == 0; }
};

struct Batch;

/// Runs commands side by side, in order, and at most one for each core, while the caller goes on
/// with other work. Output is read, limits are held and commands are started only inside wait().
class Pool {
public:
    explicit Pool(std::vector<Command> commands);
    /// Stops whatever still runs, and waits until it has ended.
    ~Pool();
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    /// Returns when a program has printed or ended, or else after a tenth of a second.
    void wait();
    /// How the command with this index ended, or null if it has not.
    const Finished* result(std::size_t index) const;

private:
    friend std::vector<Finished> run_all(const std::vector<Command>& commands);

    std::unique_ptr<Batch> batch_;
};

Finished run(const Command& command);

/// Runs the commands in a Pool, to their end. Results are in the same order. Ctrl-C, or another
/// request to stop, ends them first and then reaches the caller.
std::vector<Finished> run_all(const std::vector<Command>& commands);

/// The full path of a program on PATH.
std::optional<std::string> find_program(const std::string& name);

/// The folder that holds the running executable.
std::string executable_folder();

}  // namespace support

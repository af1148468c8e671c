// A kernel that is running: its threads, warps and resident blocks.
#pragma once

#include "sim/engine/regions.hpp"
#include "sim/engine/work_order.hpp"

namespace sim {

struct Block;
struct Launch;

/// Room for CUDA's 512 KiB of local memory, which the watched copy of an array doubles, and for the
/// simulator's own calls. The odd size keeps the tops of the stacks in different cache sets.
constexpr std::size_t kStackSize = (1280 << 10) + 4096 + 320;
constexpr std::size_t kStackReserve = 128 << 10;
constexpr unsigned kWarpSize = 32;

/// Work is counted in steps: about one for a basic block, and a few for an access or a switch. A
/// thread is given this many at a time, as its fuel.
constexpr std::int64_t kFuelQuantum = 1024;
constexpr int kStepsInAnAccess = 6;

struct Dim3 {
    unsigned x, y, z;

    std::uint64_t volume() const { return std::uint64_t{x} * y * z; }
    unsigned dimensions() const { return z != 1 ? 3 : y != 1 ? 2 : 1; }
    /// The position of the `linear`th cell, counting along x first.
    Dim3 cell(std::uint64_t linear) const {
        return {static_cast<unsigned>(linear % x), static_cast<unsigned>(linear / x % y),
                static_cast<unsigned>(linear / x / y)};
    }
};

/// The instrumented code that called a hook.
struct Caller {
    Site site;
    Address frame;
};

// A macro, since it must be expanded in the very function that the program called.
#define SIM_CALLER                                                          \
    ::sim::Caller {                                                         \
        reinterpret_cast<::sim::Site>(__builtin_return_address(0)) - 1,     \
            *static_cast<const ::sim::Address*>(__builtin_frame_address(0)) \
    }

enum class Waiting : std::uint8_t { No, Barrier, Warp, Convergence, Ended };
enum class WarpCall : std::uint8_t { Sync, Vote, Gather, Matrix, Index, Up, Down, Xor };
using LaneValue = unsigned long long;

/// What a thread asks of its warp.
struct WarpRequest {
    WarpCall call;
    unsigned mask;
    LaneValue value = 0;
    unsigned source = 0;            ///< The lane that a shuffle reads.
    unsigned step = 0;              ///< The shuffle's own argument.
    LaneValue* gathered = nullptr;  ///< Gets the values of all lanes.
};

struct Barrier {
    bool orders_shared = true;
    bool orders_global = true;
    bool is_fence = false;  ///< Whether other blocks can rely on it too, as on a fence.
    bool whole_grid = false;
};

struct Thread {
    Address stack = 0;  ///< Its lowest address, or 0 before the thread starts.
    std::int64_t fuel = 0;
    std::uint64_t steps = 0;  ///< Not counting those of the present quantum.
    Launch* launch = nullptr;
    Block* block = nullptr;
    std::uint32_t slot = 0;  ///< No other resident thread has it. See slots.hpp.
    std::uint16_t id = 0;    ///< Within its block.
    Waiting waiting = Waiting::No;
    Dim3 index{};
    void* context = nullptr;
    Site returned_at = 0;  ///< An early `return`, if that is how it ended.
    Caller waits_at{};
    std::uint64_t path = 0;  ///< A hash of the calls that led to where it waits.
    WarpRequest request{};
    LaneValue result = 0;

    unsigned lane() const { return id % kWarpSize; }
    unsigned warp() const { return id / kWarpSize; }
    bool has_on_stack(Address address) const { return address - stack < kStackSize; }
};

/// Each has a bit for each lane.
struct Warp {
    unsigned present, ended, waiting;
};

/// A shared variable of a block that has been set aside while another block runs.
struct ParkedMemory {
    Region* region;
    std::vector<char> bytes;
};

/// The part of a block that starts as zeros.
struct BlockState {
    Launch* launch;
    std::uint32_t serial;  ///< Blocks are numbered from 1, through all launches.
    std::uint32_t slot;
    std::uint64_t number;  ///< Counted through the grid.
    Dim3 index;
    unsigned alive, arrived, votes, converging, barriers_passed;
    unsigned last_votes, last_arrived;  ///< At the barrier that opened last.
    unsigned first_ready, ready_count;
    Thread* first_waiter;
    Barrier barrier;
    bool at_grid_barrier;
    Warp warps[32];
};

struct Block : BlockState {
    std::vector<Thread> threads;
    std::uint16_t ready[1024];  ///< A ring.
    std::vector<Thread*> polling;
    std::vector<ParkedMemory> parked;
};

/// A pointer that the kernel is given.
struct Parameter {
    Address pointer;
    const char* name;
    std::size_t element;
    bool is_struct;
    NumberType numbers = {};
    std::size_t size = 0;  ///< If not 0, the kernel may use only this part of the region.
    bool may_read = true;
    bool may_write = true;
    /// The size of an element if its vectors were plain arrays, as a host may declare them. 0 if
    /// that is the same.
    std::size_t plain_element = 0;
};

struct IntegerParameter {
    const char* name;
    long long value;
};

/// Runs one thread of a kernel.
using ThreadFunction = void (*)(void* closure);

/// What is kept of every launch, so that a later finding can name it.
struct LaunchRecord {
    const char* name = nullptr;
    Dim3 grid{}, block{};
    std::size_t offset[3] = {};  ///< Of OpenCL's global ids.
    unsigned dimensions = 3;
    Work work = 0;
    Backtrace queued_at;
    ThreadFunction run = nullptr;
    std::uint32_t first_block = 0;
};

/// Why a launch was stopped, as a GPU would tell it.
enum class Fault : std::uint8_t {
    None,
    BadAddress,
    AddressSpace,
    Alignment,
    Assertion,
    Trap,
    Timeout
};

struct Launch : LaunchRecord {
    // The front end sets these.
    const void* closure = nullptr;  ///< Each thread gets a copy.
    std::size_t closure_size = 0;
    ThreadFunction run_unchecked = nullptr;  ///< A faster form of `run`, with no hooks; or null.
    std::vector<Parameter> parameters;
    std::vector<IntegerParameter> integers;
    std::size_t static_shared_bytes = 0, dynamic_shared_bytes = 0;
    bool cooperative = false;
    bool is_from_library = false;  ///< Whether the kernel is one of Thrust or CUB.
    /// Whether a block that spins can count on an earlier block having started.
    bool earlier_blocks_run = true;
    /// Kept equal to the running thread's index and its block's, for code that reads variables.
    Dim3* thread_index = &unread_indices[0];
    Dim3* block_index = &unread_indices[1];

    // Observers may set these.
    std::uint64_t sample_size = 0;  ///< If not 0, only so many blocks are checked.
    bool runs_all_blocks = true;    ///< Whether the others run too, after the sample.
    bool has_spun = false;          ///< If so, all blocks are checked: only a hook ends a spin.
    std::uint64_t progress = 0;     ///< Counts new work done, and threads that ended.
    std::uint64_t changes = 0;      ///< Counts atomic and volatile writes that changed a value.

    // The engine sets these.
    std::uint32_t serial = 0;
    unsigned block_size = 0;
    std::uint64_t steps = 0;
    std::uint64_t unchecked_blocks = 0;  ///< How many have started. They come after all others.
    bool stopped = false;
    Fault fault = Fault::None;
    std::size_t wanted_blocks = 0;  ///< How many a thread that has just paused wants resident.
    std::vector<Region*> touched;
    std::vector<Block*> resident;
    std::vector<std::uint64_t> started;  ///< The number of each block, by its serial.
    std::uint64_t blocks_at_grid_barrier = 0;
    Dim3 unread_indices[2] = {};

    std::uint64_t number_of_block(std::uint32_t block_serial) const {
        return started[block_serial - first_block];
    }
    /// Whether the block that is running is checked.
    bool is_checked() const { return unchecked_blocks == 0; }
    /// Whether every thread was checked, and ran to its end.
    bool is_whole() const { return !stopped && is_checked() && started.size() == grid.volume(); }
};

/// The thread that is running, or null between launches. This is the only way in for code that is
/// not handed one: the compiler's hooks, built-in functions and signal handlers. They pass it on.
inline constinit Thread* running_thread = nullptr;

const std::vector<LaunchRecord>& launch_history();
const LaunchRecord& launch_of_block(std::uint32_t serial);

/// The calls that led a thread, running or not, to `caller`.
Backtrace backtrace_of(const Thread& thread, Caller caller, std::size_t deepest = 48);
/// A hash of them. Two threads are at the same barrier only if these match, so a helper function's
/// barrier is a different one for each place that calls the helper.
std::uint64_t path_to(const Thread& thread, Caller caller);

}  // namespace sim

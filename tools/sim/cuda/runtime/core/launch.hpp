// The state of the kernel that is running: its threads, warps and resident blocks.
#pragma once

#include "cudasim/synchronization.h"
#include "sim/cuda/runtime/core/regions.hpp"

namespace findings {
class WarpCounter;
}

namespace cudasim {

struct Block;
struct Channel;

/// Room for CUDA's 512 KiB of local memory, which the watched copy of an array doubles, and for the
/// simulator's own calls. The odd size keeps the tops of the stacks in different cache sets.
constexpr std::size_t stack_size = (1280 << 10) + 4096 + 320;
constexpr std::size_t stack_reserve = 128 << 10;

constexpr int steps_in_an_access = 6;

/// The instrumented code that called a hook.
struct Caller {
    Site site;
    Address frame;
};

// A macro, since it must be expanded in the very function that the program called.
#define CUDASIM_CALLER                                                              \
    ::cudasim::Caller {                                                             \
        static_cast<::cudasim::Site>(                                               \
            reinterpret_cast<::cudasim::Address>(__builtin_return_address(0)) - 1), \
            *static_cast<const ::cudasim::Address*>(__builtin_frame_address(0))     \
    }

struct Access {
    Address address;
    std::size_t size;
    std::uint8_t flags;
    Caller caller;
};

enum class Waiting : std::uint8_t { No, Barrier, Warp, Convergence, Ended };
enum class WarpCall : std::uint8_t { Sync, Vote, Gather, Index, Up, Down, Xor };

/// What a thread had done and seen when it passed a fence.
struct Fence {
    std::uint32_t time, barrier_time, warp_time;
};

/// The part of a thread that starts as zeros.
struct ThreadHistory {
    struct Read {
        Address address;
        Site site;
    };

    LocalVariable* locals;
    std::uint64_t steps;
    std::uint64_t turns;  ///< A hash of how far it is in each loop that holds a barrier.

    Read recent[4];  ///< The last few addresses that it read.
    Channel* learned;
    Fence device_fence, block_fence;
    std::uint32_t synced_time;  ///< Of its last synchronization with part of its warp, or 0.
    std::uint32_t polls;
    unsigned last_step;  ///< Of its last shuffle.
    Site returned_at;    ///< An early `return`, if that is how it ended.
    std::uint8_t next_recent, lost_updates;
    std::uint8_t
        undefined;  ///< How sure it is that the lane holds an undefined value; see warps.cpp.
    bool did_atomic, did_swap, had_time_slice, learned_more, strayed, is_placing;
    Waiting waiting;
};

struct Thread : ThreadHistory {
    Address stack = 0;  ///< Its lowest address, or 0 before the thread starts.
    std::int64_t fuel = 0;
    Block* block = nullptr;
    void* context = nullptr;
    std::uint16_t id = 0;
    uint3 index{};

    Caller waits_at{};
    std::uint64_t path = 0;  ///< A hash of the calls that led to where it waits.
    WarpCall call = WarpCall::Sync;
    unsigned mask = 0, source = 0, step = 0;
    LaneValue value = 0, last_value = 0, result = 0;
    LaneValue* gathered = nullptr;
    std::uint64_t last_operand = 0;
    std::uint32_t synced[32] = {};  ///< For each lane, the time before which it is ordered.

    unsigned lane() const { return id % 32; }
};

struct Warp {
    unsigned present, ended, waiting;
    std::uint32_t synced_time, released_time;
    Channel* learned;
};

/// A shared variable of a block that has been set aside while another block runs.
struct ParkedMemory {
    Region* region;
    std::vector<char> bytes;
    Shadow shadow;
};

/// The part of a block that starts as zeros.
struct BlockHistory {
    std::uint32_t serial, barrier_time, released_time;
    unsigned alive, arrived, votes, converging, barriers_passed, posts;
    unsigned first_ready, ready_count;
    Thread* first_waiter;
    Thread* left_early;  ///< One that ended by `return` before the first barrier.
    Thread* left_late;   ///< One that ended in any other way.
    Channel* learned;
    Address last_atomic;
    findings::WarpCounter* recorded_paths;  ///< Set only if `workbook trace` draws the block.

    bool fenced, at_grid_barrier;
    uint3 index;
    Warp warps[32];
};

struct Block : BlockHistory {
    std::vector<Thread> threads;
    std::uint16_t ready[1024];  ///< A ring.
    std::vector<Thread*> polling;
    std::vector<ParkedMemory> parked;
    findings::WarpCounter* counter = nullptr;
};

/// What is kept of every launch, so that a later finding can name it.
struct LaunchRecord {
    std::uint32_t first_block;
    Work work;
    const char* name;
    dim3 grid, block;
    Trace trace;
};

struct Parameter {
    Address pointer;
    const char* name;
    std::size_t element;
    bool is_struct;
};

struct IntegerParameter {
    const char* name;
    long long value;
};

struct BlockRange {
    std::uint32_t first, end;
};

struct Launch {
    std::uint32_t serial = 0, first_block = 0;
    std::uint32_t now = 1;  ///< Advances at every synchronization.
    std::uint32_t grid_time = 0;
    std::uint64_t progress = 0;  ///< Counts first touches of global memory, and threads that ended.
    std::uint64_t changes = 0;   ///< Counts atomic and volatile writes that changed a value.
    std::uint64_t steps = 0;
    std::uint64_t lost_swaps = 0;
    bool tracing = false;  ///< Whether each basic block needs more than counting.
    bool counting = false;
    bool recording = false;  ///< For `workbook trace`.
    bool has_channels = false;
    bool has_undecided_write = false;
    bool stopped = false;
    std::size_t wanted_blocks = 0;      ///< How many a thread that has just paused wants resident.
    std::vector<BlockRange> unordered;  ///< The blocks of kernels that may be running beside it.

    Kernel kernel{};
    dim3 grid, block;
    unsigned block_size = 0;
    std::size_t dynamic_shared_bytes = 0, static_shared_bytes = 0;
    bool cooperative = false;
    Work work = 0;
    cudaError_t fault = cudaSuccess;
    std::vector<Parameter> parameters;
    std::vector<IntegerParameter> integers;
    std::vector<Region*> touched;
    std::vector<Block*> resident;
    std::vector<std::uint64_t> started;  ///< The linear index of each block, by its serial.
    std::uint64_t blocks_at_grid_barrier = 0;

    std::uint64_t block_count() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
};

inline constinit Launch* running = nullptr;
inline constinit Thread* current = nullptr;
inline constinit std::uint32_t next_block_serial = 1;

/// The linear index of a block of the running launch.
inline std::uint64_t block_number(std::uint32_t serial) {
    return running->started[serial - running->first_block];
}

}  // namespace cudasim

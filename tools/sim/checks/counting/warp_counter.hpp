// Turns what each thread of a block did into counts for warps of 32.
//
// A checker runs threads one after another and records the path of each. At a barrier, or the end
// of the block, the paths of a warp are replayed in step, as the hardware would run them: the
// lanes that are deepest in calls, and of those the ones earliest in the code, go first. Accesses
// that lanes make together are one request. A lane that jumps back to the top of a loop waits there
// for the lanes that are still in the loop's body. A divergent branch is counted at the last site
// that the lanes shared, so call enter() at the branch itself, or else ask way_on().
// Within a function, sites must grow in the order that the code is laid out.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>

#include "findings/report.hpp"

#include "sim/engine/mode.hpp"

namespace sim::counting {

enum class Space : std::uint8_t { Global, Shared, Constant, Texture };
enum class Operation : std::uint8_t { Load, Store, Atomic };

struct Access {
    Space space;
    Operation operation;
    std::uint32_t size;
    std::uint64_t address;  ///< Alignment matters: allocations start at multiples of 256.
    /// If it is to a part of an aligned vector, that vector's bytes. The parts are one access.
    std::uint32_t vector_size = 0;
};

struct Request;

/// The accesses that the lanes of a warp make together.
struct WarpRequest {
    unsigned warp;
    Site site;
    Space space;
    Operation operation;
    const Request& request;
    /// Its transactions, bank conflicts or constant replays. 0 for an atomic, and for a texture.
    std::uint64_t cost;
};

class WarpCounter {
public:
    WarpCounter();
    ~WarpCounter();

    /// `thread`, numbered within its block, reached the basic block at `site`. `depth` is any
    /// number that is larger inside a called function than in its caller.
    void enter(unsigned thread, Site site, unsigned depth);
    void access(unsigned thread, Site site, unsigned depth, const Access& access);
    /// The thread takes no part in an access that other lanes may make, and stays in step with them.
    void skip(unsigned thread, Site site, unsigned depth);

    /// Replays and forgets the recorded paths. Call it at each barrier.
    void flush();
    /// The same at the end of a block, after which the threads' numbers mean other threads.
    void end_block();

    /// Has each request passed on as it is replayed.
    void listen(std::function<void(const WarpRequest&)> listener);

    /// The counts so far, for each site.
    std::map<Site, findings::Counts> counts() const;
    /// For a site with divergent branches, the nearest block that lanes went forward to, or 0. In
    /// code that is not optimized, the branch itself comes just before that block.
    Site way_on(Site site) const;
    /// How many blocks so far have loaded from global memory.
    std::uint64_t loading_blocks() const;
    /// The most loads from global and shared memory that any one thread has made.
    std::uint64_t most_loads() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sim::counting

#include "sim/checks/ordering.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "sim/checks/library_code.hpp"
#include "sim/checks/pending_work.hpp"
#include "sim/engine/queues.hpp"
#include "sim/engine/warps.hpp"

namespace sim {

/// A log that only grows. To know a channel is to know the start of it, so learning costs one link
/// however much there is to learn, and the search is put off until two accesses might race.
struct Channel {
    struct Link {
        std::uint32_t position;
        std::uint32_t length;
        Channel* channel;
    };

    std::uint32_t length = 0;
    std::uint32_t searched_length = 0;
    std::uint64_t search = 0;
    std::uint32_t id = 0;
    bool has_facts = false;
    std::vector<Link> links;
};

namespace {

/// At `position`, a channel said that all that some threads did before `time` is done.
struct Fact {
    std::uint32_t position, time;
};

// A fact is about one thread, or one of these.
constexpr unsigned kFirstWarp = 1024;
constexpr unsigned kWholeBlock = kFirstWarp + 32;
constexpr unsigned kWithinBlock = 2048;  ///< Added for a fence that only its own block can rely on.

using Key = std::pair<std::uint64_t, std::uint64_t>;
struct KeyHash {
    std::size_t operator()(const Key& key) const {
        return key.first * 0x9e3779b97f4a7c15 + key.second;
    }
};

struct Channels {
    std::vector<Channel*> all;
    std::unordered_map<Key, Channel*, KeyHash> by_address;
    std::unordered_map<Key, std::vector<Fact>, KeyHash> facts;
    std::uint64_t searches = 0;
    std::vector<Channel::Link> frontier;
};

/// Set only once ThreadClock::synced_time is: for each lane, the time before which it is ordered.
constinit PerThread<std::array<std::uint32_t, kWarpSize>> synced_lanes;

struct EarlierLaunches {
    PendingWork work;
    /// The blocks of the launch that was last asked about, and the answer.
    std::uint32_t first_block = 0, end_block = 0;
    bool is_unordered = false;
};

Channel& made(Channel*& channel) {
    if (channel == nullptr) {
        channel = the<Channels>().all.emplace_back(new Channel);
        channel->id = the<Channels>().all.size();
    }
    return *channel;
}

bool link(Channel*& into, Channel* from) {
    constexpr std::size_t kRecent = 4;
    if (from == nullptr || from->length == 0) return false;
    Channel& channel = made(into);
    for (std::size_t back = 1; back <= std::min(kRecent, channel.links.size()); ++back) {
        const Channel::Link& old = channel.links[channel.links.size() - back];
        if (old.channel == from && old.length == from->length) return false;
    }
    channel.links.push_back({channel.length++, from->length, from});
    return true;
}

Key fact_key(const Channel& channel, std::uint32_t block, unsigned subject) {
    return {std::uint64_t{channel.id} << 32 | block, subject};
}

void state(Channel& channel, const Block& block, unsigned subject, std::uint32_t time) {
    if (time == 0) return;
    std::vector<Fact>& facts = the<Channels>().facts[fact_key(channel, block.serial, subject)];
    if (facts.empty() || facts.back().time < time) facts.push_back({channel.length++, time});
    channel.has_facts = true;
}

void state_fence(Channel& channel, const Thread& thread, const Fence& fence, unsigned scope) {
    state(channel, *thread.block, scope + thread.id, fence.time);
    state(channel, *thread.block, scope + kFirstWarp + thread.id / 32, fence.warp_time);
    state(channel, *thread.block, scope + kWholeBlock, fence.barrier_time);
}

bool says(const Channel::Link& known, const Record& other, std::uint32_t time, unsigned scope) {
    if (!known.channel->has_facts) return false;
    const auto& all = the<Channels>().facts;
    for (const unsigned subject :
         {+other.thread + 0U, kWholeBlock, kFirstWarp + other.thread / 32}) {
        const auto facts = all.find(fact_key(*known.channel, other.block, scope + subject));
        if (facts == all.end()) continue;
        const auto first =
            std::partition_point(facts->second.begin(), facts->second.end(),
                                 [&](const Fact& fact) { return fact.time <= time; });
        if (first != facts->second.end() && first->position < known.length) return true;
    }
    return false;
}

Key address_key(const Thread& thread, Address address, bool shared) {
    return {address & ~Address{3}, shared ? thread.block->serial : 0};
}

std::uint32_t advance_clock() {
    repeated_reads.forget_all();
    return ++launch_clock.now;
}

}  // namespace

void start_clock(const Launch& launch) {
    for (const Channel* channel : the<Channels>().all) delete channel;
    if (launch_clock.has_channels) the<Channels>() = {};
    EarlierLaunches& earlier = the<EarlierLaunches>();
    launch_clock = {1, 0, false, earlier.work.may_overlap(launch.work)};
    earlier.work.add(launch.work);
    earlier.end_block = earlier.first_block;
}

void start_clocks(const Block& block) {
    repeated_reads.forget_all();
    thread_clocks.reset(block);
    block_clocks.prepare(block) = {};
}

void order_grid() { launch_clock.grid_time = advance_clock(); }

void order_block(const Block& block) {
    BlockClock& clock = block_clocks[block];
    const std::uint32_t now = clock.barrier_time[0][0] = advance_clock();
    if (block.barrier.orders_global) clock.barrier_time[0][1] = now;
    if (block.barrier.orders_shared) clock.barrier_time[1][0] = clock.barrier_time[1][1] = now;
    // A library's block overwrites its input once the earlier blocks have posted their sums.
    const bool is_fence = block.barrier.is_fence || library_call != nullptr;
    if (std::exchange(clock.fenced, false) || is_fence) clock.released_time = now;
    if (!launch_clock.has_channels) return;
    for (unsigned id = 0; id < block.launch->block_size; ++id) {
        ThreadClock& thread = thread_clocks[block.threads[id]];
        if (std::exchange(thread.learned_more, false)) link(clock.learned, thread.learned);
    }
}

void order_lanes(Thread* lanes, unsigned members) {
    const Warp& state = lanes->block->warps[lanes->warp()];
    BlockClock& block = block_clocks[*lanes->block];
    WarpClock& warp = block.warps[lanes->warp()];
    const std::uint32_t before = warp.synced_time;
    const std::uint32_t now = advance_clock();
    const bool whole = (members | state.ended) == state.present;
    if (whole) warp.synced_time = now;
    if (whole && !block.fenced && !launch_clock.has_channels) return;

    std::array<std::uint32_t, kWarpSize> joined = {};
    for_lanes(lanes, members, [&](const Thread& lane) {
        const ThreadClock& clock = thread_clocks[lane];
        if (clock.device_fence.time > before) warp.released_time = now;
        if (clock.learned_more) link(warp.learned, clock.learned);
        if (whole) return;
        for (unsigned other = 0; other < kWarpSize && clock.synced_time != 0; ++other) {
            joined[other] = std::max(joined[other], synced_time(lane, other));
        }
        joined[lane.lane()] = now;
    });
    for_lanes(lanes, whole ? 0 : members, [&](const Thread& lane) {
        synced_lanes.prepare(lane) = joined;
        thread_clocks[lane].synced_time = now;
    });
}

std::uint32_t synced_time(const Thread& thread, unsigned lane) {
    return synced_lanes[thread][lane];
}

void order_earlier_writes(const Thread& thread, bool whole_device) {
    BlockClock& block = block_clocks[*thread.block];
    ThreadClock& clock = thread_clocks[thread];
    clock.block_fence = {advance_clock(), block.any_barrier(),
                         std::max(block.warps[thread.warp()].synced_time, clock.synced_time)};
    if (!whole_device) return;
    clock.device_fence = clock.block_fence;
    block.fenced = true;
}

void order_later_reads(const Thread& thread, bool whole_device) {
    ThreadClock& clock = thread_clocks[thread];
    if (clock.learned == nullptr) return;
    clock.fenced_length[0] = clock.fenced_length[whole_device] = clock.learned->length;
}

void acquire(const Thread& thread, Address address, bool shared) {
    const auto& by_address = the<Channels>().by_address;
    const auto channel = by_address.find(address_key(thread, address, shared));
    ThreadClock& clock = thread_clocks[thread];
    if (channel != by_address.end()) clock.learned_more |= link(clock.learned, channel->second);
}

void release(const Thread& thread, Address address, bool shared) {
    launch_clock.has_channels = true;
    Channel*& channel = the<Channels>().by_address[address_key(thread, address, shared)];
    const ThreadClock& clock = thread_clocks[thread];
    const BlockClock& block = block_clocks[*thread.block];
    const WarpClock& warp = block.warps[thread.warp()];
    const std::uint32_t length = made(channel).length;
    state_fence(*channel, thread, clock.device_fence, 0);
    if (clock.block_fence.time > clock.device_fence.time)
        state_fence(*channel, thread, clock.block_fence, kWithinBlock);
    state(*channel, *thread.block, kWholeBlock, block.released_time);
    state(*channel, *thread.block, kFirstWarp + thread.warp(), warp.released_time);
    if (channel->length == length) return;  // It has nothing new to say, as in a spin.
    for (Channel* learned : {clock.learned, warp.learned, block.learned}) link(channel, learned);
}

bool has_learned(const Thread& thread, const Record& other, std::uint32_t time, bool needs_fence) {
    Channels& channels = the<Channels>();
    const BlockClock& block = block_clocks[*thread.block];
    const std::uint64_t search = ++channels.searches;
    std::vector<Channel::Link>& frontier = channels.frontier;
    frontier.clear();
    // In the frontier, `position` is how much of the channel an earlier visit has covered.
    const auto visit = [&](Channel* channel, std::uint32_t length) {
        if (channel->search != search) channel->searched_length = 0;
        channel->search = search;
        if (length <= channel->searched_length) return false;
        frontier.push_back({std::exchange(channel->searched_length, length), length, channel});
        return says(frontier.back(), other, time, 0) ||
               (other.block == thread.block->serial &&
                says(frontier.back(), other, time, kWithinBlock));
    };
    if (const ThreadClock& own = thread_clocks[thread]; own.learned != nullptr) {
        visit(own.learned, needs_fence ? own.fenced_length[other.block != thread.block->serial]
                                       : own.learned->length);
    }
    for (Channel* root : {block.warps[thread.warp()].learned, block.learned}) {
        if (root != nullptr) visit(root, root->length);
    }
    for (std::size_t next = 0; next < frontier.size(); ++next) {
        const Channel::Link known = frontier[next];
        const std::vector<Channel::Link>& links = known.channel->links;
        auto at = std::partition_point(links.begin(), links.end(), [&](const Channel::Link& entry) {
            return entry.position < known.length;
        });
        while (at != links.begin() && (--at)->position >= known.position) {
            if (visit(at->channel, at->length)) return true;
        }
    }
    return false;
}

bool is_in_unordered_launch(std::uint32_t block) {
    if (block == 0) return false;
    EarlierLaunches& earlier = the<EarlierLaunches>();
    if (block - earlier.first_block >= earlier.end_block - earlier.first_block) {
        const LaunchRecord* launch = &launch_of_block(block);
        earlier.first_block = launch->first_block;
        earlier.end_block = launch == &launch_history().back() ? block + 1 : launch[1].first_block;
        earlier.is_unordered = !is_before(launch->work, launch_history().back().work);
    }
    return earlier.is_unordered;
}

}  // namespace sim

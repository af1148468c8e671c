#include "sim/cuda/runtime/checks/ordering.hpp"

#include <algorithm>
#include <unordered_map>

namespace cudasim {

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
constexpr unsigned first_warp = 1024;
constexpr unsigned whole_block = first_warp + 32;
constexpr unsigned within_block = 2048;  ///< Added for a fence that only its own block can rely on.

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

Channel& made(Channel*& channel) {
    if (channel == nullptr) {
        channel = the<Channels>().all.emplace_back(new Channel);
        channel->id = the<Channels>().all.size();
    }
    return *channel;
}

bool link(Channel*& into, Channel* from) {
    constexpr std::size_t recent = 4;
    if (from == nullptr || from->length == 0) return false;
    Channel& channel = made(into);
    for (std::size_t back = 1; back <= std::min(recent, channel.links.size()); ++back) {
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
    state(channel, *thread.block, scope + first_warp + thread.id / 32, fence.warp_time);
    state(channel, *thread.block, scope + whole_block, fence.barrier_time);
}

bool says(const Channel::Link& known, const Record& other, std::uint32_t time, unsigned scope) {
    if (!known.channel->has_facts) return false;
    const auto& all = the<Channels>().facts;
    for (const unsigned subject :
         {+other.thread + 0U, whole_block, first_warp + other.thread / 32}) {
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

}  // namespace

void order_block(Block& block) {
    block.barrier_time = ++running->now;
    if (std::exchange(block.fenced, false)) block.released_time = block.barrier_time;
    if (!running->has_channels) return;
    for (unsigned id = 0; id < running->block_size; ++id) {
        Thread& thread = block.threads[id];
        if (std::exchange(thread.learned_more, false)) link(block.learned, thread.learned);
    }
}

void order_lanes(Block& block, Warp& warp, Thread* lanes, unsigned members) {
    const std::uint32_t before = warp.synced_time;
    const std::uint32_t now = ++running->now;
    const bool whole = (members | warp.ended) == warp.present;
    if (whole) warp.synced_time = now;
    if (whole && !block.fenced && !running->has_channels) return;
    std::uint32_t joined[32] = {};
    for (unsigned rest = members; rest != 0; rest &= rest - 1) {
        Thread& lane = lanes[__builtin_ctz(rest)];
        if (lane.device_fence.time > before) warp.released_time = now;
        if (lane.learned_more) link(warp.learned, lane.learned);
        if (whole) continue;
        for (unsigned other = 0; other < 32 && lane.synced_time != 0; ++other) {
            joined[other] = std::max(joined[other], lane.synced[other]);
        }
        joined[lane.lane()] = now;
    }
    for (unsigned rest = whole ? 0 : members; rest != 0; rest &= rest - 1) {
        Thread& lane = lanes[__builtin_ctz(rest)];
        std::copy_n(joined, 32, lane.synced);
        lane.synced_time = now;
    }
}

void order_fence(Thread& thread, bool whole_device) {
    Block& block = *thread.block;
    thread.block_fence = {++running->now, block.barrier_time,
                          std::max(block.warps[thread.id / 32].synced_time, thread.synced_time)};
    if (!whole_device) return;
    thread.device_fence = thread.block_fence;
    block.fenced = true;
}

void acquire(Thread& thread, Address address, bool shared) {
    const auto& by_address = the<Channels>().by_address;
    const auto channel = by_address.find(address_key(thread, address, shared));
    if (channel != by_address.end()) thread.learned_more |= link(thread.learned, channel->second);
}

void release(Thread& thread, Address address, bool shared) {
    running->has_channels = true;
    Channel*& channel = the<Channels>().by_address[address_key(thread, address, shared)];
    Block& block = *thread.block;
    const Warp& warp = block.warps[thread.id / 32];
    const std::uint32_t length = made(channel).length;
    state_fence(*channel, thread, thread.device_fence, 0);
    if (thread.block_fence.time > thread.device_fence.time) {
        state_fence(*channel, thread, thread.block_fence, within_block);
    }
    state(*channel, block, whole_block, block.released_time);
    state(*channel, block, first_warp + thread.id / 32, warp.released_time);
    if (channel->length == length) return;  // It has nothing new to say, as in a spin.
    for (Channel* learned : {thread.learned, warp.learned, block.learned}) link(channel, learned);
}

bool has_learned(const Thread& thread, const Record& other, std::uint32_t time) {
    Channels& channels = the<Channels>();
    const Block& block = *thread.block;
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
               (other.block == block.serial && says(frontier.back(), other, time, within_block));
    };
    for (Channel* root : {thread.learned, block.warps[thread.id / 32].learned, block.learned}) {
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

void forget_channels() {
    for (const Channel* channel : the<Channels>().all) delete channel;
    the<Channels>() = {};
}

bool is_in_unordered_launch(std::uint32_t block) {
    const std::vector<BlockRange>& ranges = running->unordered;
    const auto range = std::partition_point(ranges.begin(), ranges.end(),
                                            [&](const BlockRange& r) { return r.end <= block; });
    return range != ranges.end() && range->first <= block;
}

}  // namespace cudasim

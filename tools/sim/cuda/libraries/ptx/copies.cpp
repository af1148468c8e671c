#include "sim/cuda/libraries/ptx/copies.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "cuda_pipeline_primitives.h"
#include "sim/checks/thread_copies.hpp"
#include "sim/cuda/runtime/hooks/cache_hints.hpp"

namespace cudasim::ptx {
namespace {

constexpr std::size_t kLargestCopy = 16;

struct RunningCopy {
    Address to;
    std::size_t bytes;
    std::size_t group;
    bool is_overlapped = false;
};

struct ThreadCopies {
    std::uint32_t block = 0;  ///< Its serial number. The slot is handed from block to block.
    std::size_t committed_groups = 0;
    std::vector<RunningCopy> running = {};
};

ThreadCopies& copies_of(const Thread& thread) {
    auto& all = the<std::vector<ThreadCopies>>();
    if (thread.slot >= all.size()) all.resize(thread.slot + 1);
    if (all[thread.slot].block != thread.block->serial) all[thread.slot] = {thread.block->serial};
    return all[thread.slot];
}

void copy_piece(const Lane& lane, Address to, Address from, std::size_t bytes) {
    if (bytes >= 4 && space_of(at(to)) == Space::Shared && space_of(at(from)) == Space::Global)
        return start_copy(lane, to, from, bytes, bytes);
    lane.check_variable(at(from), bytes);
    lane.check_variable(at(to), bytes, Writes);
    std::memmove(at(to), at(from), bytes);
}

}  // namespace

void start_copy(const Lane& lane, Address to, Address from, std::uint64_t bytes,
                std::uint64_t read) {
    if ((bytes != 4 && bytes != 8 && bytes != kLargestCopy) || read > bytes) {
        lane.stop(Kind::Api,
                  say::kBadCopySize({{"bytes", bytes}, {"read", static_cast<std::int64_t>(read)}}));
    }
    lane.require_shared(to);
    lane.require_aligned(to, bytes, Writes);
    char copied[kLargestCopy] = {};
    if (read == 0) {
        lane.skip();
    } else {
        const Access source = lane.access(from, read, ByCopy);
        check_hint(lane.call, Hint::Cached, source);
        lane.require_aligned(from, bytes);
        check_device_access(source);
        std::memcpy(copied, at(from), read);
    }
    start_thread_copy(lane.access(to, bytes, Writes | ByCopy), copied);
    std::memcpy(at(to), copied, bytes);
    ThreadCopies& copies = copies_of(lane.thread);
    copies.running.push_back({to, bytes, copies.committed_groups});
    lane.count("async_copies");
}

void count_overlap(const Lane& lane) {
    for (RunningCopy& copy : copies_of(lane.thread).running) {
        if (!std::exchange(copy.is_overlapped, true)) lane.count("overlapped_async_copies");
    }
}

void commit(const Lane& lane) { ++copies_of(lane.thread).committed_groups; }

void wait(const Lane& lane, std::size_t groups_left) {
    ThreadCopies& copies = copies_of(lane.thread);
    std::erase_if(copies.running, [&](const RunningCopy& copy) {
        const bool has_ended = copies.committed_groups - copy.group > groups_left;
        if (has_ended) end_thread_copy(lane.thread, copy.to, copy.bytes);
        return has_ended;
    });
}

void copy_async(void* to, const void* from, std::size_t bytes, std::size_t zeros) {
    CUDASIM_ENTER(lane, "__pipeline_memcpy_async");
    start_copy(lane, address_of(to), address_of(from), bytes, bytes - zeros);
}

void copy_share_async(void* to, const void* from, std::size_t bytes, std::size_t rank,
                      std::size_t threads, std::size_t alignment, bool ends_at_once) {
    CUDASIM_ENTER(lane, "memcpy_async");
    lane.require_aligned(address_of(to), std::min(alignment, kLargestCopy), Writes);
    lane.require_aligned(address_of(from), std::min(alignment, kLargestCopy));
    const std::size_t earlier = copies_of(lane.thread).running.size();
    const std::size_t piece = std::size_t{1} << std::countr_zero(address_of(to) | address_of(from) |
                                                                 bytes | kLargestCopy);
    for (std::size_t done = 0; done < bytes; done += threads * piece) {
        if (const std::size_t offset = done + rank * piece; offset < bytes) {
            copy_piece(lane, address_of(to) + offset, address_of(from) + offset, piece);
        } else {
            lane.skip();
            lane.skip();
        }
    }
    for (auto& running = copies_of(lane.thread).running; ends_at_once && running.size() > earlier;
         running.pop_back())
        end_thread_copy(lane.thread, running.back().to, running.back().bytes);
}

void commit_copies() {
    CUDASIM_ENTER(lane, "__pipeline_commit");
    commit(lane);
}

void wait_for_copies(std::size_t groups_left) {
    CUDASIM_ENTER(lane, "__pipeline_wait_prior");
    wait(lane, groups_left);
}

}  // namespace cudasim::ptx

#include "sim/checks/counting/recorder.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "sim/checks/counting/recorded_values.hpp"
#include "sim/checks/counting/request_cost.hpp"
#include "sim/checks/counting/written_elements.hpp"
#include "support/json.hpp"

namespace sim::counting {
namespace {

// What keeps the page small.
constexpr std::uint64_t kMostAccesses = 400'000;
constexpr std::uint64_t kMostRequestBytes = 2'500'000;
constexpr std::int64_t kMostBytes = 3'700'000;  ///< Values get what the rest leaves of these.
constexpr std::uint64_t kMostBlocks = 64;
constexpr std::uint64_t kMostThreads = 8192;
constexpr std::size_t kMostArguments = 12;
constexpr std::size_t kMostArrays = 48;
constexpr std::size_t kMostBarriers = 500;
constexpr std::uint64_t kMostMarks = 4000;
constexpr std::size_t kMostGaps = 200;
constexpr std::size_t kLongestName = 80;

// Each array has a stretch of addresses to itself, and starts in the middle of it.
constexpr std::int64_t kStretch = std::int64_t{1} << 40;
constexpr std::uint64_t kAlignment = 256;

/// Tells which of a block's mistakes are worth a mark.
struct Marked {
    std::uint64_t room = 0;
    std::set<std::tuple<findings::Kind, unsigned>> threads;
    std::set<std::tuple<findings::Kind, std::size_t, unsigned, unsigned>> threads_in_steps;
    std::set<std::tuple<findings::Kind, std::size_t, std::int64_t>> cells_in_steps;
    bool has_more = false;

    /// A thread's first mistake of a kind always is, so that no guilty thread looks innocent. While
    /// there is room, so is the first in each step at a cell, and by a thread at an array. A race
    /// is no one thread's fault, so there only the cell counts.
    bool admit(findings::Kind kind, std::size_t step, const Touch& touch, std::int64_t address) {
        const bool blames_thread = kind != findings::Kind::Race;
        const std::tuple cell(kind, step, address);
        const std::tuple thread(kind, step, touch.actor.thread, touch.array);
        if (cells_in_steps.contains(cell) && (!blames_thread || threads_in_steps.contains(thread)))
            return false;
        if (!blames_thread || !threads.emplace(kind, touch.actor.thread).second) {
            has_more |= room == 0;
            if (room == 0) return false;
            --room;
        }
        cells_in_steps.insert(cell);
        threads_in_steps.insert(thread);
        return true;
    }
};

bool is_result(Space space, Operation operation) {
    return space == Space::Global && operation != Operation::Load;
}

/// With a space after each.
std::string listed(std::initializer_list<std::uint64_t> numbers) {
    std::string text;
    for (const std::uint64_t number : numbers) text += std::to_string(number) + " ";
    return text;
}

/// What a block may still record of one kind of access.
struct Allowance {
    std::vector<std::uint64_t> accesses;  ///< For each thread.
    std::int64_t bytes = 0;
};

struct RecordedBlock {
    std::unique_ptr<WarpCounter> warps;  ///< Only while it runs.
    /// A long loop of reads must leave room for the write of its result.
    Allowance results, work;
    Marked marked;
    RecordedValues values;
    std::uint64_t left_out = 0;
    std::string requests;
    std::vector<unsigned> barriers;
    std::uint64_t barriers_passed = 0;
    bool ran = false;

    Allowance& allowance_for(Space space, Operation operation) {
        return is_result(space, operation) ? results : work;
    }
};

struct ArrayState {
    RecordedArray array;
    WrittenElements written;  ///< Only in global memory.

    void note_write(const Touch& touch) {
        if (touch.offset < 0) return;
        written.write(touch.offset / array.element,
                      (touch.offset + touch.size - 1) / array.element + 1,
                      array.size / array.element, touch.operation == Operation::Atomic);
    }

    Json::Value json(bool is_whole) const {
        constexpr const char* kSpaceNames[] = {"global", "shared", "constant", "texture"};
        Json::Value json;
        json["name"] = array.name.substr(0, kLongestName);
        json["space"] = kSpaceNames[static_cast<int>(array.space)];
        json["skew"] = array.start % kAlignment;
        json["size"] = array.size;
        json["element"] = std::max<std::uint64_t>(array.element, 1);
        json["row"] = array.row;
        json["scalar"] = array.is_scalar;
        constexpr const char* kNumberNames[] = {"unknown", "signed", "unsigned", "real", "bfloat"};
        json["numbers"]["kind"] = kNumberNames[array.numbers.kind];
        json["numbers"]["bytes"] = array.numbers.bytes;
        json["region"] = array.region;
        json["regionOffset"] = array.region_offset;
        json["gaps"] = Json::arrayValue;
        const WrittenElements::Gaps gaps =
            is_whole ? written.gaps(kMostGaps) : WrittenElements::Gaps();
        for (const auto& [first, end] : gaps.runs) {
            Json::Value& gap = json["gaps"].append(Json::arrayValue);
            gap.append(first);
            gap.append(end);
        }
        json["unwritten"] = gaps.elements;
        return json;
    }
};

}  // namespace

struct Recorder::State {
    std::map<std::uint64_t, RecordedBlock> blocks;
    std::vector<ArrayState> arrays;
    std::vector<Site> sites;
    std::map<Site, unsigned> site_numbers;
    Json::Value arguments = Json::arrayValue;
    std::vector<RecordedBlock*> by_rank;  ///< The wanted blocks come first.
    std::string marks;
    bool has_more_arrays = false;

    RecordedBlock* find(std::uint64_t block) {
        const auto found = blocks.find(block);
        return found == blocks.end() ? nullptr : &found->second;
    }

    unsigned number_of(Site site) {
        const auto [entry, is_new] = site_numbers.try_emplace(site, sites.size());
        if (is_new) sites.push_back(site);
        return entry->second;
    }

    std::int64_t address_of(const Touch& touch) const {
        constexpr std::int64_t kReach = kStretch / 4;
        return touch.array * kStretch + kStretch / 2 + std::clamp(touch.offset, -kReach, kReach) +
               static_cast<std::int64_t>(arrays[touch.array].array.start % kAlignment);
    }

    /// Shares out a number of quarters of the room among those of the blocks that are new.
    void add_blocks(std::vector<std::uint64_t> numbers, std::uint64_t quarters, unsigned threads) {
        std::erase_if(numbers, [this](std::uint64_t number) { return find(number) != nullptr; });
        for (const std::uint64_t number : numbers) {
            const auto share = [&](std::uint64_t room) {
                return room * quarters / 4 / numbers.size();
            };
            const auto allowance = [&](std::uint64_t fifths) {
                return Allowance{std::vector(threads, share(kMostAccesses) * fifths / 5 / threads),
                                 static_cast<std::int64_t>(share(kMostRequestBytes) * fifths / 5)};
            };
            RecordedBlock& block = blocks[number];
            block.results = allowance(1);
            block.work = allowance(4);
            block.marked.room = share(kMostMarks);
            block.values = RecordedValues(threads);
            by_rank.push_back(&block);
        }
    }

    void keep(RecordedBlock& block, const WarpRequest& made) {
        constexpr std::int64_t kBytesOfASite = 16;
        std::vector<std::int64_t> steps;  // From the address of the lane before.
        std::uint64_t previous = 0;
        for (unsigned lane = 0; lane < kWarpSize; ++lane) {
            if ((made.request.lanes >> lane & 1) == 0) continue;
            steps.push_back(static_cast<std::int64_t>(made.request.address[lane] - previous));
            previous = made.request.address[lane];
        }
        std::int64_t& bytes_left = block.allowance_for(made.space, made.operation).bytes;
        if (bytes_left <= 0) {
            block.left_out += steps.size();
            return block.values.skip(made.warp, made.request.lanes);
        }
        block.values.keep(made.warp, made.request.lanes, is_result(made.space, made.operation));
        while (steps.size() > 2 && steps.back() == steps[steps.size() - 2]) steps.pop_back();
        if (!site_numbers.contains(made.site)) bytes_left -= kBytesOfASite;
        const Serving serving = serving_of(made.request, made.operation == Operation::Load);
        std::string text = listed({block.barriers.size(), made.warp, number_of(made.site),
                                   std::uint64_t(made.operation), made.request.size, made.cost,
                                   serving.width, serving.lanes, made.request.lanes});
        for (const std::int64_t step : steps) text += std::to_string(step) + " ";
        text.back() = ';';
        block.requests += text;
        bytes_left -= static_cast<std::int64_t>(text.size());
    }

    std::string text_of(const Actor& actor, Operation operation) {
        return listed({actor.block, actor.thread, number_of(actor.site), std::uint64_t(operation)});
    }

    /// Values get the room that the rest of the recording leaves: first those of the results.
    void add_values(Json::Value& json) {
        std::int64_t room = kMostBytes - std::ssize(support::json_text(json));
        for (const RecordedBlock* block : by_rank) room -= std::ranges::count(block->requests, ';');
        std::set<const RecordedBlock*> cut;
        for (const bool results : {true, false}) {
            for (RecordedBlock* block : by_rank) {
                if (!block->values.fit(results, room)) cut.insert(block);
            }
        }
        for (Json::Value& entry : json["blocks"]) {
            const RecordedBlock& block = blocks[entry["number"].asUInt64()];
            entry["values"] = block.values.text();
            entry["moreValues"] = cut.contains(&block);
        }
    }
};

Recorder::Recorder(const findings::LaunchShape& launch, const std::vector<std::uint64_t>& wanted)
    : state_(new State) {
    const std::uint64_t count = launch.blocks();
    std::vector<std::uint64_t> others = {0, count - 1};
    if (count <= kMostBlocks && count * launch.threads_in_a_block() <= kMostThreads) {
        others.clear();
        while (others.size() < count) others.push_back(others.size());
    }
    state_->add_blocks(wanted, 3, launch.threads_in_a_block());
    state_->add_blocks(others, 1, launch.threads_in_a_block());
}

Recorder::~Recorder() = default;

WarpCounter* Recorder::begin_block(std::uint64_t number) {
    RecordedBlock* const block = state_->find(number);
    if (block == nullptr) return nullptr;
    block->ran = true;
    block->warps = std::make_unique<WarpCounter>();
    block->warps->listen([this, block](const WarpRequest& made) { state_->keep(*block, made); });
    return block->warps.get();
}

void Recorder::end_block(std::uint64_t number) {
    RecordedBlock* const block = state_->find(number);
    if (block == nullptr || !block->warps) return;
    block->warps->flush();
    block->warps.reset();
}

void Recorder::add_argument(const std::string& name, std::int64_t value) {
    // A negative one may really be unsigned, and the page's numbers have 53 bits.
    if (value < 0 || value >> 53 != 0 || state_->arguments.size() == kMostArguments) return;
    Json::Value& argument = state_->arguments.append(Json::objectValue);
    argument["name"] = name.substr(0, kLongestName);
    argument["value"] = value;
}

unsigned Recorder::add_array(const RecordedArray& array) {
    if (state_->arrays.size() == kMostArrays) {
        state_->has_more_arrays = true;
        return kMostArrays;
    }
    state_->arrays.push_back({array, {}});
    return state_->arrays.size() - 1;
}

std::string* Recorder::access(const Touch& touch, Space space, unsigned depth) {
    if (touch.array == kMostArrays) return nullptr;
    ArrayState& target = state_->arrays[touch.array];
    if (target.array.element == 0) target.array.element = touch.size;
    if (is_result(space, touch.operation)) target.note_write(touch);

    RecordedBlock* const block = state_->find(touch.actor.block);
    if (block == nullptr) return nullptr;
    target.array.space = space;
    std::uint64_t& allowed =
        block->allowance_for(space, touch.operation).accesses[touch.actor.thread];
    if (allowed == 0 || block->barriers_passed > kMostBarriers) {
        ++block->left_out;
        return nullptr;
    }
    --allowed;
    const auto address = static_cast<std::uint64_t>(state_->address_of(touch));
    block->warps->access(touch.actor.thread, touch.actor.site, depth,
                         {space, touch.operation, touch.size, address});
    return block->values.add(touch.actor.thread);
}

void Recorder::barrier(std::uint64_t number, Site site) {
    RecordedBlock* const block = state_->find(number);
    if (block == nullptr) return;
    block->warps->flush();
    if (++block->barriers_passed <= kMostBarriers)
        block->barriers.push_back(state_->number_of(site));
}

void Recorder::mark(findings::Kind kind, const Touch& touch, const std::optional<Rival>& rival) {
    RecordedBlock* const own = state_->find(touch.actor.block);
    // A race with a block that is not recorded is kept by the one that is.
    RecordedBlock* const keeper = own == nullptr && rival ? state_->find(rival->actor.block) : own;
    if (keeper == nullptr || touch.array == kMostArrays) return;
    const std::size_t step = own != nullptr ? own->barriers.size() : 0;
    const std::int64_t address = state_->address_of(touch);
    if (!keeper->marked.admit(kind, step, touch, address)) return;

    std::string& text = state_->marks;
    text += std::string(findings::name(kind)) + " ";
    text += listed({step, static_cast<std::uint64_t>(address), touch.size});
    text += state_->text_of(touch.actor, touch.operation);
    if (rival) text += state_->text_of(rival->actor, rival->operation);
    text.back() = ';';
}

std::vector<Site> Recorder::finish() {
    for (const auto& [number, block] : state_->blocks) end_block(number);
    return state_->sites;
}

std::string Recorder::json(const std::vector<findings::Place>& places, bool is_whole) {
    Json::Value json;
    for (const char* list : {"arrays", "blocks", "files", "sites"}) json[list] = Json::arrayValue;
    for (const ArrayState& array : state_->arrays) json["arrays"].append(array.json(is_whole));
    for (const auto& [number, block] : state_->blocks) {
        if (!block.ran) continue;
        Json::Value& entry = json["blocks"].append(Json::objectValue);
        entry["number"] = number;
        entry["requests"] = block.requests;
        entry["leftOut"] = block.left_out;
        entry["moreMarks"] = block.marked.has_more;
        entry["barriersPassed"] = block.barriers_passed;
        entry["barriers"] = Json::arrayValue;
        for (const unsigned site : block.barriers) entry["barriers"].append(site);
    }
    findings::Counts file_numbers;
    for (const findings::Place& place : places) {
        const auto [file, is_new] = file_numbers.try_emplace(place.file, file_numbers.size());
        if (is_new) json["files"].append(place.file);
        Json::Value& site = json["sites"].append(Json::arrayValue);
        site.append(file->second);
        site.append(place.line);
    }
    json["integers"] = state_->arguments;
    json["marks"] = state_->marks;
    json["whole"] = is_whole;
    json["moreArrays"] = state_->has_more_arrays;
    state_->add_values(json);
    return support::json_text(json);
}

}  // namespace sim::counting

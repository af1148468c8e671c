#include "sim/checks/counting/recorder.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "sim/checks/counting/request_cost.hpp"
#include "sim/checks/counting/written_elements.hpp"
#include "support/json.hpp"

namespace sim::counting {
namespace {

// What keeps the page small.
constexpr std::uint64_t kMostAccesses = 400'000;
constexpr std::uint64_t kMostRequestBytes = 2'500'000;
constexpr std::uint64_t kMostBlocks = 64;
constexpr std::uint64_t kMostThreads = 8192;
constexpr std::size_t kMostArguments = 12;
constexpr std::size_t kMostArrays = 48;
constexpr std::size_t kMostBarriers = 500;
constexpr std::uint64_t kMostMarks = 2800;
constexpr std::size_t kMostGaps = 200;
constexpr std::size_t kLongestName = 80;

// Each array has a stretch of addresses to itself, and starts in the middle of it.
constexpr std::int64_t kStretch = std::int64_t{1} << 40;
constexpr std::uint64_t kAlignment = 256;

/// An address, a step and a kind: a cell is marked once in each step.
using MarkKey = std::array<std::int64_t, 3>;

/// What a block may still record of one kind of access.
struct Allowance {
    std::vector<std::uint64_t> accesses;  ///< For each thread.
    std::int64_t bytes = 0;
};

struct RecordedBlock {
    std::unique_ptr<WarpCounter> warps;  ///< Only while it runs.
    /// A long loop of reads must leave room for the write of its result.
    Allowance results, work;
    std::uint64_t marks_allowed = 0;
    std::set<MarkKey> marked;
    std::uint64_t left_out = 0;
    std::string requests;
    std::vector<unsigned> barriers;
    std::uint64_t barriers_passed = 0;
    bool ran = false;

    Allowance& allowance_for(Space space, Operation operation) {
        return space == Space::Global && operation != Operation::Load ? results : work;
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
    Json::Value marks = Json::arrayValue;
    bool has_more_arrays = false;
    bool has_more_marks = false;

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
            block.marks_allowed = share(kMostMarks);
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
            return;
        }
        while (steps.size() > 2 && steps.back() == steps[steps.size() - 2]) steps.pop_back();
        if (!site_numbers.contains(made.site)) bytes_left -= kBytesOfASite;
        const std::uint64_t fields[] = {
            block.barriers.size(), made.warp, number_of(made.site), std::uint64_t(made.operation),
            made.request.size,     made.cost, made.request.lanes};
        std::string text;
        for (const std::uint64_t field : fields) text += std::to_string(field) + " ";
        for (const std::int64_t step : steps) text += std::to_string(step) + " ";
        text.back() = ';';
        block.requests += text;
        bytes_left -= static_cast<std::int64_t>(text.size());
    }

    Json::Value json_of(const Actor& actor, Operation operation) {
        Json::Value json;
        json["block"] = actor.block;
        json["thread"] = actor.thread;
        json["site"] = number_of(actor.site);
        json["operation"] = static_cast<int>(operation);
        return json;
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

void Recorder::access(const Touch& touch, Space space, unsigned depth) {
    if (touch.array == kMostArrays) return;
    ArrayState& target = state_->arrays[touch.array];
    if (target.array.element == 0) target.array.element = touch.size;
    if (space == Space::Global && touch.operation != Operation::Load) target.note_write(touch);

    RecordedBlock* const block = state_->find(touch.actor.block);
    if (block == nullptr) return;
    target.array.space = space;
    std::uint64_t& allowed =
        block->allowance_for(space, touch.operation).accesses[touch.actor.thread];
    if (allowed == 0 || block->barriers_passed > kMostBarriers) {
        ++block->left_out;
        return;
    }
    --allowed;
    const auto address = static_cast<std::uint64_t>(state_->address_of(touch));
    block->warps->access(touch.actor.thread, touch.actor.site, depth,
                         {space, touch.operation, touch.size, address});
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
    const MarkKey key = {address, static_cast<std::int64_t>(step), static_cast<int>(kind)};
    if (keeper->marked.contains(key)) return;
    if (keeper->marked.size() == keeper->marks_allowed) {
        state_->has_more_marks = true;
        return;
    }
    keeper->marked.insert(key);

    Json::Value json = state_->json_of(touch.actor, touch.operation);
    json["kind"] = std::string(findings::name(kind));
    json["step"] = step;
    json["address"] = address;
    json["size"] = touch.size;
    if (rival) json["rival"] = state_->json_of(rival->actor, rival->operation);
    state_->marks.append(std::move(json));
}

std::vector<Site> Recorder::finish() {
    for (const auto& [number, block] : state_->blocks) end_block(number);
    return state_->sites;
}

std::string Recorder::json(const std::vector<findings::Place>& places, bool is_whole) const {
    Json::Value json;
    for (const char* list : {"arrays", "blocks", "files", "sites"}) json[list] = Json::arrayValue;
    for (const ArrayState& array : state_->arrays) json["arrays"].append(array.json(is_whole));
    for (const auto& [number, block] : state_->blocks) {
        if (!block.ran) continue;
        Json::Value& entry = json["blocks"].append(Json::objectValue);
        entry["number"] = number;
        entry["requests"] = block.requests;
        entry["leftOut"] = block.left_out;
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
    json["moreMarks"] = state_->has_more_marks;
    return support::json_text(json);
}

}  // namespace sim::counting

// Loads, stores, atomics, fences and asynchronous copies.
#include "sim/checks/interleaving.hpp"
#include "sim/cuda/libraries/ptx/copies.hpp"
#include "sim/cuda/libraries/ptx/instruction.hpp"
#include "sim/cuda/runtime/hooks/cache_hints.hpp"

namespace cudasim::ptx {
namespace {

/// How an access is ordered with those of other threads.
struct Order {
    bool is_given, acquires, releases, whole_device;

    explicit Order(Instruction& instruction) {
        const int order =
            instruction.take_one({"acquire", "release", "acq_rel", "relaxed"}).value_or(-1);
        is_given = order >= 0;
        acquires = order == 0 || order == 2;
        releases = order == 1 || order == 2;
        whole_device = instruction.take_one({"cta", "gpu", "sys", "gl"}) != 0;
    }

    AccessFlags scope() const { return whole_device ? 0 : BlockScoped; }
    void before(const Thread& thread) const {
        habits[thread].gave_memory_order |= is_given;
        if (releases) order_earlier_writes(thread, whole_device);
    }
    void after(const Thread& thread) const {
        if (acquires) order_later_reads(thread, whole_device);
    }
};

Action load_or_store(Instruction& instruction, bool stores) {
    const Type type = instruction.type();
    const Type moved{type.kind == Type::Signed ? Type::Signed : Type::Unsigned, 8 * type.bytes()};
    const unsigned count = instruction.take("v4") ? 4 : instruction.take("v2") ? 2 : 1;
    const Space space = instruction.take_space();
    const Order order(instruction);
    AccessFlags flags = stores ? Writes : 0;
    if (instruction.take("volatile") || order.is_given) flags |= IsVolatile;
    const bool is_uncached =
        instruction.take_one({"cg", "cv", "ca", "cs", "lu", "wb", "wt", "weak"}).value_or(2) < 2;
    const Hint hint = instruction.take("nc")   ? Hint::ReadOnly
                      : is_uncached && !stores ? Hint::Uncached
                                               : Hint::Cached;
    instruction.take_cache_hints();
    instruction.accesses = 1;
    const Slots place = instruction.argument(stores ? 0 : 1);
    const Slots values = instruction.argument(stores ? 1 : 0, count);
    if (moved.bits == 0) throw NotModelled();
    return [=](Registers& r) {
        const unsigned bytes = moved.bytes();
        const Access access = r.lane.access(r.address(space, place), count * bytes, flags);
        if (space == Space::Global) check_hint(r.lane.call, hint, access);
        r.lane.require_aligned(access.address, access.size, flags);
        order.before(r.lane.thread);
        check_kernel_access(access);
        for (unsigned i = 0; i < count; ++i) {
            const Address address = access.address + i * bytes;
            if (stores) store_bits(address, bytes, r[values[i]]);
            if (!stores) r.set(values[i], moved.integer(load_bits(address, bytes)));
        }
        order.after(r.lane.thread);
    };
}

template <class T>
Bits update(const Lane& lane, sim::Atomic operation, Address address, Bits value, Bits expected,
            AccessFlags scope) {
    using Same = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return std::bit_cast<Same>(
        run_atomic(lane.thread, lane.caller, operation, static_cast<T*>(at(address)),
                   std::bit_cast<T>(Same(value)), std::bit_cast<T>(Same(expected)), scope));
}

Action atomic_action(Instruction& instruction, bool has_result) {
    const Type type = instruction.type();
    const Space space = instruction.take_space();
    const Order order(instruction);
    // In the order of sim::Atomic.
    const auto named = instruction.take_one(
        {"add", "sub", "exch", "min", "max", "inc", "dec", "and", "or", "xor", "cas"});
    if (!named || type.bits < 32) throw NotModelled();
    const auto operation = static_cast<sim::Atomic>(*named);
    const bool is_wide = type.bits == 64;
    const auto perform = type.is_real() ? (is_wide ? update<double> : update<float>)
                         : type.kind == Type::Signed
                             ? (is_wide ? update<std::int64_t> : update<std::int32_t>)
                             : (is_wide ? update<std::uint64_t> : update<std::uint32_t>);
    instruction.take_cache_hints();
    instruction.accesses = 1;
    const std::size_t first = has_result ? 1 : 0;
    const Slot result = instruction.argument(0)[0];
    const Slots place = instruction.argument(first);
    const Slot expected = instruction.argument(first + 1, 1)[0];
    const Slot value = instruction.argument(first + (operation == sim::Atomic::CAS ? 2 : 1), 1)[0];
    return [=](Registers& r) {
        const Address address = r.address(space, place);
        if (space == Space::Global)
            check_hint(r.lane.call, Hint::Store, r.lane.access(address, type.bytes()));
        order.before(r.lane.thread);
        const Bits old = perform(r.lane, operation, address, r[value], r[expected], order.scope());
        order.after(r.lane.thread);
        if (has_result) r.set(result, old);
    };
}

Action copy_action(Instruction& instruction) {
    if (!instruction.take("async")) throw NotModelled();
    if (instruction.take("commit_group")) return [](Registers& r) { commit(r.lane); };
    if (instruction.take("wait_group"))
        return [s = instruction.scalars(1)](Registers& r) { wait(r.lane, r[s[0]]); };
    if (instruction.take("wait_all")) {
        return [](Registers& r) {
            commit(r.lane);
            wait(r.lane, 0);
        };
    }
    const auto cache = instruction.take_one({"ca", "cg"});
    if (!cache || instruction.take_space() != Space::Shared || !instruction.take("global"))
        throw NotModelled();
    instruction.take_cache_hints();
    instruction.accesses = 2;
    const Slots to = instruction.argument(0), from = instruction.argument(1);
    const Slot size = instruction.argument(2, 1)[0];
    // A fourth argument is the bytes to read, or a predicate that says to read none.
    const Slot last = instruction.arguments.back()[0];
    const bool may_skip = instruction.predicates[last];
    return [=](Registers& r) {
        const Bits bytes = r[size];
        const Bits read = !may_skip ? unsigned(r[last]) : r[last] % 2 == 0 ? bytes : 0;
        if (cache == 1 && bytes != 16)
            r.lane.stop(Kind::Api, say::kBadCopySize({{"bytes", bytes}, {"read", read}}));
        start_copy(r.lane, r.address(Space::Shared, to), r.address(Space::Global, from), bytes,
                   read);
    };
}

}  // namespace

Action decode_memory(Instruction& instruction) {
    const std::string& name = instruction.name;
    if (name == "ld" || name == "ldu" || name == "st")
        return load_or_store(instruction, name == "st");
    if (name == "atom" || name == "red") return atomic_action(instruction, name == "atom");
    if (name == "cp") return copy_action(instruction);
    if (name == "fence" || name == "membar") {
        instruction.take("sc");
        return [order = Order(instruction)](Registers& r) {
            order_fence(r.lane.thread, order.whole_device);
        };
    }
    if (name != "prefetch" && name != "prefetchu" && name != "createpolicy") return nullptr;
    instruction.modifiers.clear();
    return
        [policy = instruction.argument(0)[0], has_result = name == "createpolicy"](Registers& r) {
            if (has_result) r.set(policy, 0);
        };
}

}  // namespace cudasim::ptx

// Functions that use memory: vector loads and stores, atomics, and asynchronous copies.
#include "sim/checks/async_copies.hpp"
#include "sim/checks/interleaving.hpp"
#include "sim/opencl/builtins/numbers.hpp"
#include "sim/opencl/compiler/ir.hpp"

namespace clsim {
namespace {

/// For vloadn, vstoren, and their forms for 16-bit floats.
BuiltinBody vector_transfer(const Signature& signature) {
    std::string_view name = signature.name;
    const bool stores = ir::take(name, "vstore");
    if (!stores && !ir::take(name, "vload")) return nullptr;
    const bool is_aligned = ir::take(name, "a");
    const bool as_half = ir::take(name, "_half");
    if (!as_half && ir::number_in(name) < 2) return nullptr;
    const Rounding rounding = rounding_in(name, Rounding::ToEven);
    Shape stored = stores ? signature.arguments[0] : signature.result;
    if (as_half) stored.bytes = 2;
    const std::size_t size = std::size_t{stored.bytes} * stored.components;
    const std::size_t stride = is_aligned ? stored.padded_size() : size;

    return [=](const BuiltinCall& call) {
        const unsigned offset = stores ? 1 : 0;
        char* memory = call.memory(offset + 1, call.get<std::size_t>(offset) * stride, size,
                                   stores ? Writes : 0, is_aligned ? stride : stored.bytes);
        if (!as_half) {
            std::memcpy(stores ? memory : call.values, stores ? call.bytes(0) : memory, size);
            return;
        }
        auto* halves = reinterpret_cast<std::uint16_t*>(memory);
        for (unsigned component = 0; component < stored.components; ++component) {
            if (stores) {
                halves[component] = narrow(Float16::Half, call.real(0, component), rounding);
            } else {
                call.set_real(widen(Float16::Half, halves[component]), component);
            }
        }
    };
}

template <class T>
BuiltinBody atomic_on(Atomic operation) {
    return [operation](const BuiltinCall& call) {
        const unsigned last = call.signature.arguments.size() - 1;
        const T value = last == 0 ? 1 : call.get<T>(last);
        const T expected = operation == Atomic::CAS ? call.get<T>(1) : 0;
        call.set_integer(
            run_atomic(call.thread, call.caller, operation, call.get<T*>(0), value, expected));
    };
}

BuiltinBody atomic_function(const Signature& signature) {
    constexpr Named<Atomic> kOperations[] = {
        {"add", Atomic::Add}, {"inc", Atomic::Add},   {"sub", Atomic::Sub},
        {"dec", Atomic::Sub}, {"xchg", Atomic::Exch}, {"cmpxchg", Atomic::CAS},
        {"min", Atomic::Min}, {"max", Atomic::Max},   {"and", Atomic::And},
        {"or", Atomic::Or},   {"xor", Atomic::Xor}};
    std::string_view name = signature.name;
    if (!ir::take(name, "atomic_") && !ir::take(name, "atom_")) return nullptr;
    for (const auto& [known, operation] : kOperations) {
        if (known != name) continue;
        if (signature.first.bytes == 8)
            return signature.is_unsigned ? atomic_on<std::uint64_t>(operation)
                                         : atomic_on<std::int64_t>(operation);
        return signature.is_unsigned ? atomic_on<std::uint32_t>(operation)
                                     : atomic_on<std::int32_t>(operation);
    }
    return nullptr;
}

/// The stride, if there is one, is on the side of global memory.
void start_copy(const BuiltinCall& call) {
    const bool is_strided = call.signature.arguments.size() == 5;
    const std::size_t element = call.signature.first.padded_size();
    AsyncCopy copy{{call.get<Address>(0), element},
                   {call.get<Address>(1), element},
                   element,
                   call.get<std::size_t>(2),
                   call.get<std::uint64_t>(is_strided ? 4 : 3)};
    const Region* target = region_near(copy.to.start);
    if (is_strided)
        (target != nullptr && target->home == Home::Shared ? copy.from : copy.to).stride *=
            call.get<std::size_t>(3);
    call.set_integer(start_async_copy(call.thread, call.caller, copy));
}

void wait_for_copies(const BuiltinCall& call) {
    const auto count = static_cast<std::size_t>(std::max(call.get<int>(0), 0));
    const char* events = call.memory(1, 0, count * sizeof(std::uint64_t), 0, 1);
    wait_for_async_copies(call.thread, call.caller,
                          {reinterpret_cast<const std::uint64_t*>(events), count});
}

constexpr Named<void (*)(const BuiltinCall&)> kCopyFunctions[] = {
    {"async_work_group_copy", start_copy},
    {"async_work_group_strided_copy", start_copy},
    {"wait_group_events", wait_for_copies},
    {"prefetch", [](const BuiltinCall&) {}},
};

}  // namespace

BuiltinBody find_memory_function(const Signature& signature) {
    if (BuiltinBody body = vector_transfer(signature)) return body;
    if (BuiltinBody body = atomic_function(signature)) return body;
    return function_named(signature.name, kCopyFunctions);
}

}  // namespace clsim

#include "sim/opencl/compiler/hooks.hpp"

#include "sim/checks/bounds.hpp"
#include "sim/checks/quick_access.hpp"
#include "sim/checks/steps.hpp"

namespace clsim::hooks {
namespace {

template <AccessFlags flags>
[[gnu::always_inline]] inline void access_word(Address address, Caller caller) {
    if (flags == 0 && try_repeated_read(*running_thread, address, caller.site)) return;
    if (try_quick_access<flags == Writes>(*running_thread, address, caller.site)) return;
    check_aligned_access({running_thread, address, 4, flags, caller}, 4);
}

}  // namespace

void step(long instructions) {
    if (count_steps(*running_thread, instructions)) take_slow_step(*running_thread, SIM_CALLER);
}

void read_word(Address address) { access_word<0>(address, SIM_CALLER); }
void write_word(Address address) { access_word<Writes>(address, SIM_CALLER); }

void access(Address address, long offset, long size, long flags, long alignment) {
    Access made{running_thread, address, static_cast<std::size_t>(size),
                static_cast<AccessFlags>(flags), SIM_CALLER};
    if ((address & (alignment - 1)) != 0) check_alignment(made, alignment);
    made.address += offset;
    check_aligned_access(made, 1);
}

void access_local(Address address, long offset, long size, long flags, const LocalVariable* local) {
    check_local_access(*local, {running_thread, address + offset, static_cast<std::size_t>(size),
                                static_cast<AccessFlags>(flags), SIM_CALLER});
}

void check_index(Address address, long index, long length, const char* array) {
    if (index >= 0 && index < length) return;
    const InRuntime in_runtime;
    const Region* region = region_near(address);
    report_bad_index({running_thread, address, 0, 0, SIM_CALLER},
                     region != nullptr ? static_cast<const void*>(region) : array, array, index,
                     length);
}

void enter_local(LocalVariable* local, const Variable* variable, Address start, long margin) {
    LocalVariable*& newest = newest_local[*running_thread];
    newest = &(*local = {*variable, start, static_cast<std::size_t>(margin), newest});
}

void declare_local(const LocalVariable* local) {
    fill_with_poison(local->start, local->variable.size);
}
void leave_locals(const LocalVariable* first) { newest_local[*running_thread] = first->outer; }

void call_builtin(const Builtin* builtin, char* values) {
    const BuiltinCall call{builtin->signature, *running_thread, SIM_CALLER, values};
    builtin->run(call);
}

}  // namespace clsim::hooks

// Every load and store of a kernel comes here, and is shown to each check in turn.
#pragma once

#include "sim/engine/launch.hpp"

namespace sim {

using AccessFlags = std::uint16_t;
enum AccessFlag : AccessFlags {
    Writes = 1,
    IsAtomic = 2,
    IsVolatile = 4,
    Fenced = 8,  ///< The thread had passed a fence, so the access may publish its earlier writes.
    ByTexture = 16,
    IgnoresOld = 32,    ///< An exchange, which is often used only to store.
    Unhooked = 64,      ///< Seen only as a fault, so it is not known whether it read or wrote.
    ByConstant = 128,   ///< Through a pointer to constant memory, wherever that lies.
    ByCopy = 256,       ///< The thread's share of an asynchronous copy.
    BlockScoped = 512,  ///< An atomic that is atomic only among the threads of its own block.
    InFlight = 1024,    ///< Only in a record: a thread's copy that it has not yet waited for.
    ByMatrix = 2048,    ///< The thread's share of a matrix that its warp moves. Every byte is used.
    AtomicLoad = 4096,  ///< It counts as a volatile read, but has a scope.
};

struct Access {
    Thread* thread;
    Address address;
    std::size_t size;
    AccessFlags flags;
    Caller caller;

    bool writes() const { return (flags & Writes) != 0; }
};

/// For an access to anything but the thread's own stack.
void check_device_access(Access access);

/// The thread passes an instruction that makes an access only in other lanes. That is no branch.
void skip_access(const Thread& thread, Caller caller);

/// Which forms of a sentence fit an access, and one by the other party in a race.
unsigned forms_for(AccessFlags own, AccessFlags other = 0);

}  // namespace sim

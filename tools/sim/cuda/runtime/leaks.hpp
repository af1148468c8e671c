// Memory and objects that are still there when the program ends.
#pragma once

#include <cstdint>

namespace cudasim {

/// What a program creates and should destroy, other than memory.
enum class Handle : std::uint8_t { OfStream, OfEvent, OfTexture, OfLibrary };

/// `destroy` is the call that frees a library's handle.
void note_created(Handle kind, std::uintptr_t handle, const char* destroy = nullptr);
void note_destroyed(Handle kind, std::uintptr_t handle);
/// A reset of the device destroys them all.
void forget_handles();

void report_leaks();

}  // namespace cudasim

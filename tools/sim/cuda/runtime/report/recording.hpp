// Feeds the recorder of `workbook trace`. But for the first, these are called only while
// Launch::recording is set.
#pragma once

#include "findings/finding.hpp"
#include "sim/cuda/runtime/core/launch.hpp"

namespace cudasim {

/// Lists the launch in the report, and starts to record it if it is the chosen one.
void begin_recording(Launch& launch);
/// Writes the recording and ends the program, as nothing after this launch is wanted.
[[noreturn]] void end_recording(bool is_whole);

void record_start(Block& block);
void record_end(const Block& block);
void record_access(const Access& access);
void record_barrier(const Block& block);
/// Tells the shape of the memory that a texture is about to read.
void record_texture(Address base, std::size_t texel, std::size_t row);

void record_mistake(findings::Kind kind, const Thread& thread, const Access& access);
void record_race(const Thread& thread, const Access& access, const Record& earlier);
/// The thread's next access to this memory is out of bounds, though it may lie inside.
void record_bad_index(const void* memory);

}  // namespace cudasim

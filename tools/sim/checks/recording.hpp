// Feeds the recorder of `workbook trace`. But for the first, these are called only while
// is_recording.
#pragma once

#include "findings/finding.hpp"
#include "sim/checks/shadow.hpp"

namespace sim {

inline constinit bool is_recording = false;

/// Lists the launch in the report, and starts to record it if it is the chosen one.
void begin_recording(const Launch& launch);
/// Writes the recording and ends the program, as nothing after this launch is wanted.
[[noreturn]] void end_recording(const Launch& launch);

void record_start(const Block& block);
void record_end(const Block& block);
void record_step(const Thread& thread, Caller caller);
void record_skip(const Thread& thread, Caller caller);
void record_access(const Access& access);
/// The checks have let the access pass, and no other thread will run before it is made.
void record_value(const Access& access);
/// The running thread has made all the writes that it has announced.
void record_written_values();
void record_barrier(const Block& block);
/// Tells the shape of the memory that a texture is about to read.
void record_texture(Address base, std::size_t texel, std::size_t row, NumberType numbers);

void record_mistake(findings::Kind kind, const Access& access);
void record_race(const Access& access, const Record& earlier);
/// The thread's next access to this memory is out of bounds, though it may lie inside.
void record_bad_index(const void* memory);

}  // namespace sim

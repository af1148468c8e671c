// The work that a library's call queues on the device. It runs as plain code, and each array that
// it uses is checked as a whole, as those of a copy are.
#pragma once

#include <functional>

#include "sim/checks/host_clock.hpp"
#include "sim/checks/queued_work.hpp"
#include "sim/checks/unwritten.hpp"
#include "sim/cuda/libraries/shared/calls.hpp"
#include "sim/cuda/runtime/api/capture.hpp"
#include "sim/cuda/runtime/api/mix_ups.hpp"

namespace cudasim::library {

/// An array that a call is given, stored column by column. A vector is a single row.
struct Operand {
    enum class Role : std::uint8_t { Matrix, Vector, Scalar, Pointers };

    const char* name;
    Address start;
    std::size_t element;
    Role role = Role::Vector;
    long rows = 1, columns = 1;
    long leading = 1;  ///< The elements from one column to the next.
    long index = -1;   ///< In its batch, if it has one.

    Message title() const {
        return index < 0 ? literal(name)
                         : say::kMatrixOfBatch({{"index", index}, {"operand", name}});
    }
    /// Its bytes, counted from `base`.
    Rows bytes(Address base = 0) const {
        if (leading == 0) return {start - base, rows * element};
        if (leading == rows) return {start - base, rows * element * columns};
        return {start - base, rows * element, leading * element, static_cast<std::size_t>(columns)};
    }
};

class Job {
public:
    Job(const Call& job_call, Work work) : call(job_call), work_(work) {}

    /// These come before the operand is touched. A mistake that leaves no way to go on ends the job.
    void read(const Operand& operand) { use(operand, false); }
    void write(const Operand& operand) { use(operand, true); }

    /// Leaves the uses for later work to be checked against.
    void finish() {
        const Backtrace queued_at = call.place();
        std::size_t bytes = 0;
        for (const auto& [where, all_rows] : uses_) {
            for (const Rows& rows : all_rows) {
                remember_copy(*where.first,
                              {work_, rows, where.second, literal(call.name), queued_at});
                bytes += rows.width * rows.height;
            }
        }
        time_copy(work_, WorkKind::OtherMemory, bytes, false);
        note_timed_work(work_, literal(call.name), queued_at);
    }

    const Call& call;
    Status if_null = {};  ///< Set by the calls that look for a null pointer before they launch.

private:
    [[noreturn]] void crash(Fault fault, const Message& problem, Kind kind) const {
        set_fault(work_, fault);
        reject(call, {}, problem, kind);
    }

    Region& locate(const Operand& operand) const {
        const findings::Field title{"operand", operand.title()};
        if (operand.start == 0) {
            if (blame_refused_call()) throw Status{if_null};
            if (if_null.code != 0) reject(call, if_null, say::kNullOperand({title}));
            crash(Fault::BadAddress, say::kNullOperand({title}), Kind::Api);
        }
        check_mix_ups(call, reinterpret_cast<const void*>(operand.start));
        Region* region = find_region(operand.start);
        if (region == nullptr && in_arena(operand.start)) region = nearest_region(operand.start);
        if (region == nullptr) {
            crash(Fault::BadAddress,
                  (operand.role == Operand::Role::Scalar     ? say::kScalarOnHost
                   : operand.role == Operand::Role::Pointers ? say::kPointersOnHost
                                                             : say::kOperandOnHost)({title}),
                  Kind::WrongSpace);
        }
        const findings::Field name{"name", region_name(*region)};
        if (region->freed) {
            reject(call, {}, say::kFreedOperand({name, title}), Kind::UseAfterFree,
                   {{region->freed_at, say::kFreedHere}});
        }
        if (region->is_variable && !region->host_can_touch() && !facts_of(*region).address_given) {
            crash(Fault::BadAddress,
                  say::kSymbolAsArgument({name, {"memory", memory_name(*region)}}),
                  Kind::WrongSpace);
        }
        if (operand.start % operand.element != 0) {
            crash(Fault::Alignment, say::kMisalignedOperand({title, {"bytes", operand.element}}),
                  Kind::Misaligned);
        }
        return *region;
    }

    void check_size(const Operand& operand, const Region& region) const {
        const std::size_t needed = (operand.columns - 1) * operand.leading + operand.rows;
        const std::size_t room = region.holds(operand.start, 0)
                                     ? (region.base + region.size - operand.start) / operand.element
                                     : 0;
        if (needed <= room) return;
        reject(call, {},
               (operand.role == Operand::Role::Matrix ? say::kMatrixOverrun : say::kVectorOverrun)(
                   {{"operand", operand.title()},
                    {"rows", operand.rows},
                    {"columns", operand.columns},
                    {"leading", operand.leading},
                    {"needed", needed},
                    {"name", region_name(region)},
                    {"room", room}}),
               Kind::OutOfBounds, {{region.allocated_at, say::kAllocatedHere}});
    }

    void check_written(const Operand& operand, const Region& region, const Rows& rows) const {
        const std::optional<std::size_t> offset = first_unwritten(region, rows);
        if (!offset || blame_refused_call()) return;
        const Message element = element_name(nullptr, region, region.base + *offset);
        publish({Kind::Uninitialized,
                 call.place(),
                 say::kUnwrittenOperand(
                     {{"call", call.name}, {"element", element}, {"operand", operand.title()}}),
                 {},
                 {{region.allocated_at, say::kAllocatedHere}}});
        results_are_spoiled = true;
    }

    void use(const Operand& operand, bool writes) {
        if (operand.rows == 0 || operand.columns == 0) return;
        Region& region = locate(operand);
        check_size(operand, region);
        open_region(region);
        if (region.variable.element == 0 && !region.is_variable)
            region.variable = {nullptr, region.size, operand.element, 0, true, false};
        const Rows rows = operand.bytes(region.base);
        check_against_queued(region, {work_, rows, writes, literal(call.name)});
        if (!writes) check_written(operand, region, rows);
        for (std::size_t row = 0; writes && row < rows.height; ++row)
            mark_written(region, operand.start + row * rows.pitch, rows.width);
        region_uses[region].kernel_wrote |= writes;

        // The matrices of a batch mostly lie end to end, and are then remembered as one.
        std::vector<Rows>& earlier = uses_[{&region, writes}];
        if (!earlier.empty() && earlier.back().height == 1 && rows.height == 1 &&
            earlier.back().begin <= rows.begin && rows.begin <= earlier.back().end()) {
            earlier.back().width =
                std::max(earlier.back().end(), rows.end()) - earlier.back().begin;
        } else {
            earlier.push_back(rows);
        }
    }

    Work work_;
    /// By the region, and whether it is written.
    std::map<std::pair<const Region*, bool>, std::vector<Rows>> uses_;
};

/// Queues the job in a stream. Returns its work, or 0 if it is only captured.
inline Work queue_job(const Call& call, cudaStream_t stream,
                      const std::function<void(Job&)>& body) {
    const auto again = [body](Call& later, cudaStream_t in) {
        try {
            queue_job(later, in, body);
        } catch (const Status&) {
            return;  // The mistake is named, and a graph's launch has no status for it.
        }
    };
    if (capture_call(call, call.stream(stream), again)) return 0;
    const Work work = enqueue(call.stream(stream), WorkKind::Kernel);
    if (has_faulted()) return work;
    Job job(call, work);
    body(job);
    job.finish();
    return work;
}

}  // namespace cudasim::library

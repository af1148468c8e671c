/// @file
/// Grading: an array's bytes between two guard zones, which show whether anything overran it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace workbook {

/// What an array and its guard zones hold before the learner's code runs.
class GuardedBytes {
public:
    /// Room for a block of 1024 threads that all overrun. It also keeps every device's alignment.
    static constexpr std::size_t kGuard = 4096;

    /// `count` elements of `element` bytes, copied from `values`, or poisoned if that is null.
    /// Under a memory checker `guarded` is false: the checker must see the array's real ends.
    GuardedBytes(std::string name, const void* values, std::size_t count, std::size_t element,
                 bool guarded);

    /// The first guard zone, the array, and the second guard zone.
    const std::vector<unsigned char>& all() const { return all_; }
    /// Where the array starts in all().
    std::size_t offset() const { return guard_; }
    /// The array's size in bytes.
    std::size_t size() const { return size_; }

    /// Throws WrongAnswer if `after`, which began as all(), differs in a guard zone, or anywhere
    /// if the array is `read_only`.
    void expect_intact(const std::vector<unsigned char>& after, bool read_only) const;

private:
    std::string name_;
    std::size_t element_;
    std::size_t size_;
    std::size_t guard_;
    std::vector<unsigned char> all_;
};

}  // namespace workbook

/// @file
/// Grading: times your kernels. Lesson 13 teaches how it is done, and why.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

#include "common/device.hpp"

namespace workbook {

/// Milliseconds for one call of `work`, which may only enqueue: the median of 11 rounds, after a
/// warm-up. A round makes `calls` calls and waits once, so that the wait's own cost fades.
inline double median_ms(const Gpu& gpu, const std::function<void()>& work, int calls = 5) {
    work();
    wait_for(gpu);
    std::vector<double> rounds(11);
    for (double& round : rounds) {
        const auto start = std::chrono::steady_clock::now();
        for (int call = 0; call < calls; ++call) work();
        wait_for(gpu);
        const auto elapsed = std::chrono::steady_clock::now() - start;
        round = std::chrono::duration<double, std::milli>(elapsed).count() / calls;
    }
    std::sort(rounds.begin(), rounds.end());
    return rounds[rounds.size() / 2];
}

}  // namespace workbook

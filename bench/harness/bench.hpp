// Verifies and times the steps of a lesson beside a peer. bench/README.md shows how it is used.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/harness/buffer.hpp"
#include "bench/harness/data.hpp"
#include "common/arrays.hpp"

namespace bench {

/// One way to do the job.
struct Step {
    /// Steps of the same name in the two APIs are the same algorithm, and are compared.
    std::string name;
    std::function<void()> work;         ///< Need not wait for the device.
    std::function<void()> verify = {};  ///< If its result is not where the ladder's is.
};

/// Several ways to do one job, and the peer that they are held against.
struct Ladder {
    std::string name;  ///< Such as "sum".
    std::string size;  ///< Such as "2^28 floats".
    double bytes = 0;  ///< What any way must read and write, if memory is the limit.
    /// The operations that any way must do, if arithmetic is the limit. With `bytes` too, the ladder
    /// is also drawn on the roofline.
    double flops = 0;
    std::vector<Step> steps;
    Step peer;
    std::function<void()> poison;  ///< Spoils the outputs and the work space.
    std::function<void()> verify;  ///< Throws WrongAnswer unless the outputs are right.
};

/// Every benchmark runs at each of these, so that it does not show only its best size.
enum class Scale {
    Main,     ///< Large enough to keep the whole device busy.
    Small,    ///< So small that launches and idle multiprocessors matter.
    Awkward,  ///< Large, but odd: no tile and no wide load divides it.
};

class Bench {
public:
    /// Measures the memory limit, and lets a ladder take at most `room` bytes.
    Bench(const Gpu& gpu, double room);

    const Gpu& gpu() const { return gpu_; }

    Scale scale() const { return scale_; }
    void set_scale(Scale scale) { scale_ = scale; }

    /// The size to time. The main size is `full`, or on a CPU or a slow GPU `modest`; halved until
    /// its arrays, which take `bytes(size)`, fit. The small size takes a 256th of those bytes, and
    /// the awkward size is three quarters of the main size, made odd.
    int fit(int full, int modest, const std::function<double(double)>& bytes) const;

    /// A step that calls an exercise's function. Pass arrays as `buffer.get()`.
    template <typename Function, typename... Arguments>
    Step step(const std::string& name, Function function, Arguments... arguments) const {
        return {name, [=, &gpu = gpu_] { workbook::start(gpu, function, arguments...); }};
    }

    /// Verifies the steps, times those that are right, and prints the results.
    void measure(const Ladder& ladder) const;

private:
    const Gpu& gpu_;
    Probes probes_;
    double room_;
    double bytes_per_second_;
    Scale scale_ = Scale::Main;
};

/// "2^28" for a large power of two, and otherwise the digits.
std::string size_text(int size);

/// Each benchmark's ladders.cpp defines this. It is called once for each Scale.
void measure_ladders(const Bench& bench);

}  // namespace bench

#include <algorithm>

#include "peers.hpp"
#include "task.hpp"

namespace bench {

// That solution has a launch too, so it gets a namespace. Its headers are already included.
namespace lesson26 {
#include "solutions/26-softmax/softmax.cpp"  // NOLINT(bugprone-suspicious-include)
}  // namespace lesson26

std::function<void()> softmax_of_lesson_26(const Gpu& gpu, const Job& job) {
    return [job, own = with_kernels(gpu, "26-softmax/softmax.cl")] {
        lesson26::launch(own, job.scores.get(), job.weights.get(), job.length, job.length);
    };
}

}  // namespace bench

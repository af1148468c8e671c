#include <cmath>

#include "peers.hpp"
#include "task.hpp"

namespace bench {

// That solution has a launch too, so it gets a namespace. Its headers are already included.
namespace lesson26 {
constexpr float kEpsilon = 1e-5F;           // from its task.hpp
#include "solutions/26-softmax/softmax.cu"  // NOLINT(bugprone-suspicious-include)
}  // namespace lesson26

std::function<void()> softmax_of_lesson_26(const Gpu& /*gpu*/, const Job& job) {
    return [job] { lesson26::launch(job.scores.get(), job.weights.get(), job.length, job.length); };
}

}  // namespace bench

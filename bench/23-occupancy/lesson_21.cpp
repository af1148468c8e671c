#include <algorithm>

#include "peers.hpp"
#include "task.hpp"

namespace bench {

// That solution has a launch too, so it gets a namespace. Its headers are already included.
namespace lesson21 {
#include "solutions/21-matrix-multiply/matrix_multiply.cpp"  // NOLINT(bugprone-suspicious-include)
}  // namespace lesson21

Step product_of_lesson_21(const Gpu& gpu, const Buffer<float>& a, const Buffer<float>& b,
                          const Buffer<float>& c, int side, int k) {
    return {"lesson 21",
            [&, side, k, own = with_kernels(gpu, "21-matrix-multiply/matrix_multiply.cl")] {
                lesson21::launch(own, a.get(), b.get(), c.get(), side, side, k);
            }};
}

}  // namespace bench

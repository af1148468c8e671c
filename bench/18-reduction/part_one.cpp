#include "part_one.hpp"

#include <algorithm>

#include "task.hpp"

namespace bench {

// Every solution has a launch, so each gets a namespace. Their headers are already included.
// NOLINTBEGIN(bugprone-suspicious-include)
namespace lesson05 {
#include "solutions/05-vector-add/vector_add.cpp"
}
namespace lesson12 {
#include "solutions/12-dot-product/dot_product.cpp"
}
namespace lesson15 {
#include "solutions/15-rank-sort/rank_sort.cpp"
}
// NOLINTEND(bugprone-suspicious-include)

Step dot_of_part_one(const Gpu& gpu, const Floats& a, const Floats& b, const Floats& partial,
                     const Floats& result, int n) {
    return {"lesson 12", [&, n, own = with_kernels(gpu, "12-dot-product/dot_product.cl")] {
                lesson12::launch(own, a.get(), b.get(), partial.get(), result.get(), n);
            }};
}

Step add_of_part_one(const Gpu& gpu, const Floats& a, const Floats& b, const Floats& sum, int n) {
    return {"lesson 05", [&, n, own = with_kernels(gpu, "05-vector-add/vector_add.cl")] {
                lesson05::launch(own, a.get(), b.get(), sum.get(), n);
            }};
}

Step sort_of_part_one(const Gpu& gpu, const Ints& keys, const Ints& sorted, const Ints& origin,
                      int n) {
    return {"lesson 15", [&, n, own = with_kernels(gpu, "15-rank-sort/rank_sort.cl")] {
                lesson15::launch(own, keys.get(), sorted.get(), origin.get(), n);
            }};
}

}  // namespace bench

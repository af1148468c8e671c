/// @file
/// Grading: the shapes and the inputs for the lessons that multiply matrices.
#pragma once

#include <cstddef>
#include <vector>

#include "common/case.hpp"
#include "common/lesson.hpp"
#include "common/shape.hpp"

namespace workbook {

/// The sides of a product.
struct ProductShape {
    int m;  ///< The rows of the result.
    int n;  ///< Its columns.
    int k;  ///< The number of products in each output.
};

/// The shapes that a lesson tries. A case's size is its number of outputs, `m * n`.
struct ProductShapes {
    std::vector<ProductShape> small;   ///< As in Sizes.
    std::vector<ProductShape> medium;  ///< As in Sizes.
    std::vector<ProductShape> large;   ///< As in Sizes.
    int usual_k;  ///< For any other size, which is as nearly square as it can be.

    /// The shape for this size.
    ProductShape of_size(int size) const {
        for (const auto* group : {&small, &medium, &large}) {
            for (const ProductShape& shape : *group) {
                if (shape.m * shape.n == size) return shape;
            }
        }
        const Shape outputs = shapes_of(size).back();
        return {outputs.rows, outputs.columns, usual_k};
    }

    /// The shape for this case, unless the command line gives its sides.
    ProductShape for_case(const Case& trial) const {
        const ProductShape usual = of_size(trial.size);
        return {Case::number("m", usual.m, 0, 4096), Case::number("n", usual.n, 0, 4096),
                Case::number("k", usual.k, 0, 4096)};
    }

    /// For Lesson::sizes. A wrong result is explained on the second small shape, or else the first.
    Sizes sizes() const {
        const auto outputs_of = [](const std::vector<ProductShape>& shapes) {
            std::vector<int> outputs;
            outputs.reserve(shapes.size());
            for (const ProductShape& shape : shapes) outputs.push_back(shape.m * shape.n);
            return outputs;
        };
        return {outputs_of(small), outputs_of(medium), outputs_of(large),
                outputs_of({small[1], small[0]})};
    }
};

/// Odd sixteenths from -4 to 4, which a half holds exactly. None is 0, so a lost product shows. Up
/// to 4096 of their products add up exactly in any order, so a check needs no tolerance.
inline std::vector<float> exact_factors(Random& random, std::size_t rows, std::size_t columns) {
    std::vector<float> values = random.integers<float>(rows * columns, -32, 31);
    for (float& value : values) value = (2 * value + 1) / 16;
    return values;
}

}  // namespace workbook

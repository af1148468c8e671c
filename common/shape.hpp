/// @file
/// Grading: turns a case's size into rectangles, for the lessons about matrices and pictures.
#pragma once

#include <cmath>
#include <vector>

namespace workbook {

/// The sides of a matrix or a picture.
struct Shape {
    int rows;     ///< Its height.
    int columns;  ///< Its width.
};

/// The squarest rectangle of exactly `size` elements: lying down and then, unless it is a square,
/// standing up. So a prime gives one row and one column, and 0 gives 0 by 3 and 3 by 0.
inline std::vector<Shape> shapes_of(int size) {
    if (size == 0) return {{0, 3}, {3, 0}};
    int side = static_cast<int>(std::sqrt(size));
    while (size % side != 0) --side;
    if (side * side == size) return {{side, side}};
    return {{side, size / side}, {size / side, side}};
}

}  // namespace workbook

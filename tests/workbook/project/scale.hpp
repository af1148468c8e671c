#pragma once

/// Doubles `count` values in device memory.
void scale(int* values, int count);

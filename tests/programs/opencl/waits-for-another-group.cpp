// Each group waits for the one before it. OpenCL does not promise that the other group is running.
// prints: 8
// says: group
#include "device.hpp"

const char* const source = R"(
kernel void take_turns(global int* turn) {
#ifndef FIXED
    while (atomic_add(turn, 0) != get_group_id(0)) {}  // fault: hang
#endif
    atomic_inc(turn);
}
)";

int main() {
    Device device(source);
    int zero = 0;
    cl_mem turn = device.buffer(sizeof zero, &zero);
    device.launch(8, 1, turn);
    printf("%d\n", device.element(turn, 0));
}

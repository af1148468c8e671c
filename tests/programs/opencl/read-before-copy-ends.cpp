// The tile is read while its asynchronous copy may still be running.
// prints: 7
// says: wait_group_events
#include "device.hpp"

const char* const source = R"(
kernel void reverse(global const int* in, global int* out) {
    local int tile[8];
    event_t copied = async_work_group_copy(tile, in, 8, 0);
#ifdef FIXED
    wait_group_events(1, &copied);
#endif
    out[get_local_id(0)] = tile[7 - get_local_id(0)];  // fault: unsynchronized
#ifndef FIXED
    wait_group_events(1, &copied);
#endif
}
)";

int main() {
    Device device(source);
    int numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    cl_mem out = device.buffer(sizeof numbers);
    device.launch(8, 8, device.buffer(sizeof numbers, numbers), out);
    printf("%d\n", device.element(out, 0));
}

// Command queues, their markers and barriers, and waiting for them.
#include "sim/opencl/api/commands.hpp"

namespace clsim {
namespace {

cl_command_queue new_queue(Call& call, cl_context context, cl_device_id device,
                           cl_command_queue_properties properties) {
    call.use(context);
    call.use_device(device);
    if ((properties & CL_QUEUE_ON_DEVICE) != 0 && properties < 2 * CL_QUEUE_ON_DEVICE_DEFAULT)
        call.give_up(CL_INVALID_QUEUE_PROPERTIES, say::kNoDeviceQueues);
    call.check(properties < CL_QUEUE_ON_DEVICE, "properties");
    auto& queue = call.create<_cl_command_queue>(context);
    queue.properties = properties;
    return &queue;
}

cl_int enqueue_marker(const char* name, cl_command_type type, const Queueing& queueing) {
    return api_call(name, [&](Call& call) {
        submit(call, queueing, {type, WorkKind::Marker, {.what = say::kMarker}});
    });
}

}  // namespace
}  // namespace clsim

using namespace clsim;

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
    return creating_call(__func__, status,
                         [&](Call& call) { return new_queue(call, context, device, properties); });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* list,
                                                    cl_int* status) {
    return creating_call(__func__, status, [&](Call& call) {
        cl_command_queue_properties properties = 0;
        for (; list != nullptr && *list != 0; list += 2) {
            call.check(list[0] == CL_QUEUE_PROPERTIES || list[0] == CL_QUEUE_SIZE, "properties");
            if (list[0] == CL_QUEUE_PROPERTIES) properties = list[1];
        }
        return new_queue(call, context, device, properties);
    });
}

cl_int clRetainCommandQueue(cl_command_queue queue) { return retain_call(__func__, queue); }

cl_int clReleaseCommandQueue(cl_command_queue queue) { return release_call(__func__, queue); }

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t room,
                             void* value, size_t* size) {
    return api_call(__func__, [&](Call& call) {
        call.use(queue);
        const Answer answer{call, room, value, size};
        switch (name) {
            case CL_QUEUE_CONTEXT: return answer.give(queue->context);
            case CL_QUEUE_DEVICE: return answer.give(the_device());
            case CL_QUEUE_REFERENCE_COUNT: return answer.give<cl_uint>(queue->references);
            case CL_QUEUE_PROPERTIES: return answer.give(queue->properties);
            default: Answer::unknown();
        }
    });
}

/// All that can run has run.
cl_int clFlush(cl_command_queue queue) {
    return api_call(__func__, [&](Call& call) { call.use(queue); });
}

cl_int clFinish(cl_command_queue queue) {
    return api_call(__func__,
                    [&](Call& call) { host_waits_for(call, call.use(queue).since_barrier); });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                   cl_event* event) {
    return enqueue_marker(__func__, CL_COMMAND_MARKER, {queue, count, list, event});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                    cl_event* event) {
    return enqueue_marker(__func__, CL_COMMAND_BARRIER, {queue, count, list, event});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
    return enqueue_marker(__func__, CL_COMMAND_MARKER, {queue, 0, nullptr, event});
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
    return enqueue_marker(__func__, CL_COMMAND_BARRIER, {queue, 0, nullptr, nullptr});
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* list) {
    return enqueue_marker(__func__, CL_COMMAND_BARRIER, {queue, count, list, nullptr});
}

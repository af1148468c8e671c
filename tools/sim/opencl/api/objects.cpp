#include "sim/opencl/api/objects.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace clsim {
namespace {

struct Objects {
    std::vector<const Object*> by_age;
    std::unordered_set<const void*> handles;
};

}  // namespace

void Object::run_destructor_callbacks() {
    const std::vector<std::function<void()>> callbacks = std::exchange(destructor_callbacks, {});
    for (auto callback = callbacks.rbegin(); callback != callbacks.rend(); ++callback)
        (*callback)();
}

void register_object(Object& object) {
    the<Objects>().by_age.push_back(&object);
    the<Objects>().handles.insert(&object);
}

Object* find_object(const void* handle, ObjectType type) {
    auto* object = static_cast<Object*>(const_cast<void*>(handle));
    return the<Objects>().handles.contains(handle) && object->type == type ? object : nullptr;
}

const TypeFacts& facts_of(ObjectType type) {
    static constexpr TypeFacts kFacts[] = {
        {say::kBuffer, "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
        {say::kSampler, "clReleaseSampler", CL_INVALID_SAMPLER},
        {say::kKernel, "clReleaseKernel", CL_INVALID_KERNEL},
        {say::kProgram, "clReleaseProgram", CL_INVALID_PROGRAM},
        {say::kEvent, "clReleaseEvent", CL_INVALID_EVENT},
        {say::kQueue, "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
        {say::kContext, "clReleaseContext", CL_INVALID_CONTEXT},
    };
    return kFacts[static_cast<int>(type)];
}

/// Not tidying up is one habit, however many objects it leaves.
void report_leaks() {
    constexpr std::size_t kMostNotes = 4;
    std::vector<const Object*> leaked = the<Objects>().by_age;
    std::erase_if(leaked, [](const Object* object) { return object->references <= 0; });
    if (leaked.empty()) return;
    std::stable_sort(leaked.begin(), leaked.end(),
                     [](const Object* a, const Object* b) { return a->type < b->type; });

    const TypeFacts& first = facts_of(leaked.front()->type);
    Draft draft{.kind = Kind::Leak,
                .backtrace = leaked.front()->since,
                .message = say::kNeverReleased({{"object", first.noun}, {"call", first.release}}),
                .severity = Severity::Warning};
    std::vector<Place> shown;
    for (const Object* object : leaked) {
        const Place place = place_of(object->since);
        if (shown.size() > kMostNotes || std::count(shown.begin(), shown.end(), place) != 0) {
            ++draft.repeats;
            continue;
        }
        if (!shown.empty())
            draft.notes.push_back({object->since, say::kAlsoNeverReleased(
                                                      {{"object", facts_of(object->type).noun}})});
        shown.push_back(place);
    }
    publish(draft);
}

}  // namespace clsim

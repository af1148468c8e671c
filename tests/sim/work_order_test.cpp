#include "sim/engine/work_order.hpp"

#include "tests/support/catch.hpp"

using sim::Work;
using sim::WorkKind;
using sim::WorkOrder;

TEST_CASE("queues and events order work, also through other queues") {
    WorkOrder order;
    const Work a = order.enqueue(1, WorkKind::Kernel);
    const Work after_a = order.enqueue(1, WorkKind::Kernel);
    const Work b = order.enqueue(2, WorkKind::Marker, {a});
    const Work c = order.enqueue(3, WorkKind::Kernel, {b});
    CHECK(order.ordered(a, after_a));
    CHECK(order.ordered(a, c));
    CHECK(order.ordered(0, c));
    CHECK(!order.ordered(after_a, c));
    CHECK(!order.ordered(c, a));
    CHECK(order.last(1) == after_a);
    CHECK(order.last(9) == 0);

    order.host_waits_for(c);
    CHECK(order.host_knows_done(a));
    CHECK(!order.host_knows_done(after_a));
}

TEST_CASE("the host's wait orders only what is queued after it") {
    WorkOrder order;
    const Work first = order.enqueue(1, WorkKind::Kernel);
    const Work before = order.enqueue(2, WorkKind::Kernel);
    order.host_waits_for(first);
    order.host_waits_for(first);
    const Work after = order.enqueue(2, WorkKind::Kernel);
    CHECK(!order.ordered(first, before));
    CHECK(order.ordered(first, after));
    order.host_waits_for_all();
    order.host_waits_for_all();
    CHECK(order.host_knows_done(after));
    CHECK(order.counts()["host_waits"] == 2);
}

TEST_CASE("copies can overlap kernels only with several queues and no wait between") {
    const auto chunks = [](unsigned queues, bool wait) {
        WorkOrder order;
        for (unsigned chunk = 0; chunk < 4; ++chunk) {
            order.enqueue(chunk % queues, WorkKind::CopyToDevice);
            order.enqueue(chunk % queues, WorkKind::Kernel);
            const Work last = order.enqueue(chunk % queues, WorkKind::CopyToHost);
            if (wait) order.host_waits_for(last);
        }
        return order.counts();
    };
    CHECK(chunks(2, false) == findings::Counts{{"copies_to_device", 4},
                                               {"copies_to_host", 4},
                                               {"host_waits", 0},
                                               {"overlappable_copies", 8},
                                               {"streams", 2}});
    CHECK(chunks(1, false)["overlappable_copies"] == 0);
    CHECK(chunks(2, true)["overlappable_copies"] == 0);
}

// CLBlast has neither job, and a sort on the host would take minutes. So the peer is a copy.
#include "peers.hpp"

namespace bench {

Step sort_peer(const Gpu& /*gpu*/, const Job& job) {
    return {"a copy of the keys", [job] { job.in.enqueue_copy_to(job.out); },
            [job] { expect_same("out", job.out.read(), job.keys); }};
}

Step compact_peer(const Gpu& gpu, const Job& job, const Buffer<int>& /*count*/) {
    return sort_peer(gpu, job);
}

}  // namespace bench

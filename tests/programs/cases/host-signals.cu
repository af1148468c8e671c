// The ways in which the host learns that work has ended, other than by a wait.
// tests/support/marked_cases.hpp explains the comments.
#include <pthread.h>
#include <semaphore.h>

#include <atomic>
#include <mutex>
#include <string>

std::string name;
int* pinned = nullptr;
std::atomic<bool> atomic_flag{false}, other_flag{true};
volatile bool volatile_flag = false;
std::mutex mutex;
sem_t semaphore;
pthread_t reader;

__global__ void produce(int* out) { *out = 7; }
__global__ void vote(int* total) { atomicAdd_system(total, 1); }

void* read_result(void* /*unused*/) { return *pinned == 7 ? pinned : nullptr; }

void announce(void* /*unused*/) {
    if (name == "thread") pthread_create(&reader, nullptr, read_result, nullptr);
    const std::lock_guard<std::mutex> lock(mutex);
    atomic_flag = true;
    volatile_flag = true;
    sem_post(&semaphore);
}

int hear_from_stream() {
    sem_init(&semaphore, 0, 0);
    cudaMallocHost(&pinned, sizeof(int));
    produce<<<1, 1>>>(pinned);
    cudaLaunchHostFunc(nullptr, announce, nullptr);
    while (name == "atomic" && !atomic_flag) continue;  // clean: atomic
    while (name == "volatile" && !volatile_flag) continue;  // clean: volatile
    while (name == "other-flag" && !other_flag) continue;
    if (name == "semaphore") sem_wait(&semaphore);  // clean: semaphore
    if (name == "thread") pthread_join(reader, nullptr);  // clean: thread
    while (name == "mutex") {  // clean: mutex
        const std::lock_guard<std::mutex> lock(mutex);
        break;
    }
    return *pinned - 7;  // finds: other-flag unsynchronized HostTooSoon
}

int share_a_counter() {
    int can_share = 0, *total = nullptr;
    cudaDeviceGetAttribute(&can_share, cudaDevAttrConcurrentManagedAccess, 0);
    cudaMallocManaged(&total, sizeof *total);
    *total = 0;
    vote<<<1, 64>>>(total);
    const int seen = *total;  // finds: only-reads unsynchronized HostTooSoon
    if (name == "swaps") __sync_bool_compare_and_swap(total, seen, seen + 1);  // clean: swaps
    cudaDeviceSynchronize();
    return *total - 65;
}

int main(int /*count*/, char** arguments) {
    name = arguments[1];
    const int status = name == "swaps" || name == "only-reads" ? share_a_counter() : hear_from_stream();
    cudaDeviceReset();
    return status;
}

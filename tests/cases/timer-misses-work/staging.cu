// An asynchronous download waits only if its host memory is pageable.
#include <chrono>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }

static auto now() { return std::chrono::steady_clock::now(); }

long host_memory_is_the_callers(float *host, float *v, cudaStream_t stream)
{
    auto start = now();
    twice<<<1, 32, 0, stream>>>(v);
    cudaMemcpyAsync(host, v, 128, cudaMemcpyDeviceToHost, stream); // gap: 'cudaMemcpyAsync' may or may not wait
    return (now() - start).count();
}

long stays_one_step_behind(float *v, int steps, cudaStream_t stream)
{
    struct {
        float *host;
        cudaEvent_t done;
    } slots[2];
    for (auto &slot : slots) {
        cudaMallocHost(&slot.host, 128);
        cudaEventCreate(&slot.done);
    }
    auto start = now();
    for (int i = 0; i < steps; i++) {
        twice<<<1, 32, 0, stream>>>(v);
        cudaMemcpyAsync(slots[(i + 1) % 2].host, v, 128, cudaMemcpyDeviceToHost, stream);
        cudaEventRecord(slots[(i + 1) % 2].done, stream);
        cudaEventSynchronize(slots[i % 2].done);
    }
    return (now() - start).count(); // expect: timer-misses-work
}

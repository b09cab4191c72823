#include <thread>

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
void run_and_record(cudaEvent_t stop);

struct Pair {
    cudaEvent_t start, stop;
    float ms;
    Pair(unsigned flags = 0)
    {
        cudaEventCreateWithFlags(&start, flags);
        cudaEventCreateWithFlags(&stop, flags);
        cudaEventRecord(start);
    }
};

void forgets_the_stop(float *v)
{
    Pair p;
    twice<<<1, 32>>>(v);
    cudaEventSynchronize(p.stop);
    cudaEventElapsedTime(&p.ms, p.start, p.stop); // expect: sync-event-elapsed "'p.stop' has not been recorded"
}

void disables_timing(float *v)
{
    Pair p(cudaEventDisableTiming);
    cudaEventRecord(p.stop);
    cudaEventSynchronize(p.stop);
    cudaEventElapsedTime(&p.ms, p.start, p.stop); // expect: sync-event-elapsed "timing disabled"
}

void records_out_of_sight()
{
    Pair p(cudaEventBlockingSync);
    run_and_record(p.stop);
    cudaDeviceSynchronize();
    cudaEventElapsedTime(&p.ms, p.start, p.stop);
}

void records_in_a_thread()
{
    Pair p;
    std::thread([&] { cudaEventRecord(p.stop); }).join();
    cudaDeviceSynchronize();
    cudaEventElapsedTime(&p.ms, p.start, p.stop);
}

void records_on_some_paths(bool is_timed)
{
    Pair p;
    if (is_timed)
        cudaEventRecord(p.stop);
    cudaDeviceSynchronize();
    cudaEventElapsedTime(&p.ms, p.start, p.stop);
}

#include <cstdio>
#include <ctime>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

#define TIMED(...)                          \
    do {                                    \
        clock_t start = clock();            \
        __VA_ARGS__;                        \
        printf("%ld\n", clock() - start);   \
    } while (0)

void algorithms(cudaStream_t stream)
{
    thrust::device_vector<float> d(256);
    thrust::host_vector<float> h(256);
    TIMED(thrust::sort(d.begin(), d.end()));
    TIMED(thrust::sort(thrust::cuda::par.on(stream), d.begin(), d.end()));
    TIMED(thrust::reduce(thrust::cuda::par_nosync, d.begin(), d.end()));
    TIMED(thrust::sort(thrust::cuda::par_nosync.on(stream), d.begin(), d.end())); // expect: timer-misses-work
    TIMED(blur<<<1, 256>>>(thrust::raw_pointer_cast(d.data()))); // expect: timer-misses-work
    TIMED(blur<<<1, 256>>>(thrust::raw_pointer_cast(&d[0]))); // expect: timer-misses-work
    TIMED(blur<<<1, 256>>>(d.data().get()); thrust::sort(h.begin(), h.end())); // expect: timer-misses-work
    TIMED(blur<<<1, 256>>>(d.data().get()); h = d);
    TIMED(blur<<<1, 256>>>(d.data().get()); thrust::host_vector<float> copy(d));
    TIMED(blur<<<1, 256>>>(d.data().get()); float first = d[0]);
    TIMED(blur<<<1, 256>>>(d.data().get()); thrust::copy(d.begin(), d.end(), h.begin()));
    TIMED({ thrust::device_vector<float> scratch(256); blur<<<1, 256>>>(scratch.data().get()); });
}

#include <cstdio>
#include <ctime>

__global__ void blur(float *image) { image[threadIdx.x] *= 0.5f; }

void readback(float *d, float *h)
{
    blur<<<1, 256>>>(d);
    clock_t start = clock(); // expect: timer-absorbs-work "kernel 'blur'"
    cudaMemcpy(h, d, 1024, cudaMemcpyDeviceToHost);
    printf("%ld\n", clock() - start);
}

void left_by_the_last_trip(float *d, float *h, int trips)
{
    for (int i = 0; i < trips; i++) {
        clock_t start = clock(); // expect: timer-absorbs-work
        cudaMemcpy(d, h, 4, cudaMemcpyHostToDevice);
        printf("%ld\n", clock() - start);
        blur<<<1, 256>>>(d);
    }
}

void warm_up_in_the_loop(float *d)
{
    clock_t start;
    for (int i = -1; i < 100; i++) {
        if (i == 0)
            start = clock(); // expect: timer-absorbs-work
        blur<<<1, 256>>>(d);
    }
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void late_warm_up(float *d)
{
    clock_t start = 0;
    for (int i = 0; i < 100; i++) {
        if (i == 20)
            start = clock(); // expect: timer-absorbs-work
        blur<<<1, 256>>>(d);
    }
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void warm_up_drained(float *d)
{
    clock_t start;
    for (int i = -1; i < 100; i++) {
        if (i == 0) {
            cudaDeviceSynchronize();
            start = clock();
        }
        blur<<<1, 256>>>(d);
    }
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void starts_on_the_first_trip(float *d, int trips)
{
    clock_t start;
    for (int i = 0; i < trips; i++) {
        if (i == 0)
            start = clock();
        blur<<<1, 256>>>(d);
    }
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void starts_once_by_a_flag(float *d, int trips)
{
    clock_t start;
    bool first = true;
    while (trips--) {
        if (first)
            start = clock();
        first = false;
        blur<<<1, 256>>>(d);
    }
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void only_a_fill(float *d)
{
    cudaMemset(d, 0, 1024);
    clock_t start = clock();
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void only_the_wait(float *d)
{
    blur<<<1, 256>>>(d);
    clock_t start = clock();
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void another_stream(float *d, float *h)
{
    cudaStream_t side;
    cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
    blur<<<1, 256, 0, side>>>(d + 256);
    clock_t start = clock();
    cudaMemcpy(h, d, 1024, cudaMemcpyDeviceToHost);
    printf("%ld\n", clock() - start);
}

void stream_not_known(float *d, float *h, cudaStream_t stream)
{
    blur<<<1, 256, 0, stream>>>(d);
    clock_t start = clock();
    cudaMemcpy(h, d, 1024, cudaMemcpyDeviceToHost);
    printf("%ld\n", clock() - start);
}

void on_exclusive_paths(float *d, float *h, bool on_gpu)
{
    if (on_gpu)
        blur<<<1, 256>>>(d);
    if (!on_gpu) {
        clock_t start = clock();
        cudaMemcpy(h, d, 1024, cudaMemcpyDeviceToHost);
        printf("%ld\n", clock() - start);
    }
}

void start_is_overwritten(float *d)
{
    blur<<<1, 256>>>(d);
    clock_t start = clock();
    cudaDeviceSynchronize();
    start = clock();
    blur<<<1, 256>>>(d);
    cudaDeviceSynchronize();
    printf("%ld\n", clock() - start);
}

void tiny_kernel_long_ago(float *d, float *h, int n)
{
    blur<<<1, 32>>>(d);
    for (int i = 0; i < n; i++)
        h[i] = i;
    clock_t start = clock();
    cudaMemcpy(d, h, 1024, cudaMemcpyHostToDevice);
    printf("%ld\n", clock() - start);
}

#include <cstdio>

__global__ void twice(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

__global__ void by_block(float *v) { v[blockIdx.y * gridDim.x + blockIdx.x] = 0; }
__global__ void show(float *v) { printf("%f\n", v[blockIdx.x]++); }
__global__ void flag(int *done) { *done = 1; }

__global__ void locked(int *lock, float *v)
{
    while (atomicCAS(lock, 0, 1))
        ;
    v[blockIdx.x] = v[0];
    atomicExch(lock, 0);
}

void faults(float *v, int n)
{
    twice<<<n, 1>>>(v, n);              // expect: kernel-one-thread-blocks "'n' blocks of one thread"
    by_block<<<dim3(640, 480), 1>>>(v); // expect: kernel-one-thread-blocks "307200 blocks"
}

void correct(float *v, int *word, int n, int threads)
{
    twice<<<(n + 255) / 256, 256>>>(v, n);
    twice<<<(n + threads - 1) / threads, threads>>>(v, n);
    twice<<<16, 1>>>(v, 16);
    twice<<<1, 1>>>(v, 1);
    show<<<n, 1>>>(v);
    flag<<<n, 1>>>(word);
    locked<<<n, 1>>>(word, v);
}

void few(float *v, int n)
{
    if (n <= 8)
        twice<<<n, 1>>>(v, n);
}

template <int THREADS> __global__ void reverse_rows(float *m)
{
    __shared__ float row[THREADS];
    row[threadIdx.x] = m[blockIdx.x * THREADS + threadIdx.x];
    __syncthreads();
    m[blockIdx.x * THREADS + threadIdx.x] = row[THREADS - 1 - threadIdx.x];
}

void instance_for_the_shortest_rows(float *m, int rows)
{
    reverse_rows<1><<<rows, 1>>>(m);
}

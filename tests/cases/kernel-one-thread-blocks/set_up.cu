__global__ void clear(float *v) { v[blockIdx.x] = 0; }
__global__ void halve(float *v) { v[blockIdx.x] /= 2; }

__global__ void with_scratch(float *v)
{
    __shared__ float scratch[2];
    scratch[0] = v[blockIdx.x];
    v[blockIdx.x] = scratch[0] * scratch[0];
}

void iterate(float *v, int n, int rounds)
{
    clear<<<n, 1>>>(v); // pedantic: kernel-one-thread-blocks
    for (int round = 0; round < rounds; round++) {
        halve<<<n, 1>>>(v); // expect: kernel-one-thread-blocks
        with_scratch<<<n, 1>>>(v);
    }
}

// Slots of shared memory that a reduction adds.

__global__ void leaves_slots_unset(float *v, float *w, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i < n)
        part[t] = v[i];
    __syncthreads();
    for (int half = 128; half; half /= 2) {
        if (t < half)
            part[t] += part[t + half]; // expect: memory-uninitialized "shared 'part'"
        __syncthreads();
    }
    if (t == 0)
        w[blockIdx.x] = part[0];
}

__global__ void fills_every_slot(float *v, float *w, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    part[t] = i < n ? v[i] : 0;
    __syncthreads();
    for (int half = 128; half; half /= 2) {
        if (t < half)
            part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0)
        w[blockIdx.x] = part[0];
}

__global__ void adds_only_what_is_set(float *v, float *w, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i < n)
        part[t] = v[i];
    __syncthreads();
    for (int half = 128; half; half /= 2) {
        if (t < half && i + half < n)
            part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0)
        w[blockIdx.x] = part[0];
}

__global__ void drops_what_is_unset(float *v, float *w, int n)
{
    __shared__ float part[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i < n)
        part[t] = v[i];
    __syncthreads();
    float twice = 2 * part[t];
    if (i < n)
        w[i] = twice;
}

void launch(float *v, float *w, int *k, int n, int m)
{
    leaves_slots_unset<<<(n + 255) / 256, 256>>>(v, w, n);
    fills_every_slot<<<(n + 255) / 256, 256>>>(v, w, n);
    adds_only_what_is_set<<<(n + 255) / 256, 256>>>(v, w, n);
    drops_what_is_unset<<<(n + 255) / 256, 256>>>(v, w, n);
}

// Launches with enough dynamic shared memory, for all that is known.
template <class T> __global__ void reverse(T *v)
{
    extern __shared__ char bytes[];
    T *tile = (T *)bytes;
    tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    v[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

__global__ void stage(float *v, int n)
{
    extern __shared__ float row[];
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        row[i] = v[i];
    __syncthreads();
    v[threadIdx.x] = row[0];
}

size_t bytes_needed(int n);

void launch(float *f, double *d, int n, int threads, size_t bytes, int capacity)
{
    reverse<<<1, 256, 256 * sizeof(float)>>>(f);
    reverse<<<1, threads, threads * sizeof(double)>>>(d);
    reverse<<<1, 256, bytes>>>(f);
    stage<<<1, 256, n * sizeof(float)>>>(f, n);
    stage<<<1, 256, bytes_needed(n)>>>(f, n);
    stage<<<1, 256, capacity * sizeof(float)>>>(f, n);
    stage<<<1, 256, 4096>>>(f, n);
    reverse<<<1, 256, 48 * 1024>>>(f);
}

void allow_more()
{
    cudaFuncSetAttribute(reverse<float>, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024);
}

void launch_large(float *f) { reverse<<<1, 256, 64 * 1024>>>(f); }

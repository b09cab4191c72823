// Launches with too little dynamic shared memory, or too much.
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

void launch(float *f, double *d, int n, int threads)
{
    reverse<<<1, 256>>>(f); // expect: launch-shared-size "gets no dynamic shared memory"
    reverse<<<1, 256, 256>>>(f); // expect: launch-shared-size "256 bytes"
    reverse<<<1, threads, threads * sizeof(float)>>>(d); // expect: launch-shared-size
    stage<<<1, 256, n>>>(f, n); // expect: launch-shared-size
    reverse<<<1, 256, 64 * 1024>>>(f); // expect: launch-shared-size "above the 49152"
}

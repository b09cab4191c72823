// Races behind pointers, wrappers and lambdas, and in less usual loops.
__global__ void swapped_pointers(int *v)
{
    __shared__ int first[256], second[256];
    int *from = first, *to = second, t = threadIdx.x;
    from[t] = v[t];
    __syncthreads();
    for (int gap = 1; gap < 256; gap *= 2) {
        to[t] = t >= gap ? from[t] + from[t - gap] : from[t]; // expect: sync-shared-barrier
        int *held = from;
        from = to;
        to = held;
    }
    __syncthreads();
    v[t] = from[t];
}

__global__ void chosen_by_parity(float *v, int steps)
{
    __shared__ float even[256], odd[256];
    for (int step = 0; step < steps; step++) {
        float *now = step % 2 ? odd : even;
        now[threadIdx.x] = v[step * 256 + threadIdx.x];
        v[threadIdx.x] += now[255 - threadIdx.x]; // expect: sync-shared-barrier
        __syncthreads();
    }
}

__global__ void halves_of_one_array(int *v, int n)
{
    extern __shared__ int both[];
    int t = threadIdx.x, out = 0;
    both[t] = v[t];
    __syncthreads();
    for (int gap = 1; gap < n; gap *= 2) {
        out = 1 - out;
        both[out * n + t] = both[(1 - out) * n + t] + (t >= gap ? both[(1 - out) * n + t - gap] : 0); // expect: sync-shared-barrier
    }
    v[t] = both[out * n + t];
}

template <class T> struct Dynamic {
    __device__ operator T *()
    {
        extern __shared__ unsigned char bytes[];
        return reinterpret_cast<T *>(bytes);
    }
};

template <class T> __global__ void through_a_conversion(T *v)
{
    T *row = Dynamic<T>();
    row[threadIdx.x] = v[threadIdx.x];
    v[threadIdx.x] = row[threadIdx.x ^ 1]; // expect: sync-shared-barrier "'row'"
}

struct View {
    float *data;
    int width;
    __device__ float &operator()(int y, int x) { return data[y * width + x]; }
};

__global__ void through_a_view(float *v)
{
    __shared__ float storage[16 * 17];
    View tile{storage, 17};
    tile(threadIdx.y, threadIdx.x) = v[threadIdx.y * 16 + threadIdx.x];
    v[threadIdx.y * 16 + threadIdx.x] = tile(threadIdx.x, threadIdx.y); // expect: sync-shared-barrier "'storage'"
}

__global__ void through_a_lambda(float *v)
{
    __shared__ float row[256];
    auto put = [&](int at) { row[at] = v[at]; };
    put(threadIdx.x);
    v[threadIdx.x] = row[0]; // expect: sync-shared-barrier
}

__global__ void stored_wide_and_read_narrow(const float4 *in, float *out)
{
    __shared__ float row[1024];
    reinterpret_cast<float4 *>(row)[threadIdx.x] = in[threadIdx.x];
    out[threadIdx.x] = row[threadIdx.x]; // expect: sync-shared-barrier
}

__global__ void queue_flushed_too_soon(const int *in, int *out, int *total)
{
    __shared__ int queue[256], length, base;
    if (threadIdx.x == 0)
        length = 0;
    __syncthreads();
    if (in[threadIdx.x] > 0)
        queue[atomicAdd(&length, 1)] = in[threadIdx.x];
    if (threadIdx.x == 0)
        base = atomicAdd(total, length); // expect: sync-shared-barrier "'length'"
    __syncthreads();
    if (threadIdx.x < length)
        out[base + threadIdx.x] = queue[threadIdx.x];
}

__global__ void takes_tasks(int *next, float *v, int tasks)
{
    __shared__ int task;
    while (true) {
        if (threadIdx.x == 0)
            task = atomicAdd(next, 1); // expect: sync-shared-barrier
        __syncthreads();
        if (task >= tasks)
            break;
        v[task * 256 + threadIdx.x] *= 2;
    }
}

__global__ void sparse_row(const int *starts, const float *values, float *out, int rows)
{
    __shared__ volatile float sums[256 + 16];
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row < rows) {
        float sum = 0;
        for (int j = starts[row] + lane; j < starts[row + 1]; j += 32)
            sum += values[j];
        sums[threadIdx.x] = sum;
        if (lane < 16)
            sums[threadIdx.x] += sums[threadIdx.x + 16]; // expect: sync-shared-barrier
        if (lane == 0)
            out[row] = sums[threadIdx.x];
    }
}

__global__ void weights_of_any_length(const float *weights, const float *in, float *out, int taps, int n)
{
    extern __shared__ float cached[];
    for (int k = threadIdx.x; k < taps; k += blockDim.x)
        cached[k] = weights[k];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0;
    for (int k = 0; k < taps; k++)
        sum += cached[k] * in[i + k]; // expect: sync-shared-barrier
    out[i] = sum;
}

__global__ void only_away_from_the_edge(const float *in, float *out, int width, int height, int radius)
{
    __shared__ float tile[16][16];
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    tile[threadIdx.y][threadIdx.x] = in[y * width + x];
    if (x >= radius && y >= radius && x < width - radius && y < height - radius && threadIdx.x > 0)
        out[y * width + x] = tile[threadIdx.y][threadIdx.x - 1]; // expect: sync-shared-barrier
}

__global__ void warp_totals(const float *in, float *out)
{
    __shared__ float totals[32];
    float value = in[threadIdx.x];
    for (int gap = 16; gap; gap /= 2)
        value += __shfl_down_sync(~0u, value, gap);
    if (threadIdx.x % 32 == 0)
        totals[threadIdx.x / 32] = value;
    if (threadIdx.x < 32) {
        value = threadIdx.x < blockDim.x / 32.f ? totals[threadIdx.x] : 0; // expect: sync-shared-barrier
        for (int gap = 16; gap; gap /= 2)
            value += __shfl_down_sync(~0u, value, gap);
        if (threadIdx.x == 0)
            *out = value;
    }
}

__global__ void index_of_the_largest(const float *in, int *out)
{
    __shared__ float best[128];
    __shared__ int where[128];
    int t = threadIdx.x;
    best[t] = in[t];
    where[t] = t;
    __syncthreads();
    for (int span = 64; span; span /= 2) {
        if (t < span && best[t + span] > best[t]) { // expect: sync-shared-barrier
            best[t] = best[t + span];
            where[t] = where[t + span];
        }
    }
    if (t == 0)
        *out = where[0];
}

void launch(float *f, double *d, int *i, float4 *wide, int n, int m, int radius)
{
    swapped_pointers<<<1, 256>>>(i);
    chosen_by_parity<<<1, 256>>>(f, n);
    halves_of_one_array<<<1, n, 8 * n>>>(i, n);
    through_a_conversion<<<1, 128, 1024>>>(d);
    through_a_view<<<1, dim3(16, 16)>>>(f);
    through_a_lambda<<<1, 256>>>(f);
    stored_wide_and_read_narrow<<<1, 256>>>(wide, f);
    queue_flushed_too_soon<<<1, 256>>>(i, i, i);
    takes_tasks<<<80, 256>>>(i, f, 1000);
    sparse_row<<<(n + 7) / 8, 256>>>(i, f, f, n);
    weights_of_any_length<<<(n + 255) / 256, 256, 4 * m>>>(f, f, f, m, n);
    only_away_from_the_edge<<<dim3(64, 64), dim3(16, 16)>>>(f, f, 1024, 1024, 20);
    warp_totals<<<1, n>>>(f, f);
    index_of_the_largest<<<1, 128>>>(f, i);
}

__global__ void until_converged(float *v)
{
    __shared__ float row[256];
    __shared__ int converged;
    if (threadIdx.x == 0)
        converged = 0;
    __syncthreads();
    while (!converged) {
        row[threadIdx.x] = v[threadIdx.x];
        v[threadIdx.x] = row[threadIdx.x / 2]; // expect: sync-shared-barrier
        __syncthreads();
        if (threadIdx.x == 0)
            converged = v[0] < 1;
        __syncthreads();
    }
}

__global__ void sliding_window(const float *in, float *out, int n, int width)
{
    extern __shared__ float window[];
    int first = blockIdx.x * blockDim.x;
    for (int k = threadIdx.x; k < blockDim.x + width; k += blockDim.x)
        window[k] = in[first + k];
    if (first + threadIdx.x < n - width)
        for (int k = 0; k < width; k++)
            out[first + threadIdx.x] += window[threadIdx.x + k]; // expect: sync-shared-barrier
}

// Barriers missing between the trips of a loop, or the steps of a reduction.
const int TILE = 16;

__global__ void no_first_barrier(const float *a, const float *b, float *c, int n)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * TILE + ty, column = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int t = 0; t < n / TILE; t++) {
        left[ty][tx] = a[row * n + t * TILE + tx];
        right[ty][tx] = b[(t * TILE + ty) * n + column];
        for (int k = 0; k < TILE; k++)
            sum += left[ty][k] * right[k][tx]; // expect: sync-shared-barrier "'left'"
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void no_second_barrier(const float *a, const float *b, float *c, int n)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * TILE + ty, column = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int t = 0; t < (n + TILE - 1) / TILE; t++) {
        left[ty][tx] = row < n && t * TILE + tx < n ? a[row * n + t * TILE + tx] : 0; // expect: sync-shared-barrier "writes"
        right[ty][tx] = b[(t * TILE + ty) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[ty][k] * right[k][tx];
    }
    c[row * n + column] = sum;
}

__global__ void moving_pointer(const float *in, const float *end, float *out)
{
    __shared__ float chunk[256];
    float sum = 0;
    for (int left = end - in; left > 0; left -= 256, in += 256) {
        chunk[threadIdx.x] = in[threadIdx.x]; // expect: sync-shared-barrier
        __syncthreads();
        sum += chunk[255 - threadIdx.x];
    }
    out[threadIdx.x] = sum;
}

__global__ void tree_without_barriers(const float *in, float *out)
{
    extern __shared__ float part[];
    part[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    for (unsigned span = blockDim.x / 2; span > 0; span >>= 1)
        if (threadIdx.x < span)
            part[threadIdx.x] += part[threadIdx.x + span]; // expect: sync-shared-barrier
    if (threadIdx.x == 0)
        out[blockIdx.x] = part[0];
}

__global__ void interleaved_tree(const float *in, float *out)
{
    __shared__ float part[256];
    int t = threadIdx.x;
    part[t] = in[t];
    for (int step = 1; step < blockDim.x; step *= 2) {
        if (t % (2 * step) == 0)
            part[t] += part[t + step]; // expect: sync-shared-barrier
        __syncthreads();
    }
    *out = part[0];
}

template <int BLOCK> __global__ void unrolled_last_warp(const float *in, float *out)
{
    __shared__ float part[2 * BLOCK];
    int t = threadIdx.x;
    part[t] = in[t];
    __syncthreads();
    for (int span = BLOCK / 2; span > 32; span /= 2) {
        if (t < span)
            part[t] += part[t + span];
        __syncthreads();
    }
    if (t < 32) {
        volatile float *v = part;
        if (BLOCK >= 64)
            v[t] += v[t + 32];
        v[t] += v[t + 16]; // expect: sync-shared-barrier
        v[t] += v[t + 8];
        v[t] += v[t + 4];
        v[t] += v[t + 2];
        v[t] += v[t + 1];
    }
    if (t == 0)
        *out = part[0];
}

__global__ void scan_in_place(int *v)
{
    __shared__ int sums[256];
    int t = threadIdx.x;
    sums[t] = v[t];
    for (int gap = 1; gap < 256; gap <<= 1) {
        __syncthreads();
        if (t >= gap)
            sums[t] += sums[t - gap]; // expect: sync-shared-barrier
    }
    v[t] = sums[t];
}

__global__ void buffer_reused_for_the_sum(float *row)
{
    __shared__ float part[256];
    int t = threadIdx.x;
    part[t] = row[t];
    __syncthreads();
    for (int span = 128; span; span /= 2) {
        if (t < span)
            part[t] = fmaxf(part[t], part[t + span]);
        __syncthreads();
    }
    float largest = part[0];
    part[t] = expf(row[t] - largest); // expect: sync-shared-barrier "thread 0 writes"
    __syncthreads();
    row[t] = part[t] / part[0];
}

__device__ float block_sum(float value)
{
    static __shared__ float partial[32];
    for (int gap = 16; gap; gap /= 2)
        value += __shfl_down_sync(~0u, value, gap);
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = value;
    __syncthreads();
    float total = 0;
    for (int warp = 0; warp < blockDim.x / 32; warp++)
        total += partial[warp];
    return total;
}

__global__ void helper_called_twice(float *v)
{
    float x = v[threadIdx.x];
    float mean = block_sum(x) / blockDim.x;
    float spread = block_sum((x - mean) * (x - mean)); // expect: sync-shared-barrier "'partial'"
    v[threadIdx.x] = (x - mean) / spread;
}

__global__ void next_row_overtakes(const float *in, float *out, int rows)
{
    __shared__ float pivot;
    for (int row = blockIdx.x; row < rows; row += gridDim.x) {
        if (threadIdx.x == 0)
            pivot = in[row * 256]; // expect: sync-shared-barrier
        __syncthreads();
        out[row * 256 + threadIdx.x] = in[row * 256 + threadIdx.x] / pivot;
    }
}

__global__ void jacobi(float *v, int sweeps)
{
    __shared__ float cell[258];
    int t = threadIdx.x + 1;
    cell[t] = v[t];
    __syncthreads();
    for (int sweep = 0; sweep < sweeps; sweep++) {
        float mean = (cell[t - 1] + cell[t + 1]) / 2;
        cell[t] = mean; // expect: sync-shared-barrier
        __syncthreads();
    }
    v[t] = cell[t];
}

__global__ void flag_reset_too_soon(int *v)
{
    __shared__ int changed;
    do {
        if (threadIdx.x == 0)
            changed = 0; // expect: sync-shared-barrier
        __syncthreads();
        if (v[threadIdx.x] > v[threadIdx.x + 1]) {
            v[threadIdx.x]--;
            changed = 1;
        }
        __syncthreads();
    } while (changed);
}

__global__ void epilogue_reuses_the_tile(const float *in, float *out, int tiles)
{
    __shared__ float tile[256];
    float sum = 0;
    for (int t = 0; t < tiles; t++) {
        __syncthreads();
        tile[threadIdx.x] = in[t * 256 + threadIdx.x];
        __syncthreads();
        sum += tile[255 - threadIdx.x];
    }
    tile[threadIdx.x] = sum; // expect: sync-shared-barrier
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x ^ 1];
}

__global__ void bitonic(int *v)
{
    __shared__ int keys[256];
    int t = threadIdx.x;
    keys[t] = v[t];
    __syncthreads();
    for (int k = 2; k <= 256; k *= 2) {
        for (int j = k / 2; j > 0; j /= 2) {
            int other = t ^ j;
            if (other > t && (keys[t] > keys[other]) == ((t & k) == 0)) { // expect: sync-shared-barrier
                int held = keys[t];
                keys[t] = keys[other];
                keys[other] = held;
            }
        }
        __syncthreads();
    }
    v[t] = keys[t];
}

void launch(float *f, float *g, int *i, int n, int threads)
{
    dim3 grid(n / TILE, n / TILE), block(TILE, TILE);
    no_first_barrier<<<grid, block>>>(f, f, f, n);
    no_second_barrier<<<grid, block>>>(f, f, f, n);
    moving_pointer<<<1, 256>>>(f, f + n, g);
    tree_without_barriers<<<n, threads, threads * sizeof(float)>>>(f, g);
    interleaved_tree<<<1, 256>>>(f, g);
    unrolled_last_warp<256><<<1, 256>>>(f, g);
    unrolled_last_warp<32><<<1, 32>>>(f, g);
    scan_in_place<<<1, 256>>>(i);
    buffer_reused_for_the_sum<<<1, 256>>>(f);
    helper_called_twice<<<1, 256>>>(f);
    next_row_overtakes<<<80, 256>>>(f, g, n);
    jacobi<<<1, 256>>>(f, n);
    flag_reset_too_soon<<<1, 256>>>(i);
    epilogue_reuses_the_tile<<<1, 256>>>(f, g, n);
    bitonic<<<1, 256>>>(i);
}

__global__ void trips_are_a_quotient(const float *in, float *out, int channels, int groups)
{
    __shared__ float row[256];
    for (int c = 0; c < channels / groups; c++) {
        row[threadIdx.x] = in[c * 256 + threadIdx.x]; // expect: sync-shared-barrier
        __syncthreads();
        if (threadIdx.x == 0)
            out[c] = row[0] + row[32];
    }
}

__global__ void shuffles_are_too_narrow(const float *in, float *out, int rows)
{
    __shared__ float partial[32];
    for (int row = 0; row < rows; row++) {
        float value = in[row * blockDim.x + threadIdx.x];
        value += __shfl_down_sync(~0u, value, 1);
        if (threadIdx.x % 32 == 0)
            partial[threadIdx.x / 32] = value; // expect: sync-shared-barrier
        __syncthreads();
        for (int warp = 0; threadIdx.x == 0 && warp < blockDim.x / 32; warp++)
            out[row] += partial[warp];
    }
}

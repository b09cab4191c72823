#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void step_of_one(float *v, int n)
{
    for (int i = INDEX; i < n; i++) // expect: kernel-overlapping-loop "steps by 1, so the threads"
        v[i] *= 2;
}

__global__ void step_of_a_block(float *v, int n)
{
    int i = INDEX;
    while (i < n) { // expect: kernel-overlapping-loop "steps by 256, so the blocks"
        v[i] += 1;
        i += blockDim.x;
    }
}

__global__ void step_of_a_runtime_block(float *v, int n)
{
    for (int i = INDEX; i < n; i += blockDim.x) // expect: kernel-overlapping-loop "steps by threads"
        v[i] = threadIdx.x + blockIdx.x;
}

__global__ void step_of_the_block_count(float *v, int n)
{
    for (int i = INDEX; i < n; i += gridDim.x) // expect: kernel-overlapping-loop
        v[i] = 0;
}

__global__ void step_is_a_sum(float *v, int n)
{
    for (int i = INDEX; i < n; i += blockDim.x + gridDim.x) // expect: kernel-overlapping-loop
        v[i] = 0;
}

__global__ void stale_constant(float *v, int n)
{
    for (int i = threadIdx.x; i < n; i += 128) // expect: kernel-overlapping-loop
        v[blockIdx.x * n + i] += 1;
}

__global__ void pointer(float *v, int n)
{
    for (float *p = v + INDEX; p < v + n; ++p) // expect: kernel-overlapping-loop
        *p = 0;
}

__global__ void pointer_beside_counter(float *v, int n)
{
    float *p = v + INDEX;
    for (int i = INDEX; i < n; i++) // expect: kernel-overlapping-loop
        *p++ = 0;
}

__global__ void rows(float *m, int width, int height)
{
    for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < height; y += blockDim.y) // expect: kernel-overlapping-loop
        for (int x = INDEX; x < width; x += blockDim.x * gridDim.x)
            m[y * width + x] = 0;
}

__global__ void block_for_each_row(float *m, int width, int height)
{
    for (int y = blockIdx.x; y < height; y++) // expect: kernel-overlapping-loop "the blocks"
        for (int x = threadIdx.x; x < width; x += blockDim.x)
            m[y * width + x] = 0;
}

__global__ void histogram(const float *v, int n, int *bins)
{
    for (int i = INDEX; i < n; i += blockDim.x) // expect: kernel-overlapping-loop
        atomicAdd(&bins[(int)v[i]], 1);
}

__global__ void chunk_without_end(float *v, int n)
{
    for (int i = INDEX * 16; i < n; i++) // expect: kernel-overlapping-loop
        v[i] = 0;
}

__global__ void by_lane(float *m, int width)
{
    float *row = m + (INDEX / 32) * width;
    for (int x = threadIdx.x % 32; x < width; x++) // expect: kernel-overlapping-loop
        row[x] = 0;
}

__global__ void shared_tile(float *v)
{
    __shared__ float tile[1024];
    for (int i = threadIdx.x; i < 1024; i++) // expect: kernel-overlapping-loop
        tile[i] = v[i];
    __syncthreads();
    v[INDEX] = tile[1023 - threadIdx.x];
}

__global__ void downwards(float *v, int n)
{
    for (int i = n - 1 - INDEX; i >= 0; i--) // expect: kernel-overlapping-loop
        v[i] = 0;
}

void faults(float *v, int *bins, int n, int threads)
{
    step_of_one<<<(n + 255) / 256, 256>>>(v, n);
    step_of_a_block<<<32, 256>>>(v, n);
    step_of_a_runtime_block<<<(n + threads - 1) / threads, threads>>>(v, n);
    step_of_the_block_count<<<(n + 255) / 256, 256>>>(v, n);
    step_is_a_sum<<<33, 256>>>(v, n);
    stale_constant<<<32, 256>>>(v, n);
    pointer<<<32, 256>>>(v, n);
    pointer_beside_counter<<<32, 256>>>(v, n);
    rows<<<dim3(4, 4), dim3(16, 16)>>>(v, n, n);
    block_for_each_row<<<32, 256>>>(v, n, n);
    histogram<<<32, 256>>>(v, n, bins);
    chunk_without_end<<<32, 256>>>(v, n);
    by_lane<<<32, 256>>>(v, n);
    shared_tile<<<32, 256>>>(v);
    downwards<<<32, 256>>>(v, n);
}

__global__ void grid_stride(float *v, int n)
{
    for (int i = INDEX; i < n; i += blockDim.x * gridDim.x)
        v[i] = 0;
}

__global__ void block_stride(float *v, int n)
{
    for (int i = INDEX; i < n; i += blockDim.x)
        v[i] = 0;
}

__global__ void given_stride(float *v, int n, int stride)
{
    for (int i = INDEX; i < n; i += stride)
        v[i] = 0;
}

__global__ void private_chunk(float *v, int n, int chunk)
{
    for (int i = INDEX * chunk; i < min(n, (int)(INDEX + 1) * chunk); i++)
        v[i] = 0;
}

__global__ void chunk_of_a_block(float *v, int chunk)
{
    int end = (blockIdx.x + 1) * chunk;
    for (int i = blockIdx.x * chunk + threadIdx.x; i < end; i += blockDim.x)
        v[i] = 0;
}

__global__ void chunk_by_count(float *v, int n)
{
    for (int i = INDEX * 4, left = 4; i < n && left > 0; i++, left--)
        v[i] = 0;
}

__global__ void upper_triangle(float *m, int n)
{
    int i = INDEX;
    for (int j = i + 1; j < n; j++)
        m[i * n + j] = m[j * n + i] = 1;
}

__global__ void pairs(const float *x, float *force, int n)
{
    int i = INDEX;
    for (int j = i + 1; j < n; j++)
        atomicAdd(&force[j], x[i] - x[j]);
}

__global__ void later_duplicates(const float *x, float *marks, int n)
{
    int i = INDEX;
    for (int j = i + 1; j < n; j++)
        if (x[i] == x[j])
            marks[j] = 1;
}

__global__ void suffix_sum(const float *x, float *sums, int n)
{
    for (int j = INDEX; j < n; j++)
        sums[INDEX] += x[j];
}

__global__ void probe(float *slots, int n)
{
    for (int i = INDEX; i < n; i++)
        if (slots[i] == 0) {
            slots[i] = 1;
            break;
        }
}

__global__ void first_warp(float *v, int n)
{
    if (threadIdx.x < 32)
        for (int i = threadIdx.x; i < n; i += 32)
            v[blockIdx.x * n + i] = 0;
}

__global__ void warp_for_each_row(float *m, int width)
{
    float *row = m + (INDEX / 32) * width;
    for (int x = threadIdx.x % 32; x < width; x += 32)
        row[x] = 0;
}

__global__ void first_block(float *v, int n)
{
    if (blockIdx.x == 0)
        for (int i = INDEX; i < n; i += blockDim.x)
            v[i] = 0;
}

__global__ void sieve(float *marks, int n)
{
    int p = INDEX + 2;
    for (int i = 2 * p; i < n; i += p)
        marks[i] = 1;
}

__global__ void vectors(float *v, int n)
{
    for (int i = INDEX * 4; i < n; i += blockDim.x * gridDim.x * 4)
        for (int k = 0; k < 4; k++)
            v[i + k] = 0;
}

__global__ void down_each_column(float *m, int width, int n)
{
    for (int x = threadIdx.x; x < width; x += blockDim.x)
        for (int i = x; i < n; i += width)
            m[i] = 0;
}

void correct(float *v, int n, int threads)
{
    grid_stride<<<32, 256>>>(v, n);
    grid_stride<<<(n + threads - 1) / threads, threads>>>(v, n);
    block_stride<<<1, 256>>>(v, n);
    block_stride<<<32, 256>>>(v, 200);
    given_stride<<<32, 256>>>(v, n, 32 * 256);
    given_stride<<<32, 256>>>(v, n, threads);
    private_chunk<<<32, 256>>>(v, n, 16);
    chunk_of_a_block<<<32, 256>>>(v, 4096);
    chunk_by_count<<<32, 256>>>(v, n);
    upper_triangle<<<32, 256>>>(v, n);
    pairs<<<32, 256>>>(v, v, n);
    later_duplicates<<<32, 256>>>(v, v, n);
    suffix_sum<<<32, 256>>>(v, v, n);
    probe<<<32, 256>>>(v, n);
    first_warp<<<32, 256>>>(v, n);
    warp_for_each_row<<<32, 256>>>(v, n);
    first_block<<<32, 256>>>(v, n);
    sieve<<<32, 256>>>(v, n);
    vectors<<<32, 256>>>(v, n);
    down_each_column<<<1, 1024>>>(v, 768, n);
}

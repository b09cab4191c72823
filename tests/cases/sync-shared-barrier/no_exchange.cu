// Shared memory that needs no barrier.
__global__ void own_slot(float *v, int n)
{
    __shared__ float slot[256];
    slot[threadIdx.x] = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        slot[threadIdx.x] += v[i];
    v[threadIdx.x] = slot[threadIdx.x];
}

__global__ void own_column(const unsigned char *in, int *out)
{
    __shared__ int counts[16][128];
    for (int bin = 0; bin < 16; bin++)
        counts[bin][threadIdx.x] = 0;
    for (int k = 0; k < 9; k++)
        counts[in[threadIdx.x * 9 + k]][threadIdx.x]++;
    for (int bin = 0; bin < 16; bin++)
        out[threadIdx.x] += counts[bin][threadIdx.x];
}

__global__ void own_stretch(float *v, int each)
{
    extern __shared__ float pool[];
    float *mine = pool + threadIdx.x * each;
    for (int k = 0; k < each; k++)
        mine[k] = v[threadIdx.x + k];
    for (int k = 1; k < each; k++)
        mine[k] += mine[k - 1];
    v[threadIdx.x] = mine[each - 1];
}

__global__ void same_stride_both_times(float *v, int n)
{
    extern __shared__ float row[];
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        row[i] = v[i];
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        v[i] = row[i] * 2;
}

__global__ void carved_up(float *v, int n)
{
    extern __shared__ float pool[];
    float *first = pool, *second = pool + blockDim.x, *third = second + n;
    first[threadIdx.x] = v[0];
    second[threadIdx.x] = v[1];
    third[threadIdx.x] = v[2];
    v[threadIdx.x] = first[threadIdx.x] + second[threadIdx.x] + third[threadIdx.x];
}

__global__ void rows_of_unknown_length(const float *in, float *out, int columns)
{
    __shared__ float rows[8][32];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    for (int c = lane; c < columns; c += 32)
        rows[warp][c] = in[warp * columns + c];
    for (int c = lane; c < columns; c += 32)
        out[warp * columns + c] = rows[warp][c];
}

__global__ void everyone_stores_the_same(const float *in, float *out)
{
    __shared__ float scale;
    scale = in[blockIdx.x];
    out[threadIdx.x] *= scale;
}

__global__ void any_thread_raises_the_flag(const int *in, int *out)
{
    __shared__ int found;
    if (threadIdx.x == 0)
        found = 0;
    __syncthreads();
    if (in[threadIdx.x] > 3)
        found = 1;
    if (in[threadIdx.x] < 2)
        found = 1;
    __syncthreads();
    *out = found;
}

__global__ void only_atomics(const int *in, int *out)
{
    __shared__ int largest;
    if (threadIdx.x == 0)
        largest = 0;
    __syncthreads();
    atomicMax(&largest, in[threadIdx.x]);
    if (in[threadIdx.x + 256] > largest)
        atomicMax(&largest, in[threadIdx.x + 256]);
    __syncthreads();
    *out = largest;
}

__global__ void one_thread_does_it_all(float *v)
{
    __shared__ float sums[64];
    if (threadIdx.x == 0) {
        sums[0] = v[0];
        for (int i = 1; i < 64; i++)
            sums[i] = sums[i - 1] + v[i];
    }
    if (threadIdx.x == 0)
        v[0] = sums[63];
}

__global__ void leader_from_the_data(const int *leaders, float *v)
{
    __shared__ float kept;
    if (threadIdx.x == leaders[blockIdx.x])
        kept = v[0];
    v[threadIdx.x + 1] = 0;
    if (threadIdx.x == leaders[blockIdx.x])
        v[0] = kept * 2;
}

__global__ void modes_exclude_each_other(float *v, int mode)
{
    __shared__ float row[256];
    row[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    if (mode == 1)
        row[threadIdx.x] *= 2;
    if (mode == 2)
        v[threadIdx.x] = row[255 - threadIdx.x];
    if (mode == 1)
        v[threadIdx.x] = row[threadIdx.x];
}

__global__ void other_fields(float *v)
{
    __shared__ float2 pairs[256];
    pairs[threadIdx.x].x = v[threadIdx.x];
    __syncthreads();
    pairs[threadIdx.x].y = pairs[255 - threadIdx.x].x;
    v[threadIdx.x] = pairs[threadIdx.x].y;
}

__global__ void stale_total_is_dropped(float *v)
{
    __shared__ float total;
    if (threadIdx.x == 0)
        total = v[1] + v[2];
    float result = total;
    if (threadIdx.x == 0)
        v[0] = result;
}

__global__ void table_is_rewritten_unchanged(const float *table, float *v, int n)
{
    __shared__ float cached[256];
    for (int i = 0; i < n; i++) {
        cached[threadIdx.x] = table[threadIdx.x];
        __syncthreads();
        v[i * 256 + threadIdx.x] = cached[255 - threadIdx.x];
    }
}

__global__ void single_thread_block(float *v)
{
    __shared__ float row[4];
    row[threadIdx.x] = v[0];
    v[1] = row[0];
}

__global__ void single_trip(const float *in, float *out, int n)
{
    __shared__ float tile[256];
    for (int base = 0; base < n; base += 256) {
        tile[threadIdx.x] = in[base + threadIdx.x];
        __syncthreads();
        out[base + threadIdx.x] = tile[255 - threadIdx.x];
    }
}

__global__ void made_for_a_small_block(float *v)
{
    extern __shared__ float pool[];
    pool[threadIdx.x] = v[0];
    pool[64 + threadIdx.x] = v[1];
    v[threadIdx.x] = pool[threadIdx.x] * pool[64 + threadIdx.x];
}

template <typename T, int SIZE> __global__ void never_instantiated(T *v)
{
    __shared__ T tile[SIZE][SIZE];
    tile[threadIdx.y][threadIdx.x] = v[threadIdx.y * SIZE + threadIdx.x];
    v[threadIdx.y * SIZE + threadIdx.x] = tile[threadIdx.y][threadIdx.x];
}

void launch(float *f, float *g, int *i, unsigned char *bytes, int n, int mode)
{
    own_slot<<<1, 256>>>(f, n);
    own_column<<<1, 128>>>(bytes, i);
    own_stretch<<<1, 64, 64 * n * sizeof(float)>>>(f, n);
    same_stride_both_times<<<1, 256, n * sizeof(float)>>>(f, n);
    carved_up<<<1, 256, 8192>>>(f, n);
    rows_of_unknown_length<<<1, 256>>>(f, g, n);
    everyone_stores_the_same<<<n, 256>>>(f, g);
    any_thread_raises_the_flag<<<1, 256>>>(i, i);
    only_atomics<<<1, 256>>>(i, i);
    one_thread_does_it_all<<<1, 256>>>(f);
    leader_from_the_data<<<1, 256>>>(i, f);
    modes_exclude_each_other<<<1, 256>>>(f, mode);
    other_fields<<<1, 256>>>(f);
    stale_total_is_dropped<<<1, 256>>>(f);
    table_is_rewritten_unchanged<<<1, 256>>>(f, g, n);
    single_thread_block<<<n, 1>>>(f);
    single_trip<<<1, 256>>>(f, g, 256);
}

template <int THREADS> __global__ void strides_by_its_parameter(float *v)
{
    __shared__ float row[1024];
    for (int i = threadIdx.x; i < 1024; i += THREADS)
        row[i] = v[i];
    for (int i = threadIdx.x; i < 1024; i += THREADS)
        row[i] *= 2;
}

void dispatch(float *v, int threads)
{
    switch (threads) {
    case 32:
        strides_by_its_parameter<32><<<1, threads>>>(v);
        break;
    case 512:
        strides_by_its_parameter<512><<<1, threads>>>(v);
        break;
    }
}

__global__ void brick_with_a_border(float *v)
{
    __shared__ float brick[10][10][10];
    brick[threadIdx.z + 1][threadIdx.y + 1][threadIdx.x + 1] = v[threadIdx.x];
    if (threadIdx.x == 0)
        brick[threadIdx.z + 1][threadIdx.y + 1][0] = 0;
    if (threadIdx.y == 0)
        brick[threadIdx.z + 1][0][threadIdx.x + 1] = 0;
    __syncthreads();
    v[threadIdx.x] = brick[threadIdx.z][threadIdx.y][threadIdx.x];
}

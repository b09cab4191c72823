__global__ void row_sum(const float *row, float *out, int columns)
{
    float sum = 0;
    for (int c = threadIdx.x; c < columns; c++) // expect: kernel-overlapping-loop "error: this loop starts at the thread's index but steps by 1"
        sum += row[c];
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, step);
    if (threadIdx.x == 0)
        *out = sum;
}

__global__ void suffix_sums(const float *row, float *out, int columns)
{
    float sum = 0;
    for (int c = threadIdx.x; c < columns; c++)
        sum += row[c];
    out[threadIdx.x] = sum;
}

__global__ void by_lane(float *m, int columns)
{
    for (int c = threadIdx.x % 32; c < columns; c += 32) // expect: kernel-overlapping-loop "starts at the lane's index in every warp"
        m[blockIdx.x * columns + c] = c;
}

__global__ void by_lane_of_one_warp(float *m, int columns)
{
    for (int c = threadIdx.x % 32; c < columns; c += 32)
        m[blockIdx.x * columns + c] = c;
}

__global__ void row_for_each_warp(float *m, int columns)
{
    for (int c = threadIdx.x % 32; c < columns; c += 32)
        m[threadIdx.x / 32 * columns + c] = c;
}

void run(float *m, float *out, int rows, int columns)
{
    row_sum<<<1, 32>>>(m, out, columns);
    suffix_sums<<<1, 32>>>(m, out, columns);
    by_lane<<<rows, 256>>>(m, columns);
    by_lane_of_one_warp<<<rows, 32>>>(m, columns);
    row_for_each_warp<<<1, 256>>>(m, columns);
}

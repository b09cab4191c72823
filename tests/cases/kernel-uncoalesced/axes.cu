#define X (blockIdx.x * blockDim.x + threadIdx.x)
#define Y (blockIdx.y * blockDim.y + threadIdx.y)

__global__ void crossed(float *m, int rows, int columns)
{
    if (X < rows && Y < columns)
        m[X * columns + Y] *= 2; // expect: kernel-uncoalesced "'columns' elements apart here, while threadIdx.y"
}

__global__ void product(float *c, const float *a, const float *b, int n)
{
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[X * n + k] * b[k * n + Y];
    c[X * n + Y] = sum; // expect: kernel-uncoalesced
}

__global__ void column_for_each_block(float *m)
{
    m[threadIdx.x * 4096 + blockIdx.x] = 0; // expect: kernel-uncoalesced "4096 elements apart here, while blockIdx.x"
}

__global__ void straight(float *m, int columns) { m[Y * columns + X] *= 2; }
__global__ void transpose(float *out, const float *in, int n) { out[X * n + Y] = in[Y * n + X]; }
__global__ void gather(float *out, const float *in, const int *at, int n) { out[X * n + Y] = in[at[X]]; }
__global__ void narrow_block(float *m, int n) { m[X * n + Y] = 0; }
__global__ void small_launch(float *m, int n) { m[X * n + Y] = 0; }
__global__ void table(float **matrices, float *all, int n) { matrices[X * n + Y] = all + X; }
__global__ void pairs(float *m) { m[X * 2 + threadIdx.y] = 0; }

__global__ void row_for_each_thread(float *sums, const float *m, int columns)
{
    for (int c = 0; c < columns; c++)
        sums[X] += m[X * columns + c];
}

__global__ void one_store_after_a_long_ray(float *image, int n)
{
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += sinf(X * k + Y);
    image[X * n + Y] = sum;
}

__global__ void reduces_along_x(float *sums, const float *m, int n)
{
    float value = m[X * n + Y];
    value += __shfl_down_sync(0xffffffff, value, 1);
    sums[Y] = value;
}

void run(float *m, int n, dim3 grid)
{
    column_for_each_block<<<4096, 256>>>(m);
    narrow_block<<<grid, dim3(2, 128)>>>(m, n);
    small_launch<<<1, dim3(32, 32)>>>(m, n);
    small_launch<<<1, dim3(n, n)>>>(m, n);
}

// Products of sizes, in 32 bits and in 64.
#include <cstdint>

static void allocate(float **d, int nx, int ny, int nz)
{
    cudaMalloc(d, nx * ny * nz * sizeof(float)); // expect: memory-overflow "error: 'nx * ny * nz' is computed in 32 bits, and is 4613734400"
}

void too_large(float **d)
{
    allocate(d, 2048, 2048, 1100);
}

void not_known(float *d, int nx, int ny, int nz)
{
    size_t cells = nx * ny * nz; // pedantic: memory-overflow "can pass 2147483647"
    cudaMemset(d, 0, cells * sizeof(float));
}

__global__ void clear_rows(char *table, int columns)
{
    int row = blockIdx.x;
    table[row * columns + threadIdx.x] = 0; // expect: memory-overflow "indexes 4294967296 elements"
}

void large_table()
{
    char *table;
    cudaMalloc(&table, (size_t)65536 * 65536);
    clear_rows<<<65536, 256>>>(table, 65536);
}

__global__ void clear_volume(float *v, int nx, int ny)
{
    int z = blockIdx.x;
    v[(z * ny + threadIdx.y) * nx + threadIdx.x] = 0; // pedantic: memory-overflow "an offset"
}

__global__ void clear_wide_volume(float *v, int nx, int ny)
{
    int z = blockIdx.x;
    v[(size_t)(z * ny + threadIdx.y) * nx + threadIdx.x] = 0;
}

__global__ void clear_image(float *v, int width)
{
    v[blockIdx.x * width + threadIdx.x] = 0;
}

__global__ void hash(float *v, unsigned a, unsigned b, unsigned c)
{
    v[a * b * c * threadIdx.x % 1024] = 0;
}

void widened_first(float *d, int nx, int ny, int nz)
{
    cudaMemset(d, 0, (size_t)nx * ny * nz * sizeof(float));
    cudaMemset(d, 0, sizeof(float) * nx * ny * nz);
}

void two_sizes(float *d, int width, int height)
{
    cudaMemset(d, 0, width * height * 3 * sizeof(float));
}

void fits(float *d)
{
    int side = 1024;
    cudaMemset(d, 0, side * side * side * sizeof(float));
}

void fits_unsigned(char *d)
{
    unsigned side = 1500;
    cudaMemset(d, 0, side * side * side);
}

__global__ void clear_small_volume(float *v, int nx, int ny)
{
    v[(blockIdx.x * ny + threadIdx.y) * nx + threadIdx.x] = 0;
}

void small_buffer(int nx, int ny, int nz)
{
    float *d;
    cudaMalloc(&d, 4096);
    clear_small_volume<<<nz, dim3(4, 4)>>>(d, nx, ny);
}

void cut_by_its_variable(float **d)
{
    int count = 1 << 30;
    int bytes = count * sizeof(float); // expect: memory-overflow "error: 'count * sizeof(float)' is cut to 32 bits"
    cudaMalloc(d, bytes);
}

void small_enough_for_its_variable(float **d, int count)
{
    int bytes = count * sizeof(float);
    cudaMalloc(d, bytes);
}

__global__ void meant_for_large_arrays(float *v, size_t n)
{
    size_t i = blockIdx.x * blockDim.x + threadIdx.x; // pedantic: memory-overflow "'blockIdx.x * blockDim.x'"
    if (i < n)
        v[i] = 0;
}

__global__ void fit_for_large_arrays(float *v, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

__global__ void given_small_arrays(float *v, int n)
{
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

__global__ void look_up(float *out, const float *table, const int *types, int kinds, int orders)
{
    for (int n = 0; n < orders; n++)
        out[blockIdx.x] += table[(n * orders + types[blockIdx.x]) * kinds * kinds];
}

__global__ void rows_of_a_tensor(float *out, const float *in, int hidden, int64_t in_stride)
{
    const int token = blockIdx.x;
    out[token * hidden + threadIdx.x] = in[token * in_stride + threadIdx.x]; // pedantic: memory-overflow "'token * hidden'"
}

__global__ void rows_of_an_image(float *out, const char *in, int width, size_t pitch)
{
    const int y = blockIdx.x;
    out[y * width + threadIdx.x] = in[y * pitch + threadIdx.x];
}

__global__ void layers(char *costs, int width, int height)
{
    const int layer = 128 * width * height; // pedantic: memory-overflow "'128 * width * height'"
    for (int i = 1; i < 8; i++)
        costs[i * layer + blockIdx.x] = 0;
}

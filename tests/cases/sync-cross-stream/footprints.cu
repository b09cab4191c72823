// Kernels whose accesses span the same stretch of a buffer without sharing a byte.
const int SIDE = 1024;

struct Pair {
    float *field;
    cudaStream_t first, second;
    explicit Pair(int side)
    {
        cudaMalloc(&field, side * side * sizeof(float));
        cudaStreamCreate(&first);
        cudaStreamCreate(&second);
    }
};

__global__ void every_other(float *p, int parity)
{
    p[2 * (blockIdx.x * blockDim.x + threadIdx.x) + parity] += 1;
}

void red_and_black()
{
    Pair p(SIDE);
    every_other<<<64, 256, 0, p.first>>>(p.field, 0);
    every_other<<<64, 256, 0, p.second>>>(p.field, 1);
}

void red_twice()
{
    Pair p(SIDE);
    every_other<<<64, 256, 0, p.first>>>(p.field, 0);
    every_other<<<64, 256, 0, p.second>>>(p.field, 2); // expect: sync-cross-stream
}

__global__ void columns(float *p, int from, int count)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < count)
        p[blockIdx.y * SIDE + from + x] += 1;
}

void left_and_right()
{
    Pair p(SIDE);
    columns<<<dim3(2, SIDE), 256, 0, p.first>>>(p.field, 0, 500);
    columns<<<dim3(2, SIDE), 256, 0, p.second>>>(p.field, 500, 500);
}

void one_column_in_common()
{
    Pair p(SIDE);
    columns<<<dim3(2, SIDE), 256, 0, p.first>>>(p.field, 0, 501);
    columns<<<dim3(2, SIDE), 256, 0, p.second>>>(p.field, 500, 500); // expect: sync-cross-stream
}

__global__ void interior(float *p, int side)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x > 0 && x < side - 1 && y > 0 && y < side - 1)
        p[y * side + x] *= 2;
}

__global__ void border(float *p, int side)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < side)
        p[i] = p[i * side] = p[i * side + side - 1] = p[(side - 1) * side + i] = 0;
}

void interior_beside_border()
{
    Pair p(SIDE);
    interior<<<dim3(4, SIDE), 256, 0, p.first>>>(p.field, SIDE);
    border<<<4, 256, 0, p.second>>>(p.field, SIDE);
}

void the_same_at_any_size(int side)
{
    Pair p(side);
    interior<<<dim3((side + 255) / 256, side), 256, 0, p.first>>>(p.field, side);
    border<<<(side + 255) / 256, 256, 0, p.second>>>(p.field, side);
}

void interior_beside_a_halo_upload(const float *row)
{
    Pair p(SIDE);
    interior<<<dim3(4, SIDE), 256, 0, p.first>>>(p.field, SIDE);
    cudaMemcpyAsync(p.field, row, SIDE * sizeof(float), cudaMemcpyHostToDevice, p.second);
}

void the_upload_reaches_the_interior(const float *rows)
{
    Pair p(SIDE);
    interior<<<dim3(4, SIDE), 256, 0, p.first>>>(p.field, SIDE);
    cudaMemcpyAsync(p.field, rows, 8 * SIDE, cudaMemcpyHostToDevice, p.second); // expect: sync-cross-stream
}

void interior_twice(int side)
{
    Pair p(side);
    interior<<<dim3((side + 255) / 256, side), 256, 0, p.first>>>(p.field, side);
    interior<<<dim3((side + 255) / 256, side), 256, 0, p.second>>>(p.field, side); // expect: sync-cross-stream
}

__global__ void of_material(float *p, const int *material, int wanted)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (material[i] == wanted)
        p[i] += 1;
}

void a_stream_for_each_material(const int *material)
{
    Pair p(SIDE);
    of_material<<<64, 256, 0, p.first>>>(p.field, material, 0);
    of_material<<<64, 256, 0, p.second>>>(p.field, material, 1);
}

struct Stream {
    cudaStream_t handle;
    Stream() { cudaStreamCreate(&handle); }
};

void an_array_of_wrappers(float *p)
{
    Stream streams[2];
    every_other<<<64, 256, 0, streams[0].handle>>>(p, 0);
    every_other<<<64, 256, 0, streams[1].handle>>>(p, 0); // expect: sync-cross-stream
}

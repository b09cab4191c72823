// flags: --extend-select pitch
#include <array>
#include <cstdlib>
#include <vector>

#define UP cudaMemcpyHostToDevice
#define DOWN cudaMemcpyDeviceToHost

void parameter(double **rows, double *device, size_t pitch, int w, int h)
{
    cudaMemcpy2D(device, pitch, rows, w * sizeof(double), w * sizeof(double), h, UP); // expect: pitch-pointer-array "'rows'"
    cudaMemcpy2D(&rows[0], w * sizeof(double), device, pitch, w * sizeof(double), h, DOWN); // expect: pitch-pointer-array
    cudaMemcpy2D(device, pitch, rows[0], w * sizeof(double), w * sizeof(double), h, UP);
    cudaMemcpy2D(device, pitch, &rows[0][0], w * sizeof(double), w * sizeof(double), h, UP);
}

void rows_allocated_apart(int w, int h)
{
    int **rows = (int **)malloc(h * sizeof(int *)), *device;
    for (int y = 0; y < h; y++)
        rows[y] = (int *)malloc(w * sizeof(int));
    size_t pitch;
    cudaMallocPitch(&device, &pitch, w * sizeof(int), h);
    cudaMemcpy2D(device, pitch, (void *)rows, w * sizeof(int), w * sizeof(int), h, UP); // expect: pitch-pointer-array
    cudaMemcpy2D(device, pitch, rows[0], w * sizeof(int), w * sizeof(int), h, UP); // expect: pitch-pointer-array "one row"
}

void flat_copy(int w, int h)
{
    float **rows = new float *[h], *device;
    cudaMalloc(&device, w * h * sizeof(float));
    cudaMemcpy(device, rows, w * h * sizeof(float), UP); // expect: pitch-pointer-array
}

void nested_vectors(float *device, size_t pitch, int w, int h)
{
    std::vector<std::vector<float>> rows(h, std::vector<float>(w));
    cudaMemcpy2D(device, pitch, rows.data(), w * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-pointer-array
    cudaMemcpy2D(device, pitch, &rows[0], w * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-pointer-array
    cudaMemcpy2D(device, pitch, &rows[0][0], w * sizeof(float), w * sizeof(float), h, UP); // expect: pitch-pointer-array "one row"
    cudaMemcpy2D(device, pitch, rows[0].data(), w * sizeof(float), w * sizeof(float), 1, UP);
}

void array_of_pointers(float *device, size_t pitch)
{
    float *rows[16];
    cudaMemcpy2D(device, pitch, rows, 32 * sizeof(float), 32 * sizeof(float), 16, UP); // expect: pitch-pointer-array
}

void volume(float ***cells, cudaPitchedPtr device, int n)
{
    cudaMemcpy3DParms job = {};
    job.srcPtr = make_cudaPitchedPtr((void *)cells, n * sizeof(float), n, n); // expect: pitch-pointer-array
    job.dstPtr = device;
    job.extent = make_cudaExtent(n * sizeof(float), n, n);
    job.kind = UP;
    cudaMemcpy3D(&job);
}

static void upload(void *to, size_t pitch, const void *from, size_t row, int rows)
{
    cudaMemcpy2D(to, pitch, from, row, row, rows, UP);
}

void through_void(float *device, size_t pitch, int w, int h)
{
    float **rows = new float *[h];
    upload(device, pitch, rows, w * sizeof(float), h); // expect: pitch-pointer-array
}

__global__ void indexed_twice(float **matrix)
{
    matrix[threadIdx.y][threadIdx.x] = 0; // expect: pitch-pointer-array "reads row pointers"
}

void pitched_memory_as_a_table(const float *host)
{
    float **matrix;
    size_t pitch;
    cudaMallocPitch((void **)&matrix, &pitch, 16 * sizeof(float), 16);
    cudaMemcpy2D(matrix, pitch, host, 16 * sizeof(float), 16 * sizeof(float), 16, UP);
    indexed_twice<<<1, dim3(16, 16)>>>(matrix);
}

void address_of_the_pointer(const float *host)
{
    float *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, 64 * sizeof(float), 64);
    cudaMemcpy2D(&device, pitch, host, 64 * sizeof(float), 64 * sizeof(float), 64, UP); // expect: pitch-pointer-array "address of a pointer"
}

void table_of_whole_frames(float *device, size_t pitch, int w, int h, int count)
{
    float **frames = new float *[count];
    for (int i = 0; i < count; i++)
        frames[i] = new float[w * h];
    std::vector<std::vector<float>> more(count, std::vector<float>(w * h));
    cudaMemcpy2D(device, pitch, frames[0], w * sizeof(float), w * sizeof(float), h, UP);
    cudaMemcpy2D(device, pitch, more[0].data(), w * sizeof(float), w * sizeof(float), h, UP);
}

void cube_of_slices(float *device, size_t pitch, int n)
{
    float **slices = new float *[n];
    for (int i = 0; i < n; i++)
        slices[i] = new float[n * n];
    cudaMemcpy2D(device, pitch, slices[0], n * sizeof(float), n * sizeof(float), n, UP);
}

void true_matrices(float *device, size_t pitch, float (*parameter)[8])
{
    float local[4][8];
    std::vector<std::array<float, 8>> rows(4);
    cudaMemcpy2D(device, pitch, local, sizeof local[0], sizeof local[0], 4, UP);
    cudaMemcpy2D(device, pitch, parameter, 8 * sizeof(float), 8 * sizeof(float), 4, UP);
    cudaMemcpy2D(device, pitch, rows.data(), 8 * sizeof(float), 8 * sizeof(float), 4, UP);
}

struct Batch {
    float *matrix;
    int size;
};

void pointers_are_the_data(Batch *batches, int n, int m)
{
    std::vector<float *> table(n * m);
    float **device;
    size_t pitch;
    cudaMalloc(&device, n * m * sizeof(float *));
    cudaMemcpy(device, table.data(), n * m * sizeof(float *), UP);
    cudaMemcpy(&batches->matrix, &table[0], sizeof(float *), UP);
    cudaMemcpy2D(batches, sizeof(Batch), table.data(), sizeof(float *), sizeof(float *), n, UP);
    cudaMallocPitch(&device, &pitch, n * sizeof(float *), m);
    cudaMemcpy2D(device, pitch, table.data(), n * sizeof(float *), n * sizeof(float *), m, UP);
}

void table_into_one_block(float *device, size_t pitch, int w, int h)
{
    float **rows = new float *[h];
    rows[0] = new float[w * h];
    for (int y = 1; y < h; y++)
        rows[y] = rows[0] + y * w;
    cudaMemcpy2D(device, pitch, rows[0], w * sizeof(float), w * sizeof(float), h, UP);
    cudaMemcpy2D(device, pitch, *rows, w * sizeof(float), w * sizeof(float), h, UP);
}

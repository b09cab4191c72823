// Pointers that are used on the wrong side.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void heap_stack_and_vector(int n)
{
    float *heap = (float *)malloc(n * sizeof(float));
    scale<<<(n + 255) / 256, 256>>>(heap, n); // expect: memory-space "error: kernel 'scale' uses 'heap', which is pageable"
    float stack[32] = {};
    scale<<<1, 32>>>(stack, 32); // expect: memory-space "uses 'stack'"
    std::vector<float> vector(32);
    scale<<<1, 32>>>(vector.data(), 32); // expect: memory-space "uses 'vector'"
}

struct Field {
    int n;
    float *cells;
};

__global__ void clear(Field field)
{
    field.cells[threadIdx.x] = 0;
}

__global__ void clear_through(Field *field)
{
    field->cells[threadIdx.x] = 0;
}

void members()
{
    Field field = {32, new float[32]};
    clear<<<1, 32>>>(field); // expect: memory-space "pageable host memory"
    Field *d_field;
    cudaMalloc(&d_field, sizeof field);
    cudaMemcpy(d_field, &field, sizeof field, cudaMemcpyHostToDevice);
    clear_through<<<1, 32>>>(d_field); // expect: memory-space "pageable host memory"
}

float on_the_host(const float *host)
{
    float *d;
    cudaMalloc(&d, 32 * sizeof(float));
    d[0] = 1; // expect: memory-space "the host writes 'd'"
    memcpy(d, host, 32 * sizeof(float)); // expect: memory-space "the host writes 'd'"
    return d[1]; // expect: memory-space "the host reads 'd'"
}

void kinds(float *out)
{
    float host[32], *a, *b;
    cudaMalloc(&a, sizeof host);
    cudaMalloc(&b, sizeof host);
    cudaMemcpy(a, host, sizeof host, cudaMemcpyDeviceToHost); // expect: memory-space "error: cudaMemcpy with cudaMemcpyDeviceToHost"
    cudaMemcpy(out, a, sizeof host, cudaMemcpyHostToDevice); // expect: memory-space "'a' is device memory"
    cudaMemcpy(b, a, sizeof host, cudaMemcpyHostToDevice); // expect: memory-space "warning: "
    cudaMemcpy(&b, host, sizeof b, cudaMemcpyHostToDevice); // expect: memory-space "'b' is pageable host memory"
    cudaMemset(host, 0, sizeof host); // expect: memory-space "cudaMemset takes its destination for device memory"
}

__device__ float table[32];

void symbols_and_arrays(const float *host, cudaArray *array)
{
    scale<<<1, 32>>>(table, 32); // expect: memory-space "the device variable 'table'"
    cudaMemcpy(table, host, sizeof table, cudaMemcpyHostToDevice); // expect: memory-space "the device variable 'table'"
    cudaMemcpy(array, host, 128, cudaMemcpyHostToDevice); // expect: memory-space "the CUDA array 'array'"
}

__global__ void clear_referred(const Field &field)
{
    field.cells[threadIdx.x] = 0;
}

void by_reference(float *d)
{
    Field field = {32, d};
    clear_referred<<<1, 32>>>(field); // expect: memory-space "takes 'field' by reference"
}

__global__ void clear_rows(float **rows)
{
    rows[blockIdx.x][threadIdx.x] = 0;
}

void table_of_host_pointers()
{
    float *rows[2] = {new float[32], new float[32]}, **d_rows;
    cudaMalloc(&d_rows, sizeof rows);
    cudaMemcpy(d_rows, rows, sizeof rows, cudaMemcpyHostToDevice);
    clear_rows<<<2, 32>>>(d_rows); // expect: memory-space "pageable host memory"
}

void records_from_new()
{
    Field *fields = new Field[2];
    clear_through<<<1, 32>>>(fields); // expect: memory-space "uses 'fields'"
}

void without_the_ampersand(float *d)
{
    cudaMalloc((void **)d, 128); // expect: memory-space "is given the pointer 'd', and not its address"
}

void the_callers_buffers(float *result, float *d)
{
    scale<<<1, 32>>>(d, 32);
    cudaMemcpy(result, d, 128, cudaMemcpyHostToDevice); // expect: memory-space "warning: cudaMemcpy with cudaMemcpyHostToDevice takes its source for host memory"
}

struct Image {
    float *pixels, *d_pixels;
    void allocate();
    void download(float *out);
    void brighten();
};

void Image::allocate()
{
    pixels = new float[32];
    cudaMalloc(&d_pixels, 128);
}

void Image::download(float *out)
{
    cudaMemcpy(out, d_pixels, 128, cudaMemcpyHostToDevice); // expect: memory-space "'d_pixels' is device memory"
}

void Image::brighten()
{
    scale<<<1, 32>>>(pixels, 32); // expect: memory-space "uses 'pixels'"
}

static cudaPitchedPtr describe(float *cells)
{
    cudaPitchedPtr volume = {};
    volume.ptr = cells;
    volume.pitch = volume.xsize = 16;
    volume.ysize = 4;
    return volume;
}

void parameter_block(cudaArray *array)
{
    float *d;
    cudaMalloc(&d, 256);
    cudaMemcpy3DParms job = {};
    job.srcPtr = describe(d);
    job.dstArray = array;
    job.extent = make_cudaExtent(4, 4, 4);
    job.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&job); // expect: memory-space "takes its source for host memory, but 'd' is device memory"
}

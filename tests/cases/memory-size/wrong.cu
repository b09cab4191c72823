// Counts of bytes that are not what the program means.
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

void elements_in_a_copy(float *host, int n)
{
    float *d;
    cudaMalloc(&d, n * sizeof(float));
    cudaMemcpy(d, host, n, cudaMemcpyHostToDevice); // expect: memory-size "error: the size 'n' counts elements"
    cudaFree(d);
}

// The copy that then overruns it has the same cause.
void elements_in_an_allocation(float *host)
{
    const int n = 1000;
    float *d;
    cudaMalloc((void **)&d, n); // expect: memory-size "so 4000 bytes are due"
    cudaMemcpy(d, host, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(d);
}

void elements_by_the_kernel(float *d, int n)
{
    cudaMemset(d, 0, n); // expect: memory-size "counts elements"
    scale<<<(n + 255) / 256, 256>>>(d, n);
}

void elements_by_analogy(float *a, float *b, float *host, int n)
{
    cudaMemcpy(a, host, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(b, host + n, n, cudaMemcpyHostToDevice); // expect: memory-size "counts elements"
}

__global__ void lengths(const float2 *v, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = v[i].x + v[i].y;
}

void narrower_record(const float2 *host, float *out, int n)
{
    float2 *d;
    size_t bytes = n * sizeof(float); // expect: memory-size "the sizeof of a smaller type"
    cudaMalloc(&d, bytes);
    cudaMemcpy(d, host, bytes, cudaMemcpyHostToDevice);
    lengths<<<(n + 255) / 256, 256>>>(d, out, n);
    cudaFree(d);
}

void narrower_number(double *d, int n)
{
    cudaMemset(d, 0, n * sizeof(float)); // expect: memory-size "each element of 'd' has 8"
}

void size_of_the_pointer(float *host)
{
    float *d;
    cudaMalloc(&d, 100 * sizeof(float));
    cudaMemcpy(d, host, sizeof(host), cudaMemcpyHostToDevice); // expect: memory-size "the sizeof of a pointer"
    cudaFree(d);
}

void first_term(float *d, float *host, int side, int border)
{
    cudaMemcpy(d, host, sizeof(float) * side * side + 2 * side * border, cudaMemcpyHostToDevice); // expect: memory-size "does not cover"
}

void last_term(int *host, int rows)
{
    int *d;
    cudaMalloc(&d, rows + 1 * sizeof(int)); // expect: memory-size "does not cover"
    cudaMemcpy(d, host, (rows + 1) * sizeof(int), cudaMemcpyHostToDevice);
    cudaFree(d);
}

__constant__ float weights[16];

void too_long(float *d, int n)
{
    std::vector<float> host(n);
    cudaMemcpy(host.data(), d, (n + 1) * sizeof(float), cudaMemcpyDeviceToHost); // expect: memory-size "has room for 4 * n"
    int count;
    cudaMemcpy(&count, d, sizeof(size_t), cudaMemcpyDeviceToHost); // expect: memory-size "given 8 bytes, but 'count' has room for 4"
    cudaMemcpyToSymbol(weights, host.data(), 32 * sizeof(float)); // expect: memory-size "has room for 64"
}

void fills(int *counts, float *v, int n)
{
    cudaMemset(counts, 1, n * sizeof(int)); // expect: memory-size "warning: cudaMemset sets bytes"
    cudaMemset(counts, 1000, n * sizeof(int)); // expect: memory-size "sets bytes"
    cudaMemset(v, 2.5f, n * sizeof(float)); // expect: memory-size "sets bytes"
}

void swapped_in_a_fill(float *v, int n)
{
    cudaMemset(v, n * sizeof(float), 0); // expect: memory-size "as its value, and 0 as its size"
}

void vectors(float *d, std::vector<float> &host, int n)
{
    cudaMemcpy(d, host.data(), host.size(), cudaMemcpyHostToDevice); // expect: memory-size "'host.size()' counts elements"
    cudaMemcpy(d, host.data(), sizeof(host), cudaMemcpyHostToDevice); // expect: memory-size "the sizeof of the vector itself"
    cudaMemcpy(&host, d, n * sizeof(float), cudaMemcpyDeviceToHost); // expect: memory-size "the address of the vector 'host'"
}

void address_of_the_pointer(float *d, float *host, int n)
{
    cudaMemcpy(&host, d, n * sizeof(float), cudaMemcpyDeviceToHost); // expect: memory-size "the address of the pointer 'host'"
}

void one_star_too_few_or_many(float4 **points, float ***rows, float *v, int n)
{
    cudaMalloc(points, n * sizeof(*points)); // expect: memory-size "the sizeof of a pointer"
    cudaMalloc(rows, n * sizeof(float)); // expect: memory-size "the sizeof of a smaller type"
    cudaMemset(v, 0, sizeof(v)); // expect: memory-size "the sizeof of a pointer"
}

void wider_type(float *d, const float *host, int n)
{
    cudaMemcpy(d, host, n * sizeof(double), cudaMemcpyHostToDevice); // expect: memory-size "warning: the size 'n * sizeof(double)' (8 * n) has the sizeof of a larger type"
    scale<<<(n + 255) / 256, 256>>>(d, n);
}

void matrix_into_a_row(const float *host, int rows, int columns)
{
    float *d;
    cudaMalloc(&d, columns * sizeof(float));
    cudaMemcpy(d, host, rows * columns * sizeof(float), cudaMemcpyHostToDevice); // expect: memory-size "has room for 4 * columns"
    cudaMemcpy(d + 1, host, columns * sizeof(float), cudaMemcpyHostToDevice); // expect: memory-size "at an offset of 4 bytes"
    cudaFree(d);
}

__global__ void elsewhere(float *v, int n);

void elements_by_the_grid(float *d, int n)
{
    cudaMemset(d, 0, n); // expect: memory-size "counts elements"
    elsewhere<<<(n + 255) / 256, 256>>>(d, n);
}

struct Grid {
    float *cells;
    int rows, columns;
    void allocate();
    void clear();
};

void Grid::allocate()
{
    cudaMalloc(&cells, rows * columns * sizeof(float));
}

void Grid::clear()
{
    cudaMemset(cells, 0, rows * columns); // expect: memory-size "counts elements"
}

// The message has this function's names, and not its caller's.
static void clear_counts(int *counts, int bins)
{
    cudaMemset(counts, 0, bins); // expect: memory-size "each element of 'counts' has 4, so 4 * bins bytes are due"
}

void histogram(int settings)
{
    int *d;
    cudaMalloc(&d, settings * sizeof(int));
    clear_counts(d, settings);
    cudaFree(d);
}

void first_term_among_constants()
{
    const int side = 64, border = 2;
    double *host = (double *)malloc((side * side + 2 * side * border) * sizeof(double)), *d;
    cudaMalloc(&d, sizeof(double) * side * side + 2 * side * border);
    cudaMemcpy(d, host, sizeof(double) * side * side + 2 * side * border, cudaMemcpyHostToDevice); // expect: memory-size "does not cover"
}

// Counts that look short or long, and are right.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <typeinfo>
#include <vector>

__global__ void scale(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] *= 2;
}

void bytes_from_the_caller(float *host, size_t bytes)
{
    float *d;
    cudaMalloc(&d, bytes);
    cudaMemcpy(d, host, bytes, cudaMemcpyHostToDevice);
    scale<<<(bytes / 4 + 255) / 256, 256>>>(d, bytes / 4);
    cudaFree(d);
}

void scaled_by_hand(float *host, int n)
{
    float *d;
    cudaMalloc(&d, n * 4);
    cudaMemcpy(d, host, n << 2, cudaMemcpyHostToDevice);
    scale<<<(n + 255) / 256, 256>>>(d, n);
    cudaFree(d);
}

void buffer_of_bytes(char *text, float *v, int n)
{
    cudaMemset(v, 0, n * sizeof(float));
    cudaMemset(text, 1, n);
}

void a_quarter(float *host, int n)
{
    float *d;
    cudaMalloc(&d, 4 * n * sizeof(float));
    cudaMemcpy(d + n, host, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(d);
}

void one_element()
{
    float *d, first;
    cudaMalloc(&d, 4 * sizeof(float));
    cudaMemset(d, 0, 4);
    cudaMemcpy(&first, d, 4, cudaMemcpyDeviceToHost);
    cudaFree(d);
}

void pairs_counted_in_floats(float2 *d, float *host, int n)
{
    cudaMemcpy(d, host, 2 * n * sizeof(float), cudaMemcpyHostToDevice);
}

void words_counted_in_halves(long long *d, int n)
{
    cudaMemset(d, 0, 2 * n * sizeof(int));
}

struct Header {
    int count;
    float sum;
};

void first_member(Header *d)
{
    cudaMemset(d, 0, sizeof(int));
}

void spare_bytes(float **out, int n, size_t alignment)
{
    cudaMalloc(out, n * sizeof(float) + alignment);
    cudaMalloc(out + 1, n * sizeof(float) + 256);
}

void two_parts(float *d, float *host, int n, int m)
{
    size_t tail = m * sizeof(float);
    cudaMemcpy(d, host, n * sizeof(float) + tail, cudaMemcpyHostToDevice);
}

void table_of_pointers(float **d, float **host, int n)
{
    cudaMemcpy(d, host, n * sizeof(float *), cudaMemcpyHostToDevice);
    cudaMemcpy(d, host, sizeof(float *), cudaMemcpyHostToDevice);
}

void unrelated_sizes(float *host, int capacity, int n)
{
    float *d;
    cudaMalloc(&d, capacity * sizeof(float));
    cudaMemcpy(d, host, n * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(d);
}

void some_of_two_chunks(float *host, int chunks)
{
    float *d;
    cudaMalloc(&d, 2 * 256 * sizeof(float));
    for (int i = 0; i < chunks; i++)
        cudaMemcpy(d + 256 * i, host, 256 * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(d);
}

void grown(float *d)
{
    std::vector<float> host(1);
    host.push_back(0);
    cudaMemcpy(d, host.data(), 2 * sizeof(float), cudaMemcpyHostToDevice);
}

void patterns(int *v, bool *flags, int n)
{
    cudaMemset(v, 0, n * sizeof(int));
    cudaMemset(v, -1, n * sizeof(int));
    cudaMemset(v, 0xff, n * sizeof(int));
    cudaMemset(v, 0x7f, n * sizeof(int));
    cudaMemset(v, 0x3f3f3f3f, n * sizeof(int));
    cudaMemset(flags, 1, n);
}

void growing_sizes_in_bytes(float *d, float *host)
{
    const int kilobytes[] = {1, 4, 16};
    for (int i = 0; i < 3; i++)
        cudaMemcpy(d, host, kilobytes[i] * 1024, cudaMemcpyHostToDevice);
}

void a_quarter_among_the_sizes(float *host)
{
    float *d;
    cudaMalloc(&d, 1024 * sizeof(float));
    for (int bytes = 512; bytes <= 4096; bytes *= 2)
        cudaMemcpy(d, host, bytes, cudaMemcpyHostToDevice);
    cudaFree(d);
}

void vector_of_bytes(float *d, std::vector<char> &file)
{
    cudaMemcpy(d, file.data(), file.size(), cudaMemcpyHostToDevice);
    cudaMemset(d, 0, file.size());
}

struct Pointers {
    float *first, *second;
};

void the_pointers_themselves(void *table, float **slots, float *one, Pointers pair, size_t bytes)
{
    cudaMemcpy(table, &one, sizeof one, cudaMemcpyHostToDevice);
    cudaMemcpy(table, &one, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(table, &pair.first, sizeof pair, cudaMemcpyHostToDevice);
    cudaMemcpy(slots, &one, sizeof(float *), cudaMemcpyHostToDevice);
}

void complex_numbers_as_floats(float *d, const float *host, int n)
{
    cudaMemcpy(d, host, n * sizeof(double), cudaMemcpyHostToDevice);
    scale<<<(2 * n + 255) / 256, 256>>>(d, 2 * n);
}

void one_row_by_test(const float *host, int rows, int columns)
{
    float *d;
    cudaMalloc(&d, columns * sizeof(float));
    if (rows <= 1)
        cudaMemcpy(d, host, rows * columns * sizeof(float), cudaMemcpyHostToDevice);
    cudaFree(d);
}

struct Pool {
    float *memory;
    size_t bytes;
    void allocate();
    void clear();
};

void Pool::allocate()
{
    cudaMalloc(&memory, bytes);
}

void Pool::clear()
{
    cudaMemset(memory, 0, bytes);
    cudaMemset(memory, 0, 0);
}

void lowest_byte(int *flag)
{
    cudaMemset(flag, 1, 1);
}

template <class T> void by_type(const void *host, int n)
{
    T *d;
    cudaMalloc(&d, n * sizeof(T));
    if (typeid(T) == typeid(double))
        cudaMemcpy(d, host, n * sizeof(double), cudaMemcpyHostToDevice);
    cudaFree(d);
}

template void by_type<float>(const void *, int);

// Memory that both sides can address, and pointers that nobody follows.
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

void pin(void *memory, size_t bytes);

void managed_and_pinned()
{
    float *managed, *pinned;
    cudaMallocManaged(&managed, 128);
    cudaMallocHost(&pinned, 128);
    managed[0] = pinned[0] = 1;
    scale<<<1, 32>>>(managed, 32);
    scale<<<1, 32>>>(pinned, 32);
    cudaMemcpy(managed, pinned, 128, cudaMemcpyDeviceToDevice);
    cudaMemcpy(pinned, managed, 128, cudaMemcpyHostToHost);
}

void registered()
{
    float *here = (float *)malloc(128), *elsewhere = (float *)malloc(128);
    cudaHostRegister(here, 128, cudaHostRegisterMapped);
    pin(elsewhere, 128);
    scale<<<1, 32>>>(here, 32);
    scale<<<1, 32>>>(elsewhere, 32);
}

void the_device_can()
{
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    if (!properties.pageableMemoryAccess)
        return;
    scale<<<1, 32>>>((float *)malloc(128), 32);
}

struct Managed {
    void *operator new(size_t bytes)
    {
        void *memory;
        cudaMallocManaged(&memory, bytes);
        return memory;
    }
    float cells[32];
};

void own_operator_new()
{
    Managed *managed = new Managed;
    scale<<<1, 32>>>(managed->cells, 32);
}

struct Field {
    float *host;
    float *cells;
    float weights[4];
};

__global__ void clear(Field field)
{
    field.cells[threadIdx.x] = field.weights[threadIdx.x % 4];
}

__global__ void clear_through(Field *field)
{
    field->cells[threadIdx.x] = 0;
}

void a_member_that_is_not_followed(float *d)
{
    Field field = {new float[32], d};
    clear<<<1, 32>>>(field);
}

void a_member_that_is_patched(float *d)
{
    Field field = {nullptr, new float[32]}, *d_field;
    cudaMalloc(&d_field, sizeof field);
    cudaMemcpy(d_field, &field, sizeof field, cudaMemcpyHostToDevice);
    cudaMemcpy(&d_field->cells, &d, sizeof d, cudaMemcpyHostToDevice);
    clear_through<<<1, 32>>>(d_field);
}

template <class F> __global__ void each(F f)
{
    f(threadIdx.x);
}

void captured_by_value(float *d)
{
    float weights[4] = {1, 2, 3, 4};
    each<<<1, 4>>>([=] __device__(int i) { d[i] = weights[i]; });
}

float *addresses_only()
{
    Field *d;
    cudaMalloc(&d, 2 * sizeof *d);
    printf("%p\n", (void *)&d[1]);
    return d[1].weights;
}

void the_pointers_decide(cudaMemcpyKind kind)
{
    float host[32], *d;
    cudaMalloc(&d, sizeof host);
    cudaMemcpy(host, d, sizeof host, cudaMemcpyDefault);
    cudaMemcpy(d, host, sizeof host, kind);
}

void either_side(bool on_device)
{
    float *v;
    if (on_device)
        cudaMalloc(&v, 128);
    else
        v = (float *)malloc(128);
    if (on_device)
        scale<<<1, 32>>>(v, 32);
    else
        v[0] = 1;
}

__device__ float table[32];

__global__ void by_name()
{
    table[threadIdx.x] = 0;
}

void symbols(const float *host)
{
    float *address;
    cudaGetSymbolAddress((void **)&address, table);
    cudaMemcpyToSymbol(table, host, sizeof table);
    scale<<<1, 32>>>(address, 32);
    by_name<<<1, 32>>>();
}

__global__ void clear_referred(const Field &field)
{
    field.cells[threadIdx.x] = 0;
}

void reference_to_the_device(Field *d_field)
{
    clear_referred<<<1, 32>>>(*d_field);
}

void a_handle_of_the_driver(unsigned long long *handle, void *slot)
{
    cudaMalloc((void **)handle, 128);
    cudaMalloc((void **)slot, 128);
}

void the_callers_buffers_there_and_back(float *host, float *d)
{
    cudaMemcpy(d, host, 128, cudaMemcpyHostToDevice);
    scale<<<1, 32>>>(d, 32);
    cudaMemcpy(host, d, 128, cudaMemcpyDeviceToHost);
}

void the_callers_buffer_on_either_side(float *out, float *data, bool on_device)
{
    if (on_device)
        cudaMemcpy(out, data, 128, cudaMemcpyDeviceToHost);
    else
        cudaMemcpy(out, data, 128, cudaMemcpyHostToDevice);
}

struct Tensor {
    float *either, *managed, *mapped;
    void allocate(bool on_device);
    void use(float *d);
};

void Tensor::allocate(bool on_device)
{
    if (on_device)
        cudaMalloc(&either, 128);
    else
        either = (float *)malloc(128);
    cudaMallocManaged(&managed, 128);
    mapped = (float *)malloc(128);
    cudaHostRegister(mapped, 128, cudaHostRegisterMapped);
}

void Tensor::use(float *d)
{
    cudaMemcpy(d, either, 128, cudaMemcpyHostToDevice);
    cudaMemcpy(d, managed, 128, cudaMemcpyHostToDevice);
    scale<<<1, 32>>>(mapped, 32);
}

__global__ void make_field(Field **out)
{
    *out = new Field;
    float *scratch = new float[4];
    scratch[0] = 0;
    (*out)->cells = scratch;
}

void allocated_by_the_kernel(Field **d)
{
    make_field<<<1, 1>>>(d);
}

static void copy_by_setting(float *to, const float *from, int device)
{
    if (device < 0)
        memcpy(to, from, 128);
    else
        cudaMemcpy(to, from, 128, cudaMemcpyDeviceToDevice);
}

void set_up_for_the_device(float *out, int device)
{
    float *d;
    cudaMalloc(&d, 128);
    copy_by_setting(out, d, device);
}

__global__ void doubles_first(float *v) { *v *= 2; }

template <class Function> void call_on(Function function, float *v) { function(v); }

// The host runs none of a kernel's body, even if it calls it through a pointer.
void calls_a_stub()
{
    float *v;
    cudaMalloc(&v, 1024);
    call_on(doubles_first, v);
    cudaFree(v);
}

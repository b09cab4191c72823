// Global memory that threads share safely, or not at all.
#include <cooperative_groups.h>

__global__ void own_element(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 2 * v[i] + w[i];
}

__global__ void own_element_aliased(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        w[i] = 2 * v[i];
}

__global__ void two_buffers(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i < n - 1)
        w[i] = v[i - 1] + v[i + 1];
}

__global__ void equal_values(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    *w = n;
    if (v[i] > 1)
        w[1] = 1;
}

__global__ void atomics(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(w, v[i]);
}

__global__ void scatter(float *v, const int *to, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[to[i]] = i;
}

__global__ void stops_once_found(const float *v, int *found)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (*found)
        return;
    if (v[i] > 1)
        *found = 1;
}

__global__ void peeks_before_the_atomic(const int *v, int *most)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (v[i] > *most)
        atomicMax(most, v[i]);
}

__global__ void barrier_in_one_block(float *v, float *w, int n)
{
    float next = v[(threadIdx.x + 1) % 256];
    __syncthreads();
    v[threadIdx.x] = next;
}

__global__ void barrier_of_the_grid(float *v, float *w, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    w[i] = v[i];
    cooperative_groups::this_grid().sync();
    v[i] = w[(i + 256) % 16384];
}

__global__ void rows_of_unknown_stride(float *v, int width, int stride)
{
    for (int x = threadIdx.x; x < width; x += blockDim.x)
        v[blockIdx.x * stride + x] += x;
}

__global__ void red_then_black(float *v, float *w, int n)
{
    int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + 1;
    if (i < n - 1)
        v[i] = v[i - 1] + v[i + 1];
}

__global__ void under_a_lock(float *sum, int *lock)
{
    if (threadIdx.x == 0) {
        while (atomicCAS(lock, 0, 1)) {
        }
        *sum += blockIdx.x;
        __threadfence();
        atomicExch(lock, 0);
    }
}

__global__ void signs_off_in_time(unsigned *bins, unsigned *finished, float *out)
{
    atomicAdd(&bins[threadIdx.x], 1u);
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0 && atomicInc(finished, gridDim.x) == gridDim.x - 1)
        *out = bins[100];
}

__global__ void perhaps_for_one_thread(float *v, float *w, int n)
{
    *v += n;
}

void launch(float *v, float *w, int *k, int n, int m)
{
    own_element<<<(n + 255) / 256, 256>>>(v, w, n);
    own_element_aliased<<<(n + 255) / 256, 256>>>(v, v, n);
    two_buffers<<<(n + 255) / 256, 256>>>(v, w, n);
    equal_values<<<(n + 255) / 256, 256>>>(v, w, n);
    atomics<<<(n + 255) / 256, 256>>>(v, w, n);
    scatter<<<(n + 255) / 256, 256>>>(v, k, n);
    stops_once_found<<<64, 256>>>(v, k);
    peeks_before_the_atomic<<<64, 256>>>((int *)v, k);
    barrier_in_one_block<<<1, 256>>>(v, w, n);
    barrier_of_the_grid<<<64, 256>>>(v, w, n);
    rows_of_unknown_stride<<<64, 256>>>(v, n, m);
    red_then_black<<<(n + 255) / 256, 256>>>(v, w, n);
    under_a_lock<<<64, 256>>>(v, k);
    signs_off_in_time<<<64, 256>>>((unsigned *)k, (unsigned *)w, v);
}

__global__ void fill_rows(float *image, int width, int pitch)
{
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x < width)
        image[y * pitch + x] = x;
}

void odd_pitch(float *image, int width, int pitch, int bytes)
{
    if (pitch % 4 != 0)
        fill_rows<<<dim3((width + 15) / 16, 8), dim3(16, 16)>>>(image, width, pitch);
    fill_rows<<<dim3((width + 15) / 16, 8), dim3(16, 16)>>>(image, width, bytes / 4);
}

void with_the_callers_grid(dim3 grid, dim3 block, float *v, float *w, int n) { own_element<<<grid, block>>>(v, w, n); }

#include <cstdlib>

__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void constant()
{
    float *v, *whole;
    cudaMalloc(&v, 1000 * sizeof(float));
    cudaMalloc(&whole, 1024 * sizeof(float));
    clear<<<1000 / 256, 256>>>(v); // expect: kernel-grid-truncated "warning: the grid's x size is rounded down, so kernel 'clear' covers only 768 of 1000"
    clear<<<1024 / 256, 256>>>(whole);
    clear<<<3, 256>>>(v);
}

void size_is_the_callers(int n)
{
    float *v;
    cudaMalloc(&v, n * sizeof(float));
    clear<<<n / 256, 256>>>(v);
}

int main(int, char **argv)
{
    int n = atoi(argv[1]), checked = atoi(argv[2]);
    if (checked % 256)
        return 1;
    float *v, *w;
    cudaMalloc(&v, n * sizeof(float));
    cudaMalloc(&w, checked * sizeof(float));
    clear<<<n / 256, 256>>>(v); // expect: kernel-grid-truncated "unless 'n' is a multiple of 256"
    clear<<<checked / 256, 256>>>(w);
}

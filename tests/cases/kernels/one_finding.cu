// Each launch here has several faults. It draws the first, and any that is more severe.
__global__ void fill(float *v, int n)
{
    for (int i = 0; i < n; i++) // expect: kernel-serial-loop
        v[i] = 0;
}

__global__ void from_thread(float *v, int n)
{
    for (int i = threadIdx.x; i < n; i++) // expect: kernel-overlapping-loop
        v[i] = 0;
}

__global__ void guarded(float *v, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        v[i] = 0;
}

void launch(float *v, int n)
{
    fill<<<4, 256>>>(v, n);
    from_thread<<<4, 256>>>(v, n);
    guarded<<<dim3(n / 256, 2), 256>>>(v, n); // expect: kernel-unused-dimension // expect: kernel-grid-truncated
    for (int row = 0; row < n; row++)
        fill<<<1, 1>>>(v + row * 4096, 4096); // expect: kernel-single-thread
}
